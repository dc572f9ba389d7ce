//! Where subtrees draw. Each run works this out when first asked, and keeps it until it is touched.

use glam::Vec2;

use super::arena::{ROOT, Reach, Run, RunReach, Tree};
use crate::base::{Rect, deeper};
use crate::pixels::{Blend, Filter};

/// Across a rectangle larger than this, single precision loses part of a pixel.
const MAX_EXACT_SIDE: f32 = (1 << 20) as f32;

fn is_exact(rect: Rect) -> bool {
    rect.width < MAX_EXACT_SIDE && rect.height < MAX_EXACT_SIDE
}

impl Reach {
    fn union(self, other: Self) -> Self {
        let rect = self.rect.union(other.rect);
        Self {
            rect,
            unbounded: self.unbounded || other.unbounded,
            rough: self.rough || other.rough || !is_exact(rect),
            smooth: self.smooth || other.smooth,
        }
    }

    /// Whether it may change anything within `area`.
    #[inline]
    pub fn touches(&self, area: Rect) -> bool {
        let apart = self.rect.min().cmpgt(area.max()) | self.rect.max().cmplt(area.min());
        self.unbounded || self.rough || !apart.any()
    }
}

impl Tree {
    pub fn reach<'a>(&self, run: &'a Run) -> &'a RunReach {
        run.reach.get_or_init(|| {
            let each: Box<[Reach]> =
                deeper(|| run.children.iter().map(|&child| self.reach_of(child)).collect());
            RunReach { all: each.iter().copied().fold(Reach::default(), Reach::union), each }
        })
    }

    fn reach_of(&self, index: u32) -> Reach {
        let node = self.node(index);
        if !node.visible {
            return Reach::default();
        }
        let content = self.content(index);
        let (hooks, _) = node.effects.split();
        let rect = match (hooks.is_empty(), node.clip) {
            (false, _) => self.surface(index).inflated(hooks.iter().map(|hook| hook.growth()).sum()),
            (true, Some(clip)) if content.unbounded => clip,
            (true, Some(clip)) => clip.intersection(content.rect),
            (true, None) => content.rect,
        };
        let unbounded = content.unbounded && node.clip.is_none() && hooks.is_empty()
            || node.blend.is_some_and(Blend::is_unbounded)
            || node.has_own_view() && self.parent(index) == Some(ROOT);
        // A clip that misses the content can still share a pixel with it, where both have soft edges.
        let is_clipped_away = rect.is_empty() && !content.rect.is_empty();
        let placed = rect.transformed(&node.transform());
        let rough =
            content.rough || is_clipped_away || ![content.rect, rect, placed].into_iter().all(is_exact);
        Reach { rect: placed, unbounded, rough, ..content }
    }

    /// Where a node and its visible subtree draw in its local space, before its own clip and effects.
    pub fn content(&self, index: u32) -> Reach {
        let node = self.node(index);
        let own = Reach {
            rect: node.kind.ink(node.anchor),
            unbounded: node.kind.follows_camera(),
            rough: false,
            smooth: node.kind.sampling() == Some(Filter::Linear),
        };
        self.runs(index).map(|(_, run)| self.reach(run).all).fold(own, Reach::union)
    }

    /// What a node's private surface covers before effects grow it: its clip or else its content, rounded
    /// outward to whole local pixels, or to a sprite's texels.
    pub fn surface(&self, index: u32) -> Rect {
        // Keeps a rounding error from adding a pixel, which would move every chip of a glitch.
        const SLACK: f32 = 1e-3;
        let node = self.node(index);
        let rect = node.clip.unwrap_or_else(|| {
            if index == ROOT { node.kind.ink(node.anchor) } else { self.content(index).rect }
        });
        if rect.is_empty() {
            return Rect::default();
        }
        let grid = node.kind.texel_corner(node.anchor).unwrap_or(Vec2::ZERO);
        let (min, max) = ((rect.min() - grid + SLACK).floor(), (rect.max() - grid - SLACK).ceil());
        Rect::from_size(max - min).translated(min + grid)
    }
}
