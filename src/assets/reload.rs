use tiny_skia::Pixmap;

use crate::base::files::live;
use crate::base::{Color, Error};
use crate::draw::Shape;
use crate::nodes::{Kind, Label, Sprite, TileMap};
use crate::pixels::Texture;
use crate::scene::Scene;
use crate::text::{Align, Font};

/// Shows saved files in a running game. An [`App`](crate::App) does this by itself during development.
///
/// It covers the textures, sheets, maps, fonts and scene files that this thread has loaded from disk.
/// A file that fails to load leaves the last good version in place, until it is saved again.
///
/// ```no_run
/// use halfcart::{LiveReload, Scene};
///
/// let mut scene = Scene::load("title.json")?;
/// let mut reload = LiveReload::new();
/// // Some twenty times a second:
/// reload.poll([&mut scene]);
/// # Ok::<(), halfcart::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct LiveReload {
    errors: Vec<Error>,
    /// From then on any node may hold an old font or map, even a new node.
    has_reloaded: bool,
}

impl LiveReload {
    /// One that has not polled yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Loads what has been saved since, and brings these scenes up to date. Tells whether anything
    /// loaded. A new error also goes to standard error.
    pub fn poll<'a>(&mut self, scenes: impl IntoIterator<Item = &'a mut Scene>) -> bool {
        let has_loaded = live::reload_changed();
        self.has_reloaded |= has_loaded;
        if self.has_reloaded {
            scenes.into_iter().for_each(refresh);
        }
        let before = std::mem::take(&mut self.errors);
        for error in live::errors() {
            if !self.errors.contains(&error) {
                if !before.contains(&error) {
                    eprintln!("halfcart: {error}");
                }
                self.errors.push(error);
            }
        }
        has_loaded
    }

    /// What is wrong with the files that are broken now.
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    /// The picture with the errors written across its top, if there are any.
    pub fn draw_errors(&self, picture: &Pixmap) -> Option<Pixmap> {
        const MARGIN: f32 = 4.0;
        let text = self.errors.iter().map(Error::to_string).reduce(|above, below| above + "\n" + &below)?;
        let mut scene = Scene::new(picture.width(), picture.height());
        let width = scene.size().x;
        let size = Font::PIXEL_SIZE * (width / 640.0).floor().max(1.0);
        let label = Label::new(text).font(&Font::pixel()).size(size).align(Align::Left);
        let label = label.max_width(width - 2.0 * MARGIN).anchor(0.0, 0.0).at(MARGIN, MARGIN);
        let height = label.local_box()?.height + 2.0 * MARGIN;
        scene.add(Sprite::new(&Texture::from_pixmap(picture).ok()?).anchor(0.0, 0.0));
        scene.add(Shape::rect(width, height).fill(Color::hex(0xb0202c)).anchor(0.0, 0.0));
        scene.add(label);
        Some(scene.render().clone())
    }
}

/// Textures and sheets change under their handles. Maps and fonts are values, which are swapped here.
fn refresh(scene: &mut Scene) {
    scene.merge_saved_file();
    swap(scene, TileMap::reloaded);
    swap(scene, Label::reloaded);
}

fn swap<K: Kind>(scene: &mut Scene, reloaded: fn(&K) -> Option<K>) {
    let of_kind = scene.descendants(scene.root()).filter_map(|id| scene.downcast::<K>(id));
    for (id, kind) in Vec::from_iter(of_kind.filter_map(|id| Some((id, reloaded(&scene[id].kind)?)))) {
        scene[id].kind = kind;
    }
}
