use super::backing::Backing;
use crate::base::Color;
use crate::draw::Canvas;
use crate::effects::effect::Effect;
use crate::effects::kernels::gaussian::TAIL;
use crate::effects::settings::{GAIN, SPREAD, Within, reaches_its_margin, setters};

/// A halo: the node's silhouette, blurred and strengthened, behind it.
///
/// ```
/// use halfcart::prelude::*;
///
/// let neon = Label::new("OPEN").effect(Glow::new(Color::MAGENTA, 6.0).strength(3.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glow {
    /// The colour of the light.
    pub color: Color,
    /// The blur's standard deviation σ, from 0 to 500 local pixels.
    pub radius: f32,
    /// Multiplies the blurred alpha, from 0 to 10. At the default of 2, a straight edge is fully lit.
    pub strength: f32,
}

impl Glow {
    /// A glow of this colour and standard deviation.
    pub fn new(color: Color, radius: f32) -> Self {
        Self { color, radius, strength: 2.0 }
    }

    setters!(strength: f32);
}

impl Effect for Glow {
    fn postrender(&self, canvas: &mut Canvas) {
        let halo = Backing::of(canvas).blurred(self.radius.within(SPREAD));
        halo.paint(canvas, self.color, self.strength.within(GAIN));
    }

    fn margin(&self) -> f32 {
        // A strengthened tail shows further out.
        self.radius.within(SPREAD) * (TAIL + 0.5)
    }

    reaches_its_margin!();
}
