use std::collections::BTreeMap;

use glam::{Vec2, ivec2, vec2};
use tiled::{FillMode, ObjectAlignment, TileRenderSize};

use super::sources::Sources;
use super::values;
use crate::base::{IRect, Result};
use crate::nodes::{Fit, Solidity, TileInfo, Tileset};

pub(super) fn convert(from: &tiled::Tileset, sources: &mut Sources) -> Result<Tileset> {
    let mut tileset = match &from.image {
        Some(image) => Tileset::spaced_grid(
            &sources.picture(image)?,
            from.tile_width,
            from.tile_height,
            from.margin,
            from.spacing,
        )?,
        None => Tileset::default(),
    };
    tileset.name.clone_from(&from.name);
    tileset.properties = values::properties(&from.properties);
    tileset.fit = Fit {
        to_cell: from.tile_render_size == TileRenderSize::Grid,
        keeps_shape: from.fill_mode == FillMode::PreserveAspectFit,
        offset: ivec2(from.offset_x, from.offset_y).as_vec2(),
    };
    // Sorted, so that the same fault is reported on every run.
    let tiles = BTreeMap::from_iter(from.tiles());
    for (&id, tile) in &tiles {
        if let (Some(image), Some(part)) = (&tile.image, tile.image_rect) {
            let texture = sources.picture(image)?;
            let side = |given: i32, whole: u32| if given > 0 { given as u32 } else { whole };
            let region = IRect::sized(side(part.width, texture.width()), side(part.height, texture.height()));
            tileset.insert(id, TileInfo::new(&texture, region.translated(part.x, part.y)))?;
        }
    }
    for (&id, tile) in &tiles {
        // Tiled keeps what it knew of tiles that a smaller picture has cut off. Only using one is a fault.
        let Ok(info) = tileset.edit(id) else { continue };
        info.class.clone_from(&tile.user_type);
        info.properties = values::properties(&tile.properties);
        info.shapes =
            tile.collision.iter().flat_map(|layer| layer.object_data()).map(values::object).collect();
        info.shapes.retain(|shape| shape.bounds().size() != Vec2::ZERO);
        info.solidity =
            values::solidity(&info.properties).or((!info.shapes.is_empty()).then_some(Solidity::Solid));
        let frames =
            tile.animation.iter().flatten().map(|frame| (frame.tile_id, frame.duration as f32 / 1000.0));
        tileset = tileset.with_animation(id, frames)?;
    }
    Ok(tileset)
}

/// The anchor of objects that show a tile of this tileset.
pub(super) fn anchor(tileset: &tiled::Tileset) -> Vec2 {
    match tileset.object_alignment {
        ObjectAlignment::TopLeft => vec2(0.0, 0.0),
        ObjectAlignment::Top => vec2(0.5, 0.0),
        ObjectAlignment::TopRight => vec2(1.0, 0.0),
        ObjectAlignment::Left => vec2(0.0, 0.5),
        ObjectAlignment::Center => vec2(0.5, 0.5),
        ObjectAlignment::Right => vec2(1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => vec2(0.0, 1.0),
        ObjectAlignment::Bottom => vec2(0.5, 1.0),
        ObjectAlignment::BottomRight => vec2(1.0, 1.0),
    }
}
