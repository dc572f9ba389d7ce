use glam::Vec2;

use super::kind::{Content, anchored};
use crate::base::{Rect, hash_of, offset_by, transform_key};
use crate::draw::{Canvas, Painter, Recipe, Surface};
use crate::raster::{Item, Source};

/// A node kind of your own: a value that draws itself on a cached surface, sharp at any scale.
///
/// It is drawn again only when the value differs, or when its size or angle on screen does. So `draw`
/// must depend on nothing but `self`.
///
/// ```
/// use halfcart::prelude::*;
///
/// #[derive(Clone, PartialEq)]
/// struct Pips(u32);
///
/// impl Draw for Pips {
///     fn size(&self) -> Vec2 {
///         vec2(12.0 * self.0 as f32, 12.0)
///     }
///
///     fn draw(&self, canvas: &mut Canvas) {
///         for i in 0..self.0 {
///             canvas.fill_circle((12.0 * i as f32 + 6.0, 6.0), 5.0, Color::RED);
///         }
///     }
/// }
///
/// let mut scene = Scene::new(320, 180);
/// let lives = scene.add(Node::new(Pips(3)).at(40.0, 12.0));
/// scene[lives].0 -= 1;
/// ```
pub trait Draw: Clone + PartialEq + Send + Sync + 'static {
    /// The size of its box, to which the anchor and the pointer apply.
    fn size(&self) -> Vec2;

    /// Draws it. The canvas starts with its origin at the top-left corner of the box. What falls outside
    /// the box may be cut off, unless [`margin`](Self::margin) makes room for it.
    fn draw(&self, canvas: &mut Canvas);

    /// How far it draws outside the box, on each side. 0 by default.
    fn margin(&self) -> f32 {
        0.0
    }
}

impl<K: Draw> Content for K {
    fn box_size(&self) -> Option<Vec2> {
        Some(self.size())
    }

    fn ink(&self, anchor: Vec2) -> Rect {
        anchored(self.size(), anchor).inflated(self.margin().max(0.0))
    }

    fn record(&self, anchor: Vec2, painter: &mut Painter) {
        let ink = self.ink(anchor);
        let item = painter.place(ink, 4.0, 0.125).map(|place| {
            let (resources, time, corner) =
                (painter.resources, painter.out.time, anchored(self.size(), anchor).min());
            let transform = offset_by(&place.transform, corner);
            let (serial, changing) = resources.identify(painter.owner, self);
            let recipe = Recipe {
                owner: painter.owner,
                key: hash_of((serial, transform_key(&transform), place.region)),
                changing,
            };
            let surface = Surface { transform, bounds: ink.translated(-corner), step: 0, seed: 0 };
            let image = resources.drawn(&recipe, time, &mut painter.out.textures, || {
                Canvas::paint(place.region, None, surface, (resources, time), |canvas| self.draw(canvas))
            });
            Item::new(place.bounds(), Source::Aligned { image, at: place.bounds().corner() })
        });
        painter.put(item);
    }
}
