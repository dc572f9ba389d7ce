//! Sound effects and music. Without the `sound` feature the same API compiles, and is silent.

#[cfg(feature = "sound")]
mod decoder;
#[cfg_attr(not(feature = "sound"), path = "silent.rs")]
mod engine;
mod mixer;
mod playback;
mod sound;
#[cfg(feature = "sound")]
mod speaker;

pub use mixer::{Channel, Mixer, Voice};
pub use sound::Sound;
