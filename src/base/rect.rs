use glam::{DVec2, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::transform::Transform;

/// An upright rectangle.
///
/// ```
/// use halfcart::{Rect, vec2};
///
/// let door = Rect::new(10.0, 20.0, 30.0, 40.0);
/// assert_eq!(door.center(), vec2(25.0, 40.0));
/// assert!(door.contains((10.0, 20.0)) && !door.contains((40.0, 20.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub width: f32,
    /// The height.
    pub height: f32,
}

impl Rect {
    /// A rectangle from its top-left corner and size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// A rectangle from its top-left and bottom-right corners.
    pub fn from_corners(min: impl Into<Vec2>, max: impl Into<Vec2>) -> Self {
        let (min, max) = (min.into(), max.into());
        Self::new(min.x, min.y, max.x - min.x, max.y - min.y)
    }

    /// A rectangle from its centre and size.
    pub fn from_center(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let (center, size) = (center.into(), size.into());
        Self::new(center.x - size.x / 2.0, center.y - size.y / 2.0, size.x, size.y)
    }

    /// A rectangle with its top-left corner at the origin.
    pub fn from_size(size: impl Into<Vec2>) -> Self {
        Self::from_corners(Vec2::ZERO, size)
    }

    /// The top-left corner.
    pub fn min(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    /// The bottom-right corner.
    pub fn max(self) -> Vec2 {
        self.min() + self.size()
    }

    /// The width and height.
    pub fn size(self) -> Vec2 {
        vec2(self.width, self.height)
    }

    /// The centre.
    pub fn center(self) -> Vec2 {
        self.min() + self.size() / 2.0
    }

    /// Whether it has no area. A rectangle with a NaN in it has none.
    pub fn is_empty(self) -> bool {
        !(self.width > 0.0 && self.height > 0.0) || self.x.is_nan() || self.y.is_nan()
    }

    /// Whether the point is inside. The left and top edges are, the right and bottom ones are not.
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        (point.cmpge(self.min()) & point.cmplt(self.max())).all()
    }

    /// Whether the two share any area. Touching edges do not.
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The area that the two share, which may be empty.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return Self::default();
        }
        // The far edge of an endless rectangle is NaN, which `f32::min` passes over whichever side it is on.
        let (min, own, others) = (self.min().max(other.min()), self.max(), other.max());
        Self::from_corners(min, vec2(own.x.min(others.x), own.y.min(others.y)).max(min))
    }

    /// The smallest rectangle around both. An empty one adds nothing.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::from_corners(self.min().min(other.min()), self.max().max(other.max())),
        }
    }

    /// Grown by `margin` on every side.
    #[must_use]
    pub fn inflated(self, margin: f32) -> Self {
        Self::new(self.x - margin, self.y - margin, self.width + 2.0 * margin, self.height + 2.0 * margin)
    }

    /// Moved by `offset`.
    #[must_use]
    pub fn translated(self, offset: impl Into<Vec2>) -> Self {
        let offset = offset.into();
        Self { x: self.x + offset.x, y: self.y + offset.y, ..self }
    }

    /// The corners of the upright box around this rectangle after a transform.
    #[inline]
    pub(crate) fn extent(self, transform: &Transform) -> (DVec2, DVec2) {
        let corner = transform.transform_point2(self.min().as_dvec2());
        let across = transform.matrix2.x_axis * f64::from(self.width);
        let down = transform.matrix2.y_axis * f64::from(self.height);
        let zero = DVec2::ZERO;
        (corner + across.min(zero) + down.min(zero), corner + across.max(zero) + down.max(zero))
    }

    /// The upright box around this rectangle after a transform.
    pub(crate) fn transformed(self, transform: &Transform) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        let (min, max) = self.extent(transform);
        Self::from_corners(min.as_vec2(), max.as_vec2())
    }
}

/// `[x, y, width, height]`
impl From<[f32; 4]> for Rect {
    fn from([x, y, width, height]: [f32; 4]) -> Self {
        Self { x, y, width, height }
    }
}

/// `(x, y, width, height)`
impl From<(f32, f32, f32, f32)> for Rect {
    fn from((x, y, width, height): (f32, f32, f32, f32)) -> Self {
        Self { x, y, width, height }
    }
}
