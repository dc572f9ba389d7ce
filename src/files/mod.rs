//! Scene files: JSON descriptions of a node tree. `docs/scene-format.md` gives the meaning of every field.

mod effects;
mod fields;
mod kinds;
mod library;
mod live;
mod paints;
mod reader;
mod tilemap;
mod tweens;
