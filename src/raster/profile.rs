//! What each kind of source knows, without sampling, of where it has ink and where it is opaque.
//!
//! The answers are words with a bit for each of 32 rows, one word for each column of a register.

use fearless_simd::prelude::*;
use glam::IVec2;

use super::fence::Fences;
use crate::base::IRect;
use crate::pixels::vector::{between, lanes};
use crate::pixels::{Image, WORD_ROWS};

/// The bits `top..bottom` of a word, for rows within `0..=32`.
#[inline(always)]
pub(super) fn row_bits(top: i32, bottom: i32) -> u32 {
    ((1_u64 << bottom) - (1_u64 << top)) as u32
}

/// The columns and the first row that a profile is asked about.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub left: i32,
    pub top: i32,
    pub width: usize,
}

pub(super) trait Profile<S: Simd> {
    /// Whether a branch to avoid asking is worth mispredicting.
    const IS_COSTLY: bool = false;

    /// For one register, `offset` columns into the window: at least the rows with ink, and at most the
    /// opaque rows.
    fn at(&self, simd: S, offset: usize) -> (S::u32s, S::u32s);
}

/// Ink everywhere, and nothing known to be opaque.
pub(super) struct Unknown;

impl<S: Simd> Profile<S> for Unknown {
    #[inline(always)]
    fn at(&self, simd: S, _: usize) -> (S::u32s, S::u32s) {
        (S::u32s::splat(simd, u32::MAX), S::u32s::splat(simd, 0))
    }
}

/// An image's silhouette. The window's rows straddle two of its words.
pub(super) struct Texels<'a> {
    upper: [&'a [u32]; 2],
    lower: [&'a [u32]; 2],
    shift: u32,
}

impl<'a> Texels<'a> {
    /// For an image whose corner is on the pixel `at`.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, image: &'a Image, at: IVec2, window: Window) -> Self {
        let (x, y) = (window.left - at.x, window.top - at.y);
        let word = y.div_euclid(WORD_ROWS);
        let (upper, lower) = (image.silhouette(simd, word), image.silhouette(simd, word + 1));
        Self {
            upper: upper.columns(x, window.width),
            lower: lower.columns(x, window.width),
            shift: y.rem_euclid(WORD_ROWS) as u32,
        }
    }

    /// The upper and lower words of the ink (0) or opaque (1) plane.
    #[inline(always)]
    fn words<S: Simd>(&self, simd: S, plane: usize, offset: usize) -> (S::u32s, S::u32s) {
        let place = offset..offset + lanes::<S>();
        (
            S::u32s::from_slice(simd, &self.upper[plane][place.clone()]),
            S::u32s::from_slice(simd, &self.lower[plane][place]),
        )
    }

    /// The window's 32 rows.
    #[inline(always)]
    fn rows<S: Simd>(&self, (upper, lower): (S::u32s, S::u32s)) -> S::u32s {
        (upper >> self.shift) | ((lower + lower) << (31 - self.shift))
    }

    /// The 32 rows from the window's second on.
    #[inline(always)]
    fn next_rows<S: Simd>(&self, (upper, lower): (S::u32s, S::u32s)) -> S::u32s {
        ((upper >> 1) >> self.shift) | (lower << (31 - self.shift))
    }
}

impl<S: Simd> Profile<S> for Texels<'_> {
    #[inline(always)]
    fn at(&self, simd: S, offset: usize) -> (S::u32s, S::u32s) {
        (self.rows::<S>(self.words(simd, 0, offset)), self.rows::<S>(self.words(simd, 1, offset)))
    }
}

/// A silhouette in which each pixel mixes up to four texels.
pub(super) struct Blurred<'a> {
    /// The upper left ones, over a window one column wider.
    texels: Texels<'a>,
    /// From the window's corner, the pixels whose texels are all within the frame.
    within: IRect,
}

impl<'a> Blurred<'a> {
    #[inline(always)]
    pub fn new<S: Simd>(
        simd: S,
        image: &'a Image,
        at: IVec2,
        frame: IRect,
        [x, y]: [u8; 2],
        window: Window,
    ) -> Self {
        let within =
            IRect { left: frame.left + i32::from(x > 0), top: frame.top + i32::from(y > 0), ..frame };
        Self {
            texels: Texels::new(simd, image, at + 1, Window { width: window.width + 1, ..window }),
            within: within.translated(at.x - window.left, at.y - window.top),
        }
    }
}

impl<S: Simd> Profile<S> for Blurred<'_> {
    #[inline(always)]
    fn at(&self, simd: S, offset: usize) -> (S::u32s, S::u32s) {
        let (texels, IRect { left, top, right, bottom }) = (&self.texels, self.within);
        let (before, after) = (texels.words(simd, 0, offset), texels.words(simd, 0, offset + 1));
        let ink = (before.0 | after.0, before.1 | after.1);
        let (before, after) = (texels.words(simd, 1, offset), texels.words(simd, 1, offset + 1));
        let opaque = (before.0 & after.0, before.1 & after.1);
        let within = between(simd, offset as i32, left, right)
            & row_bits(top.clamp(0, WORD_ROWS), bottom.clamp(0, WORD_ROWS));
        (
            texels.rows::<S>(ink) | texels.next_rows::<S>(ink),
            texels.rows::<S>(opaque) & texels.next_rows::<S>(opaque) & within,
        )
    }
}

/// Convex bounds.
pub(super) struct Fenced {
    fences: Fences,
    corner: IVec2,
}

impl Fenced {
    /// For fences that are measured from the pixel `origin`.
    #[inline(always)]
    pub fn new(fences: Fences, origin: IVec2, window: Window) -> Self {
        Self { fences, corner: IVec2::new(window.left, window.top) - origin }
    }
}

impl<S: Simd> Profile<S> for Fenced {
    const IS_COSTLY: bool = true;

    #[inline(always)]
    fn at(&self, simd: S, offset: usize) -> (S::u32s, S::u32s) {
        let (x, y) = (self.corner.x + offset as i32, self.corner.y);
        self.fences.rows(simd, x, y)
    }
}
