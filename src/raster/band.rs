//! Up to 32 rows of a picture, culled and painted in one go while they are in the processor's cache.

use fearless_simd::prelude::*;

use super::cull::{Block, Culler, Plan};
use super::damage::CELL;
use super::item::Item;
use super::paint::{Job, Rows};
use crate::base::IRect;
use crate::pixels::WORD_ROWS;
use crate::pixels::vector::{MAX_LANES, lanes};

pub(super) struct Band<'a, 'b> {
    pub rows: Rows<'b>,
    /// The pixels that may be painted.
    pub area: IRect,
    /// Whether each cell across `area` is damaged. Past its end, they all are.
    pub cells: &'b [bool],
    /// Back to front.
    pub items: &'b [&'a Item],
}

/// Memory that one thread reuses from band to band.
#[derive(Default)]
pub(super) struct Scratch<'a> {
    finished: Vec<u32>,
    plan: Plan<'a>,
}

impl<'a> Band<'a, '_> {
    /// Returns how many pixels it painted.
    #[inline(always)]
    pub fn paint<S: Simd>(mut self, simd: S, cull: bool, scratch: &mut Scratch<'a>) -> u64 {
        let area = self.area;
        let seam = area.right - (area.width() as usize % lanes::<S>()) as i32;
        self.plan(simd, IRect { right: seam, ..area }, cull, scratch);
        let mut painted = carry_out(simd, self.rows.reborrow(), &scratch.plan);

        // The last few columns do not fill a register, so they are painted in a buffer that does.
        if seam < area.right {
            self.plan(simd, IRect { left: seam, right: seam + lanes::<S>() as i32, ..area }, cull, scratch);
            let mut buffer = [[0; 4]; MAX_LANES * WORD_ROWS as usize];
            let width = (area.right - seam) as usize;
            for (row, y) in buffer.chunks_mut(MAX_LANES).zip(area.top..area.bottom) {
                row[..width].copy_from_slice(&self.rows.pixels[self.rows.index(seam, y) as usize..][..width]);
            }
            let rows = Rows { pixels: &mut buffer, stride: MAX_LANES as u32, left: seam, top: area.top };
            painted += carry_out(simd, rows, &scratch.plan);
            for (row, y) in buffer.chunks(MAX_LANES).zip(area.top..area.bottom) {
                let start = self.rows.index(seam, y) as usize;
                self.rows.pixels[start..start + width].copy_from_slice(&row[..width]);
            }
        }
        painted
    }

    #[inline(never)]
    fn plan<S: Simd>(&self, simd: S, area: IRect, cull: bool, Scratch { finished, plan }: &mut Scratch<'a>) {
        plan.blocks.clear();
        plan.used = 0;
        finished.clear();
        finished.resize(area.width() as usize, 0);
        let cells = self.cells.iter().skip(((area.left - self.area.left) / CELL) as usize);
        for (words, _) in finished.chunks_mut(CELL as usize).zip(cells).filter(|(_, damaged)| !**damaged) {
            words.fill(u32::MAX);
        }
        let items = self.items;
        simd.vectorize(
            #[inline(always)]
            move || {
                let mut culler = Culler { area, finished, plan };
                for item in items.iter().rev() {
                    if cull { culler.add(simd, item) } else { culler.add_whole::<S>(item) }
                }
            },
        );
    }
}

#[inline(never)]
fn carry_out<S: Simd>(simd: S, rows: Rows, plan: &Plan) -> u64 {
    simd.vectorize(
        #[inline(always)]
        move || {
            let (mut rows, all) = (rows, &plan.patches[..plan.used]);
            let mut rest = all;
            for &Block { item, first, opacity } in plan.blocks.iter().rev() {
                let patches;
                (rest, patches) = rest.split_at(first as usize);
                Job { simd, rows: rows.reborrow(), item, patches, opacity }.paint();
            }
            all.iter().map(|patch| u64::from(patch.width() * patch.height())).sum()
        },
    )
}
