//! The tilesets, templates and pictures that a map refers to.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tiled::{ResourceCache, ResourceReader, Template, Tileset};

use super::screening::screen;
use crate::assets::budget::PixelBudget;
use crate::base::files::search::tidy;
use crate::base::{Error, Result};
use crate::pixels::Texture;

/// The name under which the `tiled` crate asks for the map itself.
const MAP: &str = "\0";
/// The longest chain of templates and tilesets that refer to each other.
const MAX_CHAIN: usize = 8;

pub(super) type Read<'a> = &'a mut dyn FnMut(&Path) -> Result<Vec<u8>>;

pub(super) struct Sources<'a> {
    folder: &'a Path,
    read: Read<'a>,
    pictures: BTreeMap<(PathBuf, Option<[u8; 3]>), Texture>,
    budget: PixelBudget,
}

impl<'a> Sources<'a> {
    pub fn new(folder: &'a Path, read: Read<'a>) -> Self {
        Self { folder, read, pictures: BTreeMap::new(), budget: PixelBudget::default() }
    }

    /// Where a path that the `tiled` crate gives leads. Either slash separates folders.
    pub fn path(&self, relative: &Path) -> PathBuf {
        self.folder.join(relative.to_string_lossy().replace('\\', "/"))
    }

    /// Names the tileset or template at fault, unless it is the map itself.
    pub fn blame(&self, error: Error, source: &Path) -> Error {
        if source == Path::new(MAP) { error } else { error.in_file(self.path(source)) }
    }

    /// Parses a screened map, with its tilesets and templates.
    pub fn parse(&mut self, xml: Vec<u8>) -> Result<tiled::Map> {
        let open = RefCell::default();
        let cache = Cache { open: &open, tilesets: BTreeMap::new(), templates: BTreeMap::new() };
        let reader = Documents { open: &open, map: Some(xml), sources: self };
        let parsed = tiled::Loader::with_cache_and_reader(cache, reader).load_tmx_map(MAP);
        parsed.map_err(|error| {
            let cause = match error {
                tiled::Error::ResourceLoadingError { err, .. } => {
                    err.downcast::<Error>().map_or_else(Error::new, |error| *error)
                }
                other => Error::new(other),
            };
            open.take().iter().rev().fold(cause, |error, source| self.blame(error, source))
        })
    }

    pub fn picture(&mut self, image: &tiled::Image) -> Result<Texture> {
        let (path, clear) =
            (self.path(&image.source), image.transparent_colour.map(|key| [key.red, key.green, key.blue]));
        let key = (tidy(&path), clear);
        if let Some(texture) = self.pictures.get(&key) {
            return Ok(texture.clone());
        }
        let texture = (self.read)(&path).and_then(|bytes| Texture::from_bytes(&bytes));
        let texture = texture.map_err(|error| error.in_file(&path))?;
        let texture = clear.map_or(Ok(texture.clone()), |color| without(&texture, color))?;
        self.budget.spend(texture.area().area())?;
        Ok(self.pictures.entry(key).or_insert(texture).clone())
    }
}

/// The picture with one colour made transparent.
fn without(texture: &Texture, [red, green, blue]: [u8; 3]) -> Result<Texture> {
    let mut pixmap = texture.to_pixmap();
    let pixels = pixmap.data_mut().as_chunks_mut().0.iter_mut();
    pixels.filter(|pixel| **pixel == [red, green, blue, 255]).for_each(|pixel| *pixel = [0; 4]);
    Texture::from_pixmap(&pixmap)
}

/// The files that are being parsed, outermost first. The crate caches each as it finishes it.
type Open = RefCell<Vec<PathBuf>>;

struct Documents<'a, 'b> {
    open: &'a Open,
    map: Option<Vec<u8>>,
    sources: &'a mut Sources<'b>,
}

impl ResourceReader for Documents<'_, '_> {
    type Resource = Cursor<Vec<u8>>;
    type Error = Error;

    fn read_from(&mut self, source: &Path) -> Result<Self::Resource> {
        if let Some(map) = self.map.take() {
            return Ok(Cursor::new(map));
        }
        self.open.borrow_mut().push(source.to_owned());
        if self.open.borrow().len() > MAX_CHAIN {
            return Err(Error::new("templates and tilesets refer to each other in a circle"));
        }
        let path = self.sources.path(source);
        Ok(Cursor::new(screen(&(self.sources.read)(&path)?)?.xml))
    }
}

/// Knows a file under any spelling of its path, so that a template shares its tileset with the map.
struct Cache<'a> {
    open: &'a Open,
    tilesets: BTreeMap<PathBuf, Arc<Tileset>>,
    templates: BTreeMap<PathBuf, Arc<Template>>,
}

impl ResourceCache for Cache<'_> {
    fn get_tileset(&self, path: impl AsRef<Path>) -> Option<Arc<Tileset>> {
        self.tilesets.get(&tidy(path.as_ref())).cloned()
    }

    fn insert_tileset(&mut self, path: impl AsRef<Path>, tileset: Arc<Tileset>) {
        self.open.borrow_mut().pop();
        self.tilesets.insert(tidy(path.as_ref()), tileset);
    }

    fn get_template(&self, path: impl AsRef<Path>) -> Option<Arc<Template>> {
        self.templates.get(&tidy(path.as_ref())).cloned()
    }

    fn insert_template(&mut self, path: impl AsRef<Path>, template: Arc<Template>) {
        self.open.borrow_mut().pop();
        self.templates.insert(tidy(path.as_ref()), template);
    }
}
