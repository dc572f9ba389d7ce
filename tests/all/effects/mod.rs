//! Each effect against a calculation of its own, and the promises that hold for all of them.

mod blur;
mod color;
mod every;
mod files;
mod glitch;
mod hardware;
mod light;
mod mask;
mod model;
pub mod random;
