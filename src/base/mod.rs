//! Plain values and small tools that every other layer shares.

mod cache;
mod color;
mod error;
pub(crate) mod files;
mod geometry;
pub mod limits;
mod random;

pub(crate) use cache::{Cache, hash_of, next_serial};
pub use color::Color;
pub use error::{Error, Result};
pub use geometry::Rect;
pub(crate) use geometry::{IRect, Transform, placement, sin_cos};
pub use glam::{Vec2, vec2};
pub use random::Xorshift32;
