//! Sources that are only moved, so that neighbouring pixels are neighbours in memory.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use glam::IVec2;

use super::sampler::{Ink, Sample, Sampler};
use crate::base::IRect;
use crate::pixels::fine::{FINE, Fine, Pair, Shares};
use crate::pixels::vector::{Pixels, between, load_coverage};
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

/// A frame of an image whose corner is `fraction` past `at`, cut to `bounds`.
pub(in crate::raster) struct Shift {
    pub at: IVec2,
    pub frame: IRect,
    pub fraction: [u8; 2],
    pub bounds: IRect,
}

/// Bilinear with constant weights, into which a shade folds nearly for free. Texels outside the frame count
/// as transparent, which at this scale is exactly clamping with anti-aliased edges. `LIT` adds the
/// light of a shade with no fading; without it, the shade must have none.
pub(in crate::raster) struct Shifted<'a, S: Simd, const LIT: bool> {
    /// Of the four texels that a pixel mixes, the upper left one.
    texels: Cursor<'a, Pixel>,
    /// The pixels for which that texel is in the frame.
    frame: IRect,
    /// For the left and the right texel, the columns in which it counts, and its weight.
    sides: [(i32, i32, S::u16s); 2],
    /// For the upper and the lower texels.
    shares: [Shares<S>; 2],
    light: Shares<S>,
}

pub(in crate::raster) struct ShiftedColumn<'a, S: Simd> {
    texels: Cursor<'a, Pixel>,
    /// How far the next row to read is from the frame's top.
    row: u32,
    weights: S::u16s,
    /// The last row's share of the next pixel.
    carried: Fine<S>,
}

impl<'a, S: Simd, const LIT: bool> Shifted<'a, S, LIT> {
    #[inline(always)]
    pub fn new(
        simd: S,
        image: &'a Image,
        &Shift { at, frame, fraction, bounds }: &Shift,
        shade: Shade,
    ) -> Self {
        let ([x, y], frame) = (fraction.map(u32::from), frame.translated(at.x + 1, at.y + 1));
        let [color, alpha] = [shade.keep, shade.alpha()].map(share::<S>);
        let (color_above, alpha_above) = (color * y / FINE, alpha * y / FINE);
        let (color_below, alpha_below) = (color - color_above, alpha - alpha_above);
        let (IRect { left, right, .. }, none) = (frame, S::u16s::splat(simd, 0));
        Self {
            texels: Cursor::new(image, at + 1),
            frame,
            sides: [
                (
                    bounds.left.max(left),
                    bounds.right.min(right),
                    Pair::<S>::weights(S::u16s::splat(simd, x as u16), none),
                ),
                (
                    bounds.left.max(left - 1),
                    bounds.right.min(right - 1),
                    Pair::<S>::weights(none, S::u16s::splat(simd, (FINE - x) as u16)),
                ),
            ],
            shares: [
                Shares::new(simd, [color_above, color_above, color_above, alpha_above]),
                Shares::new(simd, [color_below, color_below, color_below, alpha_below]),
            ],
            light: Shares::new(simd, [shade.tint[0], shade.tint[1], shade.tint[2], 0].map(share::<S>)),
        }
    }

    #[inline(always)]
    fn step(&self, simd: S, column: &mut ShiftedColumn<S>) -> Fine<S> {
        let (index, row) = (column.texels.advance(), column.row);
        column.row = row.wrapping_add(1);
        // A row outside the frame is read from the padding, which is transparent.
        let index = select_unpredictable(row < self.frame.height(), index, 0);
        let texels = &column.texels.data[index..index + S::u32s::LEN + 1];
        let pair = Pair::new(Pixels::load(simd, texels, 0), Pixels::load(simd, texels, 1), column.weights);
        pair.share(self.shares[1]).plus(std::mem::replace(&mut column.carried, pair.share(self.shares[0])))
    }
}

impl<'a, S: Simd, const LIT: bool> Sampler<S> for Shifted<'a, S, LIT> {
    type Column = ShiftedColumn<'a, S>;

    #[inline(always)]
    fn is_confined(&self) -> bool {
        true
    }

    #[inline(always)]
    fn column(&self, simd: S, x: i32, y: i32) -> Self::Column {
        let [left, right] = self.sides;
        let mut column = ShiftedColumn {
            texels: self.texels.moved(x, y),
            row: (y - self.frame.top) as u32,
            weights: (left.2 & between(simd, x, left.0, left.1).bitcast::<S::u16s>())
                | (right.2 & between(simd, x, right.0, right.1).bitcast::<S::u16s>()),
            carried: Fine::zero(simd),
        };
        self.step(simd, &mut column);
        column
    }

    #[inline(always)]
    fn next(&self, simd: S, column: &mut Self::Column) -> Sample<S> {
        let fine = self.step(simd, column);
        Sample::Fine(if LIT { fine.lit(fine.alpha(), self.light) } else { fine }, fine.alpha())
    }
}

#[inline(always)]
fn share<S: Simd>(of_255: u8) -> u32 {
    (u32::from(of_255) * Shares::<S>::WHOLE + 127) / 255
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
