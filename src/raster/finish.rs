//! How sampled pixels combine with those below.

use fearless_simd::prelude::*;

use super::item::Shade;
use crate::pixels::Blend;
use crate::pixels::vector::{Channels, Pixels};

pub(super) trait Finish<S: Simd> {
    fn apply(&self, source: Pixels<S>, below: Pixels<S>) -> Pixels<S>;
}

pub(super) struct Over;

impl<S: Simd> Finish<S> for Over {
    #[inline(always)]
    fn apply(&self, source: Pixels<S>, below: Pixels<S>) -> Pixels<S> {
        source.over(below)
    }
}

/// Source-over for pixels that are all transparent or opaque.
pub(super) struct Cutout;

impl<S: Simd> Finish<S> for Cutout {
    #[inline(always)]
    fn apply(&self, source: Pixels<S>, below: Pixels<S>) -> Pixels<S> {
        // Written as a select, this would become a masked store, which is very slow on AMD processors.
        let opaque: S::u32s = (source.0.bitcast::<S::i32s>() >> 31).bitcast();
        source.saturating_add(below.masked(!opaque))
    }
}

pub(super) struct Add;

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
pub(super) struct Shaded<S: Simd, F> {
    keep: S::u16s,
    tint: Option<Channels<S>>,
    then: F,
}

impl<S: Simd, F> Shaded<S, F> {
    #[inline(always)]
    pub fn new(simd: S, shade: Shade, then: F) -> Self {
        let keep = S::u16s::splat(simd, shade.keep.into());
        let tint = (shade.tint[3] != 0).then_some(Pixels::splat(simd, shade.tint).channels());
        Self { keep, tint, then }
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
