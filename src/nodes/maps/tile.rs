use glam::{IVec2, Vec2, Vec2Swizzles};
use serde::{Deserialize, Serialize};

use crate::base::limits::{MAX_TILE_ID, MAX_TILESETS};
use crate::base::{IRect, Rect};
use crate::pixels::{Image, Pixel};

/// A tile of one of a map's tilesets, in one of eight orientations.
///
/// ```
/// use halfcart::Tile;
///
/// let upside_down = Tile::new(7).flipped_x().flipped_y();
/// assert_eq!(Tile::new(7).turned().turned(), upside_down);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tile {
    /// Its number in its tileset, from 0, as Tiled shows it.
    pub id: u32,
    /// Which of the map's tilesets it is from, counting from 0.
    pub tileset: u16,
    /// Whether its x and y are swapped, before any flip.
    pub transposed: bool,
    /// Whether left and right are swapped.
    pub flip_x: bool,
    /// Whether top and bottom are swapped.
    pub flip_y: bool,
}

/// A packed tile has its id plus one in these bits, then its tileset, then three for its orientation.
const ID_BITS: u32 = 20;
const _: () = assert!(MAX_TILE_ID + 1 < 1 << ID_BITS && MAX_TILESETS <= 1 << (29 - ID_BITS));

impl Tile {
    /// An upright tile of the first tileset.
    pub const fn new(id: u32) -> Self {
        Self { id, tileset: 0, transposed: false, flip_x: false, flip_y: false }
    }

    /// The tile with this id in another tileset.
    #[must_use]
    pub const fn in_tileset(self, tileset: u16) -> Self {
        Self { tileset, ..self }
    }

    /// Mirrored left to right.
    #[must_use]
    pub const fn flipped_x(self) -> Self {
        Self { flip_x: !self.flip_x, ..self }
    }

    /// Mirrored top to bottom.
    #[must_use]
    pub const fn flipped_y(self) -> Self {
        Self { flip_y: !self.flip_y, ..self }
    }

    /// Turned a quarter turn clockwise.
    #[must_use]
    pub const fn turned(self) -> Self {
        Self { transposed: !self.transposed, flip_x: !self.flip_y, flip_y: self.flip_x, ..self }
    }

    pub(super) fn orientation(self) -> [bool; 3] {
        [self.transposed, self.flip_y, self.flip_x]
    }

    /// Never 0, which stands for no tile. `None` past the limits.
    pub(super) fn packed(self) -> Option<u32> {
        let flags = self.orientation().iter().rev().fold(0, |bits, &flag| bits << 1 | u32::from(flag));
        (self.id <= MAX_TILE_ID && usize::from(self.tileset) < MAX_TILESETS)
            .then(|| flags << 29 | u32::from(self.tileset) << ID_BITS | (self.id + 1))
    }

    #[inline]
    pub(super) fn unpack(bits: u32) -> Option<Self> {
        let [transposed, flip_y, flip_x] = [29, 30, 31].map(|place| bits >> place & 1 == 1);
        let tileset = (bits << 3 >> (ID_BITS + 3)) as u16;
        Some(Self { id: (bits % (1 << ID_BITS)).checked_sub(1)?, tileset, transposed, flip_x, flip_y })
    }

    /// The size that a picture has in this orientation.
    #[inline]
    pub(super) fn oriented_size(self, size: Vec2) -> Vec2 {
        if self.transposed { size.yx() } else { size }
    }

    /// The texel at a place of a part of an image, as that part is in this orientation.
    #[inline]
    pub(super) fn texel(self, image: &Image, region: IRect, place: IVec2) -> Option<Pixel> {
        let size = self.oriented_size(Rect::from(region).size()).as_ivec2();
        let place = IVec2::select(glam::bvec2(self.flip_x, self.flip_y), size - 1 - place, place);
        let from = region.corner() + if self.transposed { place.yx() } else { place };
        // The texture may have been replaced by a smaller one.
        (from.x < image.width() as i32 && from.y < image.height() as i32)
            .then(|| image.padded()[image.index(from.x, from.y)])
    }

    /// Where a part of a picture of this size goes in this orientation.
    pub(super) fn oriented_part(self, part: Rect, size: Vec2) -> Rect {
        let [corner, part, size] = [part.min(), part.size(), size].map(|vector| self.oriented_size(vector));
        let flips = glam::bvec2(self.flip_x, self.flip_y);
        Rect::from_size(part).translated(Vec2::select(flips, size - part - corner, corner))
    }
}

/// What a tile does to a box in [`TileMap::sweep`](crate::TileMap::sweep).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Solidity {
    /// Nothing.
    #[default]
    Open,
    /// Stops it from every side.
    Solid,
    /// Stops it only when it comes down from above.
    OneWay,
}
