use std::path::Path;

use glam::{Vec2, bvec2, vec2};
use tiled::{DrawOrder, LayerType, RenderOrder};

use super::screening::screen;
use super::sources::{Read, Sources};
use super::{tilesets, values};
use crate::base::limits::{MAX_SIDE, MAX_TILES, MAX_TILESETS};
use crate::base::{Color, Error, IRect, Result};
use crate::nodes::{
    LayerContent, MapLayer, MapObject, ObjectShape, Tile, TileGrid, TileInfo, TileMap, Tileset,
};
use crate::pixels::Blend;

/// Reads a map whose files are in `folder`.
pub(super) fn read_map(bytes: &[u8], folder: &Path, read: Read) -> Result<TileMap> {
    let (screened, mut sources) = (screen(bytes)?, Sources::new(folder, read));
    let from = sources.parse(screened.xml)?;
    if ![from.tile_width, from.tile_height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Err(Error::new(format!("the sides of a cell must be from 1 to {MAX_SIDE} pixels")));
    }
    let mut map = TileMap::empty(vec2(from.tile_width as f32, from.tile_height as f32), Vec::new());
    map.background = from.background_color.map_or(Color::TRANSPARENT, values::color);
    map.properties = values::properties(&from.properties);
    map.parallax_origin =
        Some(vec2(from.parallax_origin_x, from.parallax_origin_y)).filter(|&origin| origin != Vec2::ZERO);
    map.reversed = bvec2(
        matches!(from.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp),
        matches!(from.render_order, RenderOrder::RightUp | RenderOrder::LeftUp),
    );
    if !from.infinite() {
        map.declared = IRect::sized(from.width, from.height);
    }
    let mut builder = Builder {
        map,
        sources,
        known: Vec::new(),
        grids: screened.grids.into_iter(),
        first_ids: screened.first_ids,
    };
    from.tilesets().iter().try_for_each(|tileset| builder.add_tileset(tileset))?;
    builder.map.layers = from.layers().map(|layer| builder.layer(layer)).collect::<Result<_>>()?;
    Ok(builder.map)
}

struct Builder<'a> {
    map: TileMap,
    sources: Sources<'a>,
    /// What each of the map's tilesets was made from.
    known: Vec<&'a tiled::Tileset>,
    grids: std::vec::IntoIter<TileGrid>,
    first_ids: Vec<u32>,
}

impl<'a> Builder<'a> {
    fn add_tileset(&mut self, from: &'a tiled::Tileset) -> Result {
        let tileset = tilesets::convert(from, &mut self.sources);
        self.map.tilesets.push(tileset.map_err(|error| self.sources.blame(error, &from.source))?);
        self.known.push(from);
        if self.known.len() > MAX_TILESETS
            || self.map.tilesets.iter().map(Tileset::len).sum::<usize>() > MAX_TILES
        {
            return Err(Error::new(format!(
                "the map is past the limit of {MAX_TILESETS} tilesets with {MAX_TILES} tiles in all"
            )));
        }
        Ok(())
    }

    fn layer(&mut self, from: tiled::Layer<'a>) -> Result<MapLayer> {
        let in_layer = |error| Error::new(format!("layer {:?}: {error}", from.name));
        let properties = values::properties(&from.properties);
        Ok(MapLayer {
            class: from.user_type.clone(),
            visible: from.visible,
            opacity: from.opacity,
            tint: from.tint_color.map_or(Color::WHITE, values::color),
            blend: blend(&from.blend_mode).map_err(in_layer)?,
            offset: vec2(from.offset_x, from.offset_y),
            parallax: vec2(from.parallax_x, from.parallax_y),
            solidity: values::solidity(&properties).unwrap_or_default(),
            properties,
            ..MapLayer::new(&from.name, self.content(from).map_err(in_layer)?)
        })
    }

    fn content(&mut self, from: tiled::Layer<'a>) -> Result<LayerContent> {
        Ok(match from.layer_type() {
            LayerType::Tiles(_) => {
                let grid = self.grids.next().unwrap_or_default();
                for (cell, tile) in grid.iter() {
                    self.info(tile).map_err(|error| Error::new(format!("cell {cell}: {error}")))?;
                }
                LayerContent::Tiles(grid)
            }
            LayerType::Objects(layer) => LayerContent::Objects {
                objects: layer.objects().map(|object| self.object(object)).collect::<Result<_>>()?,
                by_height: layer.draw_order == DrawOrder::TopDown,
            },
            LayerType::Image(layer) => match &layer.image {
                Some(image) => LayerContent::Image {
                    texture: self.sources.picture(image)?,
                    repeat: bvec2(layer.repeat_x, layer.repeat_y),
                },
                None => LayerContent::Group(Vec::new()),
            },
            LayerType::Group(group) => {
                LayerContent::Group(group.layers().map(|member| self.layer(member)).collect::<Result<_>>()?)
            }
        })
    }

    fn info(&self, tile: Tile) -> Result<&TileInfo> {
        self.map.info(tile).ok_or_else(|| {
            let index = usize::from(tile.tileset);
            let global = self.first_ids.get(index).map_or(tile.id, |first| first.saturating_add(tile.id));
            let name = self.map.tilesets.get(index).map_or("", |tileset| &tileset.name);
            Error::new(format!("unknown tile id {global}: the tileset {name:?} has no tile {}", tile.id))
        })
    }

    fn object(&mut self, from: tiled::Object<'a>) -> Result<MapObject> {
        let mut object = values::object(&from);
        let Some(shown) = from.get_tile() else { return Ok(object) };
        let tileset = shown.get_tileset();
        // A template may bring a tileset that the map does not list.
        let index =
            self.known.iter().position(|known| std::ptr::eq(*known, tileset)).unwrap_or(self.known.len());
        if index == self.known.len() {
            self.add_tileset(tileset)?;
        }
        let tile = Tile {
            id: shown.id(),
            tileset: index as u16,
            transposed: shown.flip_d,
            flip_x: shown.flip_h,
            flip_y: shown.flip_v,
        };
        let info = self.info(tile).map_err(|error| Error::new(format!("object {}: {error}", object.id)))?;
        (object.shape, object.anchor) = (ObjectShape::Tile(tile), tilesets::anchor(tileset));
        object.size = Vec2::select(object.size.cmpeq(Vec2::ZERO), info.region().size(), object.size);
        let properties = info.properties.iter().chain(object.properties.iter());
        object.properties = properties.map(|(name, value)| (name, value.clone())).collect();
        if object.class.is_empty() {
            object.class.clone_from(&info.class);
        }
        Ok(object)
    }
}

fn blend(mode: &str) -> Result<Option<Blend>> {
    match mode {
        "normal" => Ok(None),
        "add" => Ok(Some(Blend::Lighter)),
        _ => serde_json::from_value(mode.into())
            .map_err(|_| Error::new(format!("unknown blend mode {mode:?}"))),
    }
}
