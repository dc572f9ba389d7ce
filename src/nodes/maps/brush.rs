//! Draws one picture of a map, turned and tinted.

use std::sync::Arc;

use glam::{DVec2, ivec2};

use super::tile::Tile;
use crate::base::{Color, IRect, Rect, Transform, hash_of};
use crate::draw::Painter;
use crate::pixels::{Filter, Image, Texture};

#[derive(Clone, Copy)]
pub(super) struct Brush {
    /// Opaque.
    pub tint: Color,
    pub filter: Filter,
}

impl Brush {
    /// Fills `area`, measured from `origin`, with a part of a texture in the orientation of `tile`.
    ///
    /// A turned tile is drawn upright from a turned copy. That is the fastest item there is, and it rounds
    /// as its neighbours do, where a mirroring transform would open a seam at each half pixel.
    #[inline]
    pub fn draw(
        self,
        painter: &mut Painter,
        (texture, region): (&Texture, IRect),
        tile: Tile,
        origin: DVec2,
        area: Rect,
    ) {
        let scale = area.size() / tile.oriented_size(Rect::from(region).size());
        let pen = &painter.pen.transform;
        let transform = Transform::from_cols(
            pen.matrix2.x_axis * f64::from(scale.x),
            pen.matrix2.y_axis * f64::from(scale.y),
            pen.transform_point2(origin + area.min().as_dvec2()),
        );
        if self.tint == Color::WHITE && tile.orientation() == [false; 3] {
            return painter.texture(texture, region, &transform, self.filter);
        }
        let copy = self.copy(painter, texture, region, tile);
        let frame = copy.area();
        let item = painter.image(copy, frame, &transform, self.filter);
        painter.put(item);
    }

    fn copy(self, painter: &mut Painter, texture: &Texture, region: IRect, tile: Tile) -> Arc<Image> {
        let source = painter.out.textures.image(texture, painter.out.time);
        let key = hash_of(("map tile", &source, region, tile.orientation(), self.tint));
        painter.resources.surfaces.get_or_make(key, || {
            let size = tile.oriented_size(Rect::from(region).size()).as_ivec2();
            let mut image = Image::new(size.x as u32, size.y as u32);
            for (index, pixel) in (0..).zip(image.pixels_mut()) {
                let texel = tile.texel(&source, region, ivec2(index % size.x, index / size.x));
                *pixel = self.tint.multiply(texel.unwrap_or_default());
            }
            let bytes = image.bytes();
            (image, bytes)
        })
    }
}
