//! Postrender hooks: the trait, a node's list of them, and the built-in ones.

mod blur;
mod color;
mod effect;
mod hardware;
mod kernels;
mod light;
mod list;
mod mask;
pub(crate) mod settings;

pub use blur::Blur;
pub use color::{ColorMatrix, PaletteSwap};
pub use effect::{Effect, Hook};
pub use hardware::{ChannelSplit, Dissolve, Glitch, Noise, Pixelate, Scanlines, Slices, Wave};
pub use light::{Glow, Outline, Shadow, Shine, Sweep};
pub(crate) use list::AnyEffect;
pub use list::Effects;
pub use mask::{Mask, Stencil};
