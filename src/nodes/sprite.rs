use glam::Vec2;

use super::kind::Content;
use super::node::Node;
use crate::base::{IRect, Rect, offset_by};
use crate::draw::Painter;
use crate::pixels::{Filter, Texture};

/// A node kind that shows a texture, or one frame of it.
///
/// ```
/// use halfcart::prelude::*;
///
/// # let sheet = Texture::from_rgba(32, 16, &[255; 2048])?;
/// let hero = Sprite::new(&sheet).frame([16.0, 0.0, 16.0, 16.0]).filter(Filter::Nearest).scale(4.0);
/// # Ok::<(), halfcart::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The picture.
    pub texture: Texture,
    /// The part that is shown, in whole texels, or `None` for all. No texel outside it ever shows.
    pub frame: Option<Rect>,
    /// Smooth by default.
    pub filter: Filter,
}

impl Sprite {
    /// A sprite of a whole texture.
    pub fn new(texture: &Texture) -> Node<Self> {
        Node::new(Self { texture: texture.clone(), frame: None, filter: Filter::Linear })
    }

    #[inline(always)]
    fn texels(&self) -> IRect {
        match self.frame {
            Some(frame) => frame.into(),
            None => self.texture.area(),
        }
    }
}

impl Node<Sprite> {
    /// Shows only this part of the texture.
    #[must_use]
    pub fn frame(mut self, frame: impl Into<Rect>) -> Self {
        self.kind.frame = Some(frame.into());
        self
    }

    /// Sets the filter.
    #[must_use]
    pub fn filter(mut self, filter: Filter) -> Self {
        self.kind.filter = filter;
        self
    }
}

impl Content for Sprite {
    fn box_size(&self) -> Option<Vec2> {
        Some(Rect::from(self.texels()).size())
    }

    fn record(&self, anchor: Vec2, painter: &mut Painter) {
        let frame = self.texels();
        let transform = offset_by(&painter.pen.transform, -anchor * Rect::from(frame).size());
        painter.texture(&self.texture, frame, &transform, self.filter);
    }

    fn sampling(&self) -> Option<Filter> {
        Some(self.filter)
    }

    fn texel_corner(&self, anchor: Vec2) -> Option<Vec2> {
        Some(self.ink(anchor).min())
    }
}
