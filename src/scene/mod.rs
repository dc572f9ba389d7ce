//! The face of the framework: a scene owns a tree, its tweens and a renderer.

mod ease;
mod flash;
mod follow;
mod graph;
#[cfg(test)]
mod levels;
mod space;
mod timeline;
mod tween;

pub use ease::Ease;
pub use graph::Scene;
pub use tween::{Prop, Tween, Tweenable};
