//! Builders for an emitter's public fields.

use std::ops::Range;

use glam::vec2;

use super::emitter::Emitter;
use crate::base::Color;
use crate::nodes::node::Node;

macro_rules! builders {
    ($($field:ident: $type:ty,)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Emitter::", stringify!($field), ").")]
        #[must_use]
        pub fn $field(mut self, $field: $type) -> Self {
            self.kind.$field = $field;
            self
        }
    )*};
}

impl Node<Emitter> {
    builders! {
        rate: f32,
        life: Range<f32>,
        speed: Range<f32>,
        drag: f32,
        size: Range<f32>,
        end_size: f32,
        end_opacity: f32,
        spin: Range<f32>,
    }

    /// Sends particles in a fan `spread` degrees wide, around a direction: 0 is right and 90 is down.
    #[must_use]
    pub fn aim(mut self, direction: f32, spread: f32) -> Self {
        (self.kind.direction, self.kind.spread) = (direction, spread);
        self
    }

    /// Starts particles anywhere in a box around the origin.
    #[must_use]
    pub fn area(mut self, width: f32, height: f32) -> Self {
        self.kind.area = vec2(width, height);
        self
    }

    /// Sets the acceleration.
    #[must_use]
    pub fn gravity(mut self, x: f32, y: f32) -> Self {
        self.kind.gravity = vec2(x, y);
        self
    }

    /// Sets the colours that each particle runs through.
    #[must_use]
    pub fn colors(mut self, colors: impl Into<Vec<Color>>) -> Self {
        self.kind.colors = colors.into();
        self
    }

    /// Turns each particle the way that it is moving.
    #[must_use]
    pub fn face_travel(mut self) -> Self {
        self.kind.face_travel = true;
        self
    }

    /// Makes the particles move with the node.
    #[must_use]
    pub fn attached(mut self) -> Self {
        self.kind.attached = true;
        self
    }
}
