//! Text: [`fonts`] reads font files, [`layout`] decides where each glyph goes, and [`glyphs`] turns
//! glyphs into coverage. Colours and paints are applied by the layers above.

mod cover;
mod fonts;
mod glyphs;
mod layout;
mod style;

pub(crate) use cover::Pass;
pub use fonts::Font;
pub(crate) use glyphs::shared_glyphs;
pub use glyphs::{glyph_cache_bytes, set_glyph_cache_budget};
pub(crate) use layout::Layout;
pub use style::{Align, Span, TextStyle};
