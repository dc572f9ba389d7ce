//! From the tree to a picture: record a display list, compare it with the last, and repaint the difference.

mod layer;
mod mosaic;
mod recorder;
mod renderer;

pub(crate) use renderer::{Renderer, Revision, Shot};
