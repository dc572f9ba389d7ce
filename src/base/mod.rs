//! Plain values and small tools that every other layer shares.

mod cache;
mod color;
mod error;
pub(crate) mod files;
mod irect;
pub mod limits;
mod random;
mod rect;
mod transform;

pub(crate) use cache::{Cache, Owner, hash_floats, hash_of, next_serial};
pub use color::Color;
pub use error::{Error, Result};
pub(crate) use glam::{Vec2, vec2};
pub(crate) use irect::IRect;
pub use random::Xorshift32;
pub use rect::Rect;
pub(crate) use transform::{Transform, offset_by, placement, sin_cos, transform_key, zoom_of};

/// Runs one more level of a recursion over a tree, on a new stack segment if this one is nearly full.
#[inline]
pub(crate) fn deeper<R>(level: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(256 << 10, 4 << 20, level)
}
