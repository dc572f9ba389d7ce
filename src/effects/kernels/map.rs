//! Effects in which each new pixel is a function of the old one and its place.

use fearless_simd::prelude::*;

use super::rows::Plane;
use crate::base::Color;
use crate::draw::Canvas;
use crate::pixels::vector::{MAX_LANES, Pixel, Pixels, lanes};

/// Replaces the picture a row at a time. `write` gets the row's number, its old pixels and its new ones, all
/// of which it must set.
pub fn rewrite_rows(canvas: &mut Canvas, write: impl Fn(usize, &[Pixel], &mut [Pixel]) + Sync) {
    rewrite_rows_with(canvas, (), |(), old, y, new| write(y, old.row(y as isize), new));
}

/// As [`rewrite_rows`], with all the old rows, and a copy of `spare` for each band to work in.
pub fn rewrite_rows_with<T: Clone + Sync>(
    canvas: &mut Canvas,
    spare: T,
    write: impl Fn(&mut T, Plane<4>, usize, &mut [Pixel]) + Sync,
) {
    let width = canvas.width() as usize;
    canvas.overwrite_bands(|pixels, first, band| {
        let mut spare = spare.clone();
        for (y, new) in (first..).zip(band.chunks_exact_mut(width)) {
            write(&mut spare, Plane { pixels, width }, y, new);
        }
    });
}

/// Fills `new` with `kernel` of each register of `old`, and of the column where that starts. The last
/// register may run past the row.
#[inline(always)]
pub fn map_row<S: Simd>(
    simd: S,
    old: &[Pixel],
    new: &mut [Pixel],
    kernel: impl Fn(usize, Pixels<S>) -> Pixels<S>,
) {
    let (step, mut x) = (lanes::<S>(), 0);
    for (old, new) in old.chunks_exact(step).zip(new.chunks_exact_mut(step)) {
        kernel(x, Pixels::load(simd, old, 0)).store(new, 0);
        x += step;
    }
    if x < old.len() {
        let (mut last, count) = ([[0; 4]; MAX_LANES], old.len() - x);
        last[..count].copy_from_slice(&old[x..]);
        kernel(x, Pixels::load(simd, &last, 0)).store(&mut last, 0);
        new[x..].copy_from_slice(&last[..count]);
    }
}

/// A share from 0 to 1 as a weight from 0 to 256.
pub fn weight(share: f32) -> u16 {
    (share * 256.0 + 0.5) as u16
}

/// A colour's alpha, from 0 to 1.
pub fn opacity(color: Color) -> f32 {
    f32::from(color.a) / 255.0
}

/// Moves pixels `weight / 256` of the way to a colour's red, green and blue, and keeps their alpha.
#[inline(always)]
pub fn tinted<S: Simd>(simd: S, pixels: Pixels<S>, color: Color, weight: S::u16s) -> Pixels<S> {
    let tint = Pixels::splat(simd, [color.r, color.g, color.b, 255]).faded(pixels.alpha());
    pixels.channels().mix(tint.channels(), weight).div_256()
}
