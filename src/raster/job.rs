//! The loops that paint an item's patches: a sampler gives the pixels, and a finish combines them with what
//! is below.

use fearless_simd::prelude::*;

use super::buffered::{BUFFER, blend_buffer};
use super::finish::{Add, Finish, Over, Shaded};
use super::item::{Item, Shade};
use super::plan::Opacity;
use super::rows::Rows;
use super::samplers::Sampler;
use crate::base::IRect;
use crate::pixels::vector::{Pixels, between, lanes};
use crate::pixels::{Blend, WORD_ROWS};

/// A patch wider than this is painted a few rows at a time, so that memory is read nearly in order.
const WIDE: i32 = 128;
const ROWS_WHEN_WIDE: i32 = 8;

/// One item's work in one band.
pub(super) struct Job<'a, S> {
    pub simd: S,
    pub rows: Rows<'a>,
    pub item: &'a Item,
    pub patches: &'a [IRect],
    pub opacity: Opacity,
}

impl<S: Simd> Job<'_, S> {
    /// Runs `work` in a function of its own, which the compiler allocates registers for far better.
    /// It passes a reference, as copying a job that has just been written would stall the processor.
    #[inline(never)]
    pub fn apart(&mut self, work: impl FnOnce(Job<S>)) {
        self.simd.vectorize(
            #[inline(always)]
            move || work(Job { rows: self.rows.reborrow(), ..*self }),
        );
    }

    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.item.bounds.width() as i32 > WIDE
    }

    /// Whether the item shines, and is otherwise plain.
    #[inline(always)]
    pub fn is_lit(&self) -> bool {
        let Item { shade, blend, mask, .. } = self.item;
        shade.tint[3] > 0 && shade.alpha() == 255 && *blend == Blend::SourceOver && mask.is_none()
    }

    /// Picks the finish. The common ones are compiled into each sampler's loop.
    #[inline(always)]
    pub fn composite(self, sampler: impl Sampler<S>, shade: Shade) {
        let (simd, is_plain) = (self.simd, shade == Shade::NONE);
        match (self.item.blend, &self.item.mask) {
            (Blend::SourceOver, None) if is_plain && sampler.may_be_opaque() && self.is_large() => {
                self.run(sampler, Over::<true>)
            }
            (Blend::SourceOver, None) if is_plain => self.run(sampler, Over::<false>),
            (Blend::SourceOver, None) => self.run(sampler, Shaded::new(simd, shade, Over::<false>)),
            (Blend::Lighter, None) if is_plain => self.run(sampler, Add),
            (Blend::Lighter, None) => self.run(sampler, Shaded::new(simd, shade, Add)),
            _ => self.run_any(sampler, shade),
        }
    }

    #[inline(always)]
    pub fn run(self, sampler: impl Sampler<S>, finish: impl Finish<S>) {
        if self.simd.level().is_fallback() {
            self.run_shared(&sampler, &finish)
        } else {
            self.run_with(&sampler, &finish)
        }
    }

    /// Scalar code is so long that a copy for each pair of sampler and finish would double the build's time.
    #[inline(never)]
    fn run_shared<C>(self, sampler: &dyn Sampler<S, Column = C>, finish: &dyn Finish<S>) {
        self.run_with(sampler, finish);
    }

    #[inline(always)]
    fn run_with(self, sampler: &(impl Sampler<S> + ?Sized), finish: &(impl Finish<S> + ?Sized)) {
        let Self { simd, rows, item, patches, .. } = self;
        let IRect { left, right, .. } = item.bounds;
        for_each_column::<S>(
            patches,
            if sampler.is_slow_to_start() { WORD_ROWS } else { ROWS_WHEN_WIDE },
            #[inline(always)]
            |x, top, height| {
                let inside = if sampler.is_confined() {
                    S::u32s::splat(simd, u32::MAX)
                } else {
                    between(simd, x, left, right)
                };
                let (mut column, mut index) = (sampler.column(simd, x, top), rows.index(x, top));
                for _ in 0..height {
                    let (source, below) =
                        (sampler.next(simd, &mut column), Pixels::load(simd, rows.pixels, index as usize));
                    finish.apply(source, inside, below).store(rows.pixels, index as usize);
                    index += rows.stride;
                }
            },
        );
    }

    /// Any blend and any clip. A buffer between the sampler and the blend keeps this to one copy of the 26 modes.
    #[inline(never)]
    fn run_any(self, sampler: impl Sampler<S>, shade: Shade) {
        let Self { simd, mut rows, item, patches, .. } = self;
        let mut buffer = [[0; 4]; BUFFER];
        simd.vectorize(
            #[inline(always)]
            move || {
                for patch in patches {
                    let width = (patch.width() as usize).min(BUFFER / WORD_ROWS as usize);
                    for left in (patch.left..patch.right).step_by(width) {
                        let area = IRect { left, right: patch.right.min(left + width as i32), ..*patch };
                        let buffer = &mut buffer[..area.area() as usize];
                        for x in (left..area.right).step_by(lanes::<S>()) {
                            let mut column = sampler.column(simd, x, area.top);
                            for row in buffer.chunks_exact_mut(area.width() as usize) {
                                sampler.next(simd, &mut column).pixels().store(row, (x - left) as usize);
                            }
                        }
                        blend_buffer(simd, rows.reborrow(), item, shade, area, buffer);
                    }
                }
            },
        );
    }
}

/// Calls `column(x, top, height)` for each column of registers.
#[inline(always)]
fn for_each_column<S: Simd>(patches: &[IRect], rows_when_wide: i32, mut column: impl FnMut(i32, i32, i32)) {
    for &IRect { left, mut top, right, bottom } in patches {
        let step = if right - left > WIDE { rows_when_wide } else { WORD_ROWS };
        while top < bottom {
            let mut x = left;
            while x < right {
                column(x, top, step.min(bottom - top));
                x += lanes::<S>() as i32;
            }
            top += step;
        }
    }
}
