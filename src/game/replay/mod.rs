//! A run as a small file: its seed, its starting saves and each tick's input.

mod bytes;
mod events;
mod file;
mod fingerprint;
mod journal;
mod tape;

#[cfg(feature = "window")]
pub(crate) use events::POINTER_STEPS;
pub use file::Replay;
pub(crate) use fingerprint::fingerprint;
pub(crate) use journal::{Journal, Record};
pub(crate) use tape::{Log, Playback};
