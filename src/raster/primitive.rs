//! Rectangles, circles, regular polygons and stars, whose coverage is a formula of the pixel.
//!
//! They need no rasterising and no cache, so they cost the same however they turn or grow. Any that the
//! formulas would not draw faithfully are turned down here, and go to tiny-skia as paths.

use std::f32::consts::{FRAC_1_SQRT_2, PI, SQRT_2};
use std::hash::{Hash, Hasher};

use glam::{IVec2, Vec2, ivec2, vec2};

use super::fence::Fences;
use crate::base::{IRect, Transform, hash_floats};
use crate::pixels::{Octagon, Pixel};

/// Enough mirror folds for 64 points.
const MAX_FOLDS: usize = 6;
/// Mitres longer than this, in half stroke widths, are bevelled, which the formula cannot do.
const MITRE_LIMIT: f32 = 10.0;
/// The formulas see only the nearest edge, so opposite edges must be this many pixels from the middle.
const MIN_DEPTH: f32 = 0.75;
/// Beyond this many pixels, single precision would show.
const MAX_SIZE: f32 = 1e5;
/// A stroke has to fit within the range of the formulas' 16-bit levels.
const MAX_HALF_STROKE: f32 = 120.0;

/// An outline around the origin, in pixels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Box { half: Vec2 },
    Round { half: Vec2, radius: f32 },
    Star(Star),
}

/// A star with a point straight up. Coordinates are (up, sideways), and mirror folds bring every pixel
/// next to the edge that runs from that point.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Star {
    /// The normals of the mirrors, √2 long, widest angle first.
    pub(super) folds: [Vec2; MAX_FOLDS],
    pub(super) fold_count: usize,
    /// The edge's outward normal, and its distance from the centre.
    pub(super) normal: Vec2,
    pub(super) distance: f32,
    /// From 0 for a flat point to 256 for a needle.
    pub(super) sharpness: u16,
    /// The distance of the nearest and furthest points of the outline, over `distance`.
    near: f32,
    far: f32,
}

impl Form {
    /// A rectangle, which may have round corners, or a circle.
    pub fn rounded(half: Vec2, radius: f32, half_stroke: f32) -> Option<Self> {
        if radius <= 0.0 {
            return Some(Self::Box { half });
        }
        (radius >= 0.5 && half.min_element() - half_stroke >= MIN_DEPTH)
            .then_some(Self::Round { half, radius })
    }

    /// A star whose valleys lie at `inner` times its radius.
    pub fn star(radius: f32, points: u32, inner: f32, half_stroke: f32) -> Option<Self> {
        let fold_count = points.next_power_of_two().ilog2() as usize;
        if fold_count > MAX_FOLDS || !(0.0..=1.0).contains(&inner) {
            return None;
        }
        let (sin, cos) = libm::sincosf(PI / points as f32);
        let valley = vec2(cos, sin);
        let edge = (valley * inner - Vec2::X) * radius;
        let normal = -edge.perp() / edge.length();
        let distance = normal.x * radius;
        // The cosines of half the turn at a point and at a valley.
        let (tip, dip) = (normal.x, normal.dot(valley));
        let overlap = half_stroke * (normal.y / tip + normal.perp_dot(valley).abs() / dip);
        if !(tip.min(dip) * MITRE_LIMIT >= 1.0
            && overlap <= edge.length()
            && distance - half_stroke >= MIN_DEPTH)
        {
            return None;
        }
        let (mut folds, mut mirror) = ([Vec2::ZERO; MAX_FOLDS], valley);
        for fold in folds[..fold_count].iter_mut().rev() {
            *fold = mirror.perp() * SQRT_2;
            mirror = mirror.rotate(mirror);
        }
        let sharpness = (libm::atan2f(normal.y, normal.x) * 512.0 / PI + 0.5) as u16;
        let near = if inner < cos { dip.recip() } else { 1.0 };
        Some(Self::Star(Star { folds, fold_count, normal, distance, sharpness, near, far: tip.recip() }))
    }

