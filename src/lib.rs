//! Small 2D games on a fast CPU renderer.
//!
//! A [`Scene`] keeps a tree of [`Sprite`], [`Label`], [`Shape`] and other [`Node`]s, and draws them to a
//! tiny-skia [`Pixmap`]. Any node can carry postrender [`Effect`]s, such as [`Glitch`] and [`Shine`]. An
//! [`App`] shows a scene in a window, and a [`Player`] steps the same game with none.
//!
//! ```
//! use halfcart::prelude::*;
//!
//! let mut scene = Scene::new(320, 180);
//! let title = scene.add(Label::new("ゲーム開始").at(160.0, 90.0).effect(Shine::white(1.0)));
//! scene.tween(title, Tween::new().effect(|shine: &mut Shine| &mut shine.amount, 0.0, 1.0).forever());
//! scene.advance(0.25);
//! assert_eq!(scene.render().width(), 320);
//! ```
//!
//! Lengths are pixels, times are seconds and angles are clockwise degrees. x runs right and y runs down.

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

/// Compiles and runs the code in the manual.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/effects.md")]
    struct Effects;
    #[doc = include_str!("../docs/games.md")]
    struct Games;
    #[doc = include_str!("../docs/sound.md")]
    struct Sound;
    #[doc = include_str!("../docs/text.md")]
    struct Text;
}
