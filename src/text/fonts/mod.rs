//! Font files, and lists of them.

mod bitmap;
mod bmfont;
mod bundled;
mod face;
mod font;
mod open_type;
mod outline;
mod run;

pub(super) use bitmap::Picture;
pub(super) use bundled::last_resort;
pub(super) use face::Face;
pub use font::Font;
pub(super) use outline::Outline;
pub(super) use run::{Features, Run, ShapedGlyph, compose, is_joiner_or_selector};
