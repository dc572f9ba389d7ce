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

/// The most undamaged cells in a band that are repainted to keep it in one piece.
const MAX_CLOSED_CELLS: usize = 10;

/// The parts of an area to repaint: in each band, one range of rows within some cells of 16 columns.
#[derive(Default)]
pub(crate) struct Damage {
    area: IRect,
    /// Band by band, whether each cell changed.
    cells: Vec<bool>,
    /// For each band, the box around what changed.
    bands: Vec<IRect>,
    bounds: IRect,
    marks: u32,
    marked_pixels: u64,
}

impl Damage {
    fn none(area: IRect) -> Self {
        let bands = vec![IRect::default(); area.height().div_ceil(WORD_ROWS as u32) as usize];
        Self { area, cells: vec![false; Self::columns(area) * bands.len()], bands, ..Self::default() }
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
        damage.close_gaps();
        damage
    }

    /// Repaints all of a band's box if most of it is damaged, as long rows are quicker than many short ones.
    fn close_gaps(&mut self) {
        for (band, cells) in self.bands.iter().zip(self.cells.chunks_mut(Self::columns(self.area).max(1))) {
            let cells = &mut cells[Self::cells_across(self.area, *band)];
            let gaps = cells.iter().filter(|&&is_damaged| !is_damaged).count();
            if gaps <= MAX_CLOSED_CELLS && 2 * gaps < cells.len() {
                cells.fill(true);
            }
        }
    }

    fn cells_across(area: IRect, band: IRect) -> Range<usize> {
        let first = if band.is_empty() { 0 } else { ((band.left - area.left) / CELL) as usize };
        first..first + Self::columns(band)
    }

    /// Any pairing that keeps the order is right. This one also survives an insertion or a removal.
    fn compare(&mut self, old: &[Entry], new: &[Entry]) {
        let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| is_same(old, new)).count();
        let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
        for (old, new) in old.iter().zip(new).filter(|(old, new)| !is_same(old, new)) {
            if self.is_saturated() && self.bounds == self.area {
                return;
            }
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
        self.marks > MAX_MARKS || self.marked_pixels >= self.area.area()
    }

    fn mark(&mut self, rect: IRect) {
        let (area, rect) = (self.area, self.widened(rect));
        let columns = ((rect.left - area.left) / CELL) as usize
            ..(rect.right - area.left + CELL - 1) as usize / CELL as usize;
        for band in (rect.top - area.top) / WORD_ROWS..(rect.bottom - area.top + WORD_ROWS - 1) / WORD_ROWS {
            let (top, band) = (area.top + band * WORD_ROWS, band as usize);
            self.bands[band] =
                self.bands[band].union(rect.intersection(IRect { top, bottom: top + WORD_ROWS, ..rect }));
            self.cells[band * Self::columns(area)..][columns.clone()].fill(true);
        }
    }

    fn columns(area: IRect) -> usize {
        area.width().div_ceil(CELL as u32) as usize
    }

    /// A rectangle within the area, widened to whole cells.
    fn widened(&self, rect: IRect) -> IRect {
        let origin = self.area.left;
        let (left, right) = ((rect.left - origin) & -CELL, (rect.right - origin + CELL - 1) & -CELL);
        IRect { left: origin + left, right: self.area.right.min(origin + right), ..rect }
    }

    /// The box around every pixel that may be painted.
    pub(super) fn bounds(&self) -> IRect {
        self.widened(self.bounds)
    }

    pub fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    /// For each band, the box to repaint, which may be empty, and the cells across that box.
    pub(super) fn bands(&self) -> impl DoubleEndedIterator<Item = (IRect, &[bool])> + ExactSizeIterator {
        self.bands
            .iter()
            .zip(self.cells.chunks(Self::columns(self.area).max(1)))
            .map(|(&band, cells)| (band, &cells[Self::cells_across(self.area, band)]))
    }

    /// The damage as rectangles that do not overlap.
    pub fn rects(&self) -> impl Iterator<Item = IRect> {
        self.bands().flat_map(|(band, cells)| damaged_runs(band, cells))
    }
}

/// Each run of damaged cells across a band.
pub(super) fn damaged_runs(band: IRect, cells: &[bool]) -> impl Iterator<Item = IRect> {
    let mut right = band.left;
    cells.chunk_by(|a, b| a == b).filter_map(move |run| {
        let left = right;
        right += run.len() as i32 * CELL;
        run[0].then_some(IRect { left, right: right.min(band.right), ..band })
    })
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
