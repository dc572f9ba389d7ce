//! A SIMD register of pixels, and the few operations that all kernels are made of.

use fearless_simd::prelude::*;

use super::products::high_product;

/// Premultiplied red, green, blue and alpha, as tiny-skia stores them.
pub(crate) type Pixel = [u8; 4];

/// The most pixels in a register, at any SIMD level.
pub(crate) const MAX_LANES: usize = 16;

/// How many pixels a register holds.
#[inline(always)]
pub(crate) const fn lanes<S: Simd>() -> usize {
    S::u32s::LEN
}

/// `first`, `first + 1`, …
#[inline(always)]
pub(crate) fn ramp<S: Simd>(simd: S, first: i32) -> S::i32s {
    const STEPS: [i32; MAX_LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    S::i32s::from_slice(simd, &STEPS[..lanes::<S>()]) + first
}

/// All ones in the lanes whose column, counting from `first`, lies in `left..right`.
#[inline(always)]
pub(crate) fn between<S: Simd>(simd: S, first: i32, left: i32, right: i32) -> S::u32s {
    let columns = ramp(simd, first);
    (columns.simd_gt(left - 1) & columns.simd_lt(right)).to_vector().bitcast()
}

/// The bitwise or of all lanes.
#[inline(always)]
pub(crate) fn any_bits<S: Simd>(words: S::u32s) -> u32 {
    words.as_slice().iter().fold(0, |all, word| all | word)
}

/// Whether every lane is zero.
#[inline(always)]
pub(crate) fn is_zero<S: Simd>(words: S::u32s) -> bool {
    words.simd_eq(0).all_true()
}

/// Whether every pixel is opaque.
#[inline(always)]
pub(crate) fn is_opaque(pixels: &[Pixel]) -> bool {
    pixels.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 255
}

/// Copies each lane's low half to its high half, which makes it a factor for [`Channels`].
#[inline(always)]
pub(crate) fn spread<S: Simd>(values: S::u32s) -> S::u16s {
    (values | (values << 16)).bitcast()
}

/// One byte of coverage for each pixel, as a factor. Reads a whole register of bytes.
#[inline(always)]
pub(crate) fn load_coverage<S: Simd>(simd: S, bytes: &[u8], index: usize) -> S::u16s {
    let bytes = S::u8s::from_slice(simd, &bytes[index..index + S::u8s::LEN]);
    spread::<S>(bytes.widen().0.widen().0)
}

/// Rounds floats from 0 to 255 to a factor.
#[inline(always)]
pub(crate) fn round_factor<S: Simd>(values: S::f32s) -> S::u16s {
    spread::<S>((values + 0.5).to_int::<S::i32s>().bitcast())
}

/// Brings a product of two factors back to a factor, rounding exactly.
#[inline(always)]
pub(crate) fn div_255<S: Simd>(product: S::u16s) -> S::u16s {
    high_product::<S>(product + 128, S::u16s::splat(product.token(), 257))
}

/// Pixels side by side.
#[derive(Clone, Copy)]
pub(crate) struct Pixels<S: Simd>(pub S::u32s);

impl<S: Simd> Pixels<S> {
    #[inline(always)]
    pub fn splat(simd: S, pixel: Pixel) -> Self {
        Self(S::u32s::splat(simd, u32::from_le_bytes(pixel)))
    }

    #[inline(always)]
    pub fn load(simd: S, pixels: &[Pixel], index: usize) -> Self {
        Self(S::u8s::from_slice(simd, pixels[index..index + lanes::<S>()].as_flattened()).bitcast())
    }

    #[inline(always)]
    pub fn store(self, pixels: &mut [Pixel], index: usize) {
        self.0.to_bytes().store_slice(pixels[index..index + lanes::<S>()].as_flattened_mut());
    }

    /// Transparent wherever `keep` is zero.
    #[inline(always)]
    pub fn masked(self, keep: S::u32s) -> Self {
        Self(self.0 & keep)
    }

    #[inline(always)]
    pub fn alpha(self) -> S::u16s {
        spread::<S>(self.0 >> 24)
    }

    #[inline(always)]
    pub fn channels(self) -> Channels<S> {
        let pairs: S::u16s = self.0.bitcast();
        Channels { red_blue: pairs & 0xff, green_alpha: pairs >> 8 }
    }

    #[inline(always)]
    pub fn saturating_add(self, other: Self) -> Self {
        Self(self.0.to_bytes().saturating_add(other.0.to_bytes()).bitcast())
    }

    /// Times `factor / 255`.
    #[inline(always)]
    pub fn faded(self, factor: S::u16s) -> Self {
        self.channels().times(factor).div_255()
    }

    /// Source-over.
    #[inline(always)]
    pub fn over(self, below: Self) -> Self {
        self.saturating_add(below.faded(self.alpha() ^ 0xff))
    }

    /// Red, green, blue and alpha, each from 0 to 255.
    #[inline(always)]
    pub fn to_floats(self) -> [S::f32s; 4] {
        let bytes: S::i32s = self.0.bitcast();
        let (red, green) = (bytes & 0xff, (bytes >> 8) & 0xff);
        let (blue, alpha) = ((bytes >> 16) & 0xff, (bytes >> 24) & 0xff);
        [red.to_float(), green.to_float(), blue.to_float(), alpha.to_float()]
    }

    /// Rounds finite channels to bytes, with no colour above its alpha.
    #[inline(always)]
    pub fn from_floats([red, green, blue, alpha]: [S::f32s; 4]) -> Self {
        let alpha = alpha.max(0.0).min(255.0);
        let red: S::i32s = (red.max(0.0).min(alpha) + 0.5).to_int();
        let green: S::i32s = (green.max(0.0).min(alpha) + 0.5).to_int();
        let blue: S::i32s = (blue.max(0.0).min(alpha) + 0.5).to_int();
        let alpha: S::i32s = (alpha + 0.5).to_int();
        Self((red | (green << 8) | (blue << 16) | (alpha << 24)).bitcast())
    }
}

/// Pixels with sixteen bits a channel, which holds a sum of products of bytes whose factors add up to
/// at most 256. Splitting by even and odd bytes needs no shuffle, so it is quick at any width.
#[derive(Clone, Copy)]
pub(crate) struct Channels<S: Simd> {
    pub red_blue: S::u16s,
    pub green_alpha: S::u16s,
}

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub fn splat(simd: S, [red, green, blue, alpha]: [u32; 4]) -> Self {
        let (red_blue, green_alpha) =
            (S::u32s::splat(simd, red | blue << 16), S::u32s::splat(simd, green | alpha << 16));
        Self { red_blue: red_blue.bitcast(), green_alpha: green_alpha.bitcast() }
    }

    #[inline(always)]
    pub fn times(self, factor: S::u16s) -> Self {
        Self { red_blue: self.red_blue * factor, green_alpha: self.green_alpha * factor }
    }

    #[inline(always)]
    pub fn times_each(self, other: Self) -> Self {
        Self { red_blue: self.red_blue * other.red_blue, green_alpha: self.green_alpha * other.green_alpha }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { red_blue: self.red_blue + other.red_blue, green_alpha: self.green_alpha + other.green_alpha }
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self { red_blue: self.red_blue - other.red_blue, green_alpha: self.green_alpha - other.green_alpha }
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self {
            red_blue: self.red_blue.min(other.red_blue),
            green_alpha: self.green_alpha.min(other.green_alpha),
        }
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self {
            red_blue: self.red_blue.max(other.red_blue),
            green_alpha: self.green_alpha.max(other.green_alpha),
        }
    }

    /// With no alpha.
    #[inline(always)]
    pub fn colors(self) -> Self {
        Self { green_alpha: (self.green_alpha.bitcast::<S::u32s>() & 0xffff).bitcast(), ..self }
    }

    /// Zero wherever `keep` is.
    #[inline(always)]
    pub fn masked(self, keep: S::u32s) -> Self {
        let keep: S::u16s = keep.bitcast();
        Self { red_blue: self.red_blue & keep, green_alpha: self.green_alpha & keep }
    }

    /// The alpha channel in both halves of each lane.
    #[inline(always)]
    pub fn alpha(self) -> S::u16s {
        spread::<S>(self.green_alpha.bitcast::<S::u32s>() >> 16)
    }

    /// `self × (256 − weight) + other × weight`
    #[inline(always)]
    pub fn mix(self, other: Self, weight: S::u16s) -> Self {
        self.times(S::u16s::splat(weight.token(), 256) - weight).plus(other.times(weight))
    }

    /// Times `share / 65536`. This is quick only if `share` is worked out anew for each register.
    #[inline(always)]
    pub fn part(self, share: S::u16s) -> Self {
        Self {
            red_blue: high_product::<S>(self.red_blue, share),
            green_alpha: high_product::<S>(self.green_alpha, share),
        }
    }

    /// Divides by 256, rounding.
    #[inline(always)]
    pub fn div_256(self) -> Pixels<S> {
        Pixels((((self.red_blue + 128) >> 8) | ((self.green_alpha + 128) & 0xff00)).bitcast())
    }

    /// Divides by 255, rounding exactly.
    #[inline(always)]
    pub fn div_255(self) -> Pixels<S> {
        Pixels((div_255::<S>(self.red_blue) | (div_255::<S>(self.green_alpha) << 8)).bitcast())
    }
}
