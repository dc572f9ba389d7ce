use crate::base::{Color, Rect, Vec2, vec2};
use crate::draw::Canvas;
use crate::nodes::{Draw, Node};

/// A bar that shows how full something is. One that is taller than wide fills from the bottom.
///
/// ```
/// use halfcart::prelude::*;
///
/// let mut scene = Scene::new(640, 360);
/// let health = scene.add(Gauge::new(200.0, 12.0).color(Color::RED).at(120.0, 20.0));
/// scene[health].value = 0.4;
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gauge {
    /// How full it is, from 0 to 1.
    pub value: f32,
    /// The width and height.
    pub size: Vec2,
    /// The colour of the full part.
    pub color: Color,
    /// The colour of the empty part.
    pub track: Color,
    /// The radius of its corners.
    pub radius: f32,
}

impl Gauge {
    /// A full, green gauge with round ends.
    pub fn new(width: f32, height: f32) -> Node<Self> {
        let (color, track) = (Color::hex(0x4ade80), Color::rgba(128, 128, 128, 80));
        Node::new(Self {
            value: 1.0,
            size: vec2(width, height),
            color,
            track,
            radius: width.min(height) / 2.0,
        })
    }
}

/// Builders.
impl Node<Gauge> {
    /// Sets how full it is.
    #[must_use]
    pub fn value(mut self, value: f32) -> Self {
        self.kind.value = value;
        self
    }

    /// Sets the colour of the full part.
    #[must_use]
    pub fn color(mut self, color: Color) -> Self {
        self.kind.color = color;
        self
    }

    /// Sets the colour of the empty part.
    #[must_use]
    pub fn track(mut self, track: Color) -> Self {
        self.kind.track = track;
        self
    }

    /// Sets the radius of its corners.
    #[must_use]
    pub fn radius(mut self, radius: f32) -> Self {
        self.kind.radius = radius;
        self
    }
}

impl Draw for Gauge {
    fn size(&self) -> Vec2 {
        self.size
    }

    fn draw(&self, canvas: &mut Canvas) {
        let whole = Rect::from_size(self.size);
        canvas.fill_round_rect(whole, self.radius, self.track);
        if self.value > 0.0 {
            let towards_empty = if self.size.y > self.size.x { Vec2::Y } else { Vec2::NEG_X };
            canvas.clip_rect(whole.translated(towards_empty * self.size * (1.0 - self.value.min(1.0))));
            canvas.fill_round_rect(whole, self.radius, self.color);
        }
    }
}
