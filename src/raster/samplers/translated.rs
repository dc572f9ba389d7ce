//! Sources that are only moved, so that neighbouring pixels are neighbours in memory.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use glam::IVec2;

use super::sampler::{Ink, Sample, Sampler};
use crate::base::IRect;
use crate::pixels::vector::{Channels, Pixels, between, load_coverage};
use crate::pixels::{Bitmap, Image, Pixel};
use crate::raster::item::{Shade, Stencil};

pub(in crate::raster) struct Flat(pub Pixel);

impl<S: Simd> Sampler<S> for Flat {
    type Column = ();

    #[inline(always)]
    fn may_be_opaque(&self) -> bool {
        false
    }

    #[inline(always)]
    fn column(&self, _: S, _: i32, _: i32) {}

    #[inline(always)]
    fn next(&self, simd: S, (): &mut ()) -> Sample<S> {
        Sample::Pixels(Pixels::splat(simd, self.0))
    }
}

/// A bitmap's rows, from some pixel on. It holds copies, so that all of it can stay in registers.
#[derive(Clone, Copy)]
pub(in crate::raster) struct Cursor<'a, T> {
    pub data: &'a [T],
    /// No bitmap outgrows 32 bits, and knowing so saves the compiler an overflow check.
    index: u32,
    stride: u32,
}

impl<'a, T> Cursor<'a, T> {
    /// At the target's origin, for a bitmap whose corner is on the pixel `at`.
    #[inline(always)]
    pub fn new(bitmap: &'a Bitmap<T>, at: IVec2) -> Self {
        Self { data: bitmap.padded(), index: bitmap.index(-at.x, -at.y) as u32, stride: bitmap.width() }
    }

    #[inline(always)]
    pub fn moved(&self, x: i32, y: i32) -> Self {
        Self {
            index: self.index.wrapping_add_signed(x).wrapping_add(self.stride.wrapping_mul(y as u32)),
            ..*self
        }
    }

    /// Gives the index, and steps down.
    #[inline(always)]
    pub fn advance(&mut self) -> usize {
        let index = self.index;
        self.index = index.wrapping_add(self.stride);
        index as usize
    }
}

impl<S: Simd> Sampler<S> for Cursor<'_, Pixel> {
    type Column = Self;

    #[inline(always)]
    fn column(&self, _: S, x: i32, y: i32) -> Self {
        self.moved(x, y)
    }

    #[inline(always)]
    fn next(&self, simd: S, column: &mut Self) -> Sample<S> {
        Sample::Pixels(Pixels::load(simd, column.data, column.advance()))
    }
}

/// Bilinear with constant weights, into which a shade folds nearly for free. Texels outside the frame count
/// as transparent, which at this scale is exactly clamping with anti-aliased edges. Without `SIDEWAYS`, the
/// fraction in x must be 0.
pub(in crate::raster) struct Shifted<'a, S: Simd, const SIDEWAYS: bool> {
    /// Of the four texels that a pixel mixes, the upper left one.
    texels: Cursor<'a, Pixel>,
    /// The pixels for which that texel is in the frame.
    frame: IRect,
    /// Left and right, and above and below, of 256.
    sideways: [S::u16s; 2],
    downward: [Channels<S>; 2],
}

pub(in crate::raster) struct ShiftedColumn<'a, S: Simd> {
    texels: Cursor<'a, Pixel>,
    /// How far the next row to read is from the frame's top.
    row: u32,
    sideways: [S::u16s; 2],
    carried: Channels<S>,
}

impl<'a, S: Simd, const SIDEWAYS: bool> Shifted<'a, S, SIDEWAYS> {
    #[inline(always)]
    pub fn new(simd: S, image: &'a Image, at: IVec2, frame: IRect, [x, y]: [u8; 2], shade: Shade) -> Self {
        let alpha = of_256(shade.alpha());
        let color = alpha - of_256(shade.tint[3]);
        let whole = [color, color, color, alpha];
        let above = whole.map(|weight| (weight * u32::from(y) + 128) >> 8);
        Self {
            texels: Cursor::new(image, at + 1),
            frame: frame.translated(at.x + 1, at.y + 1),
            sideways: [
                S::u16s::splat(simd, x.into()),
                S::u16s::splat(simd, if SIDEWAYS { 256 - u16::from(x) } else { u16::MAX }),
            ],
            downward: [
                Channels::splat(simd, above),
                Channels::splat(simd, [0, 1, 2, 3].map(|i| whole[i] - above[i])),
            ],
        }
    }

