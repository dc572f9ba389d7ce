//! What must be repainted, found by comparing two display lists by value.

use std::ops::Range;
use std::sync::Arc;

use super::list::{Entry, List};
use crate::base::{IRect, deeper};
use crate::pixels::WORD_ROWS;
use crate::pixels::vector::MAX_LANES;

/// The width of a cell. No register straddles two cells, so painting can spill anywhere within one.
pub(super) const CELL: i32 = MAX_LANES as i32;

/// Past this many rectangles, marking each costs more than it is likely to save.
const MAX_MARKS: u32 = 1024;

/// The bits `rows.start..rows.end` of a word, for a range within `0..=32`.
#[inline(always)]
pub(super) fn row_bits(rows: Range<i32>) -> u32 {
    ((1_u64 << rows.end) - (1_u64 << rows.start)) as u32
}

/// The rows from the first set bit to the last.
#[inline(always)]
pub(super) fn row_range(bits: u32) -> Range<i32> {
    bits.trailing_zeros() as i32..WORD_ROWS - bits.leading_zeros() as i32
}

/// The parts of an area to repaint, in cells of 16 columns by one band of rows.
#[derive(Default)]
pub(crate) struct Damage {
    area: IRect,
    /// For each cell, band by band, a bit for each row that changed.
    cells: Vec<u32>,
    bounds: IRect,
    marks: u32,
    marked_pixels: u64,
}

impl Damage {
    fn none(area: IRect) -> Self {
        let cells = vec![0; Self::columns(area) * area.height().div_ceil(WORD_ROWS as u32) as usize];
        Self { area, cells, ..Self::default() }
    }

    pub fn all(area: IRect) -> Self {
        let mut damage = Self::none(area);
        damage.add(area);
        damage
    }

    /// Everywhere that the two lists may paint differently.
    pub fn between(old: &List, new: &List, area: IRect) -> Self {
        let mut damage = Self::none(area);
        damage.compare(old.entries(), new.entries());
        if damage.is_saturated() {
            damage.mark(damage.bounds);
        }
        damage
    }

    /// Any pairing that keeps the order is right. This one also survives an insertion or a removal.
    fn compare(&mut self, old: &[Entry], new: &[Entry]) {
        let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| is_same(old, new)).count();
        let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
        for (old, new) in old.iter().zip(new).filter(|(old, new)| !is_same(old, new)) {
            match (old, new) {
                (Entry::List(old), Entry::List(new)) if !self.is_saturated() => {
                    deeper(|| self.compare(old.entries(), new.entries()));
                }
                _ => self.add_change(old.bounds(), new.bounds()),
            }
        }
        let paired = old.len().min(new.len());
        old[paired..].iter().chain(&new[paired..]).for_each(|entry| self.add(entry.bounds()));
    }

    fn add_change(&mut self, old: IRect, new: IRect) {
        let both = old.union(new);
        if both.area() <= old.area() + new.area() {
            self.add(both);
        } else {
            self.add(old);
            self.add(new);
        }
    }

    fn add(&mut self, rect: IRect) {
        let rect = rect.intersection(self.area);
        if rect.is_empty() {
            return;
        }
        self.bounds = self.bounds.union(rect);
        if !self.is_saturated() {
            self.marks += 1;
            self.marked_pixels += rect.area();
            self.mark(rect);
        }
    }

    /// Whether so much has changed that only the box around it all is tracked.
    fn is_saturated(&self) -> bool {
        self.marks > MAX_MARKS || self.marked_pixels > self.area.area()
    }

    fn mark(&mut self, rect: IRect) {
        let rect = rect.translated(-self.area.left, -self.area.top);
        let columns = (rect.left / CELL) as usize..((rect.right + CELL - 1) / CELL) as usize;
        for band in rect.top / WORD_ROWS..(rect.bottom + WORD_ROWS - 1) / WORD_ROWS {
            let top = band * WORD_ROWS;
            let rows = row_bits((rect.top - top).max(0)..(rect.bottom - top).min(WORD_ROWS));
            let cells = &mut self.cells[band as usize * Self::columns(self.area)..];
            cells[columns.clone()].iter_mut().for_each(|cell| *cell |= rows);
        }
    }

    fn columns(area: IRect) -> usize {
        area.width().div_ceil(CELL as u32) as usize
    }

    /// The box around every pixel that may be painted.
    pub(super) fn bounds(&self) -> IRect {
        let rect = self.bounds.translated(-self.area.left, -self.area.top);
        let (left, right) = (rect.left / CELL * CELL, (rect.right + CELL - 1) / CELL * CELL);
        IRect { left, right, ..rect }.translated(self.area.left, self.area.top).intersection(self.area)
    }

    pub fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    pub(super) fn bands(&self) -> std::slice::Chunks<'_, u32> {
        self.cells.chunks(Self::columns(self.area).max(1))
    }

    /// The damage as rectangles that do not overlap.
    pub fn rects(&self) -> impl Iterator<Item = IRect> {
        self.bands().zip(0..).flat_map(move |(cells, band)| {
            let mut right = self.area.left;
            cells.chunk_by(|a, b| a == b).filter_map(move |run| {
                let (left, rows) = (right, row_range(run[0]));
                right += run.len() as i32 * CELL;
                let rect = IRect::new(left, rows.start, right, rows.end)
                    .translated(0, self.area.top + band * WORD_ROWS);
                (run[0] != 0).then(|| rect.intersection(self.area))
            })
        })
    }
}

#[inline]
fn is_same(old: &Entry, new: &Entry) -> bool {
    match (old, new) {
        (Entry::Item(old), Entry::Item(new)) => old == new,
        (Entry::List(old), Entry::List(new)) => Arc::ptr_eq(old, new),
        (Entry::Gap, Entry::Gap) => true,
        _ => false,
    }
}
