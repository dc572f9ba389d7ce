//! Paints an item's patches: a sampler gives the pixels, and a finish combines them with what is below.

use fearless_simd::prelude::*;
use glam::IVec2;

use super::buffered::{BUFFER, blend_buffer};
use super::cull::Opacity;
use super::finish::{Add, Cutout, Finish, Gleam, Over, Shaded};
use super::item::{Item, Shade, Source, frame_rect};
use super::primitive::Form;
use super::rows::Rows;
use super::samplers::{
    Bilinear, BoxForm, Cursor, Flat, Formula, Nearest, RoundForm, Sampler, Shifted, Stenciled, Stretched,
};
use super::strip::Strip;
use crate::base::IRect;
use crate::pixels::vector::{Pixels, between, is_opaque, lanes};
use crate::pixels::{Blend, Filter, Image, Pixel, WORD_ROWS};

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

/// Runs part of a job in a function of its own, which the compiler allocates registers for far better.
macro_rules! apart {
    ($job:ident => $work:expr) => {
        $job.apart(
            #[inline(always)]
            |$job| $work,
        )
    };
}

impl<S: Simd> Job<'_, S> {
    #[inline(always)]
    pub fn paint(self) {
        let (simd, item, mut job) = (self.simd, self.item, self);
        let opacity = if item.shade == Shade::NONE { job.opacity } else { Opacity::Mixed };
        match &item.source {
            Source::Color(color) if opacity == Opacity::Solid => job.fill(*color),
            Source::Color(color)
                if item.blend == Blend::DestinationOver
                    && item.shade == Shade::NONE
                    && item.mask.is_none() =>
            {
                apart!(job => job.underlay(*color));
            }
            Source::Color(color) => apart!(job => job.composite(Flat(*color), item.shade)),
            Source::Aligned { image, at } => match opacity {
                Opacity::Solid => job.copy(Cursor::new(image, *at)),
                Opacity::Cutout => apart!(job => job.run(Cursor::new(image, *at), Cutout)),
                Opacity::Mixed if job.is_large() && job.is_lit() => {
                    apart!(job => job.run(Cursor::new(image, *at), Gleam::new(simd, item.shade)));
                }
                Opacity::Mixed => apart!(job => job.composite(Cursor::new(image, *at), item.shade)),
            },
            Source::Strip { image, strip, at } => apart!(job => job.copy_strip(image, strip, *at)),
            Source::Shifted { image, at, frame, fraction } if job.is_lit() => apart!(job => {
                let sampler = Shifted::<S, true>::new(simd, image, *at, frame_rect(*frame), *fraction, item.bounds, item.shade);
                job.run(sampler, Over::<false>);
            }),
            Source::Shifted { image, at, frame, fraction } => apart!(job => {
                let (folded, rest) = if item.shade.tint[3] == 0 { (item.shade, Shade::NONE) } else { (Shade::NONE, item.shade) };
                let sampler = Shifted::<S, false>::new(simd, image, *at, frame_rect(*frame), *fraction, item.bounds, folded);
                let is_hard = opacity != Opacity::Mixed && item.blend == Blend::SourceOver;
                if is_hard { job.run(sampler, Cutout) } else { job.composite(sampler, rest) }
            }),
            Source::Stencil { stencil, at, colors } => apart!(job => {
                stencil.warm(job.patches[0].top - at.y, job.patches[0].height());
                job.composite(Stenciled::new(simd, stencil, *at, *colors), item.shade);
            }),
            Source::Warped(warp) => match (warp.filter, warp.is_upright()) {
                (Filter::Nearest, true) => apart!(job => job.composite(Nearest::<true>(warp), item.shade)),
                (Filter::Nearest, false) => apart!(job => job.composite(Nearest::<false>(warp), item.shade)),
                (Filter::Linear, true) => {
                    apart!(job => job.composite(Stretched(warp, item.bounds), item.shade))
                }
                (Filter::Linear, false) => apart!(job => job.composite(Bilinear(warp), item.shade)),
            },
            Source::Primitive(shape) => match &shape.form {
                Form::Box { half } => {
                    apart!(job => job.composite(Formula::new(simd, shape, BoxForm(*half)), item.shade))
                }
                Form::Round { half, radius } => {
                    apart!(job => job.composite(Formula::new(simd, shape, RoundForm::new(*half, *radius)), item.shade));
                }
                Form::Star(star) => {
                    apart!(job => job.composite(Formula::new(simd, shape, *star), item.shade))
                }
            },
        }
    }

    /// It passes a reference, as copying a job that has just been written would stall the processor.
    #[inline(never)]
    fn apart(&mut self, work: impl FnOnce(Job<S>)) {
        self.simd.vectorize(
            #[inline(always)]
            move || work(Job { rows: self.rows.reborrow(), ..*self }),
        );
    }

    #[inline(always)]
    fn is_large(&self) -> bool {
        self.item.bounds.width() as i32 > WIDE
    }

    /// Whether the item shines, and is otherwise plain.
    #[inline(always)]
    fn is_lit(&self) -> bool {
        let Item { shade, blend, mask, .. } = self.item;
        shade.tint[3] > 0 && shade.alpha() == 255 && *blend == Blend::SourceOver && mask.is_none()
    }

    #[inline(always)]
    fn fill(self, color: Pixel) {
        for patch in self.patches {
            let area = patch.intersection(self.item.bounds);
            for y in area.top..area.bottom {
                let start = self.rows.index(area.left, y) as usize;
                let row = &mut self.rows.pixels[start..start + area.width() as usize];
                let Some(last) = row.len().checked_sub(lanes::<S>()) else {
                    row.fill(color);
                    continue;
                };
                let color = Pixels::splat(self.simd, color);
                color.store(row, last);
                row.chunks_exact_mut(lanes::<S>()).for_each(
                    #[inline(always)]
                    |chunk| color.store(chunk, 0),
                );
            }
        }
    }

    /// Puts a colour behind a picture that is mostly opaque, and so mostly needs only reading.
    #[inline(always)]
    fn underlay(self, color: Pixel) {
        let (simd, IRect { left, right, .. }) = (self.simd, self.item.bounds);
        for patch in self.patches {
            for y in patch.top..patch.bottom {
                let start = self.rows.index(patch.left, y) as usize;
                let row = &mut self.rows.pixels[start..start + patch.width() as usize];
                if is_opaque(row) {
                    continue;
                }
                for (x, above) in (patch.left..).step_by(lanes::<S>()).zip(row.chunks_exact_mut(lanes::<S>()))
                {
                    let color = Pixels::splat(simd, color).masked(between(simd, x, left, right));
                    Pixels::load(simd, above, 0).over(color).store(above, 0);
                }
            }
        }
    }

    #[inline(always)]
    fn copy(mut self, source: Cursor<Pixel>) {
        for patch in self.patches {
            self.copy_area(source, patch.intersection(self.item.bounds));
        }
    }

    #[inline(always)]
    fn copy_strip(mut self, image: &Image, strip: &Strip, offset: IVec2) {
        for patch in self.patches {
            let area = patch.intersection(self.item.bounds);
            for cut in strip.across(area, offset) {
                self.copy_area(Cursor::new(image, cut.at), cut.bounds.intersection(area));
            }
        }
    }

    #[inline(always)]
    fn copy_area(&mut self, source: Cursor<Pixel>, area: IRect) {
        // Registers that may overlap spare a short row the call.
        match (area.width() as usize).div_ceil(lanes::<S>()) {
            _ if (area.width() as usize) < lanes::<S>() => self.copy_rows::<0>(source, area),
            1 => self.copy_rows::<1>(source, area),
            2 => self.copy_rows::<2>(source, area),
            3 => self.copy_rows::<3>(source, area),
            4 => self.copy_rows::<4>(source, area),
            5 => self.copy_rows::<5>(source, area),
            6 => self.copy_rows::<6>(source, area),
            _ => self.copy_rows::<0>(source, area),
        }
    }

    /// Copies each row with this many registers, or with a call if that is 0.
    #[inline(always)]
    fn copy_rows<const REGISTERS: usize>(&mut self, source: Cursor<Pixel>, area: IRect) {
        let (width, mut source) = (area.width() as usize, source.moved(area.left, area.top));
        let left = (area.left - self.rows.left) as u32 as usize;
        for line in self.rows.lines(area.top, area.height()) {
            let from = source.advance();
            let (from, to) = (&source.data[from..from + width], &mut line[left..left + width]);
            if REGISTERS == 0 {
                to.copy_from_slice(from);
            }
            for register in 0..REGISTERS {
                let start =
                    if register + 1 < REGISTERS { register * lanes::<S>() } else { width - lanes::<S>() };
                Pixels::load(self.simd, from, start).store(to, start);
            }
        }
    }

    /// Picks the finish. The common ones are compiled into each sampler's loop.
    #[inline(always)]
    fn composite(self, sampler: impl Sampler<S>, shade: Shade) {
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
    fn run(self, sampler: impl Sampler<S>, finish: impl Finish<S>) {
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
