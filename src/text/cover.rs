//! Turns a layout into coverage, or into pixels where its glyphs have colours of their own.

use super::glyphs::{Painter, Stamp, draw_picture};
use super::layout::{Glyph, Layout};
use crate::base::{Cache, IRect, Transform};
use crate::pixels::Pixel;

/// One layer of a label: its stroke or its fill.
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
}

impl Layout {
    /// Adds a pass to `coverage`, which holds the pixels of `region` row by row. A fill leaves out the
    /// glyphs that [`Layout::paint`] draws. Returns how many glyphs were not in the cache.
    pub fn cover(&self, pass: &Pass, region: IRect, cache: &Cache, coverage: &mut [u8]) -> u64 {
        let mut painter = Painter { region, coverage, cache, rasterized: 0 };
        let glyphs = self.glyphs().iter().filter(|glyph| pass.stroke.is_some() || !self.is_colored(glyph));
        painter.stamp_all(self.stamps(glyphs, pass));
        painter.rasterized
    }

    /// Draws the glyphs that have a span's colour, or are a bitmap font's pictures, over the `pixels`
    /// of `region`. `fill` gives the label's fill at an index of `pixels`. Returns how many glyphs were
    /// not in the cache.
    pub fn paint(
        &self,
        pass: &Pass,
        region: IRect,
        cache: &Cache,
        fill: impl Fn(usize) -> Pixel,
        pixels: &mut [Pixel],
    ) -> u64 {
        let index =
            |x: i32, y: i32| (y - region.top) as usize * region.width() as usize + (x - region.left) as usize;
        let mut rasterised = 0;
        let runs = self
            .glyphs()
            .chunk_by(|a, b| a.color == b.color && self.face(a).is_bitmap() == self.face(b).is_bitmap());
        for run in runs.filter(|run| self.is_colored(&run[0])) {
            let color = run[0].color.map(|color| color.premultiplied());
            let mut put = |x: i32, y: i32, source: Pixel| {
                let index = index(x, y);
                pixels[index] = tinted_over(source, color.unwrap_or_else(|| fill(index)), pixels[index]);
            };
            let stamps = || self.stamps(run.iter(), pass);
            if self.face(&run[0]).is_bitmap() {
                stamps().for_each(|stamp| draw_picture(&stamp, region, &mut put));
                continue;
            }
            // A surface for the run alone keeps the cost of many colours in step with the text.
            let area =
                stamps().map(|stamp| stamp.reach().intersection(region)).fold(IRect::default(), IRect::union);
            let mut coverage = vec![0; area.area() as usize];
            let mut painter = Painter { region: area, coverage: &mut coverage, cache, rasterized: 0 };
            painter.stamp_all(stamps());
            rasterised += painter.rasterized;
            for (y, row) in (area.top..).zip(coverage.chunks(area.width().max(1) as usize)) {
                (area.left..)
                    .zip(row)
                    .filter(|(_, cover)| **cover > 0)
                    .for_each(|(x, &cover)| put(x, y, [cover; 4]));
            }
        }
        rasterised
    }

    fn stamps<'a>(
        &'a self,
        glyphs: impl Iterator<Item = &'a Glyph>,
        pass: &Pass,
    ) -> impl Iterator<Item = Stamp<'a>> {
        let Pass { transform, stroke, snap, reveal } = *pass;
        let shows = transform.is_finite() && stroke.is_none_or(|width| width > 0.0);
        glyphs.filter(move |glyph| shows && (glyph.grapheme as usize) < reveal).map(move |glyph| {
            let face = self.face(glyph);
            let scale = f64::from(glyph.size) / f64::from(face.units_per_em);
            let radius = |width| ((f64::from(width) / 2.0 / scale) as f32).max(f32::MIN_POSITIVE);
            Stamp {
                face,
                glyph: glyph.id,
                ink: glyph.ink,
                radius: stroke.map_or(0.0, radius),
                matrix: transform.matrix2 * scale,
                origin: transform.transform_point2(glyph.origin.as_dvec2()),
                snap,
            }
        })
    }
}

/// `source` multiplied by `tint`, over `below`. All are premultiplied.
fn tinted_over(source: Pixel, tint: Pixel, below: Pixel) -> Pixel {
    let times = |a: u8, b: u8| ((u16::from(a) * u16::from(b) + 127) / 255) as u8;
    let left = 255 - times(source[3], tint[3]);
    std::array::from_fn(|channel| {
        times(source[channel], tint[channel]).saturating_add(times(below[channel], left))
    })
}

#[cfg(test)]
mod tests;
