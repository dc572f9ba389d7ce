//! A smooth image that is enlarged or mirrored but not turned, as under a zooming camera.
//!
//! Each column keeps its sideways weights all the way down, and each row of texels that it mixes serves
//! until the pixels have passed it.

use fearless_simd::prelude::*;

use super::sampler::{Sample, Sampler};
use super::warped::{ONE, Walk, edge_coverage};
use crate::base::IRect;
use crate::pixels::fine::{FINE, Pair, Shares};
use crate::pixels::vector::{between, spread};
use crate::raster::warp::Warp;

/// With the item's bounds.
pub(in crate::raster) struct Stretched<'a>(pub &'a Warp, pub IRect);

pub(in crate::raster) struct StretchedColumn<'a, S: Simd> {
    walk: Walk<'a, S, true>,
    /// Where the left texels are, and the weights of those and the right ones.
    x: S::i32s,
    weights: S::u16s,
    /// The row of texels above the pixel, and it and the next mixed sideways.
    row: i32,
    pairs: [Pair<S>; 2],
}

impl<S: Simd> StretchedColumn<'_, S> {
    #[inline(always)]
    fn mixed(&self, row: i32) -> Pair<S> {
        let y = S::i32s::splat(self.x.token(), row.min(self.walk.size[1] - 1) * ONE);
        let [left, right] = self.walk.fetch::<true>(self.walk.texels, self.x, y);
        Pair::new(left, right, self.weights)
    }
}

impl<'a, S: Simd> Sampler<S> for Stretched<'a> {
    type Column = StretchedColumn<'a, S>;

    #[inline(always)]
    fn may_be_opaque(&self) -> bool {
        false
    }

    #[inline(always)]
    fn is_confined(&self) -> bool {
        true
    }

    #[inline(always)]
    fn is_slow_to_start(&self) -> bool {
        true
    }

    #[inline(always)]
    fn column(&self, simd: S, x: i32, y: i32) -> Self::Column {
        let walk = Walk::<S, true>::new(simd, self.0, x, y);
        let u = walk.across();
        let whole: S::i32s = match walk.edge_scale {
            Some(scale) => (edge_coverage::<S>(u, walk.size[0], scale.x) * FINE as f32 + 0.5).to_int(),
            None => S::i32s::splat(simd, FINE as i32),
        };
        let whole = whole & between(simd, x, self.1.left, self.1.right).bitcast::<S::i32s>();
        let x = (u - ONE / 2).max(0).min((walk.size[0] - 1) * ONE);
        let right = ((x & 0xffff) * whole + ONE / 2) >> 16;
        let weights =
            Pair::<S>::weights(spread::<S>((whole - right).bitcast()), spread::<S>(right.bitcast()));
        StretchedColumn { walk, x, weights, row: i32::MIN, pairs: [Pair::zero(simd); 2] }
    }

    #[inline(always)]
    fn next(&self, simd: S, column: &mut Self::Column) -> Sample<S> {
        let (v, height) = (column.walk.advance_down(), column.walk.size[1]);
        let y = (v - ONE / 2).min((height - 1) * ONE).max(0);
        if y >> 16 != column.row {
            let above = if y >> 16 == column.row + 1 { column.pairs[1] } else { column.mixed(y >> 16) };
            (column.row, column.pairs) = (y >> 16, [above, column.mixed((y >> 16) + 1)]);
        }
        let whole = match column.walk.edge_scale {
            // Further in, the edges cover every pixel.
            Some(scale) if (v.min(height * ONE - v) as f32) * scale.y < ONE as f32 => {
                (edge_coverage::<S>(S::i32s::splat(simd, v), height, scale.y)[0] * FINE as f32 + 0.5) as u32
            }
            _ => FINE,
        };
        let below = ((y & 0xffff) as u32 * whole + ONE as u32 / 2) >> 16;
        let [upper, lower] = column.pairs;
        let fine =
            upper.share(Shares::steps(simd, whole - below)).plus(lower.share(Shares::steps(simd, below)));
        Sample::Fine(fine, fine.alpha())
    }
}
