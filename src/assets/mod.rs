//! What artists' tools save: reading it, keeping it, embedding it, and loading it again when it changes.

mod embed;
mod reload;
mod sheets;
mod store;
mod tmx;

#[doc(hidden)]
pub use embed::embedding;
pub use reload::LiveReload;
pub use store::{Asset, Assets};
