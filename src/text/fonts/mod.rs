//! Font files, and lists of them.

mod bundled;
mod face;
mod font;
mod open_type;
mod outline;
mod run;

pub(super) use bundled::last_resort;
pub(super) use face::Face;
pub use font::Font;
pub(super) use outline::Outline;
pub(super) use run::{Features, Run, ShapedGlyph};
