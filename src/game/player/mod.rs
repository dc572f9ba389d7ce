//! The fixed-step loop, with no window and no clock.

mod compositor;
mod script;
mod stack;
mod stepper;

pub use stepper::{Player, PlayerOptions};
