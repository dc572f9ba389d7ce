use glam::Vec2;

use super::backing::Backing;
use crate::base::Color;
use crate::draw::Canvas;
use crate::effects::effect::Effect;
use crate::effects::kernels::gaussian::TAIL;
use crate::effects::settings::{OFFSET, SPREAD, Within, reaches_its_margin, setters};

/// A drop shadow: the node's silhouette, moved and blurred, behind it.
///
/// ```
/// use halfcart::prelude::*;
///
/// let card = Shape::round_rect(80.0, 120.0, 8.0).effect(Shadow::new((4.0, 6.0), 3.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shadow {
    /// Its colour. Half-transparent black by default.
    pub color: Color,
    /// How far it falls along the node's own axes, from −500 to 500 local pixels on each.
    pub offset: Vec2,
    /// The blur's standard deviation σ, from 0 to 500 local pixels.
    pub radius: f32,
}

impl Shadow {
    /// A shadow with this offset and standard deviation.
    pub fn new(offset: impl Into<Vec2>, radius: f32) -> Self {
        Self { color: Color::rgba(0, 0, 0, 128), offset: offset.into(), radius }
    }

    setters!(color: Color);
}

impl Effect for Shadow {
    fn postrender(&self, canvas: &mut Canvas) {
        let shadow =
            Backing::of(canvas).moved(self.offset.within(OFFSET)).blurred(self.radius.within(SPREAD));
        shadow.paint(canvas, self.color, 1.0);
    }

    fn margin(&self) -> f32 {
        self.offset.within(OFFSET).abs().max_element() + self.radius.within(SPREAD) * TAIL + 1.0
    }

    reaches_its_margin!();
}
