use std::sync::{Arc, LazyLock};

use glam::{Vec2, vec2};

use crate::base::{Color, Rect, offset_by};
use crate::draw::{Geometry, Painter, Shape};
use crate::pixels::{Filter, Image, Texture};

/// The side of the picture from which every glow is drawn.
const GLOW_SIDE: u32 = 64;

/// What each particle of an [`Emitter`](crate::Emitter) looks like, at a size of 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ParticleLook {
    /// A filled shape.
    Shape(Geometry),
    /// A spot of light that fades to nothing at this radius. It suits [`Blend::Lighter`](crate::Blend).
    Glow(f32),
    /// A texture. If the emitter has colours, they replace the texture's own, and keep its alpha.
    Texture(Texture, Filter),
}

impl ParticleLook {
    /// How far it draws from its centre, at any angle.
    pub(super) fn reach(&self) -> f32 {
        match self {
            Self::Shape(geometry) => {
                let extent = Shape::from(geometry.clone()).extent();
                extent.min().abs().max(extent.max().abs()).length()
            }
            Self::Glow(radius) => radius.abs(),
            Self::Texture(texture, _) => texture.size().length() / 2.0,
        }
    }

    pub(super) fn filter(&self) -> Filter {
        if let Self::Texture(_, filter) = self { *filter } else { Filter::Linear }
    }

    /// Gets ready to draw many particles.
    pub(super) fn stamp(&self, painter: &mut Painter) -> Stamp {
        static GLOW: LazyLock<Arc<Image>> = LazyLock::new(|| Arc::new(glow()));
        match self {
            Self::Shape(geometry) => Stamp::Shape(geometry.clone().into()),
            Self::Glow(radius) => Stamp::Image(GLOW.clone(), 2.0 * radius / GLOW_SIDE as f32, Filter::Linear),
            Self::Texture(texture, filter) => {
                Stamp::Image(painter.out.textures.image(texture, painter.out.time), 1.0, *filter)
            }
        }
    }
}

fn glow() -> Image {
    let mut image = Image::new(GLOW_SIDE, GLOW_SIDE);
    for (index, pixel) in (0..).zip(image.pixels_mut()) {
        let texel = vec2((index % GLOW_SIDE) as f32, (index / GLOW_SIDE) as f32) + 0.5;
        let nearness = (1.0 - (texel * 2.0 / GLOW_SIDE as f32 - 1.0).length_squared()).max(0.0);
        *pixel = [(nearness * nearness * nearness * 255.0 + 0.5) as u8; 4];
    }
    image
}

pub(super) enum Stamp {
    Shape(Shape),
    /// With the scale at which it has a size of 1.
    Image(Arc<Image>, f32, Filter),
}

impl Stamp {
    /// Draws one particle, centred on the painter's origin.
    #[inline]
    pub fn draw(&mut self, color: Option<Color>, painter: &mut Painter) {
        match self {
            Self::Shape(shape) => {
                shape.fill = color.unwrap_or(Color::WHITE).into();
                painter.shape(shape, Vec2::ZERO);
            }
            Self::Image(image, scale, filter) => {
                let mut transform = painter.pen.transform;
                transform.matrix2 *= f64::from(*scale);
                let transform = offset_by(&transform, -Rect::from(image.area()).center());
                let item = painter.image(image.clone(), image.area(), &transform, *filter);
                painter.pen.opacity *= color.map_or(1.0, |color| f32::from(color.a) / 255.0);
                painter.put_shining(item, color.map(|color| color.with_alpha(1.0)).into_iter());
            }
        }
    }
}