    /// Octagons around and within the outline, once that is moved outward by `offset`.
    fn octagons(&self, offset: f32) -> (Octagon, Octagon) {
        // Each side of an octagon within a circle lies at this share of the radius.
        const INSCRIBED: f32 = 0.92;
        let round = |corner: Vec2, radius: f32| {
            Octagon::centered(corner + radius, corner.element_sum() + radius * SQRT_2)
        };
        match *self {
            Self::Box { half } => {
                let half = half + offset;
                (Octagon::centered(half, half.element_sum() + 1.0), round(half, 0.0))
            }
            Self::Round { half, radius } => {
                let (corner, radius) = (half - radius, radius + offset);
                let cut = Octagon::centered(corner + radius, corner.element_sum() + radius);
                let within = if radius * (1.0 - INSCRIBED) < corner.min_element() * FRAC_1_SQRT_2 {
                    cut
                } else {
                    round(corner, radius * INSCRIBED)
                };
                (round(corner, radius), within)
            }
            Self::Star(star) => {
                let distance = star.distance + offset;
                let within = ((distance - 0.5) * star.near - 0.5) * INSCRIBED;
                (round(Vec2::ZERO, distance * star.far + 0.5), round(Vec2::ZERO, within))
            }
        }
    }
}

/// A form with its place and colours. The pixel `origin + (x, y)` has its centre at
/// `start + x × across + y × down` in the form's space.
#[derive(Clone, PartialEq)]
pub(crate) struct Primitive {
    pub(super) form: Form,
    pub(super) half_stroke: f32,
    pub(super) fill: Pixel,
    pub(super) stroke: Pixel,
    pub(super) origin: IVec2,
    pub(super) start: Vec2,
    pub(super) across: Vec2,
    pub(super) down: Vec2,
    pub(super) fences: Fences,
}

impl Primitive {
    /// `pose` may turn, mirror and move the form, but not scale it. Also gives the pixels that it touches.
    pub fn new(
        form: Form,
        half_stroke: f32,
        colors: [Pixel; 2],
        pose: &Transform,
        clip: IRect,
    ) -> Option<(Self, IRect)> {
        let [fill, stroke] = colors;
        let around = form.octagons(half_stroke).0;
        let half = around.max.truncate().truncate();
        if !(half.max_element() <= MAX_SIZE && half_stroke <= MAX_HALF_STROKE && pose.is_finite()) {
            return None;
        }
        let turned = |half: Vec2| pose.matrix2.abs() * half.as_dvec2();
        let extent = match form {
            Form::Box { .. } => turned(half),
            Form::Round { half, radius } => turned(half - radius) + f64::from(radius + half_stroke),
            Form::Star(_) => half.as_dvec2(),
        };
        let bounds = IRect::around((pose.translation - extent, pose.translation + extent)).intersection(clip);

        let origin = ivec2(bounds.left, bounds.top);
        let axes = pose.matrix2.transpose();
        let start = axes * (origin.as_dvec2() + 0.5 - pose.translation);
        let core = match (fill[3], stroke[3]) {
            (255, 255) if half_stroke >= 1.0 => form.octagons(half_stroke).1,
            (255, _) => form.octagons(0.0).1,
            _ => Octagon::EMPTY,
        };
        let slack = 0.75 + f64::from(half.max_element()) * 1e-5;
        let fences = Fences::new(around, core, &Transform::from_mat2_translation(axes, start), slack);
        let (start, across, down) = (start.as_vec2(), axes.x_axis.as_vec2(), axes.y_axis.as_vec2());
        Some((Self { form, half_stroke, fill, stroke, origin, start, across, down, fences }, bounds))
    }
}

impl Hash for Primitive {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let form = match self.form {
            Form::Box { half } => [half.x, half.y, 0.0, 0.0],
            Form::Round { half, radius } => [half.x, half.y, radius, 0.0],
            Form::Star(star) => [star.normal.x, star.normal.y, star.distance, star.folds[0].x],
        };
        (std::mem::discriminant(&self.form), self.fill, self.stroke, self.origin).hash(state);
        hash_floats(&form, state);
        let Self { start, across, down, .. } = self;
        hash_floats(&[self.half_stroke, start.x, start.y, across.x, across.y, down.x, down.y], state);
    }
}
