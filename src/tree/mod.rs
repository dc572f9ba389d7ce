//! The nodes' arena and hierarchy, their bounds, the camera and picking. It knows nothing of the renderer.

mod arena;
mod bounds;
mod camera;
mod id;
mod space;

pub(crate) use arena::{ROOT, Run, Tree};
pub use camera::Camera;
pub use id::{AnyId, Id};
pub(crate) use space::Ancestors;
