//! An image under a rotation or a scale.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::{DVec2, I64Vec2, IVec2, Vec2, Vec4Swizzles, ivec2};

use super::fence::Fences;
use crate::base::{IRect, Transform};
use crate::pixels::{Filter, Image};

/// One texel in the fixed point of [`Warp`].
const TEXEL: f64 = (1_u64 << 32) as f64;

/// The furthest that the texel coordinate may move within one register's column of one band. With the
/// largest texture, that keeps 16.16 fixed point from wrapping back into the frame.
pub(super) const MAX_TRAVEL: i64 = 24_000;

/// Tips a pixel centre that lies exactly between two texels into the later one, despite rounding.
const TIE_BREAK: i64 = 3 << 16;

/// The texel under the pixel `origin + (x, y)` is `start + x × across + y × down`, in 32.32 fixed point
/// from the frame's corner. Neighbouring tiles differ by whole texels in `start`, so they leave no seam.
#[derive(Clone, PartialEq)]
pub(crate) struct Warp {
    pub(super) image: Arc<Image>,
    pub(super) frame: IRect,
    pub(super) filter: Filter,
    pub(super) origin: IVec2,
    pub(super) start: I64Vec2,
    pub(super) across: I64Vec2,
    pub(super) down: I64Vec2,
    /// Pixels to a texel, across each pair of edges. `None` if no ink reaches an edge.
    pub(super) edge_scale: Option<Vec2>,
    pub(super) fences: Fences,
}

impl Warp {
    /// `transform` maps the frame's own texels to pixels. Gives `None` if that shrinks the frame to a line.
    pub fn new(
        image: Arc<Image>,
        frame: IRect,
        transform: &Transform,
        filter: Filter,
        clip: IRect,
    ) -> Option<Self> {
        let origin = ivec2(clip.left, clip.top);
        let mut to_texel = transform.inverse();
        to_texel.translation = to_texel.matrix2 * (origin.as_dvec2() + 0.5 - transform.translation);
        let (across, down) = (to_texel.matrix2.x_axis, to_texel.matrix2.y_axis);
        if !to_texel.is_finite()
            || to_texel.translation.abs().max_element() > f64::from(IRect::REACH)
            || (across.abs() * 15.0 + down.abs() * 31.0).max_element() > MAX_TRAVEL as f64
        {
            return None;
        }

        let hull = image.hull(frame);
        let size = ivec2(frame.width() as i32, frame.height() as i32).as_vec2();
        let reaches_edge =
            hull.ink.min.xy().min_element() < 1.0 || (size - hull.ink.max.xy()).min_element() < 1.0;
        let edge_scale = || (across * across + down * down).map(f64::sqrt).recip().as_vec2();
        let (footprint, slack) = match filter {
            Filter::Nearest => (0.51, 0.05),
            Filter::Linear => (1.01, if reaches_edge { 0.55 } else { 0.05 }),
        };
        // A soft edge under a shear reaches past the corners of the octagon.
        let ink = if reaches_edge && filter == Filter::Linear {
            hull.ink.grown(footprint + 0.5 / edge_scale().min_element())
        } else {
            hull.ink.grown(footprint)
        };
        let fixed = |texels: DVec2| (texels * TEXEL).as_i64vec2();
        Some(Self {
            fences: Fences::new(ink, hull.core.grown(-footprint), &to_texel, slack),
            edge_scale: reaches_edge.then(edge_scale),
            start: fixed(to_texel.translation) + TIE_BREAK,
            across: fixed(across),
            down: fixed(down),
            image,
            frame,
            filter,
            origin,
        })
    }

    /// Whether each row of pixels runs along a row of texels, and skips none.
    #[inline]
    pub(super) fn is_upright(&self) -> bool {
        self.across.y == 0 && self.down.x == 0 && self.across.x.abs() <= TEXEL as i64
    }
}

impl Hash for Warp {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.image, self.frame, self.filter, self.origin, self.start, self.across, self.down).hash(state);
    }
}
