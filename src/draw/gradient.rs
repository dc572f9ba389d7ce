//! Gradients, as values and as pixels.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use fearless_simd::Level;
use glam::{DMat2, DVec2, Vec2};

use crate::base::{Color, IRect, Transform, hash_floats};
use crate::pixels::{Image, Mask, Ramp};

/// Colours that blend along a line or outward from a point, measured from the node's origin. Each stop
/// is a place from 0 to 1 and a colour. The end colours continue beyond the ends.
///
/// ```
/// use halfcart::prelude::*;
///
/// let dusk = Gradient::linear((0.0, -90.0), (0.0, 90.0), [(0.0, Color::BLUE), (1.0, Color::RED)]);
/// let sky = Shape::rect(320.0, 180.0).fill(dusk);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient(Arc<(Course, Vec<(f32, Color)>)>);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Course {
    Linear(Vec2, Vec2),
    Radial(Vec2, f32),
}

impl Gradient {
    /// From one point to another.
    pub fn linear(
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        stops: impl IntoIterator<Item = (f32, Color)>,
    ) -> Self {
        Self::new(Course::Linear(from.into(), to.into()), stops)
    }

    /// From a centre out to a radius.
    pub fn radial(
        center: impl Into<Vec2>,
        radius: f32,
        stops: impl IntoIterator<Item = (f32, Color)>,
    ) -> Self {
        Self::new(Course::Radial(center.into(), radius), stops)
    }

    fn new(course: Course, stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        let mut stops: Vec<_> = stops.into_iter().filter(|(place, _)| !place.is_nan()).collect();
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(Arc::new((course, stops)))
    }

    /// The gradient's pixels in `area`, through some coverage of it. `transform` leads from local space to pixels.
    pub(crate) fn image(
        &self,
        level: Level,
        transform: &Transform,
        area: IRect,
        coverage: Option<&Mask>,
    ) -> Image {
        let (course, stops) = &*self.0;
        let to_local = transform.inverse() * Transform::from_translation(area.corner().as_dvec2() + 0.5);
        Ramp::new(stops, matches!(course, Course::Radial(..))).paint(
            level,
            &(course.to_unit() * to_local),
            area,
            coverage,
        )
    }
}

impl Course {
    /// From local space to one in which the place along the gradient is x, or the distance from the origin.
    fn to_unit(self) -> Transform {
        let (origin, matrix) = match self {
            Self::Linear(from, to) => {
                let along = to.as_dvec2() - from.as_dvec2();
                (from, DMat2::from_cols(along / along.length_squared(), DVec2::ZERO).transpose())
            }
            Self::Radial(center, radius) => (center, DMat2::IDENTITY / f64::from(radius.max(0.0))),
        };
        if matrix.is_finite() {
            Transform::from_mat2(matrix) * Transform::from_translation(-origin.as_dvec2())
        } else {
            // With no length, all of it is past the end.
            Transform::from_mat2_translation(DMat2::ZERO, DVec2::X)
        }
    }

    fn numbers(self) -> [f32; 5] {
        match self {
            Self::Linear(from, to) => [0.0, from.x, from.y, to.x, to.y],
            Self::Radial(center, radius) => [1.0, center.x, center.y, radius, 0.0],
        }
    }
}

impl Hash for Gradient {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let (course, stops) = &*self.0;
        hash_floats(&course.numbers(), state);
        stops.len().hash(state);
        stops.iter().for_each(|(place, color)| (place.to_bits(), color).hash(state));
    }
}
