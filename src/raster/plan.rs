//! What is left to paint of a band once it is culled.

use crate::base::IRect;

/// What is known of an item's pixels within a band, which allows a cheaper kernel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opacity {
    /// Nothing.
    Mixed,
    /// Each is transparent or opaque.
    Cutout,
    /// Each replaces what is below.
    Solid,
}

/// An item to paint. Its patches run from `first` to those of the next block.
#[derive(Clone, Copy)]
pub(super) struct Block {
    /// Its place among the band's items.
    pub item: u32,
    pub first: u32,
    pub opacity: Opacity,
}

/// What to paint, front to back.
#[derive(Default)]
pub(super) struct Plan {
    pub blocks: Vec<Block>,
    /// Each is a whole number of registers wide. Only the first `used` count; the rest is room.
    pub patches: Vec<IRect>,
    pub used: usize,
}

impl Plan {
    #[inline(always)]
    pub fn add(&mut self, item: u32, area: IRect, opacity: Opacity) {
        self.room(1)[0] = area;
        self.commit(item, 1, opacity);
    }

    #[inline(always)]
    pub fn room(&mut self, count: usize) -> &mut [IRect] {
        if self.patches.len() < self.used + count {
            self.grow(count);
        }
        &mut self.patches[self.used..]
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        self.patches.resize(2 * (self.used + count).max(64), IRect::default());
    }

    #[inline(always)]
    pub fn commit(&mut self, item: u32, count: usize, opacity: Opacity) {
        if count > 0 {
            self.blocks.push(Block { item, first: self.used as u32, opacity });
            self.used += count;
        }
    }
}
