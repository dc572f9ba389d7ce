use std::sync::Arc;

use crate::base::{Rect, Vec2};

/// The shape with which a node collides, in the node's own space.
///
/// ```
/// use halfcart::Hitbox;
///
/// let cockpit = Hitbox::circle(4.0).at(0.0, -6.0);
/// let feet = Hitbox::rect(12.0, 4.0).at(0.0, 14.0);
/// let wedge = Hitbox::polygon([(0.0, -10.0), (8.0, 10.0), (-8.0, 10.0)]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Hitbox(pub(crate) Outline);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outline {
    Rect(Rect),
    Circle {
        center: Vec2,
        radius: f32,
    },
    /// Convex, with no corner repeated.
    Polygon(Arc<[Vec2]>),
}

impl Hitbox {
    /// A rectangle centred on the node's origin.
    pub fn rect(width: f32, height: f32) -> Self {
        Rect::from_center(Vec2::ZERO, (width, height)).into()
    }

    /// A circle centred on the node's origin.
    pub fn circle(radius: f32) -> Self {
        Self(Outline::Circle { center: Vec2::ZERO, radius })
    }

    /// The smallest convex polygon around these points, which may come in any order. Points that are not
    /// finite are left out.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self(Outline::Polygon(convex_hull(points.into_iter().map(Into::into).collect()).into()))
    }

    /// This shape moved away from the node's origin.
    #[must_use]
    pub fn at(self, x: f32, y: f32) -> Self {
        let offset = Vec2::new(x, y);
        match self.0 {
            Outline::Rect(rect) => rect.translated(offset).into(),
            Outline::Circle { center, radius } => Self(Outline::Circle { center: center + offset, radius }),
            Outline::Polygon(corners) => Self::polygon(corners.iter().map(|&corner| corner + offset)),
        }
    }
}

impl From<Rect> for Hitbox {
    fn from(rect: Rect) -> Self {
        Self(Outline::Rect(rect))
    }
}

/// Andrew's monotone chain.
fn convex_hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.retain(|point| point.is_finite());
    // Adding zero turns -0 into 0, which `total_cmp` would tell apart.
    points.sort_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<Vec2> = Vec::new();
    for _side in 0..2 {
        let start = hull.len();
        for &point in &points {
            while let [.., a, b] = hull[start..]
                && (b - a).as_dvec2().perp_dot((point - a).as_dvec2()) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}
