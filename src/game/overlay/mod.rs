//! The debug overlay.

mod control;
mod report;
mod view;

pub use control::DebugOverlay;
