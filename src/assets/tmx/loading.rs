use std::path::Path;
use std::sync::Arc;

use super::layers::read_map;
use crate::base::{Result, files};
use crate::nodes::{Edition, Node, TileMap};

/// Tiled's files.
impl TileMap {
    /// Loads an orthogonal TMX map, with its tilesets, templates and pictures.
    ///
    /// ```no_run
    /// use halfcart::prelude::*;
    ///
    /// let mut scene = Scene::new(320, 180);
    /// let map = scene.add(TileMap::load("level.tmx")?);
    /// let coins = scene[map].objects().filter(|object| object.class == "coin").count();
    /// # Ok::<(), halfcart::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Node<Self>> {
        let parse = |path: &Path, bytes: Vec<u8>| {
            let mut map = read_map(&bytes, path.parent().unwrap_or(path), &mut |path| files::load(path, Ok))?;
            map.edition = Arc::new(Edition { layers: map.layers.clone(), ..Edition::default() });
            Ok(map)
        };
        let renew = |old: Arc<Edition>, fresh| old.next.get_or_init(|| fresh).edition.clone();
        files::live::load(path.as_ref(), parse, |map| &map.edition, renew).map(Node::new)
    }

    /// Reads a TMX map from memory. `read` gives the bytes of each file that it names, by a path relative
    /// to the map.
    pub fn from_bytes(bytes: &[u8], mut read: impl FnMut(&Path) -> Result<Vec<u8>>) -> Result<Node<Self>> {
        read_map(bytes, Path::new(""), &mut read).map(Node::new)
    }
}
