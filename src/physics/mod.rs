//! Collision: which shapes overlap.

mod hitbox;

pub use hitbox::Hitbox;
