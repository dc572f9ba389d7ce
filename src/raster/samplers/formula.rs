//! The coverage of primitives, from each pixel's distance to their edges.

use fearless_simd::prelude::*;
use glam::Vec2;

use super::sampler::Sampler;
use crate::pixels::vector::{Pixels, div_255, ramp, round_factor};
use crate::raster::primitive::{Primitive, Star};

/// An outline that can say how much of a pixel it covers.
pub(in crate::raster) trait Outline<S: Simd> {
    /// What is measured once for a pixel, and serves every offset.
    fn measure(&self, x: S::f32s, y: S::f32s) -> [S::f32s; 2];

    /// The coverage, from 0 to 1, of the outline moved outward by `offset`.
    fn coverage(&self, measures: [S::f32s; 2], offset: f32) -> S::f32s;
}

/// The coverage of a pixel whose centre is `distance` outside a straight edge.
#[inline(always)]
fn edge<S: Simd>(distance: S::f32s, offset: f32) -> S::f32s {
    (S::f32s::splat(distance.token(), 0.5 + offset) - distance).max(0.0).min(1.0)
}

pub(in crate::raster) struct BoxForm(pub Vec2);

impl<S: Simd> Outline<S> for BoxForm {
    #[inline(always)]
    fn measure(&self, x: S::f32s, y: S::f32s) -> [S::f32s; 2] {
        [x.abs(), y.abs()]
    }

    #[inline(always)]
    fn coverage(&self, [x, y]: [S::f32s; 2], offset: f32) -> S::f32s {
        let half = (self.0 + offset).max(Vec2::ZERO);
        // A box thinner than a pixel can cover only that much of it.
        edge::<S>(x, half.x).min(2.0 * half.x) * edge::<S>(y, half.y).min(2.0 * half.y)
    }
}

pub(in crate::raster) struct RoundForm {
    pub half: Vec2,
    pub radius: f32,
}

impl<S: Simd> Outline<S> for RoundForm {
    #[inline(always)]
    fn measure(&self, x: S::f32s, y: S::f32s) -> [S::f32s; 2] {
        let (x, y) = (x.abs() - (self.half.x - self.radius), y.abs() - (self.half.y - self.radius));
        let (past_x, past_y) = (x.max(0.0), y.max(0.0));
        [(past_x * past_x + past_y * past_y).sqrt() + x.max(y).min(0.0); 2]
    }

    #[inline(always)]
    fn coverage(&self, [distance, _]: [S::f32s; 2], offset: f32) -> S::f32s {
        edge::<S>(distance, self.radius + offset)
    }
}

impl<S: Simd> Outline<S> for Star {
    /// The distances along the normals of the nearest edge and of its twin across the point.
    #[inline(always)]
    fn measure(&self, x: S::f32s, y: S::f32s) -> [S::f32s; 2] {
        let (mut up, mut side) = (-y, x.abs());
        for mirror in &self.folds[..self.fold_count] {
            let beyond = (up * mirror.x + side * mirror.y).max(0.0);
            let twice = beyond + beyond;
            (up, side) = (up - twice * mirror.x, side - twice * mirror.y);
        }
        let (up, side) = (up * self.normal.x, side * self.normal.y);
        [up + side, up - side]
    }

    #[inline(always)]
    fn coverage(&self, [near, twin]: [S::f32s; 2], offset: f32) -> S::f32s {
        let offset = self.distance + offset;
        (edge::<S>(near, offset) + (edge::<S>(twin, offset) - 1.0) * self.sharpness).max(0.0)
    }
}

pub(in crate::raster) struct Formula<'a, O>(pub &'a Primitive, pub O);

impl<S: Simd, O: Outline<S>> Sampler<S> for Formula<'_, O> {
    /// The form's coordinates in row 0, and the next row.
    type Column = (S::f32s, S::f32s, S::f32s);

    #[inline(always)]
    fn column(&self, simd: S, x: i32, y: i32) -> Self::Column {
        let Primitive { origin, start, across, .. } = *self.0;
        let x: S::f32s = ramp(simd, x - origin.x).to_float();
        (x * across.x + start.x, x * across.y + start.y, S::f32s::splat(simd, (y - origin.y) as f32))
    }

    #[inline(always)]
    fn next(&self, simd: S, (x, y, row): &mut Self::Column) -> Pixels<S> {
        let (Primitive { down, half_stroke, fill, stroke, .. }, outline) = (self.0, &self.1);
        let measures = outline.measure(*x + *row * down.x, *y + *row * down.y);
        *row += 1.0;
        let inside = outline.coverage(measures, 0.0);
        let fill = Pixels::splat(simd, *fill);
        if *half_stroke == 0.0 {
            return fill.faded(round_factor::<S>(inside * 255.0));
        }
        let line =
            (outline.coverage(measures, *half_stroke) - outline.coverage(measures, -half_stroke)).max(0.0);
        // The stroke over the fill, as one weighted sum of the two colours.
        let line = round_factor::<S>(line * 255.0);
        let uncovered = div_255::<S>(line * u16::from(stroke[3])) ^ 0xff;
        let shown = div_255::<S>(round_factor::<S>(inside * 255.0) * uncovered);
        Pixels::splat(simd, *stroke).channels().times(line).plus(fill.channels().times(shown)).div_255()
    }
}
