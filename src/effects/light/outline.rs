use super::backing::Backing;
use crate::base::Color;
use crate::draw::Canvas;
use crate::effects::effect::Effect;
use crate::effects::settings::{SPREAD, Within, reaches_its_margin};

/// A line around whatever a node shows: its silhouette, widened with round corners, behind it.
///
/// ```
/// use halfcart::prelude::*;
///
/// let selected = Shape::star(20.0, 5).effect(Outline::new(Color::YELLOW, 2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// The colour of the line.
    pub color: Color,
    /// How far it stands out, from 0 to 500 local pixels.
    pub width: f32,
}

impl Outline {
    /// An outline of this colour and width.
    pub fn new(color: Color, width: f32) -> Self {
        Self { color, width }
    }
}

impl Effect for Outline {
    fn postrender(&self, canvas: &mut Canvas) {
        let width = self.width.within(SPREAD);
        if width > 0.0 {
            Backing::of(canvas).widened(width).paint(canvas, self.color, 1.0);
        }
    }

    fn margin(&self) -> f32 {
        self.width.within(SPREAD)
    }

    reaches_its_margin!();
}
