//! A node's silhouette, reshaped and painted behind it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::Vec2;

use crate::base::Color;
use crate::draw::Canvas;
use crate::effects::kernels::dilate::dilate;
use crate::effects::kernels::gaussian::blurred;
use crate::effects::kernels::map::{map_row, rewrite_rows_with, weight};
use crate::effects::kernels::rows::{Plane, interpolate, slide};
use crate::pixels::vector::{MAX_LANES, Pixels, spread};

/// One byte of alpha for each of a canvas's pixels. Its methods take local lengths.
pub(super) struct Backing {
    alpha: Vec<[u8; 1]>,
    width: usize,
    resolution: f32,
    level: Level,
}

impl Backing {
    pub fn of(canvas: &Canvas) -> Self {
        let (level, pixels) = (canvas.simd_level(), canvas.pixels());
        let mut alpha = vec![[0]; pixels.len()];
        dispatch!(level, _ => {
            for (alpha, &pixel) in alpha.as_flattened_mut().iter_mut().zip(pixels) {
                *alpha = (u32::from_le_bytes(pixel) >> 24) as u8;
            }
        });
        Self { alpha, width: canvas.width() as usize, resolution: canvas.resolution(), level }
    }

    pub fn blurred(self, sigma: f32) -> Self {
        Self { alpha: blurred(self.level, self.plane(), sigma * self.resolution), ..self }
    }

    pub fn widened(mut self, radius: f32) -> Self {
        dilate(self.level, &mut self.alpha, self.width, radius * self.resolution);
        self
    }

    pub fn moved(self, offset: Vec2) -> Self {
        let (by, plane) = ((offset * self.resolution).as_dvec2(), self.plane());
        let mut alpha = vec![[0]; self.alpha.len()];
        let (mut line, mut spare) = (vec![[0]; self.width], vec![[0]; self.width + 1]);
        for (y, out) in (-by.y.floor() as isize..).zip(alpha.chunks_exact_mut(self.width)) {
            interpolate(self.level, plane.row(y), plane.row(y - 1), by.y - by.y.floor(), &mut line);
            slide(self.level, &line, by.x, &mut spare, out);
        }
        Self { alpha, ..self }
    }

    /// Paints it behind the picture, with its alpha multiplied by `gain`.
    pub fn paint(self, canvas: &mut Canvas, color: Color, gain: f32) {
        let (color, gain) = (color.premultiplied(), u32::from(weight(gain)));
        // With room to load a whole register of bytes at any column.
        let line = vec![0; self.width + 4 * MAX_LANES];
        rewrite_rows_with(canvas, line, |line, old, y, new| {
            line[..self.width].copy_from_slice(self.plane().row(y as isize).as_flattened());
            dispatch!(self.level, simd => map_row(simd, old.row(y as isize), new, #[inline(always)] |x, pixels| {
                pixels.over(Pixels::splat(simd, color).faded(amplified(simd, &line[x..], gain)))
            }));
        });
    }

    fn plane(&self) -> Plane<'_, 1> {
        Plane { pixels: &self.alpha, width: self.width }
    }
}

#[inline(always)]
fn amplified<S: Simd>(simd: S, alpha: &[u8], gain: u32) -> S::u16s {
    let alpha = S::u8s::from_slice(simd, &alpha[..S::u8s::LEN]).widen().0.widen().0;
    spread::<S>(((alpha * gain + 128) >> 8).min(255))
}
