//! Which pixels of an image have ink and which are opaque, as one bit each.
//!
//! A word holds 32 rows of one column. Moving an image down is then a shift, moving it sideways is an
//! unaligned load, and one register covers the same columns that the painter's does.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::bitmap::{Bitmap, PAD};
use super::vector::{Pixel, Pixels, is_opaque, lanes};

/// The rows in a word.
pub(crate) const WORD_ROWS: i32 = u32::BITS as i32;

/// 32 rows of an image: for each column a word of ink bits and a word of opaque bits.
#[derive(Clone)]
pub(crate) struct Silhouette {
    /// Each is padded like a bitmap, and the words in the padding mean nothing.
    ink: Box<[u32]>,
    opaque: Box<[u32]>,
    is_solid: bool,
    is_cutout: bool,
}

impl Silhouette {
    pub fn new<S: Simd>(simd: S, image: &Bitmap<Pixel>, top: i32) -> Self {
        let (width, bottom) = (image.width() as usize, (top + WORD_ROWS).min(image.height() as i32));
        simd.vectorize(
            #[inline(always)]
            || {
                let mut rows = image.padded()[image.index(0, top)..image.index(0, bottom)].chunks(width);
                let is_solid = rows.all(is_opaque);
                let words = vec![if is_solid { u32::MAX } else { 0 }; width + 2 * PAD].into_boxed_slice();
                let mut silhouette = Self { ink: words.clone(), opaque: words, is_solid, is_cutout: false };
                // A few rows at a time keeps the reads sequential enough for the prefetcher.
                for first in (top..bottom).step_by(8).filter(|_| !is_solid) {
                    silhouette.trace(simd, image, first..(first + 8).min(bottom));
                }
                silhouette.is_cutout = silhouette.ink[PAD..][..width] == silhouette.opaque[PAD..][..width];
                silhouette
            },
        )
    }

    #[inline(always)]
    fn trace<S: Simd>(&mut self, simd: S, image: &Bitmap<Pixel>, rows: Range<i32>) {
        for x in (0..image.width() as usize).step_by(lanes::<S>()) {
            let (ink, opaque) =
                (&mut self.ink[PAD + x..][..lanes::<S>()], &mut self.opaque[PAD + x..][..lanes::<S>()]);
            let (mut ink_bits, mut opaque_bits) =
                (S::u32s::from_slice(simd, ink), S::u32s::from_slice(simd, opaque));
            let mut bit = S::u32s::splat(simd, 1 << (rows.start % WORD_ROWS));
            for y in rows.clone() {
                let pixels = Pixels::load(simd, image.padded(), image.index(x as i32, y)).0;
                ink_bits |= bit & !pixels.simd_eq(0).to_vector().bitcast::<S::u32s>();
                opaque_bits |= bit & (pixels >> 24).simd_eq(255).to_vector().bitcast::<S::u32s>();
                bit += bit;
            }
            ink_bits.store_slice(ink);
            opaque_bits.store_slice(opaque);
        }
    }

    /// Whether every pixel is opaque.
    #[inline(always)]
    pub fn is_solid(&self) -> bool {
        self.is_solid
    }

    /// Whether every pixel is transparent or opaque.
    #[inline(always)]
    pub fn is_cutout(&self) -> bool {
        self.is_cutout
    }

    /// The ink and opaque words of `count` columns from `x` on.
    #[inline(always)]
    pub fn columns(&self, x: i32, count: usize) -> [&[u32]; 2] {
        let start = (PAD as i32 + x) as u32 as usize;
        [&self.ink[start..start + count], &self.opaque[start..start + count]]
    }
}
