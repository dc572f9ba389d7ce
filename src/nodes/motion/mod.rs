//! Nodes that move by themselves or repeat a texture.

mod animated;
mod animation;
mod emitter;
mod emitter_builders;
mod hitbox;
mod look;
mod nine_slice;
mod particles;
mod sheet;
mod sheet_frame;
mod tiling;

pub use animated::AnimatedSprite;
pub use animation::Animation;
pub use emitter::Emitter;
pub use hitbox::Hitbox;
pub(crate) use hitbox::Outline;
pub use look::ParticleLook;
pub use nine_slice::NineSlice;
pub use sheet::Sheet;
pub use sheet_frame::SheetFrame;
pub use tiling::TilingSprite;
