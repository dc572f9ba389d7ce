//! Images under a rotation or a scale, where each pixel finds its own texels.
//!
//! `UPRIGHT` is for an image that is enlarged or mirrored but not turned. A register's texels then lie side
//! by side, so one load and a shuffle fetch them all. It changes no byte.

use fearless_simd::prelude::*;
use glam::{I64Vec2, Vec2};

use super::sampler::{Sample, Sampler};
use crate::pixels::Pixel;
use crate::pixels::vector::{Pixels, lanes, ramp, round_factor, spread};
use crate::raster::warp::{MAX_TRAVEL, Warp};

/// One texel in 16.16 fixed point.
pub(super) const ONE: i32 = 1 << 16;

/// Texel coordinates down one column. Each is the sum of a term in x and a term in y, rounded apart, so
/// it does not depend on where the column starts or on how wide it is.
pub(in crate::raster) struct Walk<'a, S: Simd, const UPRIGHT: bool> {
    columns: [S::i32s; 2],
    row: I64Vec2,
    down: I64Vec2,
    /// The image from the frame's first texel on.
    pub(super) texels: &'a [Pixel],
    stride: usize,
    pub(super) size: [i32; 2],
    pub(super) edge_scale: Option<Vec2>,
}

impl<'a, S: Simd, const UPRIGHT: bool> Walk<'a, S, UPRIGHT> {
    #[inline(always)]
    pub(super) fn new(simd: S, warp: &'a Warp, x: i32, y: i32) -> Self {
        let size = [warp.frame.width() as i32, warp.frame.height() as i32];
        let column = warp.across * i64::from(x - warp.origin.x);
        let row = warp.start + warp.down * i64::from(y - warp.origin.y);
        // A column too far out to reach the frame is brought nearer, so that it cannot wrap into it.
        let travel = I64Vec2::splat(MAX_TRAVEL + 1) << 32_i32;
        let far_corner = I64Vec2::new(size[0].into(), size[1].into()) << 32_i32;
        let row = (column + row).clamp(-travel, far_corner + travel) - column;
        let tilt = if UPRIGHT { S::i32s::splat(simd, 0) } else { along(simd, column.y, warp.across.y) };
        Self {
            columns: [along(simd, column.x, warp.across.x), tilt],
            row,
            down: if UPRIGHT { warp.down.with_x(0) } else { warp.down },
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

    /// For an upright image, the coordinates across it, which are the same in every row.
    #[inline(always)]
    pub(super) fn across(&self) -> S::i32s {
        self.columns[0] + (self.row.x >> 16) as i32
    }

    /// For an upright image, the coordinate down it. Steps to the next row.
    #[inline(always)]
    pub(super) fn advance_down(&mut self) -> i32 {
        let row = self.row.y;
        self.row.y += self.down.y;
        (row >> 16) as i32
    }

    /// The texels at coordinates within the frame, and their right-hand neighbours.
    #[inline(always)]
    pub(super) fn fetch<const PAIRS: bool>(
        &self,
        texels: &[Pixel],
        u: S::i32s,
        v: S::i32s,
    ) -> [Pixels<S>; 2] {
        let (simd, column) = (u.token(), u >> 16);
        if UPRIGHT {
            let first = column[0].min(column[lanes::<S>() - 1]);
            let order = ((column - first) * 0x0404_0404 + 0x0302_0100).to_bytes();
            let start = ((v[0] >> 16) * self.stride as i32 + first) as u32 as usize;
            let texels = &texels[start..start + lanes::<S>() + 1];
            let (left, right) = (Pixels::load(simd, texels, 0).0, Pixels::load(simd, texels, 1).0);
            return [Pixels(left.swizzle_dyn(order)), Pixels(right.swizzle_dyn(order))];
        }
        let index: S::u32s = ((v >> 16) * self.stride as i32 + column).bitcast();
        if !PAIRS {
            return [Pixels(S::u32s::from_fn(simd, |lane| u32::from_le_bytes(texels[index[lane] as usize])));
                2];
        }
        let (low, high) = index.as_slice().split_at(lanes::<S>() / 2);
        let (left, right) = fetch_pairs(simd, texels, low).deinterleave(fetch_pairs(simd, texels, high));
        [Pixels(left), Pixels(right)]
    }
}

/// Each indexed texel and its right-hand neighbour, in one 64-bit load, which beats a gather.
#[inline(always)]
fn fetch_pairs<S: Simd>(simd: S, texels: &[Pixel], indices: &[u32]) -> S::u32s {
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

/// `(first + lane × step) >> 16` in each lane, exactly, without 64-bit lanes.
#[inline(always)]
fn along<S: Simd>(simd: S, first: i64, step: i64) -> S::i32s {
    let lane = ramp(simd, 0);
    let carry = (lane * (step & 0xffff) as i32 + (first & 0xffff) as i32) >> 16;
    lane * (step >> 16) as i32 + (first >> 16) as i32 + carry
}

pub(in crate::raster) struct Nearest<'a, const UPRIGHT: bool>(pub &'a Warp);

impl<'a, S: Simd, const UPRIGHT: bool> Sampler<S> for Nearest<'a, UPRIGHT> {
    type Column = Walk<'a, S, UPRIGHT>;

    #[inline(always)]
    fn is_slow_to_start(&self) -> bool {
        true
    }

    #[inline(always)]
    fn column(&self, simd: S, x: i32, y: i32) -> Self::Column {
        Walk::new(simd, self.0, x, y)
    }

    #[inline(always)]
    fn next(&self, _: S, walk: &mut Self::Column) -> Sample<S> {
        let [u, v] = walk.advance();
        let (x, y) = (u.max(0).min(walk.size[0] * ONE - 1), v.max(0).min(walk.size[1] * ONE - 1));
        let inside = (x.simd_eq(u) & y.simd_eq(v)).to_vector().bitcast();
        Sample::Pixels(walk.fetch::<false>(walk.texels, x, y)[0].masked(inside))
    }
}

pub(in crate::raster) struct Bilinear<'a>(pub &'a Warp);

/// A row's coordinates, before and after clamping, and its texels.
pub(in crate::raster) struct Fetched<S: Simd> {
    exact: [S::i32s; 2],
    clamped: [S::i32s; 2],
    above: [Pixels<S>; 2],
    below: [Pixels<S>; 2],
}

impl<S: Simd> Walk<'_, S, false> {
    #[inline(always)]
    fn fetch_quads(&mut self) -> Fetched<S> {
        let [u, v] = self.advance();
        // At the last column, the neighbour has no weight, and the padding allows reading it. At the last
        // row, the row itself is the lower of the two, with all but the least bit of the weight.
        let x = (u - ONE / 2).max(0).min((self.size[0] - 1) * ONE);
        let y = (v - ONE / 2).min((self.size[1] - 1) * ONE - 1).max(0);
        let below = &self.texels[if self.size[1] > 1 { self.stride } else { 0 }..];
        let (above, below) =
            (self.fetch::<true>(&self.texels[..below.len()], x, y), self.fetch::<true>(below, x, y));
        Fetched { exact: [u, v], clamped: [x, y], above, below }
    }
}

