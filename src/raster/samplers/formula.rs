//! The coverage of primitives, from each pixel's distance to their edges.

use fearless_simd::prelude::*;
use glam::{IVec2, Vec2};

use super::sampler::Sampler;
use crate::pixels::vector::{Channels, Pixels, div_255, ramp, round_factor};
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
        for (place, mirror) in self.folds.iter().enumerate() {
            if place >= self.fold_count {
                break;
            }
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

/// A primitive's numbers, copied so that they can stay in registers.
pub(in crate::raster) struct Formula<S: Simd, O> {
    outline: O,
    half_stroke: f32,
    fill: Channels<S>,
    stroke: Channels<S>,
    stroke_alpha: u8,
    origin: IVec2,
    start: Vec2,
    across: Vec2,
    down: Vec2,
}

impl<S: Simd, O> Formula<S, O> {
    #[inline(always)]
    pub fn new(simd: S, primitive: &Primitive, outline: O) -> Self {
        let Primitive { half_stroke, fill, stroke, origin, start, across, down, .. } = *primitive;
        let (fill, stroke, stroke_alpha) =
            (Pixels::splat(simd, fill).channels(), Pixels::splat(simd, stroke).channels(), stroke[3]);
        Self { outline, half_stroke, fill, stroke, stroke_alpha, origin, start, across, down }
    }
}

impl<S: Simd, O: Outline<S>> Sampler<S> for Formula<S, O> {
    /// The form's coordinates in row 0, and the next row.
    type Column = (S::f32s, S::f32s, S::f32s);

    #[inline(always)]
    fn column(&self, simd: S, x: i32, y: i32) -> Self::Column {
        let Self { origin, start, across, .. } = *self;
        let x: S::f32s = ramp(simd, x - origin.x).to_float();
        (x * across.x + start.x, x * across.y + start.y, S::f32s::splat(simd, (y - origin.y) as f32))
    }

    #[inline(always)]
    fn next(&self, _: S, (x, y, row): &mut Self::Column) -> Pixels<S> {
        let (outline, half_stroke) = (&self.outline, self.half_stroke);
        let measures = outline.measure(*x + *row * self.down.x, *y + *row * self.down.y);
        *row += 1.0;
        let inside = round_factor::<S>(outline.coverage(measures, 0.0) * 255.0);
        if half_stroke == 0.0 {
            return self.fill.times(inside).div_255();
        }
        // The stroke over the fill, as one weighted sum of the two colours.
        let line =
            (outline.coverage(measures, half_stroke) - outline.coverage(measures, -half_stroke)).max(0.0);
        let line = round_factor::<S>(line * 255.0);
        let uncovered = div_255::<S>(line * u16::from(self.stroke_alpha)) ^ 0xff;
        self.stroke.times(line).plus(self.fill.times(div_255::<S>(inside * uncovered))).div_255()
    }
}
