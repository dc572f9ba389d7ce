//! Widens a silhouette by a disc. A wide disc is a smaller one moved around a ring, so the cost grows
//! with the logarithm of the radius.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::rows::{Plane, RowKernel, fill, load, shift};

/// The widest disc that is worked out directly.
const MAX_DIRECT: f32 = 3.0;
/// How many points stand for an eighth of a ring, besides the one on the axis.
const RING_STEPS: isize = 4;

/// An offset, and how much less than full the alpha there counts.
type Tap = (isize, isize, u8);

pub fn dilate(level: Level, alpha: &mut [[u8; 1]], width: usize, radius: f32) {
    if radius > MAX_DIRECT && radius.is_finite() {
        let step = (radius / 2.0) as isize;
        dilate(level, alpha, width, radius - step as f32);
        spread(level, alpha, width, &ring(step));
    } else {
        spread(level, alpha, width, &disc(radius));
    }
}

fn disc(radius: f32) -> Vec<Tap> {
    let span = -MAX_DIRECT as isize..=MAX_DIRECT as isize;
    let loss = |x: isize, y: isize| ((((x * x + y * y) as f32).sqrt() - radius) * 255.0 + 0.5) as u8;
    let taps = span.clone().flat_map(|y| span.clone().map(move |x| (x, y, loss(x, y))));
    taps.filter(|tap| tap.2 < 255).collect()
}

/// Points around a circle, and its centre.
fn ring(radius: isize) -> Vec<Tap> {
    let (mut taps, reach) = (vec![(0, 0, 0)], radius as f64 + 0.25);
    for step in 0..=RING_STEPS {
        let x = (reach * std::f64::consts::FRAC_1_SQRT_2) as isize * step / RING_STEPS;
        let y = (reach * reach - (x * x) as f64).sqrt() as isize;
        taps.extend(
            [(x, y), (-x, y), (x, -y), (-x, -y)].into_iter().flat_map(|(x, y)| [(x, y, 0), (y, x, 0)]),
        );
    }
    taps.sort_unstable();
    taps.dedup();
    taps
}

/// Gives each pixel the most alpha that any tap finds.
fn spread(level: Level, alpha: &mut [[u8; 1]], width: usize, taps: &[Tap]) {
    let pad = taps.iter().map(|tap| tap.0).max().unwrap_or(0);
    let stride = width + 2 * pad as usize;
    let mut padded = vec![[0]; stride * (alpha.len() / width)];
    for (row, padded) in alpha.chunks_exact(width).zip(padded.chunks_exact_mut(stride)) {
        shift(row, pad, padded);
    }
    let (padded, mut rows) = (Plane { pixels: &padded, width: stride }, Vec::new());
    for (y, out) in (0..).zip(alpha.chunks_exact_mut(width)) {
        rows.clear();
        rows.extend(
            taps.iter()
                .map(|&(dx, dy, loss)| (padded.row(y + dy)[(pad + dx) as usize..].as_flattened(), loss)),
        );
        dispatch!(level, simd => fill(simd, &Most(&rows), out.as_flattened_mut()));
    }
}

struct Most<'a>(&'a [(&'a [u8], u8)]);

impl RowKernel for Most<'_> {
    #[inline(always)]
    fn registers<S: Simd, const COUNT: usize>(&self, simd: S, at: usize) -> [S::u8s; COUNT] {
        let mut most = [S::u8s::splat(simd, 0); COUNT];
        for &(row, loss) in self.0 {
            let row = load::<S, COUNT>(simd, row, at);
            for index in 0..COUNT {
                most[index] = most[index].max(row[index].saturating_sub(loss));
            }
        }
        most
    }

    fn byte(&self, at: usize) -> u8 {
        self.0.iter().map(|(row, loss)| row[at].saturating_sub(*loss)).max().unwrap_or(0)
    }
}
