//! Maps, sheets, where files are found, and live reload.

mod aseprite;
mod bad_maps;
mod drawing;
mod finding;
mod mutations;
mod platformer;
mod reload;
mod sheets;
mod sweep;
mod tiled;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use halfcart::prelude::*;

use crate::support::{WILD, picture, pixel, texture};

/// Four tiles of 4 × 4 in a row, cut from `tiles.png`.
const TILESET: &str =
    r#"<tileset firstgid="1" name="set" tilewidth="4" tileheight="4"><image source="tiles.png"/></tileset>"#;

/// An opaque colour that tells which texel it is.
fn texel(x: u32, y: u32) -> [u8; 4] {
    [x as u8 * 8, 40 + y as u8 * 8, 100, 255]
}

#[track_caller]
fn picture_of(node: Node<impl Kind>) -> Pixmap {
    let mut scene = Scene::new(32, 32);
    scene.add(node);
    picture(&mut scene)
}

/// A map of 4 × 4 cells.
fn tmx(attributes: &str, body: &str) -> String {
    let size = r#"width="2" height="2" tilewidth="4" tileheight="4""#;
    format!(
        "<?xml version=\"1.0\"?>\n<map version=\"1.10\" orientation=\"orthogonal\" {size} {attributes}>\n{body}\n</map>\n"
    )
}

/// A layer of 2 × 2 cells.
fn layer(attributes: &str, csv: &str) -> String {
    format!("<layer width=\"2\" height=\"2\" {attributes}><data encoding=\"csv\">\n{csv}\n</data></layer>")
}

/// A temporary folder with an awkward name, and `tiles.png` in it.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::Builder::new().prefix("ゲーム の 素材 ").tempdir().unwrap());
        folder.save_picture("tiles.png", &texture(16, 4, texel));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Each save gets a later time, however coarse the file system's clock.
    fn save(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        let before = path.metadata().and_then(|metadata| metadata.modified()).unwrap_or(SystemTime::now());
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        let file = std::fs::File::options().write(true).open(&path).unwrap();
        file.set_modified(before + Duration::from_secs(2)).unwrap();
        path
    }

    fn save_picture(&self, name: &str, texture: &Texture) -> PathBuf {
        save_png(&texture.to_pixmap(), self.path("new.png")).unwrap();
        self.save(name, std::fs::read(self.path("new.png")).unwrap())
    }

    fn map(&self, attributes: &str, body: &str) -> Result<Node<TileMap>> {
        TileMap::load(self.save("level.tmx", tmx(attributes, body)))
    }
}

#[track_caller]
fn assert_fails<T>(outcome: Result<T>, words: &[&str]) {
    let message = outcome.err().expect("it should fail").to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message:?} lacks some of {words:?}");
}

fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
