//! Chooses the pixels of a surface that effects run on.

use glam::{DMat2, DVec2};

use crate::base::limits::{MAX_SIDE, MAX_SURFACE_PIXELS};
use crate::base::{IRect, Rect, Transform, zoom_of};
use crate::draw::{Pen, cropped, snapped};
use crate::effects::AnyEffect;
use crate::pixels::Filter;
use crate::tree::{ROOT, Tree};

/// A surface's place is kept to this fraction of a pixel: fine enough to show no change, and coarse
/// enough that a move by whole pixels finds the same surface.
pub(super) const STEPS: f64 = 1024.0;
/// Sampling a surface this much finer than the screen blurs no more than drawing straight does.
const OVERSAMPLING: f64 = 1.8;
/// Only to keep one pixel for each local pixel does a surface have more than this many.
const MAX_REFINED_PIXELS: f64 = 4096.0 * 4096.0;
/// Each level of oversampling has four times the pixels of the one around it, so deeper ones get none.
const MAX_OVERSAMPLED_LEVELS: u8 = 2;

/// Where a node's surface lies, before and after each of its hooks.
pub(super) struct Plan {
    pub grid: Grid,
    /// What it covers of local space before the first hook.
    pub bounds: Rect,
    /// The pixels that are worth having.
    window: IRect,
    grows: bool,
}

impl Plan {
    /// `None` if nothing of it would show within `clip`.
    pub fn new(tree: &Tree, index: u32, pen: &Pen, clip: IRect) -> Option<Self> {
        let (node, bounds) = (tree.node(index), tree.surface(index));
        let (hooks, _) = node.effects.split();
        // The screen has nowhere to grow. Effects repeat a surface's last pixels, so its edges stay clean.
        let grows = !(index == ROOT && pen.transform == Transform::IDENTITY && node.clip.is_none());
        let whole = bounds.inflated(if grows { hooks.iter().map(|hook| hook.growth()).sum() } else { 0.0 });
        let on_screen = IRect::around(whole.extent(&pen.transform)).inflated(1);
        if bounds.is_empty() || on_screen.intersection(clip).is_empty() {
            return None;
        }
        let reach: Option<f32> = hooks.iter().map(|hook| hook.look_distance()).sum();
        let visible = || Rect::from(clip.inflated(1)).transformed(&pen.transform.inverse());
        let needed = reach.map_or(whole, |reach| whole.intersection(visible().inflated(reach)));
        let grid = Grid::new(tree, index, pen, bounds, needed)?;
        Some(Self {
            grid,
            bounds,
            window: cropped(grid.region(whole), grid.region(needed).inflated(2)),
            grows,
        })
    }

    /// By how many local pixels a hook grows the surface.
    pub fn growth(&self, hook: &dyn AnyEffect) -> f32 {
        if self.grows { hook.growth() } else { 0.0 }
    }

    /// The pixels that hold a part of local space, if there are any.
    pub fn region(&self, bounds: Rect) -> Option<IRect> {
        Some(self.grid.region(bounds).intersection(self.window)).filter(|region| !region.is_empty())
    }
}

/// How a surface in the node's own axes lies between local space and the screen.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub to_surface: Transform,
    pub to_screen: Transform,
    pub filter: Filter,
}

impl Grid {
    /// Chooses the surface's pixels. `needed` is the part of local space that it has to hold.
    fn new(tree: &Tree, index: u32, pen: &Pen, bounds: Rect, needed: Rect) -> Option<Self> {
        let screen = pen.transform;
        let (node, zoom, size) = (tree.node(index), zoom_of(&screen), needed.size().as_dvec2());
        if !(screen.is_finite() && size.is_finite() && screen.matrix2.determinant() != 0.0) {
            return None;
        }
        // With room for cropping to a grid.
        let fit = |pixels: f64| {
            (pixels / size.element_product()).sqrt().min(f64::from(MAX_SIDE - 264) / size.max_element())
        };
        let refined = fit(MAX_REFINED_PIXELS);
        let finest = if fit(MAX_SURFACE_PIXELS as f64) >= 1.0 { refined.floor().max(1.0) } else { refined };
        let is_picture = tree.is_leaf(index) && node.kind.texel_corner(node.anchor).is_some();

        let turn = screen.matrix2 * zoom.round().recip();
        let axes = turn.abs().to_cols_array();
        if !is_picture && zoom <= finest && (axes == [1.0, 0.0, 0.0, 1.0] || axes == [0.0, 1.0, 1.0, 0.0]) {
            // Its pixels are the screen's. The fraction of a pixel goes into the content, so nothing is resampled.
            let corner = snapped(screen.transform_point2(bounds.min().as_dvec2()), STEPS);
            let to_screen = Transform::from_mat2_translation(turn, corner.floor());
            let offset = turn.transpose() * (corner - corner.floor()) - bounds.min().as_dvec2() * zoom;
            let to_surface = Transform::from_mat2_translation(DMat2::IDENTITY * zoom, offset);
            return Some(Self { to_surface, to_screen, filter: Filter::Nearest });
        }

        let is_hard = !tree.content(index).smooth;
        let wanted = match (is_hard, is_picture) {
            (true, _) => (zoom - 1e-6).ceil().max(1.0),
            (false, true) => 1.0,
            (false, false) if pen.nesting >= MAX_OVERSAMPLED_LEVELS => libm::exp2(libm::log2(zoom).round()),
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
        Some(Self { to_surface, to_screen, filter: if is_hard { Filter::Nearest } else { Filter::Linear } })
    }

    /// The grid on which a seed is taken: the node's own size, wherever it stands.
    pub fn for_seed(&self, bounds: Rect) -> Self {
        let scale = (4096.0 / f64::from(bounds.size().max_element())).min(1.0);
        let corner = bounds.min().as_dvec2() * -scale;
        Self {
            to_surface: Transform::from_scale_angle_translation(DVec2::splat(scale), 0.0, corner),
            ..*self
        }
    }

    /// The pen for the surface's content, given the one for the surface.
    pub fn pen(&self, outer: &Pen) -> Pen {
        Pen { nesting: outer.nesting.saturating_add(1), ..Pen::new(self.to_surface) }
    }

    /// The pixels of the surface that a local rectangle touches.
    pub fn region(&self, rect: Rect) -> IRect {
        let (min, max) = rect.extent(&self.to_surface);
        IRect::around((min + 0.01, max - 0.01))
    }
}
