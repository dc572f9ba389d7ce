//! What artists' tools save: reading it, keeping it, embedding it, and loading it again when it changes.

mod budget;
mod embed;
mod reload;
mod sheets;
mod store;
mod tmx;

pub(crate) use budget::PixelBudget;
#[doc(hidden)]
pub use embed::embedding;
pub use reload::LiveReload;
pub use store::{Asset, Assets};
