//! Which pixels of an image have ink and which are opaque, as one bit each.
//!
//! A word holds 32 rows of one column. Moving an image down is then a shift, moving it sideways is an
//! unaligned load, and one register covers the same columns that the painter's does.

use fearless_simd::prelude::*;

use super::bitmap::{Bitmap, PAD};
use super::vector::{Pixel, Pixels, lanes};

/// The rows in a word.
pub(crate) const WORD_ROWS: i32 = u32::BITS as i32;

/// 32 rows of an image: for each column a word of ink bits and a word of opaque bits.
#[derive(Clone)]
pub(crate) struct Silhouette {
    /// The ink words and then the opaque words, each padded like a bitmap.
    words: Box<[u32]>,
}

impl Silhouette {
    pub fn new<S: Simd>(simd: S, image: &Bitmap<Pixel>, top: i32) -> Self {
        let length = image.width() as usize + 2 * PAD;
        let mut words = vec![0; 2 * length].into_boxed_slice();
        let (ink, opaque) = words.split_at_mut(length);
        let bottom = (top + WORD_ROWS).min(image.height() as i32);
        simd.vectorize(
            #[inline(always)]
            || {
                // A few rows at a time keeps the reads sequential enough for the prefetcher.
                for first in (top..bottom).step_by(8) {
                    for x in (0..image.width() as usize).step_by(lanes::<S>()) {
                        let place = PAD + x..PAD + x + lanes::<S>();
                        let mut ink_bits = S::u32s::from_slice(simd, &ink[place.clone()]);
                        let mut opaque_bits = S::u32s::from_slice(simd, &opaque[place.clone()]);
                        let mut bit = S::u32s::splat(simd, 1 << (first - top));
                        for y in first..(first + 8).min(bottom) {
                            let pixels = Pixels::load(simd, image.padded(), image.index(x as i32, y)).0;
                            ink_bits |= bit & !pixels.simd_eq(0).to_vector().bitcast::<S::u32s>();
                            opaque_bits |= bit & (pixels >> 24).simd_eq(255).to_vector().bitcast::<S::u32s>();
                            bit += bit;
                        }
                        ink_bits.store_slice(&mut ink[place.clone()]);
                        opaque_bits.store_slice(&mut opaque[place]);
                    }
                }
            },
        );
        Self { words }
    }

    /// The ink and opaque words from column `x` on. Those outside the image mean nothing.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, x: i32) -> (S::u32s, S::u32s) {
        let ink = (PAD as i32 + x) as usize;
        let opaque = ink + self.words.len() / 2;
        (
            S::u32s::from_slice(simd, &self.words[ink..ink + lanes::<S>()]),
            S::u32s::from_slice(simd, &self.words[opaque..opaque + lanes::<S>()]),
        )
    }
}
