//! Buttons, gauges, and a way to line nodes up.

mod button;
mod focus;
mod gauge;
mod grid;

pub use button::{Button, ButtonState};
pub(crate) use focus::work_buttons;
pub use gauge::Gauge;
pub use grid::Grid;
