//! From the tree to a picture: record a display list, compare it with the last, and repaint the difference.

mod cost;
mod layer;
mod mosaic;
mod plan;
mod recorder;
mod renderer;
mod spill;

pub(crate) use cost::surface_pixels;
pub(crate) use renderer::{Renderer, Revision, Shot};
