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

/// Source-over. On a `LARGE` item it looks for opaque registers, which pays only where the answer seldom changes.
pub(super) struct Over<const LARGE: bool>;

impl<S: Simd, const LARGE: bool> Finish<S> for Over<LARGE> {
    #[inline(always)]
    fn apply(&self, source: Sample<S>, inside: S::u32s, below: Pixels<S>) -> Pixels<S> {
        match source {
            Sample::Ink(ink) => ink.over(below, inside),
            Sample::Fine(fine, alpha) if !LARGE => fine.over(alpha, below),
            _ => {
                let source = source.pixels().masked(inside);
                if LARGE && is_opaque(source) { source } else { source.over(below) }
            }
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
    then: F,
}

impl<S: Simd, F> Shaded<S, F> {
    #[inline(always)]
    pub fn new(simd: S, shade: Shade, then: F) -> Self {
        let tint = (shade.tint[3] != 0).then_some(Pixels::splat(simd, shade.tint).channels());
        Self { keep: S::u16s::splat(simd, shade.keep.into()), tint, then }
    }

    #[inline(always)]
    pub fn shade(&self, source: Pixels<S>) -> Pixels<S> {
        let mut shaded = source.channels().times(self.keep);
        if let Some(tint) = self.tint {
            shaded = shaded.plus(tint.times(source.alpha()));
        }
        shaded.div_255()
    }
}

impl<S: Simd, F: Finish<S>> Finish<S> for Shaded<S, F> {
    #[inline(always)]
    fn apply(&self, source: Sample<S>, inside: S::u32s, below: Pixels<S>) -> Pixels<S> {
        self.then.apply(Sample::Pixels(self.shade(source.pixels())), inside, below)
    }
}

/// Source-over for a large item that shines and does not fade, such as a title.
pub(super) struct Gleam<S: Simd> {
    shaded: Shaded<S, Over<false>>,
    /// What the shine adds to an opaque pixel.
    light: Channels<S>,
}

impl<S: Simd> Gleam<S> {
    #[inline(always)]
    pub fn new(simd: S, shade: Shade) -> Self {
        let light = Channels::splat(simd, shade.tint.map(|channel| u32::from(channel) * 255));
        Self { shaded: Shaded::new(simd, shade, Over), light }
    }
}

impl<S: Simd> Finish<S> for Gleam<S> {
    #[inline(always)]
    fn apply(&self, source: Sample<S>, inside: S::u32s, below: Pixels<S>) -> Pixels<S> {
        let source = source.pixels().masked(inside);
        if is_opaque(source) {
            return source.channels().times(self.shaded.keep).plus(self.light).div_255();
        }
        self.shaded.apply(Sample::Pixels(source), inside, below)
    }
}
