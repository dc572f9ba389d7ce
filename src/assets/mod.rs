//! What artists' tools save: reading it, keeping it, embedding it, and loading it again when it changes.

mod reload;
mod store;

pub use reload::LiveReload;
pub use store::{Asset, Assets};
