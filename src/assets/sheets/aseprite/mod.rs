//! `.aseprite` files. The `aseprite-loader` crate parses each chunk and blends each cel. Its own loader is not
//! used, as it leaves out groups, tilemaps and a cel's opacity and z-index, and panics on damaged files.

mod cels;
mod document;
mod flatten;

pub(super) use flatten::read;
