//! Images under a rotation or a scale, where each pixel fetches its own texels.

use fearless_simd::prelude::*;
use glam::{I64Vec2, Vec2};

use super::sampler::Sampler;
use crate::pixels::Pixel;
use crate::pixels::vector::{Pixels, lanes, ramp, round_factor, spread};
use crate::raster::warp::{MAX_TRAVEL, Warp};

/// One texel in 16.16 fixed point.
const ONE: i32 = 1 << 16;

/// Texel coordinates down one column. Each is the sum of a term in x and a term in y, rounded apart, so
/// it does not depend on where the column starts or on how wide it is.
pub(in crate::raster) struct Walk<'a, S: Simd> {
    columns: [S::i32s; 2],
    row: I64Vec2,
    down: I64Vec2,
    /// The image from the frame's first texel on.
    texels: &'a [Pixel],
    stride: usize,
    size: [i32; 2],
    edge_scale: Option<Vec2>,
}

impl<'a, S: Simd> Walk<'a, S> {
    #[inline(always)]
    fn new(simd: S, warp: &'a Warp, x: i32, y: i32) -> Self {
        let size = [warp.frame.width() as i32, warp.frame.height() as i32];
        let column = warp.across * i64::from(x - warp.origin.x);
        let row = warp.start + warp.down * i64::from(y - warp.origin.y);
        // A column too far out to reach the frame is brought nearer, so that it cannot wrap into it.
        let travel = I64Vec2::splat(MAX_TRAVEL + 1) << 32_i32;
        let far_corner = I64Vec2::new(size[0].into(), size[1].into()) << 32_i32;
        let row = (column + row).clamp(-travel, far_corner + travel) - column;
        Self {
            columns: [along(simd, column.x, warp.across.x), along(simd, column.y, warp.across.y)],
            row,
            down: warp.down,
            texels: &warp.image.padded()[warp.image.index(warp.frame.left, warp.frame.top)..],
            stride: warp.image.width() as usize,
            size,
            edge_scale: warp.edge_scale,
        }
    }

    #[inline(always)]
    fn advance(&mut self) -> [S::i32s; 2] {
        let row = self.row;
        self.row += self.down;
        [self.columns[0] + (row.x >> 16) as i32, self.columns[1] + (row.y >> 16) as i32]
    }

    /// The index of each texel, from coordinates within the frame.
    #[inline(always)]
    fn index(&self, u: S::i32s, v: S::i32s) -> S::u32s {
        ((v >> 16) * self.stride as i32 + (u >> 16)).bitcast()
    }
}

/// `(first + lane × step) >> 16` in each lane, exactly, without 64-bit lanes.
#[inline(always)]
fn along<S: Simd>(simd: S, first: i64, step: i64) -> S::i32s {
    let lane = ramp(simd, 0);
    let carry = (lane * (step & 0xffff) as i32 + (first & 0xffff) as i32) >> 16;
    lane * (step >> 16) as i32 + (first >> 16) as i32 + carry
}

pub(in crate::raster) struct Nearest<'a>(pub &'a Warp);

impl<'a, S: Simd> Sampler<S> for Nearest<'a> {
    type Column = Walk<'a, S>;

    #[inline(always)]
    fn column(&self, simd: S, x: i32, y: i32) -> Self::Column {
        Walk::new(simd, self.0, x, y)
    }

    #[inline(always)]
    fn next(&self, simd: S, walk: &mut Self::Column) -> Pixels<S> {
        let [u, v] = walk.advance();
        let inside = (u | v).simd_gt(-1) & u.simd_lt(walk.size[0] * ONE) & v.simd_lt(walk.size[1] * ONE);
        let inside: S::u32s = inside.to_vector().bitcast();
        let index = walk.index(u, v) & inside;
        let texels = walk.texels;
        Pixels(
            inside
                & S::u32s::from_fn(
                    simd,
                    #[inline(always)]
                    |lane| u32::from_le_bytes(texels[index[lane] as usize]),
                ),
        )
    }
}

pub(in crate::raster) struct Bilinear<'a>(pub &'a Warp);

impl<'a, S: Simd> Sampler<S> for Bilinear<'a> {
    type Column = Walk<'a, S>;

    #[inline(always)]
    fn column(&self, simd: S, x: i32, y: i32) -> Self::Column {
        Walk::new(simd, self.0, x, y)
    }

    #[inline(always)]
    fn next(&self, simd: S, walk: &mut Self::Column) -> Pixels<S> {
        let [u, v] = walk.advance();
        const TO_CENTRE: i32 = -ONE / 2;
        let x = (u + TO_CENTRE).max(0).min((walk.size[0] - 1) * ONE);
        let y = (v + TO_CENTRE).max(0).min((walk.size[1] - 1) * ONE);
        // At the frame's last texel the neighbour has no weight. Sideways it is read anyway, since the
        // padding allows that; downward there may be no such row.
        let above = walk.index(x, y);
        let has_below: S::u32s = y.simd_lt((walk.size[1] - 1) * ONE).to_vector().bitcast();
        let below = above + (has_below & walk.stride as u32);
        let (above_left, above_right) = fetch_pairs(simd, walk.texels, above);
        let (below_left, below_right) = fetch_pairs(simd, walk.texels, below);

        let sideways = spread::<S>((((x & 0xffff) + 128) >> 8).bitcast());
        let downward = spread::<S>((y & 0xffff).bitcast());
        let above = above_left.channels().mix(above_right.channels(), sideways);
        let below = below_left.channels().mix(below_right.channels(), sideways);
        let sample = above.part(!downward).plus(below.part(downward)).div_256();
        let Some(scale) = walk.edge_scale else { return sample };
        let coverage =
            edge_coverage::<S>(u, walk.size[0], scale.x) * edge_coverage::<S>(v, walk.size[1], scale.y);
        sample.faded(round_factor::<S>(coverage * 255.0))
    }
}

/// Each indexed texel and its right-hand neighbour, in one 64-bit load, which beats a gather.
#[inline(always)]
fn fetch_pairs<S: Simd>(simd: S, texels: &[Pixel], index: S::u32s) -> (Pixels<S>, Pixels<S>) {
    let low = fetch_half(simd, texels, &index.as_slice()[..lanes::<S>() / 2]);
    let high = fetch_half(simd, texels, &index.as_slice()[lanes::<S>() / 2..]);
    let (left, right) = low.deinterleave(high);
    (Pixels(left), Pixels(right))
}

#[inline(always)]
fn fetch_half<S: Simd>(simd: S, texels: &[Pixel], indices: &[u32]) -> S::u32s {
    S::u64s::from_fn(
        simd,
        #[inline(always)]
        |lane| {
            let index = indices[lane] as usize;
            bytemuck::pod_read_unaligned(texels[index..index + 2].as_flattened())
        },
    )
    .bitcast()
}

/// How much of each pixel lies between the two edges of a frame `size` texels across.
#[inline(always)]
fn edge_coverage<S: Simd>(coordinate: S::i32s, size: i32, pixels_per_texel: f32) -> S::f32s {
    let half = size as f32 * pixels_per_texel / 2.0;
    let from_middle =
        (coordinate - size * (ONE / 2)).to_float::<S::f32s>().abs() * (pixels_per_texel / ONE as f32);
    (-from_middle + (half + 0.5)).max(0.0).min((2.0 * half).min(1.0))
}
