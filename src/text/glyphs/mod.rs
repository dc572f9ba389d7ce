//! From one glyph's outline to its coverage, through a cache that all labels share.

mod cache;
mod fill;
mod mask;
mod painter;
mod phases;
mod sample;
mod stamp;
mod stroke;

pub(crate) use cache::shared_glyphs;
pub use cache::{glyph_cache_bytes, set_glyph_cache_budget};
pub(super) use painter::Painter;
pub(super) use sample::draw_picture;
pub(super) use stamp::Stamp;
