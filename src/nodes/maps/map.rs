use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::{BVec2, DVec2, IVec2, Vec2, ivec2};

use super::grid::TileGrid;
use super::layer::{LayerContent, MapLayer, find_mut, walk};
use super::object::MapObject;
use super::properties::Properties;
use super::tile::Tile;
use super::tileset::{TileInfo, Tileset};
use crate::base::limits::MAX_CELL_DISTANCE;
use crate::base::{Color, Error, IRect, Rect, Result, Transform};
use crate::pixels::Filter;

/// A node kind that shows layers of tiles, pictures and objects. Only what is in view is drawn, so a
/// large map costs no more time than a small one.
///
/// Build one here, or [`load`](Self::load) one that Tiled saved. Its top-left corner is at the node's
/// origin, and all points and boxes are in the node's local space.
///
/// ```
/// use halfcart::prelude::*;
///
/// # let texture = Texture::from_rgba(32, 16, &[255; 2048])?;
/// let tiles = Tileset::grid(&texture, 16, 16)?.with_solidity(Solidity::Solid, [0])?;
/// let floor = (0..20).map(|x| ((x, 10), Tile::new(0)));
/// let mut scene = Scene::new(320, 180);
/// let map = scene.add(TileMap::new(&tiles).with_tiles("ground", floor));
/// scene[map].set_tile("ground", (3, 9), Tile::new(1))?;
///
/// let fall = scene[map].sweep([100.0, 0.0, 12.0, 14.0], (0.0, 500.0));
/// assert!(fall.floor && fall.rect.max().y == 160.0);
/// # Ok::<(), halfcart::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TileMap {
    /// The size of a cell, in pixels.
    pub cell_size: Vec2,
    /// What [`Tile::tileset`] counts in.
    pub tilesets: Vec<Tileset>,
    /// From back to front.
    pub layers: Vec<MapLayer>,
    /// Hard-edged by default.
    pub filter: Filter,
    /// The colour that Tiled shows behind it. It is not drawn: pass it to
    /// [`Scene::set_background`](crate::Scene::set_background).
    pub background: Color,
    /// The point that is in the middle of the screen when layers of any parallax line up. With `None`
    /// they line up where the camera starts.
    pub parallax_origin: Option<Vec2>,
    /// Its custom properties.
    pub properties: Properties,
    /// The cells that its file declares, whether they hold tiles or not.
    pub(crate) declared: IRect,
    /// Whether tiles are drawn right to left, and bottom to top.
    pub(crate) reversed: BVec2,
    pub(crate) edition: Arc<Edition>,
    /// As of the last tick, for measuring the camera's travel in the map's own pixels.
    pub(super) from_world: Transform,
}

/// A map's file as it was when it was loaded, and as it was saved next.
#[derive(Default)]
pub(crate) struct Edition {
    pub layers: Vec<MapLayer>,
    pub next: OnceLock<TileMap>,
}

impl fmt::Debug for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Edition").finish_non_exhaustive()
    }
}

impl TileMap {
    pub(crate) fn empty(cell_size: Vec2, tilesets: Vec<Tileset>) -> Self {
        Self {
            cell_size,
            tilesets,
            layers: Vec::new(),
            filter: Filter::Nearest,
            background: Color::TRANSPARENT,
            parallax_origin: None,
            properties: Properties::default(),
            declared: IRect::default(),
            reversed: BVec2::FALSE,
            edition: Arc::default(),
            from_world: Transform::IDENTITY,
        }
    }

    /// The first layer with this name, within groups too.
    pub fn layer(&self, name: &str) -> Option<&MapLayer> {
        walk(&self.layers).map(|placed| placed.layer).find(|layer| layer.name == name)
    }

    /// The first layer with this name, to change.
    pub fn layer_mut(&mut self, name: &str) -> Option<&mut MapLayer> {
        find_mut(&mut self.layers, |layer| layer.name == name)
    }

    /// The tile in a cell of a layer.
    pub fn tile(&self, layer: &str, cell: impl Into<IVec2>) -> Option<Tile> {
        walk(&self.layers)
            .filter(|placed| placed.layer.name == layer)
            .find_map(|placed| placed.layer.tiles())?
            .get(cell)
    }

