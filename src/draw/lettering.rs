//! Laid-out text as a display item.

use glam::Vec2;
use smallvec::SmallVec;

use super::figure::Figure;
use super::paint::Paint;
use super::painter::Painter;
use crate::base::{Transform, hash_of, offset_by};
use crate::text::{Layout, Pass};

/// Text with its paints.
pub(crate) struct Lettering<'a> {
    pub layout: &'a Layout,
    /// Where the top-left corner of the text's box is.
    pub offset: Vec2,
    pub fill: &'a Paint,
    pub stroke: &'a Paint,
    pub stroke_width: f32,
    /// Whether glyphs go on whole pixels.
    pub snap: bool,
    /// How many graphemes are shown.
    pub reveal: usize,
}

impl Painter<'_> {
    pub fn lettering(&mut self, text: &Lettering) {
        let Lettering { layout, offset, snap, reveal, .. } = *text;
        let width = (!text.stroke.is_none() && text.stroke_width > 0.0).then_some(text.stroke_width);
        let spans: SmallVec<[Paint; 2]> = layout.colors().iter().map(|&color| color.into()).collect();
        // The stroke lies under the fill.
        let stroke = width.map(|_| ((width, None), text.stroke));
        let fill = (!text.fill.is_none()).then_some(((None, None), text.fill));
        let tinted = layout.colors().iter().zip(&spans).map(|(&color, paint)| ((None, Some(color)), paint));
        let (layers, paints): (SmallVec<[_; 2]>, SmallVec<[_; 2]>) =
            stroke.into_iter().chain(fill).chain(tinted).unzip();

        let shape = (layout.key(), width.map(f32::to_bits), fill.is_some(), snap, reveal);
        let item = self.figure(&Figure {
            key: hash_of((shape, offset.to_array().map(f32::to_bits))),
            ink: layout.ink().translated(offset).inflated(width.unwrap_or(0.0) / 2.0),
            margin: if snap { 1.0 } else { 0.125 },
            paints: &paints,
            cover: |layer: usize, transform: &Transform, region, coverage: &mut [u8]| {
                let (stroke, color) = layers[layer];
                let pass = Pass { transform: offset_by(transform, offset), stroke, snap, reveal, color };
                self.resources.counters.glyphs.add(layout.cover(
                    &pass,
                    region,
                    &self.resources.glyphs,
                    coverage,
                ));
            },
        });
        self.put(item);
    }
}
