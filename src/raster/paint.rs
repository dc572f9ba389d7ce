//! Paints one block: a sampler gives the pixels, and a finish combines them with what is below.

use fearless_simd::prelude::*;

use super::cull::{Block, Opacity};
use super::item::{Item, Shade, Source};
use super::primitive::Form;
use super::samplers::{
    Aligned, Bilinear, BoxForm, Flat, Formula, Nearest, RoundForm, Sampler, Shifted, Stenciled,
};
use crate::base::IRect;
use crate::pixels::vector::{Channels, MAX_LANES, Pixels, between, lanes, load_coverage};
use crate::pixels::{Blend, Filter, Pixel, WORD_ROWS};

/// A block wider than this is painted a few rows at a time, so that memory is read nearly in order.
const WIDE: u32 = 96;
const ROWS_WHEN_WIDE: i32 = 8;

/// Rows of pixels to paint on. The first pixel is at (`left`, `top`).
pub(super) struct Rows<'a> {
    pub pixels: &'a mut [Pixel],
    pub stride: usize,
    pub left: i32,
    pub top: i32,
}

impl Rows<'_> {
    #[inline(always)]
    pub fn index(&self, x: i32, y: i32) -> usize {
        (y - self.top) as usize * self.stride + (x - self.left) as usize
    }
}

#[inline(always)]
pub(super) fn paint<S: Simd>(simd: S, rows: &mut Rows, block: &Block) {
    let plain = block.item.shade == Shade::NONE;
    match block.item.source {
        Source::Color(color) if plain && block.opacity == Opacity::Solid => fill(rows, block, color),
        Source::Color(color) => composite(simd, rows, block, Flat(color)),
        Source::Aligned { ref image, at } => match block.opacity {
            Opacity::Solid if plain => copy(simd, rows, block, Aligned { image, at }),
            Opacity::Cutout if plain => run(simd, rows, block, &Aligned { image, at }, Cutout),
            _ => composite(simd, rows, block, Aligned { image, at }),
        },
        Source::Shifted { ref image, at, frame, fraction } => {
            composite(simd, rows, block, Shifted { image, at, frame, fraction });
        }
        Source::Stencil { ref stencil, at, colors } => {
            composite(simd, rows, block, Stenciled { stencil, at, colors })
        }
        Source::Warped(ref warp) => match warp.filter {
            Filter::Nearest => composite(simd, rows, block, Nearest(warp)),
            Filter::Linear => composite(simd, rows, block, Bilinear(warp)),
        },
        Source::Primitive(ref shape) => match shape.form {
            Form::Box { half } => composite(simd, rows, block, Formula(shape, BoxForm(half))),
            Form::Round { half, radius } => {
                composite(simd, rows, block, Formula(shape, RoundForm { half, radius }))
            }
            Form::Star(star) => composite(simd, rows, block, Formula(shape, star)),
        },
    }
}

#[inline(always)]
fn fill(rows: &mut Rows, block: &Block, color: Pixel) {
    let area = block.area.intersection(block.item.bounds);
    for y in area.top..area.bottom {
        let start = rows.index(area.left, y);
        rows.pixels[start..start + area.width() as usize].fill(color);
    }
}

#[inline(always)]
fn copy<S: Simd>(simd: S, rows: &mut Rows, block: &Block, Aligned { image, at }: Aligned) {
    let area = block.area.intersection(block.item.bounds);
    let (width, source, stride) = (area.width() as usize, image.padded(), image.width() as usize);
    let (mut from, mut to) =
        (image.index(area.left - at.x, area.top - at.y), rows.index(area.left, area.top));
    for _ in area.top..area.bottom {
        let (source, target) = (&source[from..from + width], &mut rows.pixels[to..to + width]);
        // Two registers that may overlap spare a short row the call.
        if (lanes::<S>()..=2 * lanes::<S>()).contains(&width) {
            Pixels::load(simd, source, 0).store(target, 0);
            Pixels::load(simd, source, width - lanes::<S>()).store(target, width - lanes::<S>());
        } else {
            target.copy_from_slice(source);
        }
        (from, to) = (from + stride, to + rows.stride);
    }
}

/// Picks the finish. The common ones are compiled into each sampler's loop.
#[inline(always)]
fn composite<S: Simd>(simd: S, rows: &mut Rows, block: &Block, sampler: impl Sampler<S>) {
    let item = block.item;
    simd.vectorize(
        #[inline(always)]
        || match (item.blend, &item.mask) {
            (Blend::SourceOver, None) if item.shade == Shade::NONE => run(simd, rows, block, &sampler, Over),
            (Blend::SourceOver, None) => {
                run(simd, rows, block, &sampler, Shaded::new(simd, item.shade, Over))
            }
            (Blend::Lighter, None) => run(simd, rows, block, &sampler, Shaded::new(simd, item.shade, Add)),
            _ => run_any(simd, rows, block, &sampler),
        },
    );
}

/// Calls `column(x, top, height)` for each column of registers in an area.
#[inline(always)]
fn for_each_column<S: Simd>(area: IRect, mut column: impl FnMut(i32, i32, usize)) {
    let step = if area.width() > WIDE { ROWS_WHEN_WIDE } else { WORD_ROWS };
    let mut top = area.top;
    while top < area.bottom {
        let mut x = area.left;
        while x < area.right {
            column(x, top, step.min(area.bottom - top) as usize);
            x += lanes::<S>() as i32;
        }
        top += step;
    }
}

