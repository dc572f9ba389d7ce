//! What fills a shape or a label.

use super::gradient::Gradient;
use crate::base::Color;
use crate::pixels::Pixel;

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
