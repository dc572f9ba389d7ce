//! The edge of a game: its window, the real clock, the environment, entropy and the real saves.

mod app;
mod recording;
mod session;
mod settings;
#[cfg_attr(not(feature = "window"), path = "no_shell.rs")]
mod shell;

pub use app::App;
