//! The coverage of primitives, from each pixel's distance to their edges.
//!
//! Distances are in 255ths of a pixel. Once measured they become 16-bit levels, from which the coverage
//! of the fill and of both sides of the stroke each take only a subtraction and a minimum.

use fearless_simd::prelude::*;
use glam::{IVec2, Vec2};

use super::sampler::{Ink, Sample, Sampler};
use crate::pixels::vector::{div_255, ramp, spread};
use crate::raster::primitive::{Primitive, Star};

const UNIT: f32 = 255.0;
/// The level of a pixel that lies just wholly inside an edge.
const ZERO: i32 = 1 << 15;

/// The level of a pixel whose centre is `distance` along the normal of an edge at `edge` pixels.
#[inline(always)]
fn level<S: Simd>(distance: S::f32s, edge: f32) -> S::u16s {
    let level: S::i32s = (distance + (ZERO as f32 + 128.0 - edge * UNIT)).to_int();
    spread::<S>(level.max(0).min(0xffff).bitcast())
}

/// An outline, moved outward by some distance.
#[derive(Clone, Copy)]
pub(in crate::raster) struct Contour<S: Simd> {
    /// The level at which coverage ends.
    end: S::u16s,
    /// The most coverage along each axis.
    caps: [S::u16s; 2],
}

impl<S: Simd> Contour<S> {
    #[inline(always)]
    fn new(simd: S, outline: &impl Outline<S>, offset: f32) -> Self {
        let caps = (2.0 * UNIT * (outline.half_size() + offset) + 0.5).min(Vec2::splat(UNIT));
        Self {
            end: S::u16s::splat(simd, (ZERO as f32 + UNIT + offset * UNIT + 0.5) as u16),
            caps: [S::u16s::splat(simd, caps.x as u16), S::u16s::splat(simd, caps.y as u16)],
        }
    }

    #[inline(always)]
    fn edge(&self, level: S::u16s) -> S::u16s {
        self.end.saturating_sub(level).min(255)
    }
}

/// An outline that can say how much of a pixel it covers.
pub(in crate::raster) trait Outline<S: Simd> {
    /// What is measured once for a pixel, and serves every contour.
    fn measure(&self, x: S::f32s, y: S::f32s) -> [S::u16s; 2];

    fn coverage(&self, levels: [S::u16s; 2], contour: &Contour<S>) -> S::u16s;

    /// For an outline that may be thinner than a pixel, and then covers only that much of one.
    fn half_size(&self) -> Vec2 {
        Vec2::MAX
    }
}

pub(in crate::raster) struct BoxForm(pub Vec2);

impl<S: Simd> Outline<S> for BoxForm {
    #[inline(always)]
    fn measure(&self, x: S::f32s, y: S::f32s) -> [S::u16s; 2] {
        [level::<S>(x.abs(), self.0.x), level::<S>(y.abs(), self.0.y)]
    }

    #[inline(always)]
    fn coverage(&self, [x, y]: [S::u16s; 2], Contour { end, caps }: &Contour<S>) -> S::u16s {
        div_255::<S>(end.saturating_sub(x).min(caps[0]) * end.saturating_sub(y).min(caps[1]))
    }

    fn half_size(&self) -> Vec2 {
        self.0
    }
}

pub(in crate::raster) struct RoundForm {
    /// The centre of a corner's arc, or `None` for a circle.
    corner: Option<Vec2>,
    radius: f32,
}

impl RoundForm {
    #[inline(always)]
    pub fn new(half: Vec2, radius: f32) -> Self {
        Self { corner: Some((half - radius) * UNIT).filter(|&corner| corner != Vec2::ZERO), radius }
    }
}

impl<S: Simd> Outline<S> for RoundForm {
    #[inline(always)]
    fn measure(&self, x: S::f32s, y: S::f32s) -> [S::u16s; 2] {
        let distance = if let Some(corner) = self.corner {
            let (x, y) = (x.abs() - corner.x, y.abs() - corner.y);
            let (past_x, past_y) = (x.max(0.0), y.max(0.0));
            (past_x * past_x + past_y * past_y).sqrt() + x.max(y).min(0.0)
        } else {
            (x * x + y * y).sqrt()
        };
        [level::<S>(distance, self.radius); 2]
    }

    #[inline(always)]
    fn coverage(&self, [level, _]: [S::u16s; 2], contour: &Contour<S>) -> S::u16s {
        contour.edge(level)
    }
}

