//! A layer seen from so far away that its tiles are too many to draw one by one.

use std::rc::Rc;
use std::sync::Arc;

use glam::{IVec2, Vec2, dvec2};

use super::tile::Tile;
use crate::base::{Color, IRect, Rect, Transform};
use crate::pixels::{Image, Pixel};

/// A tile's picture as it stands in a cell.
pub(super) struct Standing {
    pub tile: Tile,
    pub image: Arc<Image>,
    pub region: IRect,
    /// Measured in cells from the cell's corner.
    pub area: Rect,
}

impl Standing {
    fn texel(&self, point: Vec2) -> Option<Pixel> {
        let size = self.tile.oriented_size(Rect::from(self.region).size());
        let place = ((point - self.area.min()) / self.area.size() * size).as_ivec2().min(size.as_ivec2() - 1);
        self.area.contains(point).then(|| self.tile.texel(&self.image, self.region, place))?
    }
}

/// Gives each pixel of `area` the texel under its centre. `to_cells` leads from pixels to cells.
pub(super) fn sample(
    area: IRect,
    to_cells: &Transform,
    tint: Color,
    mut tile_in: impl FnMut(IVec2) -> Option<Rc<Standing>>,
) -> Image {
    let (mut image, mut last) = (Image::covering(area), None);
    for (row, y) in image.pixels_mut().chunks_mut(area.width() as usize).zip(area.top..) {
        for (pixel, x) in row.iter_mut().zip(area.left..) {
            let point = to_cells.transform_point2(dvec2(x.into(), y.into()) + 0.5);
            let cell = IVec2::new(IRect::floor(point.x), IRect::floor(point.y));
            last.take_if(|(known, _)| *known != cell);
            let (_, standing) = last.get_or_insert_with(|| (cell, tile_in(cell)));
            let texel =
                standing.as_ref().and_then(|standing| standing.texel((point - cell.as_dvec2()).as_vec2()));
            *pixel = texel.map_or([0; 4], |texel| tint.multiply(texel));
        }
    }
    image
}
