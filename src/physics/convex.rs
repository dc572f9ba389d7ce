//! The narrow phase: whether two convex shapes share any area.

use glam::{DVec2, dvec2};
use smallvec::SmallVec;

use super::broad::Extent;
use crate::base::{Rect, Transform, Vec2, sin_cos};

/// Of two ellipses, one is taken as a polygon with this many sides, which is within 0.04% of it.
const ELLIPSE_SIDES: u32 = 128;

type Corners = SmallVec<[DVec2; 8]>;

/// A convex shape with some area, placed in the world.
#[derive(Clone, Debug)]
pub(super) enum Convex {
    /// An upright rectangle, by its corners.
    Box(DVec2, DVec2),
    Circle(DVec2, f64),
    /// The unit circle after a transform.
    Ellipse(Transform),
    /// The corners run clockwise on the screen.
    Polygon(Corners),
}

impl Convex {
    #[inline(always)]
    pub fn rect(rect: Rect, transform: &Transform) -> Self {
        if transform.matrix2.x_axis.y == 0.0 && transform.matrix2.y_axis.x == 0.0 {
            let (min, max) = rect.extent(transform);
            return Self::Box(min, max);
        }
        Self::polygon(box_corners(rect.min().as_dvec2(), rect.max().as_dvec2()), transform)
    }

    #[inline(always)]
    pub fn circle(center: Vec2, radius: f32, transform: &Transform) -> Self {
        let axes = transform.matrix2 * f64::from(radius);
        let center = transform.transform_point2(center.as_dvec2());
        if axes.x_axis.y == 0.0 && axes.y_axis.abs() == axes.x_axis.perp().abs() {
            Self::Circle(center, axes.x_axis.x.abs())
        } else if axes.y_axis == axes.x_axis.perp() || axes.y_axis == -axes.x_axis.perp() {
            Self::Circle(center, axes.x_axis.length())
        } else {
            Self::Ellipse(Transform::from_mat2_translation(axes, center))
        }
    }

    /// `corners` run clockwise before the transform.
    pub fn polygon(corners: impl IntoIterator<Item = DVec2>, transform: &Transform) -> Self {
        Self::Polygon(place(corners, transform))
    }

    #[inline(always)]
    pub fn extent(&self) -> Extent {
        let (min, max) = match self {
            Self::Box(min, max) => (*min, *max),
            Self::Circle(center, radius) => (center - radius, center + radius),
            Self::Ellipse(transform) => {
                let reach = dvec2(transform.matrix2.row(0).length(), transform.matrix2.row(1).length());
                (transform.translation - reach, transform.translation + reach)
            }
            Self::Polygon(corners) => (corners.iter())
                .fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), &at| (min.min(at), max.max(at))),
        };
        Extent { min: min.as_vec2(), max: max.as_vec2() }
    }

    /// Shapes that only touch do not overlap.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Box(min, max), Self::Box(low, high)) => (min.cmplt(*high) & low.cmplt(*max)).all(),
            (Self::Circle(a, r), Self::Circle(b, s)) => a.distance_squared(*b) < (r + s) * (r + s),
            (Self::Circle(center, radius), Self::Box(min, max))
            | (Self::Box(min, max), Self::Circle(center, radius)) => {
                center.distance_squared(center.max(*min).min(*max)) < radius * radius
            }
            (Self::Circle(center, radius), Self::Polygon(corners))
            | (Self::Polygon(corners), Self::Circle(center, radius)) => reaches(corners, *center, *radius),
            (Self::Circle(center, radius), ellipse @ Self::Ellipse(_))
            | (ellipse @ Self::Ellipse(_), Self::Circle(center, radius)) => {
                reaches(&ellipse.corners(), *center, *radius)
            }
            (Self::Ellipse(transform), other) | (other, Self::Ellipse(transform)) => {
                reaches(&place(other.corners(), &transform.inverse()), DVec2::ZERO, 1.0)
            }
            (Self::Polygon(corners), other) | (other, Self::Polygon(corners)) => {
                let others = other.corners();
                !has_parting_edge(corners, &others) && !has_parting_edge(&others, corners)
            }
        }
    }

    fn corners(&self) -> Corners {
        match self {
            Self::Box(min, max) => box_corners(*min, *max).into_iter().collect(),
            Self::Circle(center, radius) => {
                regular_polygon(ELLIPSE_SIDES).map(|at| center + at * radius).collect()
            }
            Self::Ellipse(transform) => place(regular_polygon(ELLIPSE_SIDES), transform),
            Self::Polygon(corners) => corners.clone(),
        }
    }
}

/// Corners on the unit circle, clockwise from the top.
pub(super) fn regular_polygon(sides: u32) -> impl Iterator<Item = DVec2> {
    (0..sides).map(move |corner| {
        let (sin, cos) = sin_cos(360.0 * f64::from(corner) / f64::from(sides));
        dvec2(sin, -cos)
    })
}

fn box_corners(min: DVec2, max: DVec2) -> [DVec2; 4] {
    [min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)]
}

/// Transforms corners, and keeps them clockwise through a mirror.
fn place(corners: impl IntoIterator<Item = DVec2>, transform: &Transform) -> Corners {
    let mut corners: Corners = corners.into_iter().map(|corner| transform.transform_point2(corner)).collect();
    if transform.matrix2.determinant() < 0.0 {
        corners.reverse();
    }
    corners
}

/// Each edge's start and direction. The inside is where `direction.perp_dot` is positive.
fn edges(corners: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    let starts = corners.last().into_iter().chain(corners);
    starts.zip(corners).map(|(&start, &end)| (start, end - start))
}

/// Whether any of the polygon is nearer to `center` than `radius`.
fn reaches(corners: &[DVec2], center: DVec2, radius: f64) -> bool {
    let mut facing = edges(corners).filter(|&(start, along)| along.perp_dot(center - start) < 0.0).peekable();
    facing.peek().is_none()
        || facing.any(|(start, along)| {
            let share = ((center - start).dot(along) / along.length_squared()).clamp(0.0, 1.0);
            center.distance_squared(start + along * share) < radius * radius
        })
}

/// Whether all of `others` lies outside one edge of `corners`. The deepest of `others` moves round as the
/// edges do, so this takes the sum of the two lengths, not their product.
fn has_parting_edge(corners: &[DVec2], others: &[DVec2]) -> bool {
    let mut deepest = None;
    edges(corners).any(|(start, along)| {
        let depth = |index: usize| along.perp_dot(others[index] - start);
        let next = |index: usize| if index + 1 == others.len() { 0 } else { index + 1 };
        let search = || (0..others.len()).max_by(|&a, &b| depth(a).total_cmp(&depth(b))).unwrap_or(0);
        let index = deepest.get_or_insert_with(search);
        while depth(next(*index)) > depth(*index) {
            *index = next(*index);
        }
        depth(*index) <= 0.0
    })
}
