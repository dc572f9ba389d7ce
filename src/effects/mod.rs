//! Postrender hooks: the trait, a node's list of them, and the built-in ones.

mod effect;
mod glitch;
mod list;
mod shine;

pub use effect::{Effect, Hook};
pub use glitch::Glitch;
pub(crate) use list::AnyEffect;
pub use list::Effects;
pub use shine::Shine;
