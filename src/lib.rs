//! Small 2D games on a fast CPU renderer.

mod audio;
mod base;
mod game;
mod physics;
mod text;
mod window;

pub use audio::*;
pub use base::*;
pub use game::*;
pub use physics::*;
pub use text::*;
pub use window::*;
pub use {rand, tiny_skia};
