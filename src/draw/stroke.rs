//! Strokes as outlines to fill, which avoids the faults of tiny-skia's separate hairline algorithm.

use std::hash::{Hash, Hasher};

use kurbo::{BezPath, PathEl, Point};
use tiny_skia::{LineCap, LineJoin, PathSegment, Stroke, StrokeDash};

use super::coverage::{magnitude, to_skia};
use crate::base::hash_floats;
use crate::base::limits::MAX_DASHES;

/// The canvas's default.
const MITRE_LIMIT: f32 = 10.0;
/// The stroker works in single precision, so larger paths are shrunk for it.
const MAX_MAGNITUDE: f64 = 65_536.0;

/// How a stroke ends, turns and breaks. The default has butt caps, mitre joins and no dashes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineStyle {
    /// The shape of open ends and of dashes' ends.
    pub cap: LineCap,
    /// The shape of corners.
    pub join: LineJoin,
    /// The lengths of dashes and gaps in turn. An odd number of them is repeated.
    pub dash: Vec<f32>,
    /// How far into the pattern the line starts.
    pub dash_offset: f32,
}

impl Hash for LineStyle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.cap as u8, self.join as u8, self.dash_offset.to_bits()).hash(state);
        hash_floats(&self.dash, state);
    }
}

impl LineStyle {
    /// The outline of a stroke along `path`, smooth when shown at `zoom` pixels to a unit.
    pub(super) fn outline(&self, path: &BezPath, width: f32, zoom: f64) -> BezPath {
        self.try_outline(path, width, zoom).unwrap_or_default()
    }

    fn try_outline(&self, path: &BezPath, width: f32, zoom: f64) -> Option<BezPath> {
        let size = magnitude(path) + f64::from(width);
        if !(width > 0.0 && size.is_finite()) {
            return None;
        }
        let scale = (MAX_MAGNITUDE / size).min(1.0);
        let resolution = (zoom / scale).clamp(1.0, (4.0 * MAX_MAGNITUDE / (size * scale)).max(1.0)) as f32;
        let mut line = to_skia(path, scale)?;
        if let Some(dash) = self.pattern(path, scale) {
            line = line.dash(&dash, resolution)?;
        }
        let width = (f64::from(width) * scale) as f32;
        let stroke =
            Stroke { width, miter_limit: MITRE_LIMIT, line_cap: self.cap, line_join: self.join, dash: None };
        let point =
            |point: tiny_skia::Point| Point::new(f64::from(point.x) / scale, f64::from(point.y) / scale);
        let element = |segment| match segment {
            PathSegment::MoveTo(a) => PathEl::MoveTo(point(a)),
            PathSegment::LineTo(a) => PathEl::LineTo(point(a)),
            PathSegment::QuadTo(a, b) => PathEl::QuadTo(point(a), point(b)),
            PathSegment::CubicTo(a, b, c) => PathEl::CurveTo(point(a), point(b), point(c)),
            PathSegment::Close => PathEl::ClosePath,
        };
        Some(line.stroke(&stroke, resolution)?.segments().map(element).collect())
    }

    fn pattern(&self, path: &BezPath, scale: f64) -> Option<StrokeDash> {
        let period: f64 = self.dash.iter().copied().map(f64::from).sum();
        let length = || kurbo::Shape::perimeter(path, 1.0 / scale);
        if !(period > 0.0 && length() / period * self.dash.len() as f64 <= 2.0 * f64::from(MAX_DASHES)) {
            return None;
        }
        let scaled = |length: f32| (f64::from(length) * scale) as f32;
        let lengths = self.dash.repeat(1 + self.dash.len() % 2).into_iter().map(scaled).collect();
        StrokeDash::new(lengths, scaled(self.dash_offset))
    }
}
