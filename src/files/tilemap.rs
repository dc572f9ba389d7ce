//! The `tilemap` node of scene files.

use super::fields::Fields;
use super::library::Library;
use crate::base::Result;
use crate::nodes::{Group, Node};

pub(super) fn read(fields: &mut Fields, _library: &Library) -> Result<Node<Group>> {
    Err(fields.require("file")?.error("tile maps are not supported"))
}
