//! Events, and what one tick makes of them.

mod bindings;
mod event;
mod key;
mod pointer;
mod state;

pub(crate) use bindings::Bindings;
pub use event::Event;
pub use key::Key;
pub(crate) use pointer::{Pointer, lineage};
pub(crate) use state::{Input, KeyState};
