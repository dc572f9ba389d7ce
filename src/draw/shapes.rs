//! Shapes as display items: by formula where there is one, and otherwise through tiny-skia.

use glam::Vec2;
use smallvec::SmallVec;

use super::figure::{Figure, STEPS};
use super::painter::{Painter, snapped};
use super::shape::Shape;
use super::{coverage, primitives};
use crate::base::{Transform, hash_of, offset_by, zoom_of};
use crate::raster::Item;

impl Painter<'_> {
    /// Draws a shape with the centre of its box at `offset`.
    pub fn shape(&mut self, shape: &Shape, offset: Vec2) {
        let transform =
            Transform { translation: snapped(self.pen.transform.translation, STEPS), ..self.pen.transform };
        let item = primitives::item(shape, offset, &transform, self.clip.bounds)
            .or_else(|| self.outlined(shape, offset));
        self.put(item);
    }

    fn outlined(&self, shape: &Shape, offset: Vec2) -> Option<Item> {
        // A power of two, so that a zooming shape is seldom stroked again, nor a turning one through rounding.
        let zoom = ((zoom_of(&self.pen.transform) - 0.125).ceil().min(1e6) as u32).next_power_of_two();
        let key = hash_of((
            &shape.geometry,
            shape.fill.is_none(),
            shape.half_stroke().to_bits(),
            &shape.line,
            zoom,
        ));
        let cached = self.resources.surfaces.get_or_make(key, || {
            let outlines = shape.outlines(zoom.into());
            let elements = outlines.fill.curves().elements().len() + outlines.stroke.elements().len();
            ((outlines.bounds(), outlines), elements * size_of::<kurbo::PathEl>())
        });
        let (ink, outlines) = &*cached;
        let layers = [(outlines.fill.curves(), &shape.fill), (&outlines.stroke, &shape.stroke)];
        let (paths, paints): (SmallVec<[_; 2]>, SmallVec<[_; 2]>) =
            layers.into_iter().filter(|(path, _)| !path.is_empty()).unzip();
        self.figure(&Figure {
            key: hash_of((key, offset.to_array().map(f32::to_bits))),
            ink: ink.translated(offset),
            margin: 0.0,
            is_hard: false,
            paints: &paints,
            cover: |layer: usize, transform: &Transform, region, coverage: &mut [u8]| {
                coverage::fill(paths[layer], &offset_by(transform, offset), region, coverage);
            },
        })
    }
}
