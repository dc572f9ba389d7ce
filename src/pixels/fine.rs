//! Pixels with seven more bits a channel, which is what filtering between pixels gives.

use fearless_simd::prelude::*;

use super::products::{byte_products, high_product, rounded_product};
use super::vector::{Channels, Pixels};

/// The steps between two pixels, and between two levels of a [`Fine`] channel.
pub(crate) const FINE: u32 = 128;

/// Pixels times [`FINE`].
#[derive(Clone, Copy)]
pub(crate) struct Fine<S: Simd>(Channels<S>);

/// A mix of two pixels, times −[`FINE`]. It and the weights are negative because only so can sixteen bits
/// and eight hold a whole one.
#[derive(Clone, Copy)]
pub(crate) struct Pair<S: Simd>(Channels<S>);

/// A share of each channel, to take of a [`Pair`].
#[derive(Clone, Copy)]
pub(crate) struct Shares<S: Simd>(Channels<S>);

impl<S: Simd> Shares<S> {
    pub const WHOLE: u32 = 1 << 15;

    #[inline(always)]
    pub fn new(simd: S, shares: [u32; 4]) -> Self {
        Self(Channels::splat(simd, shares.map(|share| share.wrapping_neg() & 0xffff)))
    }

    /// The same share of each channel, out of [`FINE`].
    #[inline(always)]
    pub fn steps(simd: S, steps: u32) -> Self {
        let share = S::u16s::splat(simd, (steps * (Self::WHOLE / FINE)).wrapping_neg() as u16);
        Self(Channels { red_blue: share, green_alpha: share })
    }
}

impl<S: Simd> Pair<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self(Channels::splat(simd, [0; 4]))
    }

    /// The weights of a left and a right pixel, each out of [`FINE`]. Masked weights can be joined by an or.
    #[inline(always)]
    pub fn weights(left: S::u16s, right: S::u16s) -> S::u16s {
        let zero = S::u16s::splat(left.token(), 0);
        ((zero - left) & 0xff) | ((zero - right) << 8)
    }

    #[inline(always)]
    pub fn new(left: Pixels<S>, right: Pixels<S>, weights: S::u16s) -> Self {
        let (left, right): (S::u16s, S::u16s) = (left.0.bitcast(), right.0.bitcast());
        Self(Channels {
            red_blue: byte_products::<S>(join::<S>(left, right << 8), weights),
            green_alpha: byte_products::<S>(join::<S>(left >> 8, right), weights),
        })
    }

    #[inline(always)]
    pub fn share(self, Shares(shares): Shares<S>) -> Fine<S> {
        Fine(Channels {
            red_blue: rounded_product::<S>(self.0.red_blue, shares.red_blue),
            green_alpha: rounded_product::<S>(self.0.green_alpha, shares.green_alpha),
        })
    }
}

/// The low byte of one, and the high byte of the other.
#[inline(always)]
fn join<S: Simd>(low: S::u16s, high: S::u16s) -> S::u16s {
    let is_high = S::u16s::splat(low.token(), 0xff00).to_bytes().simd_eq(0xff);
    is_high.select(high.to_bytes(), low.to_bytes()).bitcast()
}

impl<S: Simd> Fine<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self(Channels::splat(simd, [0; 4]))
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0.plus(other.0))
    }

    #[inline(always)]
    pub fn alpha(self) -> S::u16s {
        self.0.alpha()
    }

    /// Adds a share of `alpha` to each channel, up to `alpha`.
    #[inline(always)]
    pub fn lit(self, alpha: S::u16s, Shares(light): Shares<S>) -> Self {
        let (red_blue, green_alpha) = (
            self.0.red_blue - rounded_product::<S>(alpha, light.red_blue),
            self.0.green_alpha - rounded_product::<S>(alpha, light.green_alpha),
        );
        Self(Channels { red_blue: red_blue.min(alpha), green_alpha: green_alpha.min(alpha) })
    }

    /// Source-over, given this one's `alpha`.
    #[inline(always)]
    pub fn over(self, alpha: S::u16s, below: Pixels<S>) -> Pixels<S> {
        let (clearness, below) = (S::u16s::splat(alpha.token(), 255 * FINE as u16) - alpha, below.channels());
        // A byte in both halves is its share of 65,536, which spares dividing by 255.
        let shown = Channels {
            red_blue: high_product::<S>(below.red_blue | (below.red_blue << 8), clearness),
            green_alpha: high_product::<S>(below.green_alpha | (below.green_alpha << 8), clearness),
        };
        self.plus(Self(shown)).pixels()
    }

    #[inline(always)]
    pub fn pixels(self) -> Pixels<S> {
        let Channels { red_blue, green_alpha } = self.0;
        let step = S::u16s::splat(red_blue.token(), (Shares::<S>::WHOLE / FINE) as u16);
        Pixels(
            (rounded_product::<S>(red_blue, step) | (rounded_product::<S>(green_alpha, step) << 8)).bitcast(),
        )
    }
}
