//! Small 2D games on a fast CPU renderer.

mod assets;
mod audio;
mod base;
mod draw;
mod effects;
mod files;
mod game;
mod nodes;
mod physics;
mod pixels;
mod raster;
mod render;
mod scene;
mod text;
mod tree;
mod window;

pub use assets::*;
pub use audio::*;
pub use base::*;
pub use draw::*;
pub use effects::*;
// By name, as other layers have private types that are called the same.
pub use effects::{Mask, Outline};
pub use game::*;
pub use nodes::*;
pub use pixels::*;
pub use scene::*;
pub use text::*;
pub use tiny_skia::Pixmap;
pub use tree::*;
pub use window::*;
pub use {fearless_simd, rand, tiny_skia};

/// Everything that a game needs: `use halfcart::prelude::*;`
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::*;
    #[doc(no_inline)]
    pub use rand::RngExt as _;
}
