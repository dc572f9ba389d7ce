//! Rectangles and transforms. x runs right, y runs down, and angles are clockwise degrees.

use glam::{DAffine2, DVec2, IVec2, Vec2, dvec2, vec2};

/// An affine transform. Double precision keeps far-scrolled tiles from opening seams.
pub(crate) type Transform = DAffine2;

/// A transform as something to hash.
pub(crate) fn transform_key(transform: &Transform) -> [u64; 6] {
    transform.to_cols_array().map(f64::to_bits)
}

/// The most that a transform stretches either axis.
pub(crate) fn zoom_of(transform: &Transform) -> f64 {
    transform.matrix2.x_axis.length().max(transform.matrix2.y_axis.length())
}

/// `transform`, after a move by `offset`.
#[inline]
pub(crate) fn offset_by(transform: &Transform, offset: Vec2) -> Transform {
    Transform { translation: transform.transform_point2(offset.as_dvec2()), ..*transform }
}

/// The sine and cosine of an angle in degrees: exact at right angles, and the same on every platform.
pub(crate) fn sin_cos(degrees: f64) -> (f64, f64) {
    let quarters = degrees / 90.0;
    if quarters == (quarters as i64) as f64 {
        return [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)][(quarters as i64 & 3) as usize];
    }
    libm::sincos(degrees.to_radians())
}

/// translate · rotate · scale
#[inline]
pub(crate) fn placement(position: Vec2, rotation: f32, scale: Vec2) -> Transform {
    let (sin, cos) = if rotation == 0.0 { (0.0, 1.0) } else { sin_cos(rotation.into()) };
    let scale = scale.as_dvec2();
    Transform::from_cols(dvec2(cos, sin) * scale.x, dvec2(-sin, cos) * scale.y, position.as_dvec2())
}

/// An upright rectangle.
///
/// ```
/// use halfcart::{Rect, vec2};
///
/// let door = Rect::new(10.0, 20.0, 30.0, 40.0);
/// assert_eq!(door.center(), vec2(25.0, 40.0));
/// assert!(door.contains((10.0, 20.0)) && !door.contains((40.0, 20.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
        let min = self.min().max(other.min());
        Self::from_corners(min, self.max().min(other.max()).max(min))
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

/// A rectangle of whole pixels. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct IRect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl IRect {
    /// Edges stay within this distance of the origin, so that sums of them cannot overflow.
    pub const REACH: i32 = 1 << 29;

    pub const fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self { left, top, right, bottom }
    }

    pub const fn sized(width: u32, height: u32) -> Self {
        Self::new(0, 0, width as i32, height as i32)
    }

    /// The pixels that an area touches. NaN gives an empty rectangle.
    #[inline]
    pub fn around((min, max): (DVec2, DVec2)) -> Self {
        if !min.cmplt(max).all() {
            return Self::default();
        }
        Self::new(Self::floor(min.x), Self::floor(min.y), Self::ceil(max.x), Self::ceil(max.y))
    }

    /// The pixels that lie wholly inside an area.
    pub fn within((min, max): (DVec2, DVec2)) -> Self {
        Self::new(Self::ceil(min.x), Self::ceil(min.y), Self::floor(max.x), Self::floor(max.y))
    }

    /// The top-left corner.
    #[inline]
    pub fn corner(self) -> IVec2 {
        IVec2::new(self.left, self.top)
    }

    /// Rounds down to an edge, without the library call that `f64::floor` is on baseline x86-64.
    #[inline]
    pub fn floor(value: f64) -> i32 {
        let value = value.clamp(-f64::from(Self::REACH), f64::from(Self::REACH));
        let whole = value as i32;
        whole - i32::from(f64::from(whole) > value)
    }

    #[inline]
    pub fn ceil(value: f64) -> i32 {
        -Self::floor(-value)
    }

    pub fn width(self) -> u32 {
        (self.right - self.left).max(0) as u32
    }

    pub fn height(self) -> u32 {
        (self.bottom - self.top).max(0) as u32
    }

    pub fn area(self) -> u64 {
        u64::from(self.width()) * u64::from(self.height())
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        Self::new(left, top, self.right.min(other.right), self.bottom.min(other.bottom))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => {
                let (left, top) = (self.left.min(other.left), self.top.min(other.top));
                Self::new(left, top, self.right.max(other.right), self.bottom.max(other.bottom))
            }
        }
    }

    #[inline]
    pub fn translated(self, x: i32, y: i32) -> Self {
        Self::new(self.left + x, self.top + y, self.right + x, self.bottom + y)
    }

    pub fn inflated(self, margin: i32) -> Self {
        Self::new(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)
    }
}

impl From<IRect> for Rect {
    #[inline]
    fn from(rect: IRect) -> Self {
        Self::new(rect.left as f32, rect.top as f32, rect.width() as i32 as f32, rect.height() as i32 as f32)
    }
}

/// Rounds each edge to the nearest pixel.
impl From<Rect> for IRect {
    #[inline]
    fn from(rect: Rect) -> Self {
        // Adding a number this large rounds away the fraction, far quicker than a conversion does.
        const SHIFT: f64 = (3_u64 << 51) as f64;
        let reach = Self::REACH as f32;
        let round = |edge: f32| {
            (f64::from(if edge.abs() < reach { edge } else { reach.copysign(edge) }) + SHIFT).to_bits() as i32
        };
        Self::new(round(rect.x), round(rect.y), round(rect.x + rect.width), round(rect.y + rect.height))
    }
}
