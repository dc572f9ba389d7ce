//! The face of the framework: a scene owns a tree, its tweens and a renderer.

mod ease;
mod flash;
mod graph;
#[cfg(test)]
mod levels;
mod picture;
mod playlist;
mod space;
mod time;
mod timeline;
mod tween;

pub use ease::Ease;
pub use graph::Scene;
pub use tween::{Prop, Tween, Tweenable};
