//! The `tilemap` node of scene files.

use super::fields::{Field, Fields};
use super::library::Library;
use crate::base::Result;
use crate::nodes::{Node, TileMap};
use crate::pixels::Filter;

pub(super) fn read(fields: &mut Fields, library: &Library) -> Result<Node<TileMap>> {
    let mut map = library.load(fields.require("file")?, TileMap::load)?;
    fields.read("filter", &mut map.kind.filter, Field::choice::<Filter>)?;
    Ok(map)
}