#[inline(always)]
fn run<S: Simd>(simd: S, rows: &mut Rows, block: &Block, sampler: &impl Sampler<S>, finish: impl Finish<S>) {
    let IRect { left, right, .. } = block.item.bounds;
    for_each_column::<S>(
        block.area,
        #[inline(always)]
        |x, top, height| {
            let (inside, mut column) = (between(simd, x, left, right), sampler.column(simd, x, top));
            let (mut index, stride) = (rows.index(x, top) as u32, rows.stride as u32);
            let pixels = &mut *rows.pixels;
            for _ in 0..height {
                let source = sampler.next(simd, &mut column).masked(inside);
                finish
                    .apply(source, Pixels::load(simd, pixels, index as usize))
                    .store(pixels, index as usize);
                index += stride;
            }
        },
    );
}

/// Any blend and any clip. A buffer between the sampler and the blend keeps this to one copy of the 26 modes.
#[inline(always)]
fn run_any<S: Simd>(simd: S, rows: &mut Rows, block: &Block, sampler: &impl Sampler<S>) {
    let mut buffer = [[0; 4]; MAX_LANES * WORD_ROWS as usize];
    for_each_column::<S>(
        block.area,
        #[inline(always)]
        |x, top, height| {
            let (buffer, mut column) = (&mut buffer[..height * lanes::<S>()], sampler.column(simd, x, top));
            for row in buffer.chunks_exact_mut(lanes::<S>()) {
                sampler.next(simd, &mut column).store(row, 0);
            }
            blend_column(simd, rows, block.item, x, top, buffer);
        },
    );
}

#[inline(never)]
fn blend_column<S: Simd>(simd: S, rows: &mut Rows, item: &Item, x: i32, top: i32, sources: &[Pixel]) {
    simd.vectorize(
        #[inline(always)]
        || {
            let inside = between(simd, x, item.bounds.left, item.bounds.right);
            let finish = Shaded::new(simd, item.shade, item.blend);
            for (source, y) in sources.chunks_exact(lanes::<S>()).zip(top..) {
                let index = rows.index(x, y);
                let below = Pixels::load(simd, rows.pixels, index);
                let mut result = finish.apply(Pixels::load(simd, source, 0), below);
                if let Some(mask) = &item.mask {
                    let place = mask.coverage.index(x - mask.bounds.left, y - mask.bounds.top);
                    let coverage = load_coverage(simd, mask.coverage.padded(), place);
                    result = result
                        .channels()
                        .times(coverage)
                        .plus(below.channels().times(coverage ^ 0xff))
                        .div_255();
                }
                Pixels::<S>((result.0 & inside) | (below.0 & !inside)).store(rows.pixels, index);
            }
        },
    );
}

/// Combines source pixels with those below.
trait Finish<S: Simd> {
    fn apply(&self, source: Pixels<S>, below: Pixels<S>) -> Pixels<S>;
}

struct Over;

impl<S: Simd> Finish<S> for Over {
    #[inline(always)]
    fn apply(&self, source: Pixels<S>, below: Pixels<S>) -> Pixels<S> {
        source.over(below)
    }
}

/// Source-over for pixels that are all transparent or opaque.
struct Cutout;

impl<S: Simd> Finish<S> for Cutout {
    #[inline(always)]
    fn apply(&self, source: Pixels<S>, below: Pixels<S>) -> Pixels<S> {
        Pixels(source.0 | (below.0 & source.0.simd_eq(0).to_vector().bitcast::<S::u32s>()))
    }
}

struct Add;

impl<S: Simd> Finish<S> for Add {
    #[inline(always)]
    fn apply(&self, source: Pixels<S>, below: Pixels<S>) -> Pixels<S> {
        source.saturating_add(below)
    }
}

impl<S: Simd> Finish<S> for Blend {
    #[inline(always)]
    fn apply(&self, source: Pixels<S>, below: Pixels<S>) -> Pixels<S> {
        Blend::apply(*self, source, below)
    }
}

/// Applies a [`Shade`] before another finish.
struct Shaded<S: Simd, F> {
    keep: S::u16s,
    tint: Option<Channels<S>>,
    then: F,
}

impl<S: Simd, F> Shaded<S, F> {
    #[inline(always)]
    fn new(simd: S, shade: Shade, then: F) -> Self {
        let tint = (shade.tint[3] != 0).then_some(Pixels::splat(simd, shade.tint).channels());
        Self { keep: S::u16s::splat(simd, shade.keep.into()), tint, then }
    }
}

impl<S: Simd, F: Finish<S>> Finish<S> for Shaded<S, F> {
    #[inline(always)]
    fn apply(&self, source: Pixels<S>, below: Pixels<S>) -> Pixels<S> {
        let mut shaded = source.channels().times(self.keep);
        if let Some(tint) = self.tint {
            shaded = shaded.plus(tint.times(source.alpha()));
        }
        self.then.apply(shaded.div_255(), below)
    }
}
