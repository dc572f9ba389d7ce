//! Arithmetic on whole rows, of pixels (`N` = 4) or of alpha alone (`N` = 1).
//!
//! Past its edge a picture repeats its last pixel. That is transparent on a surface that has grown by a
//! margin, and it keeps the edges of the screen clean.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// A picture to read.
#[derive(Clone, Copy)]
pub struct Plane<'a, const N: usize> {
    pub pixels: &'a [[u8; N]],
    pub width: usize,
}

impl<'a, const N: usize> Plane<'a, N> {
    pub fn height(self) -> usize {
        self.pixels.len() / self.width
    }

    /// A row, or the nearest one.
    pub fn row(self, y: isize) -> &'a [[u8; N]] {
        let start = (y.max(0) as usize * self.width).min(self.pixels.len() - self.width);
        &self.pixels[start..start + self.width]
    }
}

/// Copies a row `by` whole pixels to the right, into one of any length.
pub fn shift<T: Copy>(row: &[T], by: isize, out: &mut [T]) {
    let (before, rest) = out.split_at_mut((by.max(0) as usize).min(out.len()));
    let shown = &row[(by.min(0).unsigned_abs()).min(row.len())..];
    let (middle, after) = rest.split_at_mut(shown.len().min(rest.len()));
    before.fill(row[0]);
    middle.copy_from_slice(&shown[..middle.len()]);
    after.fill(row[row.len() - 1]);
}

/// Copies a row any distance to the right. `spare` is one pixel longer than the row.
pub fn slide<const N: usize>(
    level: Level,
    row: &[[u8; N]],
    by: f64,
    spare: &mut [[u8; N]],
    out: &mut [[u8; N]],
) {
    shift(row, by.floor() as isize + 1, spare);
    interpolate(level, &spare[1..], spare, by - by.floor(), out);
}

/// The row that is `share` of the way from one to another.
pub fn interpolate<const N: usize>(
    level: Level,
    from: &[[u8; N]],
    to: &[[u8; N]],
    share: f64,
    out: &mut [[u8; N]],
) {
    let weight = (share * 128.0 + 0.5) as u16;
    weigh(level, &[(from, from, 128 - weight), (to, to, weight)], out);
}

/// Two rows, and the weight of each in 256ths. Filters are symmetric, so pairs halve the multiplications.
pub type Pair<'a, const N: usize> = (&'a [[u8; N]], &'a [[u8; N]], u16);

/// The weighted sum of rows. The pairs' weights add up to 128.
pub fn weigh<const N: usize>(level: Level, pairs: &[Pair<N>], out: &mut [[u8; N]]) {
    dispatch!(level, simd => fill(simd, &Weigh(pairs), out.as_flattened_mut()));
}

struct Weigh<'a, const N: usize>(&'a [Pair<'a, N>]);

impl<const N: usize> RowKernel for Weigh<'_, N> {
    #[inline(always)]
    fn registers<S: Simd, const COUNT: usize>(&self, simd: S, at: usize) -> [S::u8s; COUNT] {
        // Sums of whole 16-bit words and of their high bytes. The low bytes' sum is the difference.
        let mut sums = [(S::u16s::splat(simd, 0x8080), S::u16s::splat(simd, 128)); COUNT];
        for &(a, b, weight) in self.0 {
            let a = load::<S, COUNT>(simd, a.as_flattened(), at);
            let b = load::<S, COUNT>(simd, b.as_flattened(), at);
            for index in 0..COUNT {
                let (a, b): (S::u16s, S::u16s) = (a[index].bitcast(), b[index].bitcast());
                sums[index].0 += (a + b) * weight;
                sums[index].1 += ((a >> 8) + (b >> 8)) * weight;
            }
        }
        let mut bytes = [S::u8s::splat(simd, 0); COUNT];
        for index in 0..COUNT {
            let (words, high) = sums[index];
            bytes[index] = (((words - (high << 8)) >> 8) | (high & 0xff00)).bitcast();
        }
        bytes
    }

    fn byte(&self, at: usize) -> u8 {
        let byte = |row: &[[u8; N]]| u16::from(row.as_flattened()[at]);
        ((self.0.iter().map(|&(a, b, weight)| (byte(a) + byte(b)) * weight).sum::<u16>() + 128) >> 8) as u8
    }
}

/// Works out the bytes of a row from other rows.
pub trait RowKernel {
    fn registers<S: Simd, const COUNT: usize>(&self, simd: S, at: usize) -> [S::u8s; COUNT];

    /// The same, for a row shorter than a register.
    fn byte(&self, at: usize) -> u8;
}

#[inline(always)]
pub fn fill<S: Simd>(simd: S, kernel: &impl RowKernel, out: &mut [u8]) {
    let (step, length) = (S::u8s::LEN, out.len());
    if length < step {
        return out.iter_mut().enumerate().for_each(|(at, byte)| *byte = kernel.byte(at));
    }
    let mut at = 0;
    for block in out.chunks_exact_mut(4 * step) {
        for (register, out) in kernel.registers::<S, 4>(simd, at).iter().zip(block.chunks_exact_mut(step)) {
            register.store_slice(out);
        }
        at += 4 * step;
    }
    while at < length {
        // The last register overlaps the one before it.
        at = at.min(length - step);
        kernel.registers::<S, 1>(simd, at)[0].store_slice(&mut out[at..at + step]);
        at += step;
    }
}

#[inline(always)]
pub fn load<S: Simd, const COUNT: usize>(simd: S, bytes: &[u8], at: usize) -> [S::u8s; COUNT] {
    let (step, mut registers) = (S::u8s::LEN, [S::u8s::splat(simd, 0); COUNT]);
    let bytes = &bytes[at..at + COUNT * step];
    for index in 0..COUNT {
        registers[index] = S::u8s::from_slice(simd, &bytes[index * step..][..step]);
    }
    registers
}
