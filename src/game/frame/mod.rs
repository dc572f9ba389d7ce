//! What an update function is given. `parts` defines the types, and the other files add to `Frame` by topic.

mod changes;
mod controls;
mod parts;
mod storage;
mod time;

pub use controls::Control;
pub(crate) use parts::Change;
pub use parts::{Frame, Outcome, Screen};
