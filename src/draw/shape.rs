//! Shapes as values: their outlines, and what they cover.

use std::hash::{Hash, Hasher};

use glam::{Vec2, dvec2, vec2};
use kurbo::{BezPath, Shape as _};

use super::coverage::closed;
use super::paint::Paint;
use super::path::Path;
use super::stroke::LineStyle;
use crate::base::limits::MAX_CORNERS;
use crate::base::{Color, Rect, hash_floats, sin_cos};

/// The outline of a [`Shape`]. All but lines and paths are centred in a box, to which the anchor applies.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry {
    /// A rectangle.
    Rect {
        /// The width and height.
        size: Vec2,
        /// The radius of the corners. At most half the shorter side is used.
        radius: f32,
    },
    /// A circle.
    Circle {
        /// The radius.
        radius: f32,
    },
    /// An ellipse.
    Ellipse {
        /// The width and height.
        size: Vec2,
    },
    /// A regular polygon with a corner straight up.
    Polygon {
        /// The distance to the corners.
        radius: f32,
        /// The number of sides, from 3.
        sides: u32,
    },
    /// A star with a point straight up.
    Star {
        /// The distance to the points.
        radius: f32,
        /// The number of points, from 2.
        points: u32,
        /// The distance to the valleys, as a share of the radius.
        inner: f32,
    },
    /// A heart.
    Heart {
        /// Half the width.
        radius: f32,
    },
    /// A straight line, which shows only its stroke.
    Line {
        /// The start.
        from: Vec2,
        /// The end.
        to: Vec2,
    },
    /// Any path.
    Path(Path),
}

impl Geometry {
    /// The `inner` that makes a five-pointed star's edges line up.
    pub(crate) const STAR_INNER: f32 = 0.38;

    /// The size of its box, if it has one.
    #[inline]
    pub(crate) fn size(&self) -> Option<Vec2> {
        match *self {
            Self::Rect { size, .. } | Self::Ellipse { size } => Some(size.abs()),
            Self::Circle { radius }
            | Self::Polygon { radius, .. }
            | Self::Star { radius, .. }
            | Self::Heart { radius } => Some(Vec2::splat(2.0 * radius.max(0.0))),
            Self::Line { .. } | Self::Path(_) => None,
        }
    }

    /// Half the size and the corner radius, if it is a rectangle or a circle.
    #[inline]
    pub(super) fn rounded(&self) -> Option<(Vec2, f32)> {
        let half = self.size()? / 2.0;
        match *self {
            Self::Rect { radius, .. } | Self::Circle { radius } => {
                Some((half, radius.max(0.0).min(half.min_element())))
            }
            _ => None,
        }
    }

    /// The outline, around the centre of the box.
    pub(crate) fn path(&self) -> Path {
        let half = (self.size().unwrap_or_default() / 2.0).as_dvec2();
        if !half.is_finite() {
            return Path::new();
        }
        // In proportion to the size, so that a huge curve has no more segments than a small one.
        let tolerance = half.max_element().max(1e-9) * 1e-5;
        let corners = |count: u32, inner: f64| {
            let corner = |i| {
                let (sin, cos) = sin_cos(360.0 * f64::from(i) / f64::from(count));
                (dvec2(sin, -cos) * half.x * if i % 2 == 0 { 1.0 } else { inner }).as_vec2()
            };
            Path::through((0..count).map(corner)).close()
        };
        match *self {
            Self::Rect { .. } => {
                let rect = kurbo::Rect::new(-half.x, -half.y, half.x, half.y);
                match self.rounded().map_or(0.0, |(_, radius)| f64::from(radius)) {
                    0.0 => Path::from_elements(rect.path_elements(tolerance)),
                    radius => Path::from_elements(rect.to_rounded_rect(radius).path_elements(tolerance)),
                }
            }
            Self::Circle { .. } | Self::Ellipse { .. } => {
                let stretch = kurbo::Affine::scale_non_uniform(half.x, half.y);
                let circle = kurbo::Circle::new((0.0, 0.0), 1.0);
                Path::from_elements(circle.path_elements(1e-5).map(|element| stretch * element))
            }
            Self::Polygon { sides, .. } => corners(sides.clamp(3, MAX_CORNERS), 1.0),
            Self::Star { points, inner, .. } => corners(2 * points.clamp(2, MAX_CORNERS), inner.into()),
            Self::Heart { .. } => {
                let at = |x: f32, y: f32| vec2(x, y) * half.x as f32;
                Path::new()
                    .move_to(at(0.0, -0.5))
                    .cubic_to(at(0.2, -1.1), at(1.0, -1.0), at(1.0, -0.3))
                    .cubic_to(at(1.0, 0.2), at(0.4, 0.55), at(0.0, 0.92))
                    .cubic_to(at(-0.4, 0.55), at(-1.0, 0.2), at(-1.0, -0.3))
                    .cubic_to(at(-1.0, -1.0), at(-0.2, -1.1), at(0.0, -0.5))
                    .close()
            }
            Self::Line { from, to } => Path::through([from, to]),
            Self::Path(ref path) => path.clone(),
        }
    }
}

