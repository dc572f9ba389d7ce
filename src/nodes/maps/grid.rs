use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::{IVec2, ivec2};

use super::tile::Tile;
use crate::base::IRect;
use crate::base::limits::MAX_CELL_DISTANCE;

const SIDE: i32 = 16;

type Chunk = [u32; (SIDE * SIDE) as usize];

/// The tiles of a layer, by column and row. It has no fixed size, and takes about four bytes a cell
/// for the blocks of 16 × 16 that are in use. Clones share their blocks until one is changed.
///
/// ```
/// use halfcart::{Tile, TileGrid};
///
/// let mut floor: TileGrid = (-5..5).map(|x| ((x, 9), Tile::new(0))).collect();
/// floor.set((0, 9), None);
/// assert_eq!((floor.get((-5, 9)), floor.iter().count()), (Some(Tile::new(0)), 9));
/// ```
#[derive(Clone, Default)]
pub struct TileGrid {
    /// By row, then column.
    chunks: BTreeMap<(i32, i32), Arc<Chunk>>,
    /// Around every cell that has ever held a tile.
    extent: IRect,
}

impl TileGrid {
    /// A grid with no tiles.
    pub fn new() -> Self {
        Self::default()
    }

    /// The tile in a cell.
    pub fn get(&self, cell: impl Into<IVec2>) -> Option<Tile> {
        let (key, index) = place(cell.into());
        Tile::unpack(self.chunks.get(&key)?[index])
    }

    /// Fills or empties a cell. It does nothing for a cell past [`MAX_CELL_DISTANCE`], and a tile past
    /// [`MAX_TILE_ID`](crate::limits::MAX_TILE_ID) counts as none.
    pub fn set(&mut self, cell: impl Into<IVec2>, tile: impl Into<Option<Tile>>) {
        let (cell, bits) = (cell.into(), tile.into().and_then(Tile::packed));
        let (key, index) = place(cell);
        if !Self::reaches(cell) || bits.is_none() && !self.chunks.contains_key(&key) {
            return;
        }
        let chunk = self.chunks.entry(key).or_insert_with(|| Arc::new([0; _]));
        Arc::make_mut(chunk)[index] = bits.unwrap_or(0);
        if bits.is_some() {
            self.extent = self.extent.union(IRect::sized(1, 1).translated(cell.x, cell.y));
        }
    }

    /// Each tile with its cell, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.within(self.extent)
    }

    pub(crate) fn reaches(cell: IVec2) -> bool {
        cell.min_element() >= -MAX_CELL_DISTANCE && cell.max_element() <= MAX_CELL_DISTANCE
    }

    /// How many cells it keeps room for.
    pub(crate) fn capacity(&self) -> usize {
        self.chunks.len() * (SIDE * SIDE) as usize
    }

    pub(super) fn extent(&self) -> IRect {
        self.extent
    }

    /// Whether some cells hold more than `count` tiles.
    pub(super) fn has_more_than(&self, count: usize, cells: IRect) -> bool {
        cells.intersection(self.extent).area() > count as u64 && self.within(cells).nth(count).is_some()
    }

    /// The tiles in some cells, row by row. Blocks that are not in use cost nothing.
    pub(super) fn within(&self, cells: IRect) -> impl Iterator<Item = (IVec2, Tile)> {
        let cells = cells.intersection(self.extent);
        let ((top, left), _) = place(cells.corner());
        let ((bottom, right), _) = place(ivec2(cells.right, cells.bottom) - 1);
        let strip_from = move |row: i32| {
            let (&(row, _), _) = self.chunks.range((row, i32::MIN)..).next()?;
            (row <= bottom && !cells.is_empty()).then_some(row)
        };
        let span = |block: i32, from: i32, to: i32| from.max(block * SIDE)..to.min((block + 1) * SIDE);
        std::iter::successors(strip_from(top), move |row| strip_from(row + 1)).flat_map(move |row| {
            let strip = self.chunks.range((row, left)..=(row, right));
            span(row, cells.top, cells.bottom).flat_map(move |y| {
                strip.clone().flat_map(move |(&(_, column), chunk)| {
                    let line = span(column, cells.left, cells.right).map(move |x| ivec2(x, y));
                    line.filter_map(|cell| Some((cell, Tile::unpack(chunk[place(cell).1])?)))
                })
            })
        })
    }

    /// The cells in which this differs from an earlier clone of it.
    pub(super) fn changes_since<'a>(
        &'a self,
        earlier: &'a Self,
    ) -> impl Iterator<Item = (IVec2, Option<Tile>)> {
        let is_shared = |key, chunk| earlier.chunks.get(key).is_some_and(|old| Arc::ptr_eq(old, chunk));
        let changed = self.chunks.iter().filter(move |(key, chunk)| !is_shared(*key, *chunk));
        let dropped = earlier.chunks.keys().filter(|key| !self.chunks.contains_key(key));
        (changed.map(|(key, _)| key).chain(dropped))
            .flat_map(|&(row, column)| {
                (0..SIDE * SIDE)
                    .map(move |index| ivec2(column, row) * SIDE + ivec2(index % SIDE, index / SIDE))
            })
            .map(|cell| (cell, self.get(cell)))
            .filter(|&(cell, tile)| earlier.get(cell) != tile)
    }
}

/// A cell's block, and its index in that.
#[inline]
fn place(cell: IVec2) -> ((i32, i32), usize) {
    let (x, y) = (cell.x.rem_euclid(SIDE), cell.y.rem_euclid(SIDE));
    ((cell.y.div_euclid(SIDE), cell.x.div_euclid(SIDE)), (y * SIDE + x) as usize)
}

impl<C: Into<IVec2>> FromIterator<(C, Tile)> for TileGrid {
    fn from_iter<I: IntoIterator<Item = (C, Tile)>>(tiles: I) -> Self {
        let mut grid = Self::default();
        grid.extend(tiles);
        grid
    }
}

impl<C: Into<IVec2>> Extend<(C, Tile)> for TileGrid {
    fn extend<I: IntoIterator<Item = (C, Tile)>>(&mut self, tiles: I) {
        tiles.into_iter().for_each(|(cell, tile)| self.set(cell, tile));
    }
}

impl PartialEq for TileGrid {
    fn eq(&self, other: &Self) -> bool {
        self.changes_since(other).next().is_none()
    }
}

impl fmt::Debug for TileGrid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "TileGrid({} × {})", self.extent.width(), self.extent.height())
    }
}
