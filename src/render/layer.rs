//! Nodes with a private surface.
//!
//! With nothing but `cache` and shines, the surface lines up with the screen's pixels, so it is exactly
//! as sharp as drawing straight. Hooks need the node's own axes, and get a surface fine enough for the
//! transform that follows.

use std::sync::Arc;

use super::plan::{Grid, Plan, STEPS};
use crate::base::{IRect, Rect, Transform, hash_of, transform_key};
use crate::draw::{Canvas, Clip, Painter, Pen, Recipe, Surface, snapped};
use crate::effects::AnyEffect;
use crate::pixels::{Blend, Image, step_at};
use crate::raster::{Entry, Item, Source};
use crate::tree::{ROOT, Tree};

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
    fn entries(&mut self, index: u32, pen: Pen, area: IRect, remember: bool) -> Vec<Entry>;

    /// The seeds that this frame has worked out, by node.
    fn seeds(&mut self) -> &mut foldhash::HashMap<u32, u32>;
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

impl<'a, W: Subtree<'a>> Layer<'_, W> {
    fn painter(&mut self) -> Painter<'_> {
        self.walk.painter(self.index, self.pen, self.clip)
    }

    fn composite(&mut self, pen: Pen, region: IRect) -> Arc<Image> {
        let entries = self.walk.entries(self.index, pen, region, true);
        let painter = self.painter();
        painter.resources.composite(painter.owner.part("layer"), entries, region)
    }

    fn on_screen_grid(mut self) -> Option<Item> {
        let tree = self.walk.tree();
        let roams =
            self.index != ROOT && tree.node(self.index).clip.is_none() && tree.content(self.index).unbounded;
        let ink = if roams { self.painter().visible() } else { tree.surface(self.index) };
        let place = self.painter().place(ink, STEPS, 1.0)?;
        let image =
            self.composite(Pen { nesting: self.pen.nesting, ..Pen::new(place.transform) }, place.region);
        Some(Item::new(place.bounds(), Source::Aligned { image, at: place.bounds().corner() }))
    }

    fn with_hooks(mut self, hooks: &[Box<dyn AnyEffect>]) -> Option<Item> {
        let plan = Plan::new(self.walk.tree(), self.index, &self.pen, self.clip.bounds)?;
        let Plan { grid, mut bounds, .. } = plan;
        let mut region = plan.region(bounds)?;
        let mut image = self.composite(grid.pen(&self.pen), region);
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
            bounds = bounds.inflated(plan.growth(&**hook));
            let (input, from) = (image, std::mem::replace(&mut region, plan.region(bounds)?));
            let rate = hook.steps_per_second();
            let step = if rate > 0.0 { step_at(painter.time(), rate) } else { 0 };
            let (resources, time, owner) = (painter.resources, painter.out.time, painter.owner.part(place));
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

    /// A number from which node this is and from its pixels at its own size, wherever it stands.
    fn seed(&mut self, bounds: Rect, grid: &Grid, region: IRect, image: &Arc<Image>) -> u32 {
        // This draws the subtree again. Were each seed within it to do so too, each level would double the work.
        if let Some(&seed) = self.walk.seeds().get(&self.index) {
            return seed;
        }
        let own_grid = grid.for_seed(bounds);
        let own = own_grid.region(bounds);
        let fingerprint = if own.is_empty() || (grid.to_surface, region) == (own_grid.to_surface, own) {
            image.fingerprint()
        } else {
            let entries = self.walk.entries(self.index, own_grid.pen(&self.pen), own, false);
            let painter = self.painter();
            painter.resources.composite(painter.owner.part("seed"), entries, own).fingerprint()
        };
        let seed = fingerprint ^ (self.walk.tree().rank(self.index).1 as u32).wrapping_mul(0x9e37_79b9);
        if self.pen.nesting > 0 {
            self.walk.seeds().insert(self.index, seed);
        }
        seed
    }
}
