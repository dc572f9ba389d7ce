use std::fmt;
use std::sync::Arc;

use glam::{UVec2, Vec2, uvec2};

use super::object::MapObject;
use super::properties::Properties;
use super::tile::{Solidity, Tile};
use crate::base::limits::{MAX_FRAMES, MAX_TILE_ID, MAX_TILES};
use crate::base::{Error, IRect, Rect, Result};
use crate::pixels::Texture;

/// What a tileset says about one of its tiles, in any orientation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileInfo {
    /// The picture that holds it. Glitching this scrambles the map.
    pub texture: Texture,
    /// What sort of tile it is.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// What it does to a moving box. `None` leaves that to its layer.
    pub solidity: Option<Solidity>,
    /// The parts of it that stop a box, each by its bounds. With none, its whole cell does.
    pub shapes: Vec<MapObject>,
    pub(crate) region: IRect,
    /// Each frame's tile, and the second at which it ends.
    frames: Vec<(u32, f64)>,
}

impl TileInfo {
    pub(crate) fn new(texture: &Texture, region: IRect) -> Self {
        let (class, properties, shapes, frames) = Default::default();
        Self { texture: texture.clone(), class, properties, solidity: None, shapes, region, frames }
    }

    /// Its part of the texture.
    pub fn region(&self) -> Rect {
        self.region.into()
    }

    /// The tile that shows in its place, if it is animated. Only then is the time asked for.
    #[inline]
    pub(super) fn frame_at(&self, time: impl FnOnce() -> f64) -> Option<u32> {
        let &(last, lap) = self.frames.last()?;
        // The slack keeps a tick's rounded time from putting a frame off by a whole tick.
        let time = (time() + 1e-6) % lap;
        Some(
            self.frames
                .get(self.frames.partition_point(|&(_, end)| end <= time))
                .map_or(last, |frame| frame.0),
        )
    }
}

/// How a tileset's pictures are sized on a map.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fit {
    /// To the cell, and not by their own size.
    pub to_cell: bool,
    /// Centred in their box, and not stretched to it.
    pub keeps_shape: bool,
    pub offset: Vec2,
}

/// The tiles that a [`TileMap`](crate::TileMap) is made of. Clones are cheap.
///
/// ```
/// use halfcart::prelude::*;
///
/// # let texture = Texture::from_rgba(64, 32, &[255; 8192])?;
/// let tiles = Tileset::grid(&texture, 16, 16)?
///     .with_solidity(Solidity::Solid, 0..3)?
///     .with_animation(4, [(4, 0.25), (5, 0.25)])?;
/// assert_eq!(tiles.get(5).unwrap().region(), Rect::new(16.0, 16.0, 16.0, 16.0));
/// # Ok::<(), halfcart::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Tileset {
    /// Its name in Tiled.
    pub name: String,
    /// Its custom properties.
    pub properties: Properties,
    pub(crate) fit: Fit,
    tiles: Arc<foldhash::HashMap<u32, TileInfo>>,
    largest: Vec2,
}

impl Tileset {
    /// Cuts a texture into tiles of one size, numbered from 0, row by row.
    pub fn grid(texture: &Texture, width: u32, height: u32) -> Result<Self> {
        Self::spaced_grid(texture, width, height, 0, 0)
    }

    /// As [`grid`](Self::grid), with `margin` texels before the first tile and `spacing` between tiles.
    pub fn spaced_grid(
        texture: &Texture,
        width: u32,
        height: u32,
        margin: u32,
        spacing: u32,
    ) -> Result<Self> {
        let (size, room) = (uvec2(width, height), uvec2(texture.width(), texture.height()));
        let (pitch, first_end) =
            (size.saturating_add(UVec2::splat(spacing)), size.saturating_add(UVec2::splat(margin)));
        let fits = size.min_element() > 0 && first_end.cmple(room).all();
        let count = if fits { (room - first_end) / pitch + 1 } else { UVec2::ZERO };
        if !(1..=MAX_TILES).contains(&(count.element_product() as usize)) {
            let (count, most) = (count.element_product(), MAX_TILES);
            return Err(Error::new(format!(
                "a {} × {} picture holds {count} tiles of {width} × {height}, and a tileset needs 1 to {most}",
                room.x, room.y
            )));
        }
        let mut tileset = Self::default();
        for id in 0..count.element_product() {
            let corner = (uvec2(id % count.x, id / count.x) * pitch + margin).as_ivec2();
            tileset.insert(
                id,
                TileInfo::new(texture, IRect::sized(width, height).translated(corner.x, corner.y)),
            )?;
        }
        Ok(tileset)
    }

