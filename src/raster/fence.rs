//! A convex area on the target, as the rows that it covers in each column.

use std::array;

use fearless_simd::prelude::*;
use glam::{DVec2, dvec2};

use crate::base::Transform;
use crate::pixels::vector::ramp;
use crate::pixels::{Octagon, WORD_ROWS};

/// Four pairs of parallel lines, by their rows in column 0. The inside is below each `top` and above
/// each `bottom`.
#[derive(Clone, Copy, PartialEq)]
struct Fence {
    top: [f32; 4],
    bottom: [f32; 4],
}

/// Bounds on where an item has ink, and on where it is opaque.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fences {
    slopes: [f32; 4],
    ink: Fence,
    core: Fence,
}

impl Fences {
    /// `to_local` maps whole pixel coordinates to the octagons' space, at the pixel's centre. The ink is
    /// widened and the core narrowed by `slack` pixels.
    pub fn new(ink: Octagon, core: Octagon, to_local: &Transform, slack: f64) -> Self {
        let axes = to_local.matrix2.transpose();
        let (x, y, origin) = (axes.x_axis, axes.y_axis, to_local.translation);
        let gradients = [x, y, x + y, x - y];
        let offsets = [origin.x, origin.y, origin.x + origin.y, origin.x - origin.y];
        let sides: [Side; 4] = array::from_fn(|i| Side::new(gradients[i], offsets[i]));
        let fence = |octagon: Octagon, slack: f64| {
            let rows: [DVec2; 4] = array::from_fn(|i| sides[i].rows(octagon.min[i], octagon.max[i], slack));
            Fence { top: rows.map(|rows| rows.x as f32), bottom: rows.map(|rows| rows.y as f32) }
        };
        Self {
            slopes: sides.map(|side| side.slope as f32),
            ink: fence(ink, slack),
            core: fence(core, -slack),
        }
    }

    /// For the columns from `x` on, a bit for each of the 32 rows from `y` on that is within the ink, and
    /// within the core.
    #[inline(always)]
    pub fn rows<S: Simd>(&self, simd: S, x: i32, y: i32) -> (S::u32s, S::u32s) {
        let (columns, [a, b, c, d]) = (ramp(simd, x).to_float::<S::f32s>(), self.slopes);
        let rises = [columns * a, columns * b, columns * c, columns * d];
        let ink = self.ink.rows(simd, rises, y);
        (ink, ink & self.core.rows(simd, rises, y))
    }
}

/// One of an octagon's four measures, as a function of the pixel.
#[derive(Clone, Copy)]
struct Side {
    offset: f64,
    per_pixel: f64,
    rows_per_unit: f64,
    slope: f64,
}

impl Side {
    fn new(gradient: DVec2, offset: f64) -> Self {
        let per_pixel = gradient.length();
        // An upright line is tilted by far less than the slack, to give it a slope.
        let rows_per_unit = gradient.y.abs().max(per_pixel * 1e-6).copysign(gradient.y).recip();
        Self { offset, per_pixel, rows_per_unit, slope: -gradient.x * rows_per_unit }
    }

    /// The first and last row in column 0 at which the measure is between `min` and `max`.
    fn rows(&self, min: f32, max: f32, slack: f64) -> DVec2 {
        let slack = slack * self.per_pixel;
        let rows = (dvec2(f64::from(min) - slack, f64::from(max) + slack) - self.offset) * self.rows_per_unit;
        let rows = rows.clamp(DVec2::splat(-1e30), DVec2::splat(1e30));
        if self.rows_per_unit > 0.0 { rows } else { dvec2(rows.y, rows.x) }
    }
}

impl Fence {
    #[inline(always)]
    fn rows<S: Simd>(&self, simd: S, rises: [S::f32s; 4], y: i32) -> S::u32s {
        let (first, last) =
            (S::f32s::splat(simd, y as f32), S::f32s::splat(simd, (y + WORD_ROWS - 1) as f32));
        let (mut top, mut bottom) = (first, last);
        for (i, rise) in rises.into_iter().enumerate() {
            (top, bottom) = (top.max(rise + self.top[i]), bottom.min(rise + self.bottom[i]));
        }
        // Truncation rounds both ends inward. Where there are no rows, the shifts mean nothing.
        let any: S::u32s = top.simd_le(bottom).to_vector().bitcast();
        let above: S::u32s = ((last - top).max(0.0).to_int::<S::i32s>() ^ 31).bitcast();
        let below: S::u32s = ((bottom - first).max(0.0).to_int::<S::i32s>() ^ 31).bitcast();
        (any << above) & (any >> below)
    }
}
