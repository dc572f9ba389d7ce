//! Up to 32 rows of a picture, culled and painted in one go while they are in the processor's cache.

use fearless_simd::prelude::*;

use super::cull::{Block, Culler};
use super::damage::{CELL, row_bits, row_range};
use super::item::Item;
use super::paint::{Rows, paint};
use crate::base::IRect;
use crate::pixels::WORD_ROWS;
use crate::pixels::vector::{MAX_LANES, lanes};

pub(super) struct Band<'a, 'b> {
    pub rows: Rows<'b>,
    /// The pixels that may be painted. With `damage`, it starts at the first cell's corner.
    pub area: IRect,
    /// For each cell the rows to repaint, or `None` for all of `area`.
    pub damage: Option<&'b [u32]>,
    /// Back to front.
    pub items: &'b [&'a Item],
}

/// Memory that one thread reuses from band to band.
#[derive(Default)]
pub(super) struct Scratch<'a> {
    finished: Vec<u32>,
    blocks: Vec<Block<'a>>,
}

impl<'a> Band<'a, '_> {
    /// Returns how many pixels it painted.
    #[inline(always)]
    pub fn paint<S: Simd>(mut self, simd: S, cull: bool, scratch: &mut Scratch<'a>) -> u64 {
        let area = self.area;
        let seam = area.right - (area.width() as usize % lanes::<S>()) as i32;
        let body = IRect { right: seam, ..area };
        self.plan(simd, body, cull, scratch);
        let mut painted = paint_blocks(simd, &mut self.rows, &scratch.blocks);

        // The last few columns do not fill a register, so they are painted in a buffer that does.
        if seam < area.right {
            self.plan(simd, IRect { left: seam, right: seam + lanes::<S>() as i32, ..area }, cull, scratch);
            let mut buffer = [[0; 4]; MAX_LANES * WORD_ROWS as usize];
            let width = (area.right - seam) as usize;
            for (row, y) in buffer.chunks_mut(MAX_LANES).zip(area.top..area.bottom) {
                row[..width].copy_from_slice(&self.rows.pixels[self.rows.index(seam, y)..][..width]);
            }
            let mut rows = Rows { pixels: &mut buffer, stride: MAX_LANES, left: seam, top: area.top };
            painted += paint_blocks(simd, &mut rows, &scratch.blocks);
            for (row, y) in buffer.chunks(MAX_LANES).zip(area.top..area.bottom) {
                let start = self.rows.index(seam, y);
                self.rows.pixels[start..start + width].copy_from_slice(&row[..width]);
            }
        }
        painted
    }

    /// Lists the blocks of `area`, front to back.
    #[inline(never)]
    fn plan<S: Simd>(
        &self,
        simd: S,
        area: IRect,
        cull: bool,
        Scratch { finished, blocks }: &mut Scratch<'a>,
    ) {
        blocks.clear();
        finished.clear();
        finished.resize(area.width() as usize, 0);
        simd.vectorize(
            #[inline(always)]
            || {
                if let Some(cells) = self.damage {
                    let cells = &cells[((area.left - self.area.left) / CELL) as usize..];
                    for (words, &rows) in finished.chunks_mut(CELL as usize).zip(cells) {
                        // A block spans any gap in its rows, so the gaps have to be repainted too.
                        words.fill(if rows == 0 { u32::MAX } else { !row_bits(row_range(rows)) });
                    }
                }
                let mut culler = Culler { area, finished, blocks };
                for item in self.items.iter().rev() {
                    if cull { culler.add(simd, item) } else { culler.add_whole::<S>(item) }
                }
            },
        );
    }
}

#[inline(never)]
fn paint_blocks<S: Simd>(simd: S, rows: &mut Rows, blocks: &[Block]) -> u64 {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut painted = 0;
            for block in blocks.iter().rev() {
                paint(simd, rows, block);
                painted += block.area.area();
            }
            painted
        },
    )
}
