//! Scene files: JSON descriptions of a node tree. `docs/scene-format.md` gives the meaning of every field.

mod effects;
mod fields;
mod kinds;
mod library;
mod live;
mod made;
mod outline;
mod paints;
mod raw;
mod reader;
mod tweens;