    /// Sets what these tiles do to a moving box. An id that it lacks is an error.
    pub fn with_solidity(mut self, solidity: Solidity, ids: impl IntoIterator<Item = u32>) -> Result<Self> {
        for id in ids {
            self.edit(id)?.solidity = Some(solidity);
        }
        Ok(self)
    }

    /// Has a tile show these tiles in turn, each for the seconds beside it, by the scene's time.
    pub fn with_animation(mut self, id: u32, frames: impl IntoIterator<Item = (u32, f32)>) -> Result<Self> {
        let (mut ends, mut lap) = (Vec::new(), 0.0);
        for (frame, seconds) in frames {
            if ends.len() == MAX_FRAMES {
                return Err(Error::new(format!("tile {id} has more than the limit of {MAX_FRAMES} frames")));
            }
            if self.get(frame).is_none() {
                return Err(Error::new(format!("tile {id} is animated with the unknown tile {frame}")));
            }
            if !(0.0..f32::INFINITY).contains(&seconds) {
                return Err(Error::new(format!("tile {id} shows a frame for {seconds} seconds")));
            }
            // Whole microseconds, so that 0.1 does not drift with each lap.
            lap += (f64::from(seconds) * 1e6).round() / 1e6;
            ends.push((frame, lap));
        }
        self.edit(id)?.frames = ends;
        Ok(self)
    }

    /// What it says about a tile.
    #[inline]
    pub fn get(&self, id: u32) -> Option<&TileInfo> {
        self.tiles.get(&id)
    }

    /// What it says about a tile, to change. An id that it lacks is an error.
    pub fn edit(&mut self, id: u32) -> Result<&mut TileInfo> {
        let unknown = || Error::new(format!("the tileset has no tile {id}"));
        Arc::make_mut(&mut self.tiles).get_mut(&id).ok_or_else(unknown)
    }

    pub(crate) fn insert(&mut self, id: u32, info: TileInfo) -> Result {
        if id > MAX_TILE_ID {
            return Err(Error::new(format!("the tile id {id} is past the limit of {MAX_TILE_ID}")));
        }
        if info.region.is_empty() || info.region.intersection(info.texture.area()) != info.region {
            return Err(Error::new(format!("tile {id} is outside its picture")));
        }
        self.largest = self.largest.max(info.region().size());
        Arc::make_mut(&mut self.tiles).insert(id, info);
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.tiles.len()
    }

    /// The width of its widest tile and the height of its tallest.
    pub(super) fn largest(&self) -> Vec2 {
        self.largest
    }

    /// Where a tile's picture goes, from the corner of a cell of this size. It stands on the bottom left.
    #[inline]
    pub(super) fn in_cell(&self, tile: Tile, info: &TileInfo, cell: Vec2) -> Rect {
        let size = if self.fit.to_cell { cell } else { tile.oriented_size(info.region().size()) };
        self.in_box(tile, info, Rect::new(0.0, cell.y - size.y, size.x, size.y))
    }

    /// Where a tile's picture goes when it is to fill a box.
    #[inline]
    pub(super) fn in_box(&self, tile: Tile, info: &TileInfo, area: Rect) -> Rect {
        let own = tile.oriented_size(info.region().size());
        let scale = area.size() / own;
        let scale = if self.fit.keeps_shape { Vec2::splat(scale.min_element()) } else { scale };
        let size = if self.fit.keeps_shape { own * scale } else { area.size() };
        Rect::from_size(size).translated(area.min() + (area.size() - size) / 2.0 + self.fit.offset * scale)
    }

    /// How far past a cell of this size any of its tiles can reach.
    pub(super) fn overhang(&self, cell: Vec2) -> f32 {
        let offset = self.fit.offset.abs().max_element();
        match self.fit.to_cell {
            true => offset * cell.max_element(),
            false => offset + (self.largest.max_element() - cell.min_element()).max(0.0),
        }
    }
}

impl fmt::Debug for Tileset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Tileset({:?}, {} tiles)", self.name, self.len())
    }
}
