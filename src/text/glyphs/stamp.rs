//! A glyph with its place on the screen.

use glam::{DMat2, DVec2};

use crate::base::{IRect, Rect, Transform};
use crate::text::fonts::Face;

/// One glyph to draw.
#[derive(Debug)]
pub(in crate::text) struct Stamp<'a> {
    pub face: &'a Face,
    pub glyph: u32,
    /// The box around the glyph, in font units.
    pub ink: Rect,
    /// Half the width of the stroke in font units, or 0 to fill the glyph.
    pub radius: f32,
    /// Font units to pixels.
    pub matrix: DMat2,
    /// The glyph's origin, in pixels.
    pub origin: DVec2,
    /// Puts the origin on a whole pixel, and not on a quarter.
    pub snap: bool,
}

impl Stamp<'_> {
    /// The corners of a box around all that it may draw, in pixels from its origin.
    pub(super) fn extent(&self) -> (DVec2, DVec2) {
        let (min, max) = self.ink.inflated(self.radius).extent(&Transform::from_mat2(self.matrix));
        // The margin allows for rounding the origin, and for `ink` being measured on a polygon.
        let margin = 2.0 + (max - min).max_element() / 128.0;
        (min - margin, max + margin)
    }

    /// The pixels that it may draw on.
    pub fn reach(&self) -> IRect {
        let (min, max) = self.extent();
        IRect::around((self.origin + min, self.origin + max))
    }

    /// The origin, rounded, in quarters of a pixel.
    pub(super) fn quarters(&self) -> [i64; 2] {
        // The nudge keeps glyphs that are whole pixels apart from rounding in different directions.
        let round = |value: f64| floor(value + 0.501);
        self.origin.to_array().map(|at| if self.snap { round(at).saturating_mul(4) } else { round(4.0 * at) })
    }
}

/// Without the library call that `f64::floor` is on baseline x86-64.
pub(super) fn floor(value: f64) -> i64 {
    let whole = value as i64;
    whole.saturating_sub(i64::from(whole as f64 > value))
}
