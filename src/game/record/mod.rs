//! Pictures as files: animations, and the stored pictures that tests compare with.

mod apng;
mod change;
mod check;
mod gif;
mod palette;
mod recorder;

pub use check::check_picture;
pub use recorder::Recorder;