impl Hash for Geometry {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        let numbers = match *self {
            Self::Rect { size, radius } => [size.x, size.y, radius, 0.0],
            Self::Ellipse { size } => [size.x, size.y, 0.0, 0.0],
            Self::Circle { radius } | Self::Heart { radius } => [radius, 0.0, 0.0, 0.0],
            Self::Polygon { radius, sides } => [radius, sides as f32, 0.0, 0.0],
            Self::Star { radius, points, inner } => [radius, points as f32, inner, 0.0],
            Self::Line { from, to } => [from.x, from.y, to.x, to.y],
            Self::Path(ref path) => return path.hash(state),
        };
        hash_floats(&numbers, state);
    }
}

/// A node kind: a filled and stroked outline.
///
/// ```
/// use halfcart::prelude::*;
///
/// let mut scene = Scene::new(100, 100);
/// let star = scene.add(Shape::star(40.0, 5).fill(Color::YELLOW).stroke(Color::RED, 3.0).at(50.0, 50.0));
/// scene[star].fill = Color::CYAN.into();
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// The outline.
    pub geometry: Geometry,
    /// The inside. White by default.
    pub fill: Paint,
    /// The line, centred on the outline and over the fill. None by default.
    pub stroke: Paint,
    /// The width of the line. 1 by default.
    pub stroke_width: f32,
    /// The line's caps, joins and dashes.
    pub line: LineStyle,
}

impl From<Geometry> for Shape {
    fn from(geometry: Geometry) -> Self {
        Self {
            geometry,
            fill: Color::WHITE.into(),
            stroke: Paint::None,
            stroke_width: 1.0,
            line: LineStyle::default(),
        }
    }
}

/// What a shape fills with each of its paints. A part that it does not paint is empty.
pub(super) struct Outlines {
    pub fill: Path,
    pub stroke: BezPath,
}

impl Outlines {
    pub fn bounds(&self) -> Rect {
        let around = |path: &BezPath| {
            let rect = path.bounding_box();
            Rect::from_corners(dvec2(rect.x0, rect.y0).as_vec2(), dvec2(rect.x1, rect.y1).as_vec2())
        };
        around(self.fill.curves()).union(around(&self.stroke))
    }
}

impl Shape {
    /// Half the width of the stroke, or 0 if there is none.
    #[inline]
    pub(super) fn half_stroke(&self) -> f32 {
        if self.stroke.is_none() { 0.0 } else { self.stroke_width.max(0.0) / 2.0 }
    }

    pub(super) fn outlines(&self, zoom: f64) -> Outlines {
        let path = self.geometry.path();
        let stroke = self.line.outline(path.curves(), 2.0 * self.half_stroke(), zoom);
        Outlines { fill: if self.fill.is_none() { Path::new() } else { path }, stroke }
    }

    /// The box around all that it draws, from the centre of its own box.
    pub(crate) fn extent(&self) -> Rect {
        match self.geometry.rounded() {
            Some((half, _)) => Rect::from_center(Vec2::ZERO, 2.0 * half).inflated(self.half_stroke()),
            None => self.outlines(16.0).bounds(),
        }
    }

    /// Whether its fill or its stroke covers a point, measured from the centre of its box.
    pub(crate) fn covers(&self, point: Vec2) -> bool {
        let (outlines, point) = (self.outlines(4.0), kurbo::Point::new(point.x.into(), point.y.into()));
        closed(outlines.fill.curves()).contains(point) || outlines.stroke.contains(point)
    }
}
