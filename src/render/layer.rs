//! Nodes with a private surface.
//!
//! With nothing but `cache` and shines, the surface lines up with the screen's pixels, so it is exactly
//! as sharp as drawing straight. Hooks need the node's own axes, and get a surface fine enough for the
//! transform that follows.

use std::sync::Arc;

use glam::{DMat2, DVec2};

use crate::base::limits::{MAX_SIDE, MAX_SURFACE_PIXELS};
use crate::base::{IRect, Rect, Transform, hash_of, transform_key, zoom_of};
use crate::draw::{Canvas, Clip, Painter, Pen, Recipe, Surface, cropped, snapped};
use crate::effects::AnyEffect;
use crate::pixels::{Blend, Filter, Image, step_at};
use crate::raster::{Entry, Item, Source};
use crate::tree::{ROOT, Tree};

/// A surface's place is kept to this fraction of a pixel: fine enough to show no change, and coarse
/// enough that a move by whole pixels finds the same surface.
const STEPS: f64 = 1024.0;
/// Sampling a surface this much finer than the screen blurs no more than drawing straight does.
const OVERSAMPLING: f64 = 1.8;
/// A surface is not refined for sharpness beyond this many pixels.
const MAX_REFINED_PIXELS: f64 = 4096.0 * 4096.0;

/// The last effect of the root, or of a backmost node that fills the screen. It runs straight on the
/// picture, which spares a surface and a copy.
pub(super) struct LastHook {
    pub node: u32,
    pub key: u64,
    pub input: Arc<Image>,
    pub surface: Surface,
}

/// What a layer needs of the walk that it is part of.
pub(super) trait Subtree<'a> {
    fn tree(&self) -> &'a Tree;

    fn painter<'b>(&'b mut self, index: u32, pen: Pen, clip: &'b Clip) -> Painter<'b>;

    /// Whether only the background can lie behind a node.
    fn may_defer(&self, index: u32) -> bool;

    fn defer(&mut self, hook: LastHook);

    /// Records a node's content and children for a surface. `remember` keeps that for the next frame.
    fn entries(&mut self, index: u32, transform: Transform, clip: &Clip, remember: bool) -> Vec<Entry>;
}

pub(super) fn record<'a>(walk: &mut impl Subtree<'a>, index: u32, pen: Pen, clip: &Clip) {
    let tree = walk.tree();
    let node = tree.node(index);
    let (hooks, shines) = node.effects.split();
    let item = if !hooks.is_empty() {
        Layer { walk, index, pen, clip }.with_hooks(hooks)
    } else if tree.is_leaf(index) && node.clip.is_none() {
        walk.painter(index, pen, clip).merged(|painter| node.kind.record(node.anchor, painter))
    } else {
        Layer { walk, index, pen, clip }.on_screen_grid()
    };
    walk.painter(index, pen, clip).put_shining(item, shines);
}

struct Layer<'w, W> {
    walk: &'w mut W,
    index: u32,
    pen: Pen,
    clip: &'w Clip,
}

/// How a surface in the node's own axes lies between local space and the screen.
struct Grid {
    to_surface: Transform,
    to_screen: Transform,
    filter: Filter,
}

impl Grid {
    /// The pixels of the surface that a local rectangle touches.
    fn region(&self, rect: Rect) -> IRect {
        let (min, max) = rect.extent(&self.to_surface);
        IRect::around((min + 0.01, max - 0.01))
    }
}

