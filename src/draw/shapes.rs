//! Shapes as display items: by formula where there is one, and otherwise through tiny-skia.

use std::f32::consts::PI;

use glam::{DMat2, Vec2};
use smallvec::SmallVec;
use tiny_skia::LineJoin;

use super::coverage;
use super::figure::{Figure, STEPS};
use super::painter::{Painter, snapped};
use super::shape::{Geometry, Shape};
use crate::base::{IRect, Transform, hash_of, offset_by, zoom_of};
use crate::raster::{Form, Item, Primitive, Source};

impl Painter<'_> {
    /// Draws a shape with the centre of its box at `offset`.
    pub fn shape(&mut self, shape: &Shape, offset: Vec2) {
        let item = self.primitive(shape, offset).or_else(|| self.outlined(shape, offset));
        self.put(item);
    }

    fn primitive(&self, shape: &Shape, offset: Vec2) -> Option<Item> {
        let (fill, stroke, half_stroke) = (shape.fill.flat()?, shape.stroke.flat()?, shape.half_stroke());
        let DMat2 { x_axis, y_axis } = self.pen.transform.matrix2;
        let (x_scale, y_scale) = (x_axis.length(), y_axis.length());
        let is_square = x_axis.dot(y_axis).abs() < x_scale * y_scale * 1e-9;
        let rounded = shape.geometry.rounded();
        let is_round = rounded.is_some_and(|(_, radius)| radius > 0.0);
        let may_stretch = rounded.is_some() && !is_round && half_stroke == 0.0;
        let plain_line = shape.line.dash.is_empty() && (is_round || shape.line.join == LineJoin::Miter);
        if !(is_square
            && (may_stretch || (x_scale - y_scale).abs() < x_scale * 1e-6)
            && (half_stroke == 0.0 || plain_line))
        {
            return None;
        }

        let scale = Vec2::new(x_scale as f32, y_scale as f32);
        let half_stroke = half_stroke * scale.x;
        let form = match shape.geometry {
            Geometry::Star { radius, points: points @ 2.., inner } => {
                Form::star(radius * scale.x, points, inner, half_stroke)
            }
            Geometry::Polygon { radius, sides: sides @ 3.. } => {
                Form::star(radius * scale.x, sides, libm::cosf(PI / sides as f32), half_stroke)
            }
            _ => {
                rounded.and_then(|(half, radius)| Form::rounded(half * scale, radius * scale.x, half_stroke))
            }
        }?;
        let origin = snapped(self.pen.transform.translation, STEPS);
        let center = origin + self.pen.transform.transform_vector2(offset.as_dvec2());
        let pose = Transform::from_cols(x_axis / x_scale, y_axis / y_scale, center);

        if let Form::Box { half } = form
            && half_stroke == 0.0
            && pose.matrix2.abs() == DMat2::IDENTITY
        {
            let (min, max, slack) = (center - half.as_dvec2(), center + half.as_dvec2(), 1.0 / 512.0);
            let touched = IRect::around((min + slack, max - slack)).intersection(self.clip.bounds);
            if touched == IRect::within((min - slack, max + slack)).intersection(self.clip.bounds) {
                return Some(Item::new(touched, Source::Color(fill)));
            }
        }
        let (primitive, bounds) = Primitive::new(form, half_stroke, [fill, stroke], &pose, self.clip.bounds)?;
        Some(Item::new(bounds, Source::Primitive(Box::new(primitive))))
    }

    fn outlined(&self, shape: &Shape, offset: Vec2) -> Option<Item> {
        // A power of two, so that a zooming shape is seldom stroked again.
        let zoom = (zoom_of(&self.pen.transform).ceil().min(1e6) as u32).next_power_of_two();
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
            paints: &paints,
            cover: |layer: usize, transform: &Transform, region, coverage: &mut [u8]| {
                coverage::fill(paths[layer], &offset_by(transform, offset), region, coverage);
            },
        })
    }
}
