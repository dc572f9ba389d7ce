//! The immediate layer.

mod drawing;
mod pixels;
mod state;
mod surface;

pub use surface::Canvas;
pub(crate) use surface::Surface;
