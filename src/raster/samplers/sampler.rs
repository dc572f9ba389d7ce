use fearless_simd::Simd;

use crate::pixels::vector::Pixels;

pub(in crate::raster) trait Sampler<S: Simd> {
    type Column;

    /// Starts at the pixels from (x, y) rightward, of which at least one is within the item's bounds.
    fn column(&self, simd: S, x: i32, y: i32) -> Self::Column;

    /// Gives a row and steps down. Lanes outside the item's bounds may hold anything.
    fn next(&self, simd: S, column: &mut Self::Column) -> Pixels<S>;
}
