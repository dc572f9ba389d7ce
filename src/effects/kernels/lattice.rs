//! Patterns that keep their place on a node, however its surface is scaled, grown or cropped.

use fearless_simd::prelude::*;
use glam::DVec2;

use crate::draw::Canvas;
use crate::pixels::vector::{MAX_LANES, lanes};

/// From the surface's pixels to local lengths, measured from the pixel corner nearest the node's origin.
#[derive(Clone, Copy)]
pub struct Lattice {
    origin: DVec2,
    pub resolution: f64,
}

impl Lattice {
    pub fn of(canvas: &Canvas) -> Self {
        // The origin of a sprite of odd size lies inside a texel, while its bounds lie between texels.
        let corner = canvas.bounds().min();
        let origin = canvas.to_pixel(corner - (corner + 0.01).floor());
        Self { origin: (origin.as_dvec2() + 0.5).floor(), resolution: canvas.resolution().into() }
    }

    /// The local x of a column's centre.
    pub fn x(self, column: usize) -> f64 {
        (column as f64 + 0.5 - self.origin.x) / self.resolution
    }

    /// The local y of a row's centre.
    pub fn y(self, row: usize) -> f64 {
        (row as f64 + 0.5 - self.origin.y) / self.resolution
    }
}

/// Which of the cells of a size holds a local coordinate. The numbers wrap around.
pub fn cell(coordinate: f64, size: f32) -> u32 {
    (coordinate / f64::from(size)).floor() as i64 as u32
}

/// Random bits for each index, which are unrelated from one seed to the next.
pub fn hash(seed: u32, index: u32) -> u32 {
    let stir = |bits: u32| (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    let bits = stir(stir(stir(seed.wrapping_add(0x9e37_79b9))).wrapping_add(index));
    stir(stir(bits)).rotate_left(16)
}

/// Random bits as a number from 0 up to 1.
pub fn share(bits: u32) -> f64 {
    f64::from(bits) / (f64::from(u32::MAX) + 1.0)
}

/// Random bits for each square of a grid.
pub struct Grain {
    lattice: Lattice,
    size: f32,
    seed: u32,
    columns: Vec<u32>,
}

impl Grain {
    pub fn new(canvas: &Canvas, size: f32, seed: u32) -> Self {
        let (lattice, count) = (Lattice::of(canvas), canvas.width() as usize + MAX_LANES);
        let columns = (0..count).map(|x| hash(seed, cell(lattice.x(x), size))).collect();
        Self { lattice, size, seed: hash(!seed, 0), columns }
    }

    /// What [`Self::bits`] needs to know of a row.
    pub fn row(&self, y: usize) -> u32 {
        hash(self.seed, cell(self.lattice.y(y), self.size))
    }

    /// The bits of the pixels from column `x`. The high half is the more random.
    #[inline(always)]
    pub fn bits<S: Simd>(&self, simd: S, row: u32, x: usize) -> S::u32s {
        let bits = (S::u32s::from_slice(simd, &self.columns[x..x + lanes::<S>()]) ^ row) * 0x7feb_352d;
        (bits ^ (bits >> 15)) * 0x846c_a68b
    }
}
