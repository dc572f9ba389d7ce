//! What the renderer draws, and how much work it takes.

mod blends;
mod canvas;
mod custom;
mod extremes;
mod glitch;
mod gradients;
mod invariant;
mod reference;
mod shapes;
mod sprites;
mod surfaces;
mod textures;
mod work;
