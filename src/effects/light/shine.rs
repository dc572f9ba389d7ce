use crate::base::Color;
use crate::draw::Canvas;
use crate::effects::effect::Effect;
use crate::pixels::Blend;

/// Lights up a node and nothing behind it, by filling its private surface source-atop.
///
/// ```
/// use halfcart::prelude::*;
///
/// let title = Label::new("HALFCART").effect(Shine::new(Color::YELLOW, 0.5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shine {
    /// The colour of the light.
    pub color: Color,
    /// From 0, which changes nothing, to 1, which leaves a silhouette.
    pub amount: f32,
}

impl Shine {
    /// A shine of any colour.
    pub fn new(color: Color, amount: f32) -> Self {
        Self { color, amount }
    }

    /// A white shine.
    pub fn white(amount: f32) -> Self {
        Self::new(Color::WHITE, amount)
    }

    fn light(&self) -> Color {
        self.color.with_alpha(self.amount.clamp(0.0, 1.0) * f32::from(self.color.a) / 255.0)
    }
}

impl Effect for Shine {
    fn postrender(&self, canvas: &mut Canvas) {
        canvas.set_blend(Blend::SourceAtop);
        canvas.fill(self.light());
    }

    fn reach(&self) -> Option<f32> {
        Some(0.0)
    }

    fn uses_seed(&self) -> bool {
        false
    }

    fn atop_color(&self) -> Option<Color> {
        Some(self.light())
    }
}