impl<'a, S: Simd> Sampler<S> for Bilinear<'a> {
    /// Each row is fetched one step before it is mixed, so that the two overlap.
    type Column = (Walk<'a, S, false>, Fetched<S>);

    #[inline(always)]
    fn is_slow_to_start(&self) -> bool {
        true
    }

    #[inline(always)]
    fn column(&self, simd: S, x: i32, y: i32) -> Self::Column {
        let mut walk = Walk::new(simd, self.0, x, y);
        let first = walk.fetch_quads();
        (walk, first)
    }

    #[inline(always)]
    fn next(&self, _: S, (walk, fetched): &mut Self::Column) -> Sample<S> {
        let Fetched { exact: [u, v], clamped: [x, y], above, below } =
            std::mem::replace(fetched, walk.fetch_quads());
        let sideways = spread::<S>((((x & 0xffff) + 128) >> 8).bitcast());
        let downward = spread::<S>((y & 0xffff).bitcast());
        let above = above[0].channels().mix(above[1].channels(), sideways);
        let below = below[0].channels().mix(below[1].channels(), sideways);
        let sample = above.part(!downward).plus(below.part(downward)).div_256();
        let Some(scale) = walk.edge_scale else { return Sample::Pixels(sample) };
        let coverage =
            edge_coverage::<S>(u, walk.size[0], scale.x) * edge_coverage::<S>(v, walk.size[1], scale.y);
        Sample::Pixels(sample.faded(round_factor::<S>(coverage * 255.0)))
    }
}

/// How much of each pixel lies between the two edges of a frame `size` texels across.
#[inline(always)]
pub(super) fn edge_coverage<S: Simd>(coordinate: S::i32s, size: i32, pixels_per_texel: f32) -> S::f32s {
    let half = size as f32 * pixels_per_texel / 2.0;
    let from_middle =
        (coordinate - size * (ONE / 2)).to_float::<S::f32s>().abs() * (pixels_per_texel / ONE as f32);
    (-from_middle + (half + 0.5)).max(0.0).min((2.0 * half).min(1.0))
}