impl<'a, W: Subtree<'a>> Layer<'_, W> {
    fn painter(&mut self) -> Painter<'_> {
        self.walk.painter(self.index, self.pen, self.clip)
    }

    fn composite(&mut self, transform: Transform, region: IRect) -> Arc<Image> {
        let entries = self.walk.entries(self.index, transform, &region.into(), true);
        let painter = self.painter();
        painter.resources.composite(hash_of(("layer", painter.owner)), entries, region)
    }

    fn on_screen_grid(mut self) -> Option<Item> {
        let tree = self.walk.tree();
        let roams =
            self.index != ROOT && tree.node(self.index).clip.is_none() && tree.content(self.index).unbounded;
        let ink = if roams { self.painter().visible() } else { tree.surface(self.index) };
        let place = self.painter().place(ink, STEPS, 1.0)?;
        let image = self.composite(place.transform, place.region);
        Some(Item::new(place.bounds(), Source::Aligned { image, at: place.bounds().corner() }))
    }

    fn with_hooks(mut self, hooks: &[Box<dyn AnyEffect>]) -> Option<Item> {
        let mut bounds = self.walk.tree().surface(self.index);
        // The screen has nowhere to grow. Effects repeat a surface's last pixels, so its edges stay clean.
        let fills_screen = self.index == ROOT
            && self.pen.transform == Transform::IDENTITY
            && self.walk.tree().node(ROOT).clip.is_none();
        let growth = |hook: &dyn AnyEffect| if fills_screen { 0.0 } else { hook.growth() };
        let whole = bounds.inflated(hooks.iter().map(|hook| growth(&**hook)).sum());
        let on_screen = IRect::around(whole.extent(&self.pen.transform)).inflated(1);
        if bounds.is_empty() || on_screen.intersection(self.clip.bounds).is_empty() {
            return None;
        }
        let reach: Option<f32> = hooks.iter().map(|hook| hook.look_distance()).sum();
        let needed =
            reach.map_or(whole, |reach| whole.intersection(self.painter().visible().inflated(reach)));
        let grid = self.grid(bounds, needed)?;
        let window = cropped(grid.region(whole), grid.region(needed).inflated(2));
        let region_of =
            |bounds| Some(grid.region(bounds).intersection(window)).filter(|region| !region.is_empty());

        let mut region = region_of(bounds)?;
        let mut image = self.composite(grid.to_surface, region);
        let seed = if hooks.iter().any(|hook| hook.is_seeded()) {
            self.seed(bounds, &grid, region, &image)
        } else {
            0
        };
        // Hooks see the surface's place to a quarter of a pixel, so that a drifting node reuses their work.
        let transform =
            Transform { translation: snapped(grid.to_surface.translation, 4.0), ..grid.to_surface };
        let (node, screen) = (self.index, self.clip.bounds);
        let is_picture = self.walk.may_defer(node)
            && (self.pen.opacity, self.pen.blend) == (1.0, Blend::SourceOver)
            && grid.to_screen == Transform::IDENTITY
            && self.walk.tree().node(node).effects.len() == hooks.len();
        let mut painter = self.painter();
        for (place, hook) in hooks.iter().enumerate() {
            bounds = bounds.inflated(growth(&**hook));
            let (input, from) = (image, std::mem::replace(&mut region, region_of(bounds)?));
            let rate = hook.steps_per_second();
            let step = if rate > 0.0 { step_at(painter.time(), rate) } else { 0 };
            let (resources, time, owner) =
                (painter.resources, painter.out.time, hash_of((painter.owner, place)));
            let (serial, changed) = hook.identify(resources, owner);
            let corners = [bounds.x, bounds.y, bounds.width, bounds.height].map(f32::to_bits);
            let key = hash_of((&input, from, region, corners, transform_key(&transform), serial, step, seed));
            let surface = Surface { transform, bounds, step, seed };
            let is_last = is_picture && place + 1 == hooks.len() && (from, region) == (screen, screen);
            // Nodes in front can change alone, and then need the result again. So it has to be changing anyway.
            if is_last && (node == ROOT || resources.keeps_changing(owner, key)) {
                painter.out.volatile = true;
                self.walk.defer(LastHook { node, key, input, surface });
                return None;
            }
            let recipe = Recipe { owner, key, changing: changed || rate > 0.0 };
            image = resources.drawn(&recipe, time, &mut painter.out.textures, || {
                let grown = (from != region).then(|| input.padded_to(from, region));
                Canvas::paint(
                    region,
                    Some(grown.as_ref().unwrap_or(&input)),
                    surface,
                    (resources, time),
                    |canvas| hook.run(canvas),
                )
            });
        }
        let (frame, transform) =
            (image.area(), grid.to_screen * Transform::from_translation(region.corner().as_dvec2()));
        painter.image(image, frame, &transform, grid.filter)
    }

    /// Chooses the surface's pixels. `needed` is the part of local space that it has to hold.
    fn grid(&self, bounds: Rect, needed: Rect) -> Option<Grid> {
        let (tree, screen) = (self.walk.tree(), self.pen.transform);
        let (node, zoom, size) = (tree.node(self.index), zoom_of(&screen), needed.size().as_dvec2());
        if !(screen.is_finite() && size.is_finite() && screen.matrix2.determinant() != 0.0) {
            return None;
        }
        // With room for cropping to a grid.
        let fit = |pixels: f64| {
            (pixels / size.element_product()).sqrt().min(f64::from(MAX_SIDE - 264) / size.max_element())
        };
        let finest = fit(MAX_REFINED_PIXELS).floor().max(fit(MAX_SURFACE_PIXELS as f64).min(1.0));
        let is_picture = tree.is_leaf(self.index) && node.kind.texel_corner(node.anchor).is_some();

        let turn = screen.matrix2 * zoom.round().recip();
        let axes = turn.abs().to_cols_array();
        if !is_picture && zoom <= finest && (axes == [1.0, 0.0, 0.0, 1.0] || axes == [0.0, 1.0, 1.0, 0.0]) {
            // Its pixels are the screen's. The fraction of a pixel goes into the content, so nothing is resampled.
            let corner = snapped(screen.transform_point2(bounds.min().as_dvec2()), STEPS);
            let to_screen = Transform::from_mat2_translation(turn, corner.floor());
            let offset = turn.transpose() * (corner - corner.floor()) - bounds.min().as_dvec2() * zoom;
            let to_surface = Transform::from_mat2_translation(DMat2::IDENTITY * zoom, offset);
            return Some(Grid { to_surface, to_screen, filter: Filter::Nearest });
        }

        let is_hard = tree.shown(self.index).all(|node| node.kind.sampling() != Some(Filter::Linear));
        let wanted = match (is_hard, is_picture) {
            (true, _) => (zoom - 1e-6).ceil().max(1.0),
            (false, true) => 1.0,
            (false, false) if zoom * OVERSAMPLING > 0.7 => (zoom * OVERSAMPLING).round().max(zoom.ceil()),
            (false, false) => libm::exp2(libm::log2(zoom * OVERSAMPLING).round()),
        };
        let scale = wanted.min(finest);
        let to_surface = Transform::from_scale_angle_translation(
            DVec2::splat(scale),
            0.0,
            bounds.min().as_dvec2() * -scale,
        );
        let to_screen = Transform::from_mat2_translation(
            screen.matrix2 / scale,
            screen.transform_point2(bounds.min().as_dvec2()),
        );
        Some(Grid { to_surface, to_screen, filter: if is_hard { Filter::Nearest } else { Filter::Linear } })
    }

    /// A number from which node this is and from its pixels at its own size, wherever it stands.
    fn seed(&mut self, bounds: Rect, grid: &Grid, region: IRect, image: &Arc<Image>) -> u32 {
        let scale = (4096.0 / f64::from(bounds.size().max_element())).min(1.0);
        let to_surface = Transform::from_scale_angle_translation(
            DVec2::splat(scale),
            0.0,
            bounds.min().as_dvec2() * -scale,
        );
        let own = Grid { to_surface, ..*grid }.region(bounds);
        let fingerprint = if own.is_empty() || (grid.to_surface, region) == (to_surface, own) {
            image.fingerprint()
        } else {
            let entries = self.walk.entries(self.index, to_surface, &own.into(), false);
            let painter = self.painter();
            painter.resources.composite(hash_of(("seed", painter.owner)), entries, own).fingerprint()
        };
        fingerprint ^ (self.walk.tree().rank(self.index).1 as u32).wrapping_mul(0x9e37_79b9)
    }
}
