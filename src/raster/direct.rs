//! Jobs that need no sampler: fills and copies, a row at a time.

use fearless_simd::prelude::*;
use glam::IVec2;

use super::job::Job;
use super::samplers::Cursor;
use super::strip::Strip;
use crate::base::IRect;
use crate::pixels::vector::{Pixels, between, is_opaque, lanes};
use crate::pixels::{Image, Pixel};

#[inline(always)]
pub(super) fn fill<S: Simd>(job: Job<S>, color: Pixel) {
    for patch in job.patches {
        let area = patch.intersection(job.item.bounds);
        for y in area.top..area.bottom {
            let start = job.rows.index(area.left, y) as usize;
            let row = &mut job.rows.pixels[start..start + area.width() as usize];
            let Some(last) = row.len().checked_sub(lanes::<S>()) else {
                row.fill(color);
                continue;
            };
            let color = Pixels::splat(job.simd, color);
            color.store(row, last);
            row.chunks_exact_mut(lanes::<S>()).for_each(
                #[inline(always)]
                |chunk| color.store(chunk, 0),
            );
        }
    }
}

/// Puts a colour behind a picture that is mostly opaque, and so mostly needs only reading.
#[inline(always)]
pub(super) fn underlay<S: Simd>(job: Job<S>, color: Pixel) {
    let (simd, IRect { left, right, .. }) = (job.simd, job.item.bounds);
    for patch in job.patches {
        for y in patch.top..patch.bottom {
            let start = job.rows.index(patch.left, y) as usize;
            let row = &mut job.rows.pixels[start..start + patch.width() as usize];
            if is_opaque(row) {
                continue;
            }
            for (x, above) in (patch.left..).step_by(lanes::<S>()).zip(row.chunks_exact_mut(lanes::<S>())) {
                let color = Pixels::splat(simd, color).masked(between(simd, x, left, right));
                Pixels::load(simd, above, 0).over(color).store(above, 0);
            }
        }
    }
}

#[inline(always)]
pub(super) fn copy<S: Simd>(mut job: Job<S>, source: Cursor<Pixel>) {
    for patch in job.patches {
        let area = patch.intersection(job.item.bounds);
        copy_area(&mut job, source, area);
    }
}

#[inline(always)]
pub(super) fn copy_strip<S: Simd>(mut job: Job<S>, image: &Image, strip: &Strip, offset: IVec2) {
    for patch in job.patches {
        let area = patch.intersection(job.item.bounds);
        for cut in strip.across(area, offset) {
            copy_area(&mut job, Cursor::new(image, cut.at), cut.bounds.intersection(area));
        }
    }
}

#[inline(always)]
fn copy_area<S: Simd>(job: &mut Job<S>, source: Cursor<Pixel>, area: IRect) {
    // Registers that may overlap spare a short row the call.
    match (area.width() as usize).div_ceil(lanes::<S>()) {
        _ if (area.width() as usize) < lanes::<S>() => copy_rows::<S, 0>(job, source, area),
        1 => copy_rows::<S, 1>(job, source, area),
        2 => copy_rows::<S, 2>(job, source, area),
        3 => copy_rows::<S, 3>(job, source, area),
        4 => copy_rows::<S, 4>(job, source, area),
        5 => copy_rows::<S, 5>(job, source, area),
        6 => copy_rows::<S, 6>(job, source, area),
        _ => copy_rows::<S, 0>(job, source, area),
    }
}

/// Copies each row with this many registers, or with a call if that is 0.
#[inline(always)]
fn copy_rows<S: Simd, const REGISTERS: usize>(job: &mut Job<S>, source: Cursor<Pixel>, area: IRect) {
    let (width, mut source) = (area.width() as usize, source.moved(area.left, area.top));
    let left = (area.left - job.rows.left) as u32 as usize;
    for line in job.rows.lines(area.top, area.height()) {
        let from = source.advance();
        let (from, to) = (&source.data[from..from + width], &mut line[left..left + width]);
        if REGISTERS == 0 {
            to.copy_from_slice(from);
        }
        for register in 0..REGISTERS {
            let start = if register + 1 < REGISTERS { register * lanes::<S>() } else { width - lanes::<S>() };
            Pixels::load(job.simd, from, start).store(to, start);
        }
    }
}
