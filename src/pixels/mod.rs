//! Pixel storage, and the SIMD arithmetic on it. Each kernel is written once, generic over the SIMD
//! level, in integer or exactly rounded float operations, so that every level gives the same bytes.

mod bitmap;
mod blend;
mod codec;
pub(crate) mod fine;
mod hull;
mod image;
mod mix;
mod prefetch;
mod products;
mod ramp;
mod silhouette;
mod texture;
pub(crate) mod vector;

pub(crate) use bitmap::{Bitmap, Mask};
pub use blend::Blend;
pub(crate) use codec::check_size;
pub use codec::save_png;
#[cfg(feature = "window")]
pub(crate) use codec::to_0rgb;
pub(crate) use hull::Octagon;
pub(crate) use image::Image;
pub(crate) use prefetch::prefetch;
pub(crate) use ramp::Ramp;
pub(crate) use silhouette::WORD_ROWS;
pub use texture::{Filter, Texture};
pub(crate) use texture::{Watch, step_at};
pub(crate) use vector::Pixel;
