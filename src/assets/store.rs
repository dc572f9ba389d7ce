use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::audio::Sound;
use crate::base::Result;
use crate::base::files::search::tidy;
use crate::nodes::{Node, Sheet, TileMap};
use crate::pixels::Texture;
use crate::text::Font;

/// Something that [`Assets`] can load and keep. Implement it for your own kinds of file.
pub trait Asset: Clone + Send + 'static {
    /// Reads it anew.
    fn load(path: &Path) -> Result<Self>;
}

macro_rules! assets {
    ($($asset:ty),*) => {$(
        impl Asset for $asset {
            fn load(path: &Path) -> Result<Self> {
                <$asset>::load(path)
            }
        }
    )*};
}

assets!(Texture, Sheet, Font, Sound);

/// Each clone is the map as it was saved, whatever a game has done to the others.
impl Asset for Node<TileMap> {
    fn load(path: &Path) -> Result<Self> {
        TileMap::load(path)
    }
}

/// Loads each file once, and hands out clones. A game has one as `frame.assets`.
///
/// ```no_run
/// use halfcart::{Assets, Texture};
///
/// let mut assets = Assets::default();
/// let ship: Texture = assets.get("ship.png")?;
/// assert_eq!(assets.get::<Texture>("./ship.png")?, ship);
/// # Ok::<(), halfcart::Error>(())
/// ```
#[derive(Default)]
pub struct Assets {
    loaded: BTreeMap<(PathBuf, TypeId), Box<dyn Any + Send>>,
}

impl Assets {
    /// The asset at this path, which is read only the first time. A failure is not remembered.
    pub fn get<T: Asset>(&mut self, path: impl AsRef<Path>) -> Result<T> {
        let key = (tidy(path.as_ref()), TypeId::of::<T>());
        if let Some(asset) = self.loaded.get(&key).and_then(|asset| asset.downcast_ref::<T>()) {
            return Ok(asset.clone());
        }
        let asset = T::load(path.as_ref())?;
        self.loaded.insert(key, Box::new(asset.clone()));
        Ok(asset)
    }

    /// Lets go of everything. What is still in use lives on.
    pub fn clear(&mut self) {
        self.loaded.clear();
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.loaded.keys().map(|(path, _)| path)).finish()
    }
}
