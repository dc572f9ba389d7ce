//! Light on a node, and light and shade behind it.

mod backing;
mod glow;
mod outline;
mod shadow;
mod shine;
mod sweep;

pub use glow::Glow;
pub use outline::Outline;
pub use shadow::Shadow;
pub use shine::Shine;
pub use sweep::Sweep;
