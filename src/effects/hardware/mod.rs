//! The looks of broken and old hardware.

mod channel_split;
mod chips;
mod dissolve;
mod glitch;
mod noise;
mod pixelate;
mod scanlines;
mod slices;
mod wave;

pub use channel_split::ChannelSplit;
pub use dissolve::Dissolve;
pub use glitch::Glitch;
pub use noise::Noise;
pub use pixelate::Pixelate;
pub use scanlines::Scanlines;
pub use slices::Slices;
pub use wave::Wave;
