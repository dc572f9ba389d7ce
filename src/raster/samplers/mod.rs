//! Each kind of source, read one register at a time down a column.
//!
//! Going down lets a sampler work out everything that depends on x once, and carry a row over to the next.

mod formula;
mod sampler;
mod stretched;
mod translated;
mod warped;

pub(super) use formula::{BoxForm, Formula, RoundForm};
pub(super) use sampler::{Sample, Sampler};
pub(super) use stretched::Stretched;
pub(super) use translated::{Cursor, Flat, Shift, Shifted, Stenciled};
pub(super) use warped::{Bilinear, Nearest};
