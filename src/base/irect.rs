use glam::{DVec2, IVec2};

use super::rect::Rect;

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
