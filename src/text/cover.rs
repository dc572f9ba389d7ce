//! Turns a layout into coverage.

use super::glyphs::{Painter, Stamp};
use super::layout::Layout;
use crate::base::{Cache, Color, IRect, Transform};

/// One layer of a label: its stroke, or its fill in one colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pass {
    /// From the label's box to pixels.
    pub transform: Transform,
    /// Covers a round-joined stroke of this width, in box units, and not the fill.
    pub stroke: Option<f32>,
    /// Puts each glyph and baseline on a whole pixel.
    pub snap: bool,
    /// How many graphemes are shown.
    pub reveal: usize,
    /// A fill takes only the glyphs whose span colour is this. A stroke takes all.
    pub color: Option<Color>,
}

impl Layout {
    /// Adds a pass to `coverage`, which holds the pixels of `region` row by row. Returns how many
    /// glyphs were not in the cache.
    pub fn cover(&self, pass: &Pass, region: IRect, glyphs: &Cache, coverage: &mut [u8]) -> u64 {
        if !pass.transform.is_finite() || !pass.stroke.is_none_or(|width| width > 0.0) {
            return 0;
        }
        let mut painter = Painter { region, coverage, cache: glyphs, rasterised: 0 };
        for glyph in self.glyphs() {
            if glyph.grapheme as usize >= pass.reveal || (pass.stroke.is_none() && glyph.color != pass.color)
            {
                continue;
            }
            let face = self.face(glyph);
            let scale = f64::from(glyph.size) / f64::from(face.units_per_em);
            painter.stamp(&Stamp {
                face,
                glyph: glyph.id,
                ink: glyph.ink,
                radius: pass
                    .stroke
                    .map_or(0.0, |width| ((f64::from(width) / 2.0 / scale) as f32).max(f32::MIN_POSITIVE)),
                matrix: pass.transform.matrix2 * scale,
                origin: pass.transform.transform_point2(glyph.origin.as_dvec2()),
                snap: pass.snap,
            });
        }
        painter.rasterised
    }
}

#[cfg(test)]
mod tests;
