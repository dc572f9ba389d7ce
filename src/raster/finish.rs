//! How sampled pixels combine with those below.

use fearless_simd::prelude::*;

use super::item::Shade;
use super::samplers::Sample;
use crate::pixels::Blend;
use crate::pixels::vector::{Channels, Pixels, is_zero};

pub(super) trait Finish<S: Simd> {
    /// Lanes that are not `inside` the item must come out as they are below.
    fn apply(&self, source: Sample<S>, inside: S::u32s, below: Pixels<S>) -> Pixels<S>;
}

#[inline(always)]
fn is_opaque<S: Simd>(pixels: Pixels<S>) -> bool {
    is_zero::<S>(!pixels.0 & 0xff00_0000)
}

/// Source-over.
pub(super) struct Over {
    /// Whether to look for opaque registers. That pays only where the answer seldom changes.
    pub is_large: bool,
}

impl<S: Simd> Finish<S> for Over {
    #[inline(always)]
    fn apply(&self, source: Sample<S>, inside: S::u32s, below: Pixels<S>) -> Pixels<S> {
        match source {
            Sample::Ink(ink) => ink.over(below, inside),
            Sample::Pixels(pixels) if self.is_large && is_opaque(pixels.masked(inside)) => pixels,
            Sample::Pixels(pixels) => pixels.masked(inside).over(below),
        }
    }
}

/// Source-over for pixels that are all transparent or opaque.
pub(super) struct Cutout;

impl<S: Simd> Finish<S> for Cutout {
    #[inline(always)]
    fn apply(&self, source: Sample<S>, inside: S::u32s, below: Pixels<S>) -> Pixels<S> {
        let source = source.pixels().masked(inside);
        // Written as a select, this would become a masked store, which is very slow on AMD processors.
        let opaque: S::u32s = (source.0.bitcast::<S::i32s>() >> 31).bitcast();
        source.saturating_add(below.masked(!opaque))
    }
}

pub(super) struct Add;

impl<S: Simd> Finish<S> for Add {
    #[inline(always)]
    fn apply(&self, source: Sample<S>, inside: S::u32s, below: Pixels<S>) -> Pixels<S> {
        source.pixels().masked(inside).saturating_add(below)
    }
}

impl<S: Simd> Finish<S> for Blend {
    #[inline(always)]
    fn apply(&self, source: Sample<S>, inside: S::u32s, below: Pixels<S>) -> Pixels<S> {
        // An add, not a select, for the reason that `Cutout` gives.
        Blend::apply(*self, source.pixels(), below).masked(inside).saturating_add(below.masked(!inside))
    }
}

/// Applies a [`Shade`] before another finish.
pub(super) struct Shaded<S: Simd, F> {
    keep: S::u16s,
    tint: Option<Channels<S>>,
    /// Whether to look for opaque registers, which then replace what is below.
    may_replace: bool,
    then: F,
}

impl<S: Simd, F> Shaded<S, F> {
    #[inline(always)]
    pub fn new(simd: S, shade: Shade, then: F) -> Self {
        let tint = (shade.tint[3] != 0).then_some(Pixels::splat(simd, shade.tint).channels());
        Self { keep: S::u16s::splat(simd, shade.keep.into()), tint, may_replace: false, then }
    }
}

impl<S: Simd> Shaded<S, Over> {
    #[inline(always)]
    pub fn over(simd: S, shade: Shade, is_large: bool) -> Self {
        Self {
            may_replace: is_large && shade.alpha() == 255,
            ..Self::new(simd, shade, Over { is_large: false })
        }
    }
}

impl<S: Simd, F: Finish<S>> Finish<S> for Shaded<S, F> {
    #[inline(always)]
    fn apply(&self, source: Sample<S>, inside: S::u32s, below: Pixels<S>) -> Pixels<S> {
        let source = source.pixels();
        let mut shaded = source.channels().times(self.keep);
        if let Some(tint) = self.tint {
            if self.may_replace && is_opaque(source.masked(inside)) {
                return shaded.plus(tint.times(S::u16s::splat(inside.token(), 255))).div_255();
            }
            shaded = shaded.plus(tint.times(source.alpha()));
        }
        self.then.apply(Sample::Pixels(shaded.div_255()), inside, below)
    }
}
