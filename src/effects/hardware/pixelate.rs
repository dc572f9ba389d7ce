use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x4, i32x4, u8x16};

use crate::draw::Canvas;
use crate::effects::effect::Effect;
use crate::effects::kernels::lattice::{Lattice, cell};
use crate::effects::settings::{SPREAD, Within, reaches_its_margin};
use crate::pixels::vector::Pixel;

/// A mosaic: fills each square of a grid with its average colour. The grid starts at the node's origin.
///
/// ```
/// use halfcart::prelude::*;
///
/// let secret = Label::new("PASSWORD").effect(Pixelate::new(6.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pixelate {
    /// The side of a square, from 0, which changes nothing, to 500 local pixels.
    pub size: f32,
}

impl Pixelate {
    /// A mosaic with squares of this size.
    pub fn new(size: f32) -> Self {
        Self { size }
    }
}

impl Effect for Pixelate {
    fn postrender(&self, canvas: &mut Canvas) {
        let (size, lattice, level) = (self.size.within(SPREAD), Lattice::of(canvas), canvas.simd_level());
        if size * canvas.resolution() <= 1.0 {
            return;
        }
        let width = canvas.width() as usize;
        let columns = runs(width, |x| cell(lattice.x(x), size));
        let rows = runs(canvas.height() as usize, |y| cell(lattice.y(y), size));
        let mut sums = vec![[0; 4]; width];
        canvas.rewrite(|old, new| {
            for rows in rows {
                let band = rows.start * width..rows.end * width;
                let (first, rest) = new[band.clone()].split_at_mut(width);
                dispatch!(level, simd => average(simd, &old[band], &columns, &mut sums, first));
                rest.chunks_exact_mut(width).for_each(|row| row.copy_from_slice(first));
            }
        });
    }

    fn margin(&self) -> f32 {
        self.size.within(SPREAD)
    }

    reaches_its_margin!();
}

/// Cuts `0..count` wherever the cell changes.
fn runs(count: usize, cell: impl Fn(usize) -> u32) -> Vec<Range<usize>> {
    let ends = (1..=count).filter(|&end| end == count || cell(end) != cell(end - 1));
    ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end)).collect()
}

/// Fills each run of `row` with the average of those columns of a band of rows.
#[inline(always)]
fn average<S: Simd>(
    simd: S,
    band: &[Pixel],
    columns: &[Range<usize>],
    sums: &mut [[i32; 4]],
    row: &mut [Pixel],
) {
    let (first, rest) = band.split_at(row.len());
    for (sum, &byte) in sums.as_flattened_mut().iter_mut().zip(first.as_flattened()) {
        *sum = byte.into();
    }
    for old in rest.chunks_exact(row.len()) {
        for (sum, &byte) in sums.as_flattened_mut().iter_mut().zip(old.as_flattened()) {
            *sum += i32::from(byte);
        }
    }
    let height = (band.len() / row.len()) as f32;
    let low_bytes = u8x16::from_fn(simd, |index| index as u8 % 4 * 4);
    for run in columns {
        let mut total = f32x4::splat(simd, 0.0);
        for sum in &sums[run.clone()] {
            total += i32x4::from_slice(simd, sum).to_float::<f32x4<S>>();
        }
        let mean: i32x4<S> = (total / (run.len() as i32 as f32 * height) + 0.5).to_int();
        let four = mean.to_bytes().swizzle_dyn_within_blocks(low_bytes);
        match row.get_mut(run.start..run.start + 4) {
            // What spills past a short run is overwritten by the next.
            Some(short) if run.len() <= 4 => four.store_slice(short.as_flattened_mut()),
            _ => row[run.clone()].fill([four[0], four[1], four[2], four[3]]),
        }
    }
}
