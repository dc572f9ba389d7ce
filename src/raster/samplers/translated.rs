//! Sources that are only moved, so that neighbouring pixels are neighbours in memory.

use fearless_simd::prelude::*;
use glam::IVec2;

use super::sampler::Sampler;
use crate::pixels::vector::{Channels, Pixels, between, load_coverage};
use crate::pixels::{Image, Pixel};
use crate::raster::item::Stencil;

pub(in crate::raster) struct Flat(pub Pixel);

impl<S: Simd> Sampler<S> for Flat {
    type Column = ();

    #[inline(always)]
    fn column(&self, _: S, _: i32, _: i32) {}

    #[inline(always)]
    fn next(&self, simd: S, (): &mut ()) -> Pixels<S> {
        Pixels::splat(simd, self.0)
    }
}

pub(in crate::raster) struct Aligned<'a> {
    pub image: &'a Image,
    pub at: IVec2,
}

impl<'a, S: Simd> Sampler<S> for Aligned<'a> {
    type Column = Rows<'a, Pixel>;

    #[inline(always)]
    fn column(&self, _: S, x: i32, y: i32) -> Self::Column {
        Rows::new(self.image, x - self.at.x, y - self.at.y)
    }

    #[inline(always)]
    fn next(&self, simd: S, rows: &mut Self::Column) -> Pixels<S> {
        Pixels::load(simd, rows.data, rows.advance())
    }
}

/// A place in a bitmap that steps down. It copies what it needs, so that all of it stays in registers.
pub(in crate::raster) struct Rows<'a, T> {
    data: &'a [T],
    index: usize,
    stride: usize,
}

impl<'a, T> Rows<'a, T> {
    #[inline(always)]
    fn new(bitmap: &'a crate::pixels::Bitmap<T>, x: i32, y: i32) -> Self {
        Self { data: bitmap.padded(), index: bitmap.index(x, y), stride: bitmap.width() as usize }
    }

    #[inline(always)]
    fn advance(&mut self) -> usize {
        let index = self.index;
        self.index = index.wrapping_add(self.stride);
        // No bitmap is this large, and knowing so saves the compiler an overflow check.
        index as u32 as usize
    }
}

/// Bilinear with constant weights. Texels outside the frame count as transparent, which at this scale
/// is exactly clamping with anti-aliased edges.
pub(in crate::raster) struct Shifted<'a> {
    pub image: &'a Image,
    pub at: IVec2,
    pub frame: [u16; 4],
    pub fraction: [u8; 2],
}

pub(in crate::raster) struct ShiftedColumn<'a, S: Simd> {
    rows: Rows<'a, Pixel>,
    /// Rows from the frame's top to the next one to read, and rows in the frame.
    row: u32,
    height: u32,
    in_frame: [S::u32s; 2],
    weights: [S::u16s; 2],
    above: Channels<S>,
}

impl<S: Simd> ShiftedColumn<'_, S> {
    /// The next row, blended sideways.
    #[inline(always)]
    fn read(&mut self, simd: S) -> Channels<S> {
        let (index, row) = (self.rows.advance(), self.row);
        self.row = row.wrapping_add(1);
        if row >= self.height {
            return Pixels::splat(simd, [0; 4]).channels();
        }
        let pair = &self.rows.data[index..index + S::u32s::LEN + 1];
        let left = Pixels::load(simd, pair, 0).masked(self.in_frame[0]).channels();
        let right = Pixels::load(simd, pair, 1).masked(self.in_frame[1]).channels();
        right.mix(left, self.weights[0]).rescaled()
    }
}

impl<'a, S: Simd> Sampler<S> for Shifted<'a> {
    type Column = ShiftedColumn<'a, S>;

    #[inline(always)]
    fn column(&self, simd: S, x: i32, y: i32) -> Self::Column {
        let [left, top, right, bottom] = self.frame.map(i32::from);
        let (x, y) = (x - self.at.x - 1, y - self.at.y - 1);
        let mut column = ShiftedColumn {
            rows: Rows::new(self.image, x, y),
            row: (y - top) as u32,
            height: (bottom - top) as u32,
            in_frame: [between(simd, x, left, right), between(simd, x + 1, left, right)],
            weights: [
                S::u16s::splat(simd, self.fraction[0].into()),
                S::u16s::splat(simd, self.fraction[1].into()),
            ],
            above: Pixels::splat(simd, [0; 4]).channels(),
        };
        column.above = column.read(simd);
        column
    }

    #[inline(always)]
    fn next(&self, simd: S, column: &mut Self::Column) -> Pixels<S> {
        let row = column.read(simd);
        row.mix(std::mem::replace(&mut column.above, row), column.weights[1]).div_256()
    }
}

pub(in crate::raster) struct Stenciled<'a> {
    pub stencil: &'a Stencil,
    pub at: IVec2,
    pub colors: [Pixel; 2],
}

impl<'a, S: Simd> Sampler<S> for Stenciled<'a> {
    type Column = (Rows<'a, u8>, Option<&'a [u8]>);

    #[inline(always)]
    fn column(&self, _: S, x: i32, y: i32) -> Self::Column {
        let upper = self.stencil.upper.as_ref().map(|upper| upper.padded());
        (Rows::new(&self.stencil.lower, x - self.at.x, y - self.at.y), upper)
    }

    #[inline(always)]
    fn next(&self, simd: S, (rows, upper): &mut Self::Column) -> Pixels<S> {
        let index = rows.advance();
        let lower = Pixels::splat(simd, self.colors[0]).faded(load_coverage(simd, rows.data, index));
        match upper {
            Some(upper) => {
                Pixels::splat(simd, self.colors[1]).faded(load_coverage(simd, upper, index)).over(lower)
            }
            None => lower,
        }
    }
}
