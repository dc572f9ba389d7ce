use fearless_simd::prelude::*;

use crate::pixels::Pixel;
use crate::pixels::fine::Fine;
use crate::pixels::vector::{Channels, Pixels, div_255};

pub(in crate::raster) trait Sampler<S: Simd> {
    type Column;

    /// Whether it is worth looking for opaque registers among its samples.
    #[inline(always)]
    fn may_be_opaque(&self) -> bool {
        true
    }

    /// Whether it gives transparent pixels outside the item's bounds, which spares masking them.
    #[inline(always)]
    fn is_confined(&self) -> bool {
        false
    }

    /// Whether starting a column takes so long that it should run as far as it can.
    #[inline(always)]
    fn is_slow_to_start(&self) -> bool {
        false
    }

    /// Starts at the pixels from (x, y) rightward, of which at least one is within the item's bounds.
    fn column(&self, simd: S, x: i32, y: i32) -> Self::Column;

    /// Gives a row and steps down. Lanes outside the item's bounds may hold anything.
    fn next(&self, simd: S, column: &mut Self::Column) -> Sample<S>;
}

/// A register of source pixels.
pub(in crate::raster) enum Sample<S: Simd> {
    Pixels(Pixels<S>),
    /// With its alpha, from a confined sampler. Source-over takes this and the next as they are, and rounds only once.
    Fine(Fine<S>, S::u16s),
    /// Colours through coverage.
    Ink(Ink<S>),
}

impl<S: Simd> Sample<S> {
    #[inline(always)]
    pub fn pixels(self) -> Pixels<S> {
        match self {
            Self::Pixels(pixels) => pixels,
            Self::Fine(fine, _) => fine.pixels(),
            Self::Ink(ink) => ink.channels.div_255(),
        }
    }
}

/// A colour, or a weighted sum of colours, with its alpha also as a factor.
#[derive(Clone, Copy)]
pub(in crate::raster) struct Ink<S: Simd> {
    channels: Channels<S>,
    alpha: S::u16s,
}

impl<S: Simd> Ink<S> {
    #[inline(always)]
    pub fn new(simd: S, color: Pixel) -> Self {
        Self { channels: Pixels::splat(simd, color).channels(), alpha: S::u16s::splat(simd, color[3].into()) }
    }

    #[inline(always)]
    pub fn through(self, coverage: S::u16s) -> Self {
        Self { channels: self.channels.times(coverage), alpha: self.alpha * coverage }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { channels: self.channels.plus(other.channels), alpha: self.alpha + other.alpha }
    }

    /// How much of what is below shows through a weighted sum.
    #[inline(always)]
    fn clearness(self) -> S::u16s {
        div_255::<S>(self.alpha) ^ 0xff
    }

    /// A weighted sum over a colour through coverage.
    #[inline(always)]
    pub fn above(self, color: Self, coverage: S::u16s) -> Self {
        self.plus(color.through(div_255::<S>(coverage * self.clearness())))
    }

    /// A weighted sum over pixels, in the lanes that are `inside`.
    #[inline(always)]
    pub fn over(self, below: Pixels<S>, inside: S::u32s) -> Pixels<S> {
        let ink =
            Self { channels: self.channels.masked(inside), alpha: self.alpha & inside.bitcast::<S::u16s>() };
        ink.channels.plus(below.channels().times(ink.clearness())).div_255()
    }
}
