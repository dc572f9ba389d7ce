//! Up to 32 rows of a picture, culled and painted in one go while they are in the processor's cache.

use fearless_simd::prelude::*;

use super::cull::Culler;
use super::damage::{CELL, damaged_runs};
use super::item::Item;
use super::job::Job;
use super::paint::paint;
use super::plan::{Block, Plan};
use super::rows::Rows;
use crate::base::IRect;
use crate::pixels::vector::lanes;
use crate::pixels::{Bitmap, Pixel, WORD_ROWS, prefetch};

/// With more items than one to this many columns, painting in a buffer repays copying it out.
const COLUMNS_PER_ITEM_WHEN_BUSY: usize = 16;
/// With fewer items than one to this many columns, small ones seldom hide each other.
const COLUMNS_PER_ITEM_WHEN_THIN: usize = 8;
/// A narrower picture stays in the cache by itself.
const MIN_BUFFERED_WIDTH: u32 = 512;

pub(super) struct Band<'a> {
    pub rows: Rows<'a>,
    /// The pixels that may be painted.
    pub area: IRect,
    /// Whether each cell across `area` is damaged, in which case the items replace all of it. `None` draws
    /// them over what is there.
    pub cells: Option<&'a [bool]>,
    /// Back to front.
    pub items: &'a [&'a Item],
}

/// Memory that one thread reuses from band to band.
#[derive(Default)]
pub(super) struct Scratch {
    finished: Vec<u32>,
    plan: Plan,
    buffer: Option<Bitmap<Pixel>>,
}

impl Band<'_> {
    /// Returns how many pixels it painted.
    #[inline(always)]
    pub fn paint<S: Simd>(mut self, simd: S, cull: bool, scratch: &mut Scratch) -> u64 {
        let area = self.area;
        let is_busy = self.rows.stride >= MIN_BUFFERED_WIDTH
            && self.items.len() > 1 + area.width() as usize / COLUMNS_PER_ITEM_WHEN_BUSY;
        // The last few columns may not fill a register.
        let seam =
            if is_busy { area.left } else { area.right - (area.width() as usize % lanes::<S>()) as i32 };
        let mut painted = 0;
        if area.left < seam {
            self.plan(simd, IRect { right: seam, ..area }, cull, scratch);
            painted += carry_out(simd, self.rows.reborrow(), self.items, &scratch.plan);
        }
        if seam < area.right {
            painted += self.paint_buffered(simd, IRect { left: seam, ..area }, cull, scratch);
        }
        painted
    }

    /// Paints in a buffer and copies that out. The buffer is aligned, stays in the cache from band to band,
    /// and has a stride that spreads a column over all the cache's sets.
    #[inline(never)]
    fn paint_buffered<S: Simd>(&mut self, simd: S, area: IRect, cull: bool, scratch: &mut Scratch) -> u64 {
        let width = area.width().next_multiple_of(lanes::<S>() as u32);
        self.plan(simd, IRect { right: area.left + width as i32, ..area }, cull, scratch);
        let stride = (width.div_ceil(CELL as u32) | 1) * CELL as u32;
        scratch.buffer.take_if(|buffer| buffer.width() < stride);
        let pixels = scratch.buffer.get_or_insert_with(|| Bitmap::new(stride, WORD_ROWS as u32)).pixels_mut();
        let mut buffer = Rows { pixels, stride, left: area.left, top: area.top };

        let Some(cells) = self.cells else {
            buffer.copy_from(&self.rows, area);
            let painted = carry_out(simd, buffer.reborrow(), self.items, &scratch.plan);
            self.rows.copy_from(&buffer, area);
            return painted;
        };
        let painted = carry_out(simd, buffer.reborrow(), self.items, &scratch.plan);
        for damaged in damaged_runs(self.area, cells) {
            self.rows.copy_from(&buffer, damaged.intersection(area));
        }
        painted
    }

    #[inline(never)]
    fn plan<S: Simd>(&self, simd: S, area: IRect, cull: bool, Scratch { finished, plan, .. }: &mut Scratch) {
        plan.blocks.clear();
        plan.used = 0;
        finished.clear();
        finished.resize(area.width() as usize, 0);
        let cells = self.cells.into_iter().flatten().skip(((area.left - self.area.left) / CELL) as usize);
        for (words, _) in finished.chunks_mut(CELL as usize).zip(cells).filter(|(_, damaged)| !**damaged) {
            words.fill(u32::MAX);
        }
        let (items, is_all_damaged) = (self.items, self.cells.is_none_or(|cells| !cells.contains(&false)));
        let is_thin = is_all_damaged && items.len() * COLUMNS_PER_ITEM_WHEN_THIN < area.width() as usize;
        plan.blocks.reserve(items.len());
        // Asking for every item first lets their cache misses overlap.
        items.iter().rev().for_each(|item| prefetch(&item.bounds));
        simd.vectorize(
            #[inline(always)]
            move || {
                let mut culler = Culler { area, is_all_damaged, is_thin, finished, plan };
                for (place, item) in items.iter().enumerate().rev() {
                    if cull {
                        culler.add(simd, place as u32, item)
                    } else {
                        culler.add_whole::<S>(place as u32, item)
                    }
                }
            },
        );
    }
}

#[inline(never)]
fn carry_out<S: Simd>(simd: S, rows: Rows, items: &[&Item], plan: &Plan) -> u64 {
    simd.vectorize(
        #[inline(always)]
        move || {
            let (mut rows, all) = (rows, &plan.patches[..plan.used]);
            let mut rest = all;
            for &Block { item, first, opacity } in plan.blocks.iter().rev() {
                let patches;
                (rest, patches) = rest.split_at(first as usize);
                paint(Job { simd, rows: rows.reborrow(), item: items[item as usize], patches, opacity });
            }
            all.iter().map(|patch| u64::from(patch.width() * patch.height())).sum()
        },
    )
}
