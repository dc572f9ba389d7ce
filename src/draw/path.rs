use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use glam::Vec2;
use kurbo::{BezPath, PathEl, Point};
use svgtypes::{PathParser, PathSegment, SimplePathSegment, SimplifyingPathParser};

use crate::base::limits::{MAX_COORDINATE, MAX_PATH_SEGMENTS};
use crate::base::{Error, Result, hash_of};

/// Lines and curves, filled by the non-zero rule. Clones are cheap.
///
/// ```
/// use halfcart::Path;
///
/// let arrow = Path::new().move_to((0.0, -8.0)).line_to((12.0, 0.0)).line_to((0.0, 8.0)).close();
/// assert_eq!(arrow, Path::from_svg("M0 -8 L12 0 L0 8 Z")?);
/// # Ok::<(), halfcart::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Path(Arc<Curves>);

#[derive(Clone, Debug, Default)]
struct Curves {
    curves: BezPath,
    key: OnceLock<u64>,
}

fn point(point: impl Into<Vec2>) -> Point {
    let point = point.into();
    Point::new(point.x.into(), point.y.into())
}

/// The end and control points of an element.
pub(super) fn points(element: PathEl) -> impl Iterator<Item = Point> {
    let (points, count) = match element {
        PathEl::MoveTo(a) | PathEl::LineTo(a) => ([a; 3], 1),
        PathEl::QuadTo(a, b) => ([a, b, b], 2),
        PathEl::CurveTo(a, b, c) => ([a, b, c], 3),
        PathEl::ClosePath => ([Point::ZERO; 3], 0),
    };
    points.into_iter().take(count)
}

impl Path {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// Straight lines through the points. [`close`](Self::close) makes it a polygon.
    pub fn through<P: Into<Vec2>>(points: impl IntoIterator<Item = P>) -> Self {
        points.into_iter().fold(Self::new(), Self::line_to)
    }

    /// Parses SVG path data.
    pub fn from_svg(data: &str) -> Result<Self> {
        let invalid = |error| Error::new(format!("invalid path data: {error}"));
        let too_far =
            || Error::new(format!("a number in the path data is beyond the limit of {MAX_COORDINATE:e}"));
        let in_range = |value: f64| value.abs() <= f64::from(MAX_COORDINATE);
        // An arc becomes more curves the larger it is, so it is checked before it is converted.
        for segment in PathParser::from(data) {
            if let PathSegment::EllipticalArc { rx, ry, x, y, .. } = segment.map_err(invalid)?
                && ![rx, ry, x, y, rx / ry.abs().max(1e-5), ry / rx.abs().max(1e-5)]
                    .into_iter()
                    .all(|v| in_range(v / 1e5))
            {
                return Err(too_far());
            }
        }
        let mut path = Self::new();
        for (segment, count) in SimplifyingPathParser::from(data).zip(1..) {
            let element = match segment.map_err(invalid)? {
                SimplePathSegment::MoveTo { x, y } => PathEl::MoveTo((x, y).into()),
                SimplePathSegment::LineTo { x, y } => PathEl::LineTo((x, y).into()),
                SimplePathSegment::Quadratic { x1, y1, x, y } => {
                    PathEl::QuadTo((x1, y1).into(), (x, y).into())
                }
                SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                    PathEl::CurveTo((x1, y1).into(), (x2, y2).into(), (x, y).into())
                }
                SimplePathSegment::ClosePath => PathEl::ClosePath,
            };
            if !points(element).all(|point| in_range(point.x) && in_range(point.y)) {
                return Err(too_far());
            }
            if count > MAX_PATH_SEGMENTS {
                return Err(Error::new(format!(
                    "the path has more than the limit of {MAX_PATH_SEGMENTS} segments"
                )));
            }
            path = path.with(element);
        }
        Ok(path)
    }

    /// Starts a new part at a point.
    #[must_use]
    pub fn move_to(self, to: impl Into<Vec2>) -> Self {
        self.with(PathEl::MoveTo(point(to)))
    }

    /// Adds a straight line.
    #[must_use]
    pub fn line_to(self, to: impl Into<Vec2>) -> Self {
        self.with(PathEl::LineTo(point(to)))
    }

    /// Adds a quadratic Bézier curve.
    #[must_use]
    pub fn quad_to(self, control: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        self.with(PathEl::QuadTo(point(control), point(to)))
    }

    /// Adds a cubic Bézier curve.
    #[must_use]
    pub fn cubic_to(self, first: impl Into<Vec2>, second: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        self.with(PathEl::CurveTo(point(first), point(second), point(to)))
    }

    /// Adds a line to the start of an arc of a circle, and then the arc. Angles are degrees clockwise from
    /// rightward. It runs anticlockwise if `to` is less than `from`, and at most once around.
    ///
    /// ```
    /// # use halfcart::Path;
    /// let quarter_pie = Path::new().move_to((0.0, 0.0)).arc((0.0, 0.0), 20.0, -90.0, 0.0).close();
    /// ```
    #[must_use]
    pub fn arc(self, center: impl Into<Vec2>, radius: f32, from: f32, to: f32) -> Self {
        let (center, radius) = (point(center), f64::from(radius.max(0.0)));
        let [start, sweep] =
            [from, (to - from).clamp(-360.0, 360.0)].map(|angle| f64::from(angle).to_radians());
        let arc = kurbo::Arc::new(center, (radius, radius), start, sweep, 0.0);
        let joined = self.with(PathEl::LineTo(center + kurbo::Vec2::from_angle(start) * radius));
        arc.append_iter(radius * 1e-5).fold(joined, Self::with)
    }

    /// Joins the current part's end to its start.
    #[must_use]
    pub fn close(self) -> Self {
        self.with(PathEl::ClosePath)
    }

    /// As on a canvas, an element with a NaN or an infinity is ignored, and the first one starts the path.
    fn with(mut self, element: PathEl) -> Self {
        let Curves { curves, key } = Arc::make_mut(&mut self.0);
        if !element.is_finite() || curves.elements().len() >= MAX_PATH_SEGMENTS {
            return self;
        }
        key.take();
        if curves.elements().is_empty() {
            curves.extend(points(element).next().map(PathEl::MoveTo));
            if !matches!(element, PathEl::QuadTo(..) | PathEl::CurveTo(..)) {
                return self;
            }
        }
        curves.push(element);
        self
    }

    pub(super) fn from_elements(elements: impl IntoIterator<Item = PathEl>) -> Self {
        elements.into_iter().fold(Self::new(), Self::with)
    }

    pub(crate) fn curves(&self) -> &BezPath {
        &self.0.curves
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.curves() == other.curves()
    }
}

impl Hash for Path {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let key = || {
            let bits = |&element: &PathEl| {
                let coordinates = points(element).map(|point| [point.x.to_bits(), point.y.to_bits()]);
                (std::mem::discriminant(&element), coordinates.collect::<smallvec::SmallVec<[_; 3]>>())
            };
            self.curves().elements().iter().fold(0, |key, element| hash_of((key, bits(element))))
        };
        self.0.key.get_or_init(key).hash(state);
    }
}