    /// Fills or empties a cell of a layer. An unknown layer or tile is an error, as is a cell past
    /// [`MAX_CELL_DISTANCE`].
    pub fn set_tile(&mut self, layer: &str, cell: impl Into<IVec2>, tile: impl Into<Option<Tile>>) -> Result {
        let (cell, tile) = (cell.into(), tile.into());
        if let Some(Tile { id, tileset, .. }) = tile.filter(|&tile| self.info(tile).is_none()) {
            return Err(Error::new(format!("the map has no tile {id} in tileset {tileset}")));
        }
        if !TileGrid::reaches(cell) {
            return Err(Error::new(format!("the cell {cell} is past the limit of {MAX_CELL_DISTANCE}")));
        }
        let found = find_mut(&mut self.layers, |found| found.name == layer && found.tiles().is_some());
        let Some(MapLayer { content: LayerContent::Tiles(grid), .. }) = found else {
            return Err(Error::new(format!("the map has no tile layer {layer:?}")));
        };
        grid.set(cell, tile);
        Ok(())
    }

    /// The tiles of a layer whose cells overlap a box, row by row.
    pub fn tiles_in(&self, layer: &str, area: impl Into<Rect>) -> Vec<(IVec2, Tile)> {
        let area = area.into();
        let found = walk(&self.layers).filter(|placed| placed.layer.name == layer).find_map(|placed| {
            Some(placed.layer.tiles()?.within(self.cells_under(area.translated(-placed.offset))).collect())
        });
        found.unwrap_or_default()
    }

    /// A tile's class, properties and picture.
    #[inline]
    pub fn info(&self, tile: Tile) -> Option<&TileInfo> {
        self.tilesets.get(usize::from(tile.tileset))?.get(tile.id)
    }

    /// The objects of every layer, from back to front.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        walk(&self.layers).flat_map(|placed| placed.layer.objects())
    }

    /// The first object with this name.
    pub fn object(&self, name: &str) -> Option<&MapObject> {
        self.objects().find(|object| object.name == name)
    }

    /// The object with this id, to change.
    pub fn object_mut(&mut self, id: u32) -> Option<&mut MapObject> {
        let layer = find_mut(&mut self.layers, |layer| layer.objects().iter().any(|object| object.id == id))?;
        let LayerContent::Objects { objects, .. } = &mut layer.content else { return None };
        objects.iter_mut().find(|object| object.id == id)
    }

    /// The cell that a point is in, on a layer with no offset.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> IVec2 {
        let cell = point.into().as_dvec2() / self.cell_size.as_dvec2();
        ivec2(IRect::floor(cell.x), IRect::floor(cell.y))
    }

    /// The box of a cell, on a layer with no offset.
    pub fn cell_box(&self, cell: impl Into<IVec2>) -> Rect {
        Rect::from_size(self.cell_size).translated(cell.into().as_vec2() * self.cell_size)
    }

    /// The box around its size in Tiled and every cell that has held a tile, such as for
    /// [`Camera::bounds`](crate::Camera::bounds).
    pub fn bounds(&self) -> Rect {
        let extents = walk(&self.layers).filter_map(|placed| placed.layer.tiles()).map(TileGrid::extent);
        self.box_of(extents.fold(self.declared, IRect::union))
    }

    pub(super) fn box_of(&self, cells: IRect) -> Rect {
        let cells = Rect::from(cells);
        Rect::from_corners(cells.min() * self.cell_size, cells.max() * self.cell_size)
    }

    pub(super) fn cells_under(&self, area: Rect) -> IRect {
        self.cells_between(area.min().as_dvec2(), area.max().as_dvec2())
    }

    pub(super) fn cells_between(&self, min: DVec2, max: DVec2) -> IRect {
        IRect::around((min / self.cell_size.as_dvec2(), max / self.cell_size.as_dvec2()))
    }

    /// How far past its cell any tile can reach.
    pub(super) fn overhang(&self) -> f32 {
        self.tilesets.iter().map(|tileset| tileset.overhang(self.cell_size)).fold(0.0, f32::max)
    }
}
