//! Laid-out text as a display item.

use glam::Vec2;
use smallvec::SmallVec;

use super::figure::{Figure, STEPS};
use super::paint::Paint;
use super::painter::Painter;
use super::resources::Resources;
use crate::base::{Transform, hash_of, offset_by, transform_key};
use crate::pixels::{Blend, Image};
use crate::raster::{Item, Source};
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

impl Lettering<'_> {
    fn pass(&self, transform: &Transform, stroke: Option<f32>) -> Pass {
        Pass { transform: offset_by(transform, self.offset), stroke, snap: self.snap, reveal: self.reveal }
    }

    /// A hash of which glyphs show, and where.
    fn key(&self) -> u64 {
        hash_of((self.layout.key(), self.snap, self.reveal, self.offset.to_array().map(f32::to_bits)))
    }
}

impl Painter<'_> {
    pub fn lettering(&mut self, text: &Lettering) {
        let plain = self.plain_glyphs(text);
        let Some(colored) = self.colored_glyphs(text) else { return self.put(plain) };
        let both = |painter: &mut Painter| {
            plain.into_iter().chain([colored]).for_each(|item| painter.put(Some(item)))
        };
        if self.pen.opacity >= 1.0 && self.pen.blend == Blend::SourceOver {
            both(self);
        } else {
            let merged = self.merged(both);
            self.put(merged);
        }
    }

    /// The stroke of every glyph, and over it the fill of those with no colour of their own.
    fn plain_glyphs(&self, text: &Lettering) -> Option<Item> {
        let width = (!text.stroke.is_none() && text.stroke_width > 0.0).then_some(text.stroke_width);
        let stroke = width.map(|_| (width, text.stroke));
        let fill = (!text.fill.is_none() && text.layout.has_plain_glyphs()).then_some((None, text.fill));
        let (widths, paints): (SmallVec<[_; 2]>, SmallVec<[_; 2]>) = stroke.into_iter().chain(fill).unzip();
        let Resources { glyphs, counters, .. } = self.resources;
        self.figure(&Figure {
            key: hash_of((text.key(), width.map(f32::to_bits), fill.is_some())),
            ink: text.layout.ink().translated(text.offset).inflated(width.unwrap_or(0.0) / 2.0),
            margin: if text.snap { 1.0 } else { 0.125 },
            is_hard: text.snap,
            paints: &paints,
            cover: |layer: usize, transform: &Transform, region, coverage: &mut [u8]| {
                counters.glyphs.add(text.layout.cover(
                    &text.pass(transform, widths[layer]),
                    region,
                    glyphs,
                    coverage,
                ));
            },
        })
    }

    /// The glyphs of coloured spans and of bitmap fonts.
    fn colored_glyphs(&self, text: &Lettering) -> Option<Item> {
        if !text.layout.has_colored_glyphs() {
            return None;
        }
        let place = self.place(text.layout.ink().translated(text.offset), STEPS, 1.0)?;
        let Resources { compositor, surfaces, glyphs, counters } = self.resources;
        let key = hash_of(("colored", text.key(), text.fill, transform_key(&place.transform), place.region));
        let image = surfaces.get_or_make(key, || {
            let gradient = match text.fill {
                Paint::Gradient(gradient) => {
                    Some(gradient.image(compositor.level, &place.transform, place.region, None))
                }
                _ => None,
            };
            let flat = text.fill.flat().unwrap_or_default();
            let fill = |index: usize| gradient.as_ref().map_or(flat, |image| image.pixels()[index]);
            let (pass, mut image) = (text.pass(&place.transform, None), Image::covering(place.region));
            counters.glyphs.add(text.layout.paint(&pass, place.region, glyphs, fill, image.pixels_mut()));
            counters.surfaces.add(1);
            let bytes = image.bytes();
            (image, bytes)
        });
        Some(Item::new(place.bounds(), Source::Aligned { image, at: place.bounds().corner() }))
    }
}
