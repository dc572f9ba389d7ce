//! Changes of colour alone.

mod matrix;
mod palette;

pub use matrix::ColorMatrix;
pub use palette::PaletteSwap;
