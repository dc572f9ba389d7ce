//! What nodes are: the fields that all of them have, and each kind. They know nothing of the tree.

mod custom;
mod group;
mod kind;
mod label;
mod maps;
mod motion;
mod node;
mod shape;
mod sprite;

pub use custom::Draw;
pub(crate) use group::Background;
pub use group::Group;
pub use kind::Kind;
pub use label::Label;
pub use maps::*;
pub use motion::*;
pub(crate) use node::{AnyNode, View};
pub use node::{KindOrAny, Node};
pub use sprite::Sprite;
