//! `.aseprite` files. The `aseprite-loader` crate parses each chunk. Its own loader is not used, as it leaves out
//! groups, tilemaps and a cel's opacity and z-index, gets five blend modes wrong, and panics on damaged files.

mod blend;
mod cels;
mod document;
mod flatten;

pub(super) use flatten::read;