impl<S: Simd> Outline<S> for Star {
    /// The levels of the nearest edge and of its twin across the point.
    #[inline(always)]
    fn measure(&self, x: S::f32s, y: S::f32s) -> [S::u16s; 2] {
        let (mut up, mut side) = (-y, x.abs());
        for (place, mirror) in self.folds.iter().enumerate() {
            if place >= self.fold_count {
                break;
            }
            let beyond = (up * mirror.x + side * mirror.y).max(0.0);
            (up, side) = (up - beyond * mirror.x, side - beyond * mirror.y);
        }
        let (up, side) = (up * self.normal.x, side * self.normal.y);
        [level::<S>(up + side, self.distance), level::<S>(up - side, self.distance)]
    }

    #[inline(always)]
    fn coverage(&self, [near, twin]: [S::u16s; 2], contour: &Contour<S>) -> S::u16s {
        contour.edge(near).saturating_sub(((contour.edge(twin) ^ 0xff) * self.sharpness) >> 8)
    }
}

#[derive(Clone, Copy)]
enum Line {
    None,
    /// Opaque, and wide enough to hide the fill's own edge.
    Covering,
    Other,
}

/// A primitive's numbers, copied so that they can stay in registers.
pub(in crate::raster) struct Formula<S: Simd, O> {
    outline: O,
    /// The outline itself, and the outer and inner sides of the stroke.
    contours: [Contour<S>; 3],
    line: Line,
    fill: Ink<S>,
    stroke: Ink<S>,
    origin: IVec2,
    start: Vec2,
    across: Vec2,
    down: Vec2,
}

impl<S: Simd, O: Outline<S>> Formula<S, O> {
    #[inline(always)]
    pub fn new(simd: S, primitive: &Primitive, outline: O) -> Self {
        let Primitive { half_stroke: half, fill, stroke, origin, start, across, down, .. } = *primitive;
        Self {
            contours: [
                Contour::new(simd, &outline, 0.0),
                Contour::new(simd, &outline, half),
                Contour::new(simd, &outline, -half),
            ],
            outline,
            line: match stroke[3] {
                _ if half == 0.0 => Line::None,
                255 if half >= 1.0 => Line::Covering,
                _ => Line::Other,
            },
            fill: Ink::new(simd, fill),
            stroke: Ink::new(simd, stroke),
            origin,
            start: start * UNIT,
            across: across * UNIT,
            down: down * UNIT,
        }
    }
}

/// Each row is measured one step before it is coloured. That halves the chain of steps that wait for each
/// other, which is what limits the speed.
pub(in crate::raster) struct FormulaColumn<S: Simd> {
    /// The form's coordinates in row 0.
    top: [S::f32s; 2],
    /// The row that `levels` are of.
    row: S::f32s,
    levels: [S::u16s; 2],
}

impl<S: Simd, O: Outline<S>> Formula<S, O> {
    #[inline(always)]
    fn measure(&self, [x, y]: [S::f32s; 2], row: S::f32s) -> [S::u16s; 2] {
        self.outline.measure(x + row * self.down.x, y + row * self.down.y)
    }
}

impl<S: Simd, O: Outline<S>> Sampler<S> for Formula<S, O> {
    type Column = FormulaColumn<S>;

    #[inline(always)]
    fn may_be_opaque(&self) -> bool {
        false
    }

    #[inline(always)]
    fn column(&self, simd: S, x: i32, y: i32) -> Self::Column {
        let Self { origin, start, across, .. } = *self;
        let x: S::f32s = ramp(simd, x - origin.x).to_float();
        let (top, row) =
            ([x * across.x + start.x, x * across.y + start.y], S::f32s::splat(simd, (y - origin.y) as f32));
        FormulaColumn { top, row, levels: self.measure(top, row) }
    }

    #[inline(always)]
    fn next(&self, _: S, column: &mut Self::Column) -> Sample<S> {
        let (outline, [own, outer, inner]) = (&self.outline, &self.contours);
        column.row += 1.0;
        let levels = std::mem::replace(&mut column.levels, self.measure(column.top, column.row));
        if let Line::None = self.line {
            return Sample::Ink(self.fill.through(outline.coverage(levels, own)));
        }
        let inner = outline.coverage(levels, inner);
        let stroke = self.stroke.through(outline.coverage(levels, outer).saturating_sub(inner));
        Sample::Ink(match self.line {
            Line::Covering => stroke.plus(self.fill.through(inner)),
            _ => stroke.above(self.fill, outline.coverage(levels, own)),
        })
    }
}
