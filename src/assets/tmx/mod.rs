//! Tiled's maps. [`screening`] checks each file and takes the tile data out, the `tiled` crate parses the
//! rest, and [`layers`] and [`tilesets`] turn that into a map.

mod cells;
mod layers;
mod loading;
mod screening;
mod sources;
mod tag;
mod tilesets;
mod values;
