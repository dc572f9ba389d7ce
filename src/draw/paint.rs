//! What fills a shape or a label.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::Vec2;
use tiny_skia::{GradientStop, LinearGradient, Point, RadialGradient, Shader, SpreadMode};

use crate::base::{Color, IRect, Transform, hash_floats};
use crate::pixels::{Image, Pixel};

/// A colour or a gradient. Both convert into it.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub enum Paint {
    /// Nothing is drawn.
    #[default]
    None,
    /// One colour.
    Solid(Color),
    /// A gradient.
    Gradient(Gradient),
}

impl Paint {
    /// Whether this is [`Paint::None`].
    pub fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }

    /// The one pixel that it paints everywhere, if it is no gradient.
    #[inline]
    pub(crate) fn flat(&self) -> Option<Pixel> {
        match self {
            Self::None => Some([0; 4]),
            Self::Solid(color) => Some(color.premultiplied()),
            Self::Gradient(_) => None,
        }
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        Self::Gradient(gradient)
    }
}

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

    /// The gradient's pixels in `area`.
    pub(crate) fn image(&self, transform: &Transform, area: IRect) -> Image {
        let mut image = Image::covering(area);
        let whole = tiny_skia::Rect::from_xywh(0.0, 0.0, image.width() as f32, image.height() as f32);
        let to_image = Transform::from_translation(-area.corner().as_dvec2()) * *transform;
        if let Some((shader, whole)) = self.shader(&to_image).zip(whole) {
            let blend_mode = tiny_skia::BlendMode::Source;
            let paint = tiny_skia::Paint { shader, blend_mode, anti_alias: false, ..Default::default() };
            image.pixmap_mut().fill_rect(whole, &paint, tiny_skia::Transform::identity(), None);
        }
        image
    }

    fn shader(&self, transform: &Transform) -> Option<Shader<'static>> {
        let (course, stops) = &*self.0;
        let matrix = transform.to_cols_array().map(|value| value as f32);
        if !matrix.iter().chain(&course.numbers()).all(|value| value.abs() <= 1e12) {
            return None;
        }
        let [a, b, c, d, x, y] = matrix;
        let transform = tiny_skia::Transform::from_row(a, b, c, d, x, y);
        let stop = |&(place, Color { r, g, b, a })| {
            GradientStop::new(place, tiny_skia::Color::from_rgba8(r, g, b, a))
        };
        let (stops, point) = (stops.iter().map(stop).collect(), |p: Vec2| Point::from_xy(p.x, p.y));
        match *course {
            Course::Linear(from, to) => {
                LinearGradient::new(point(from), point(to), stops, SpreadMode::Pad, transform)
            }
            Course::Radial(center, radius) => RadialGradient::new(
                point(center),
                0.0,
                point(center),
                radius,
                stops,
                SpreadMode::Pad,
                transform,
            ),
        }
    }
}

impl Course {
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
