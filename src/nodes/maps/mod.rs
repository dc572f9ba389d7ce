//! Tile maps: their data, how they are drawn, and how a box moves through them. No file is read here.

mod brush;
mod drawing;
mod edits;
mod grid;
mod layer;
mod map;
mod object;
mod overview;
mod properties;
mod sweep;
mod tile;
mod tileset;

pub use grid::TileGrid;
pub use layer::{LayerContent, MapLayer};
pub(crate) use map::Edition;
pub use map::TileMap;
pub use object::{MapObject, ObjectShape};
pub use properties::{Properties, Property};
pub use sweep::{Contact, Movement};
pub use tile::{Solidity, Tile};
pub(crate) use tileset::Fit;
pub use tileset::{TileInfo, Tileset};
