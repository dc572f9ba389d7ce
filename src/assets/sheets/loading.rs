use std::path::Path;

use super::{aseprite, json};
use crate::base::{Result, files};
use crate::nodes::Sheet;
use crate::pixels::Texture;

/// Aseprite's and TexturePacker's files.
impl Sheet {
    /// Loads an `.aseprite` or `.ase` file, or else the JSON that Aseprite or TexturePacker exports, with
    /// the picture that it names. Tags become animations, and so do all the frames of an Aseprite sheet, as `all`.
    ///
    /// ```no_run
    /// use halfcart::prelude::*;
    ///
    /// let hero = AnimatedSprite::new(&Sheet::load("hero.aseprite")?).playing("run")?;
    /// # Ok::<(), halfcart::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_live(path.as_ref(), |path, bytes| {
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            if extension == "aseprite" || extension == "ase" {
                return Self::from_aseprite(&bytes);
            }
            json::read(&files::decode_text(&bytes)?, |image| {
                let image =
                    image.map_or_else(|| path.with_extension("png"), |image| files::beside(path, image));
                files::load(&image, |bytes| Texture::from_bytes(&bytes))
            })
        })
    }

    /// Reads the bytes of an `.aseprite` file. Each frame is its visible layers, flattened.
    pub fn from_aseprite(bytes: &[u8]) -> Result<Self> {
        aseprite::read(bytes)
    }

    /// Reads the JSON that Aseprite or TexturePacker exports, for this texture.
    pub fn from_json(json: &str, texture: &Texture) -> Result<Self> {
        json::read(json, |_| Ok(texture.clone()))
    }
}
