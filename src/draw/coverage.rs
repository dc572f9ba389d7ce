//! Paths to coverage, by tiny-skia. It can abort on huge coordinates, so none gets through here.

use glam::{DVec2, dvec2};
use kurbo::{Affine, BezPath, ParamCurve, PathEl, PathSeg, Point};
use tiny_skia::{FillRule, Mask, PathBuilder};

use super::path::points;
use crate::base::{IRect, Transform};

/// How far from a region's corner a point may be when tiny-skia gets it.
const SAFE: f64 = 100_000.0;
/// Enough halvings to bring any curve that single precision can describe within [`SAFE`].
const MAX_SPLITS: u32 = 256;

/// Writes the non-zero coverage of the pixels of `region`.
pub(super) fn fill(path: &BezPath, transform: &Transform, region: IRect, coverage: &mut [u8]) {
    let to_region = Transform::from_translation(-region.corner().as_dvec2()) * *transform;
    let mut path = Affine::new(to_region.to_cols_array()) * path;
    if !path.is_finite() {
        return;
    }
    if magnitude(&path) > SAFE {
        path = confined(&path, dvec2(region.width().into(), region.height().into()));
    }
    if let Some((path, mut mask)) = to_skia(&path, 1.0).zip(Mask::new(region.width(), region.height())) {
        mask.fill_path(&path, FillRule::Winding, true, tiny_skia::Transform::identity());
        coverage.copy_from_slice(mask.data());
    }
}

/// The largest coordinate.
pub(super) fn magnitude(path: &BezPath) -> f64 {
    path.iter().flat_map(points).map(|point| point.x.abs().max(point.y.abs())).fold(0.0, f64::max)
}

pub(super) fn to_skia(path: &BezPath, scale: f64) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    let (x, y) = (|point: Point| (point.x * scale) as f32, |point: Point| (point.y * scale) as f32);
    for element in path {
        match element {
            PathEl::MoveTo(a) => builder.move_to(x(a), y(a)),
            PathEl::LineTo(a) => builder.line_to(x(a), y(a)),
            PathEl::QuadTo(a, b) => builder.quad_to(x(a), y(a), x(b), y(b)),
            PathEl::CurveTo(a, b, c) => builder.cubic_to(x(a), y(a), x(b), y(b), x(c), y(c)),
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}

/// The path with every part closed, as filling treats it.
pub(super) fn closed(path: &BezPath) -> BezPath {
    let mut closed = BezPath::new();
    for element in path {
        if matches!(element, PathEl::MoveTo(_)) && !closed.elements().is_empty() {
            closed.close_path();
        }
        closed.push(element);
    }
    closed.extend((!path.elements().is_empty()).then_some(PathEl::ClosePath));
    closed
}

/// A path within [`SAFE`] that fills the area from the origin to `size` just as this one does.
fn confined(path: &BezPath, size: DVec2) -> BezPath {
    let mut result = BezPath::new();
    let mut end = None;
    for segment in closed(path).segments() {
        if end != Some(segment.start()) {
            result.move_to(clamped(segment.start()));
        }
        confine(segment, size, MAX_SPLITS, &mut result);
        end = Some(segment.end());
    }
    result
}

/// Keeps what is near, straightens what lies wholly to one side of the area, and halves the rest.
fn confine(segment: PathSeg, size: DVec2, splits: u32, result: &mut BezPath) {
    let corners = points(segment.as_path_el()).chain([segment.start()]).map(|point| dvec2(point.x, point.y));
    let (min, max) =
        corners.fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), at| (min.min(at), max.max(at)));
    // Once a piece is as small as rounding, halving it gets nowhere.
    let is_noise = (max - min).max_element() <= max.abs().max_element() * 1e-15;
    if min.min_element() >= -SAFE && max.max_element() <= SAFE {
        result.push(segment.as_path_el());
    } else if splits == 0 || is_noise || max.min_element() <= 0.0 || min.cmpge(size).any() {
        result.line_to(clamped(segment.end()));
    } else {
        confine(segment.subsegment(0.0..0.5), size, splits - 1, result);
        confine(segment.subsegment(0.5..1.0), size, splits - 1, result);
    }
}

fn clamped(point: Point) -> Point {
    Point::new(point.x.clamp(-SAFE, SAFE), point.y.clamp(-SAFE, SAFE))
}
