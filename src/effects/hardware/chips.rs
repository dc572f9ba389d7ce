//! The grid of a glitch: which chip goes where, and the copying.

use glam::{UVec2, Vec2};

use crate::base::Xorshift32;
use crate::draw::Canvas;
use crate::effects::kernels::lattice::hash;
use crate::pixels::{Pixel, prefetch};

/// Stands for the source of a place that is left empty.
const GAP: u32 = u32::MAX;

/// Where the chips lie among a canvas's pixels.
pub(super) struct Chips {
    origin: UVec2,
    side: u32,
    grid: UVec2,
    width: u32,
}

impl Chips {
    pub fn of(canvas: &Canvas, chip: u32) -> Self {
        let size = canvas.bounds().size().round().as_uvec2();
        let chip = chip.min(size.min_element()).max(1);
        let side = ((chip as f32 * canvas.resolution()).round() as u32).max(1);
        let origin = (canvas.to_pixel(canvas.bounds().min()) + 0.5).max(Vec2::ZERO).as_uvec2();
        let room = UVec2::new(canvas.width(), canvas.height()).saturating_sub(origin);
        Self { origin, side, grid: (size / chip).min(room / side), width: canvas.width() }
    }

    /// For each place, row by row, the first pixel of the chip that fills it.
    pub fn pick(&self, seed: u32, gaps: u32) -> Vec<u32> {
        let mut random = Xorshift32::new(seed);
        let source = |_| {
            if gaps > 0 && random.below(gaps.saturating_add(1)) == 0 {
                return GAP;
            }
            let corner =
                self.origin + UVec2::new(random.below(self.grid.x), random.below(self.grid.y)) * self.side;
            corner.y * self.width + corner.x
        };
        (0..self.grid.element_product()).map(source).collect()
    }

    /// For each place, whether it is left as it was. Empty if none is.
    pub fn spare(&self, seed: u32, amount: f32) -> Vec<bool> {
        if amount == 1.0 {
            return Vec::new();
        }
        let count = self.grid.max(UVec2::ONE).element_product();
        let (replaced, key) = ((f64::from(amount) * f64::from(count)).round() as u32, hash(seed, 0));
        (0..count).map(|place| shuffled(place, count, key) >= replaced).collect()
    }

    /// Sets every pixel of a row.
    pub fn copy_row(&self, sources: &[u32], old: &[Pixel], y: usize, new: &mut [Pixel]) {
        let Some(y) = (y as u32).checked_sub(self.origin.y).filter(|y| y / self.side < self.grid.y) else {
            return new.fill([0; 4]);
        };
        let (before, new) = new.split_at_mut(self.origin.x.min(self.width) as usize);
        let (new, after) = new.split_at_mut((self.grid.x * self.side) as usize);
        before.fill([0; 4]);
        after.fill([0; 4]);
        let (row, next) =
            (self.row(sources, old, y), self.row(sources, old, (y + 2).min(self.grid.y * self.side - 1)));
        // A constant size turns each copy into a few vector moves.
        match self.side {
            8 => copy_runs(row, next, new, 8),
            16 => copy_runs(row, next, new, 16),
            side => copy_runs(row, next, new, side as usize),
        }
    }

    fn row<'a>(&self, sources: &'a [u32], old: &'a [Pixel], y: u32) -> Row<'a> {
        Row {
            sources: &sources[(y / self.side * self.grid.x) as usize..][..self.grid.x as usize],
            old: &old[(y % self.side * self.width) as usize..],
        }
    }

    /// Puts the old pixels back in the spared places. A margin goes with the chip beside it.
    pub fn restore_row(&self, spared: &[bool], old: &[Pixel], y: usize, new: &mut [Pixel]) {
        let grid = self.grid.max(UVec2::ONE);
        let row = ((y as u32).saturating_sub(self.origin.y) / self.side).min(grid.y - 1);
        let edge = |column: u32| match column {
            0 => 0,
            _ if column == grid.x => old.len(),
            _ => (self.origin.x + column * self.side) as usize,
        };
        for column in (0..grid.x).filter(|column| spared[(row * grid.x + column) as usize]) {
            let span = edge(column)..edge(column + 1);
            new[span.clone()].copy_from_slice(&old[span]);
        }
    }
}

/// One row of pixels through a row of chips: where each run starts in `old`.
#[derive(Clone, Copy)]
struct Row<'a> {
    sources: &'a [u32],
    old: &'a [Pixel],
}

/// The reads jump about, so it asks for those of a later row ahead of time.
#[inline(always)]
fn copy_runs(row: Row, next: Row, new: &mut [Pixel], side: usize) {
    for ((&source, &coming), run) in row.sources.iter().zip(next.sources).zip(new.chunks_exact_mut(side)) {
        next.old.get(coming as usize).inspect(|pixel| prefetch(*pixel));
        match source {
            GAP => run.fill([0; 4]),
            _ => run.copy_from_slice(&row.old[source as usize..][..side]),
        }
    }
}

/// Where an index lands in a shuffle of `0..count`. Each step can be undone, so no two land together.
fn shuffled(mut index: u32, count: u32, key: u32) -> u32 {
    let bits = count.next_power_of_two().ilog2();
    loop {
        for round in 0..4 {
            index = (index ^ key.rotate_left(8 * round)).wrapping_mul(0x2c1b_3c6d) & ((1 << bits) - 1);
            index ^= index >> (bits / 2 + 1);
        }
        if index < count {
            return index;
        }
    }
}
