use glam::Vec2;

use super::effect::Effect;
use super::settings::{SIGNED, Within, reaches_its_margin, setters};
use crate::draw::{Canvas, Shape};
use crate::pixels::{Blend, Filter, Texture};

/// Keeps only what lies under a shape or a texture, in proportion to its alpha.
///
/// ```
/// use halfcart::prelude::*;
///
/// let spotlight = Label::new("FOUND").effect(Mask::shape(Shape::circle(24.0)).at(-20.0, 0.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mask {
    /// What gives the alpha.
    pub stencil: Stencil,
    /// Where the stencil's centre is, in the node's local space.
    pub position: Vec2,
    /// How far the stencil is turned clockwise, in degrees.
    pub rotation: f32,
    /// How much the stencil is enlarged. 1 by default.
    pub scale: f32,
    /// Whether to cut the stencil out and keep the rest.
    pub invert: bool,
}

/// What a [`Mask`] takes its alpha from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stencil {
    /// A texture, one texel to a local pixel, and how it is sampled.
    Texture(Texture, Filter),
    /// A shape's fill and stroke. A gradient to transparent makes a soft edge.
    Shape(Shape),
}

impl Mask {
    /// A mask by any stencil, centred on the node's origin.
    pub fn new(stencil: Stencil) -> Self {
        Self { stencil, position: Vec2::ZERO, rotation: 0.0, scale: 1.0, invert: false }
    }

    /// A mask by a texture's alpha, sampled smoothly.
    pub fn texture(texture: &Texture) -> Self {
        Self::new(Stencil::Texture(texture.clone(), Filter::Linear))
    }

    /// A mask by a shape or a [`Geometry`](crate::Geometry). Of a node, only the shape counts.
    pub fn shape(shape: impl Into<Shape>) -> Self {
        Self::new(Stencil::Shape(shape.into()))
    }

    /// Sets [`position`](#structfield.position).
    #[must_use]
    pub fn at(self, x: f32, y: f32) -> Self {
        Self { position: Vec2::new(x, y), ..self }
    }

    setters!(rotation: f32, scale: f32, invert: bool);
}

impl Effect for Mask {
    fn postrender(&self, canvas: &mut Canvas) {
        let scale = self.scale.within(0.0..=*SIGNED.end());
        canvas.translate(self.position.within(SIGNED));
        canvas.rotate(self.rotation.within(SIGNED));
        canvas.scale(scale, scale);
        canvas.set_blend(if self.invert { Blend::DestinationOut } else { Blend::DestinationIn });
        match &self.stencil {
            Stencil::Texture(texture, filter) => {
                canvas.set_filter(*filter);
                canvas.draw_texture(texture, texture.size() / -2.0);
            }
            Stencil::Shape(shape) => canvas.draw_shape(shape, Vec2::ZERO),
        }
    }

    reaches_its_margin!();
}