    #[inline(always)]
    fn sum(&self, simd: S, column: &mut ShiftedColumn<S>) -> Channels<S> {
        let row = self.read(simd, column);
        let above = std::mem::replace(&mut column.carried, row.times_each(self.downward[0]));
        row.times_each(self.downward[1]).plus(above)
    }

    /// The next row, blended sideways.
    #[inline(always)]
    fn read(&self, simd: S, column: &mut ShiftedColumn<S>) -> Channels<S> {
        let (index, row) = (column.texels.advance(), column.row);
        column.row = row.wrapping_add(1);
        // A row outside the frame is read from the padding, which is transparent.
        let index = select_unpredictable(row < self.frame.height(), index, 0);
        let pair = &column.texels.data[index..index + S::u32s::LEN + 1];
        let right = Pixels::load(simd, pair, 1);
        if !SIDEWAYS {
            return right.masked(column.sideways[1].bitcast()).channels();
        }
        let left = Pixels::load(simd, pair, 0).channels().times(column.sideways[0]);
        right.channels().times(column.sideways[1]).plus(left).rescaled()
    }
}

impl<'a, S: Simd, const SIDEWAYS: bool> Sampler<S> for Shifted<'a, S, SIDEWAYS> {
    type Column = ShiftedColumn<'a, S>;

    #[inline(always)]
    fn column(&self, simd: S, x: i32, y: i32) -> Self::Column {
        let IRect { left, top, right, .. } = self.frame;
        let mut column = ShiftedColumn {
            texels: self.texels.moved(x, y),
            row: (y - top) as u32,
            sideways: [
                self.sideways[0] & between(simd, x, left, right).bitcast::<S::u16s>(),
                self.sideways[1] & between(simd, x, left - 1, right - 1).bitcast::<S::u16s>(),
            ],
            carried: Pixels::splat(simd, [0; 4]).channels(),
        };
        column.carried = self.read(simd, &mut column).times_each(self.downward[0]);
        column
    }

    #[inline(always)]
    fn next(&self, simd: S, column: &mut Self::Column) -> Sample<S> {
        Sample::Sum(self.sum(simd, column))
    }
}

/// Adds the light of a shade with no fading, for which a [`Shifted`] has left room.
pub(in crate::raster) struct Lit<'a, S: Simd>(Shifted<'a, S, true>, Channels<S>);

impl<'a, S: Simd> Lit<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        shifted: Shifted<'a, S, true>,
        Shade { tint: [red, green, blue, _], .. }: Shade,
    ) -> Self {
        Self(shifted, Channels::splat(simd, [of_256(red), of_256(green), of_256(blue), 0]))
    }
}

impl<'a, S: Simd> Sampler<S> for Lit<'a, S> {
    type Column = ShiftedColumn<'a, S>;

    #[inline(always)]
    fn column(&self, simd: S, x: i32, y: i32) -> Self::Column {
        self.0.column(simd, x, y)
    }

    #[inline(always)]
    fn next(&self, simd: S, column: &mut Self::Column) -> Sample<S> {
        let sum = self.0.sum(simd, column);
        Sample::Sum(sum.plus(self.1.times(sum.alpha() >> 8)))
    }
}

/// A share of 255 as a share of 256.
#[inline(always)]
fn of_256(share: u8) -> u32 {
    u32::from(share) + u32::from(share >> 7)
}

pub(in crate::raster) struct Stenciled<'a, S: Simd> {
    lower: Cursor<'a, u8>,
    upper: Option<&'a [u8]>,
    colors: [Ink<S>; 2],
}

impl<'a, S: Simd> Stenciled<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, stencil: &'a Stencil, at: IVec2, colors: [Pixel; 2]) -> Self {
        Self {
            lower: Cursor::new(&stencil.lower, at),
            upper: stencil.upper.as_ref().map(Bitmap::padded),
            colors: [Ink::new(simd, colors[0]), Ink::new(simd, colors[1])],
        }
    }
}

impl<'a, S: Simd> Sampler<S> for Stenciled<'a, S> {
    type Column = Cursor<'a, u8>;

    #[inline(always)]
    fn may_be_opaque(&self) -> bool {
        false
    }

    #[inline(always)]
    fn column(&self, _: S, x: i32, y: i32) -> Self::Column {
        self.lower.moved(x, y)
    }

    #[inline(always)]
    fn next(&self, simd: S, column: &mut Self::Column) -> Sample<S> {
        let index = column.advance();
        let ([lower, upper], coverage) = (self.colors, load_coverage(simd, column.data, index));
        Sample::Ink(match self.upper {
            Some(data) => upper.through(load_coverage(simd, data, index)).above(lower, coverage),
            None => lower.through(coverage),
        })
    }
}
