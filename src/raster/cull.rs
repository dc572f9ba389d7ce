//! Front to back through one band: which blocks of which items can still be seen.
//!
//! Each column has a word with a bit for each row that is finished, because it is undamaged or under
//! something opaque. Painting a hidden pixel is harmless, so blocks need only cover what is visible.

use fearless_simd::prelude::*;
use glam::IVec2;

use super::damage::{row_bits, row_range};
use super::fence::Fences;
use super::item::{Item, Source};
use crate::base::IRect;
use crate::pixels::vector::{any_bits, between, is_zero, lanes};
use crate::pixels::{Blend, Image, Silhouette, WORD_ROWS};

/// What is known of an item's pixels within a block, which allows a cheaper kernel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opacity {
    /// Nothing.
    Mixed,
    /// Each is transparent or opaque.
    Cutout,
    /// Each replaces what is below.
    Solid,
}

/// Part of an item to paint. Its left and right edges lie between registers.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub item: &'a Item,
    pub area: IRect,
    pub opacity: Opacity,
}

/// The state of the pass over `area`, which is at most one band high and a whole number of registers wide.
pub(super) struct Culler<'a, 'b> {
    pub area: IRect,
    pub finished: &'b mut [u32],
    pub blocks: &'b mut Vec<Block<'a>>,
}

impl<'a> Culler<'a, '_> {
    /// Adds all of an item, hidden or not.
    #[inline(always)]
    pub fn add_whole<S: Simd>(&mut self, item: &'a Item) {
        let bounds = item.bounds.intersection(self.area);
        if !bounds.is_empty() {
            self.blocks.push(Block { item, area: self.widened::<S>(bounds), opacity: Opacity::Mixed });
        }
    }

    /// Adds what can be seen of an item that lies behind all those added so far.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, item: &'a Item) {
        let bounds = item.bounds.intersection(self.area);
        if bounds.is_empty() {
            return;
        }
        let area = self.widened::<S>(bounds);
        let rows = row_bits(area.top - self.area.top..area.bottom - self.area.top);
        let columns = (area.left - self.area.left) as usize..(area.right - self.area.left) as usize;
        let mut finished = S::u32s::splat(simd, u32::MAX);
        for words in self.finished[columns].chunks_exact(lanes::<S>()) {
            finished &= S::u32s::from_slice(simd, words);
        }
        if is_zero::<S>(!finished & rows) {
            return;
        }

        let scan = Scan { item, area, rows };
        let top = self.area.top;
        if item.blend.is_unbounded() {
            let replaces = item.blend == Blend::Copy && item.mask.is_none();
            return self.scan(simd, scan, replaces, Whole(true));
        }
        let hides = item.blend == Blend::SourceOver && item.mask.is_none() && item.shade.alpha() == 255;
        match &item.source {
            Source::Color(color) => self.scan(simd, scan, hides && color[3] == 255, Whole(true)),
            Source::Stencil { .. } => self.scan(simd, scan, false, Whole(false)),
            Source::Aligned { image, at } => {
                self.scan(simd, scan, hides, Texels::new(simd, image, at.x, top - at.y))
            }
            Source::Shifted { image, at, frame, .. } => {
                let [left, first, right, end] = frame.map(i32::from);
                let within = IRect::new(left + 1, first + 1, right, end).translated(at.x, at.y - top);
                let rows = row_bits(within.top.clamp(0, WORD_ROWS)..within.bottom.clamp(0, WORD_ROWS));
                let texels = Texels::new(simd, image, at.x, top - at.y - 1);
                self.scan(
                    simd,
                    scan,
                    hides,
                    Blurred { texels, left: within.left, right: within.right, rows },
                );
            }
            Source::Warped(warp) => self.scan(simd, scan, hides, Fenced(&warp.fences, warp.origin, top)),
            Source::Primitive(shape) => {
                self.scan(simd, scan, hides, Fenced(&shape.fences, shape.origin, top))
            }
        }
    }

    #[inline(always)]
    fn widened<S: Simd>(&self, bounds: IRect) -> IRect {
        let (origin, spare) = (self.area.left, lanes::<S>() as i32 - 1);
        let (left, right) = ((bounds.left - origin) & !spare, (bounds.right - origin + spare) & !spare);
        IRect { left: origin + left, right: origin + right, ..bounds }
    }

    #[inline(always)]
    fn scan<S: Simd, P: Profile<S>>(
        &mut self,
        simd: S,
        Scan { item, area, rows }: Scan<'a>,
        hides: bool,
        profile: P,
    ) {
        let columns = (area.left - self.area.left) as usize..(area.right - self.area.left) as usize;
        let mut right = area.left;
        let mut pending: Option<Block> = None;
        for words in self.finished[columns].chunks_exact_mut(lanes::<S>()) {
            let left = right;
            right += lanes::<S>() as i32;
            let finished = S::u32s::from_slice(simd, words);
            let inside = between(simd, left, item.bounds.left, item.bounds.right) & rows;
            let (ink, opaque) = profile.at(simd, left);
            let visible = any_bits::<S>(ink & inside & !finished);
            if visible == 0 {
                continue;
            }
            let span = row_range(visible);
            let mut opacity = Opacity::Mixed;
            if hides {
                (finished | (opaque & inside)).store_slice(words);
                let see_through = !opaque & inside & row_bits(span.clone());
                if P::EXACT && is_zero::<S>(see_through & ink) {
                    opacity = if is_zero::<S>(see_through) { Opacity::Solid } else { Opacity::Cutout };
                }
            }
            let area = IRect::new(left, self.area.top + span.start, right, self.area.top + span.end);
            match &mut pending {
                Some(block)
                    if block.opacity == opacity
                        && (IRect { left: block.area.right, right, ..block.area }) == area =>
                {
                    block.area.right = right;
                }
                _ => {
                    if let Some(block) = pending.replace(Block { item, area, opacity }) {
                        self.blocks.push(block);
                    }
                }
            }
        }
        if let Some(block) = pending {
            self.blocks.push(block);
        }
    }
}

/// An item's registers within the band, and its rows there as bits.
#[derive(Clone, Copy)]
struct Scan<'a> {
    item: &'a Item,
    area: IRect,
    rows: u32,
}

/// What a source knows of its own pixels in the band.
trait Profile<S: Simd> {
    /// Whether the bits are worth classifying blocks by.
    const EXACT: bool = false;

    /// For the columns from `x` on: at least the rows with ink, and at most the opaque rows.
    fn at(&self, simd: S, x: i32) -> (S::u32s, S::u32s);
}

/// Ink everywhere, and opaque everywhere or nowhere.
struct Whole(bool);

impl<S: Simd> Profile<S> for Whole {
    const EXACT: bool = true;

    #[inline(always)]
    fn at(&self, simd: S, _: i32) -> (S::u32s, S::u32s) {
        (S::u32s::splat(simd, u32::MAX), S::u32s::splat(simd, if self.0 { u32::MAX } else { 0 }))
    }
}

/// An image's silhouette, from some row on.
struct Texels<'a> {
    upper: &'a Silhouette,
    lower: &'a Silhouette,
    left: i32,
    shift: u32,
}

impl<'a> Texels<'a> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, image: &'a Image, left: i32, row: i32) -> Self {
        let word = row.div_euclid(WORD_ROWS);
        let (upper, lower) = (image.silhouette(simd, word), image.silhouette(simd, word + 1));
        Self { upper, lower, left, shift: row.rem_euclid(WORD_ROWS) as u32 }
    }

    /// The 32 rows from the first on.
    #[inline(always)]
    fn window<S: Simd>(&self, upper: S::u32s, lower: S::u32s) -> S::u32s {
        (upper >> self.shift) | ((lower + lower) << (31 - self.shift))
    }

    /// The 32 rows from the second on.
    #[inline(always)]
    fn next_window<S: Simd>(&self, upper: S::u32s, lower: S::u32s) -> S::u32s {
        ((upper >> 1) >> self.shift) | (lower << (31 - self.shift))
    }
}

impl<S: Simd> Profile<S> for Texels<'_> {
    const EXACT: bool = true;

    #[inline(always)]
    fn at(&self, simd: S, x: i32) -> (S::u32s, S::u32s) {
        let (upper, lower) = (self.upper.load(simd, x - self.left), self.lower.load(simd, x - self.left));
        (self.window::<S>(upper.0, lower.0), self.window::<S>(upper.1, lower.1))
    }
}

/// A silhouette where each pixel mixes four texels, all of them within the frame for `left..right` and `rows`.
struct Blurred<'a> {
    texels: Texels<'a>,
    left: i32,
    right: i32,
    rows: u32,
}

impl<S: Simd> Profile<S> for Blurred<'_> {
    #[inline(always)]
    fn at(&self, simd: S, x: i32) -> (S::u32s, S::u32s) {
        let (texels, column) = (&self.texels, x - self.texels.left);
        let (upper, lower) = (texels.upper.load(simd, column), texels.lower.load(simd, column));
        let (upper_left, lower_left) =
            (texels.upper.load(simd, column - 1), texels.lower.load(simd, column - 1));
        let ink = (upper.0 | upper_left.0, lower.0 | lower_left.0);
        let opaque = (upper.1 & upper_left.1, lower.1 & lower_left.1);
        let within = between(simd, x, self.left, self.right) & self.rows;
        (
            texels.window::<S>(ink.0, ink.1) | texels.next_window::<S>(ink.0, ink.1),
            texels.window::<S>(opaque.0, opaque.1) & texels.next_window::<S>(opaque.0, opaque.1) & within,
        )
    }
}

/// Fences, the pixel that they are measured from, and the band's first row.
struct Fenced<'a>(&'a Fences, IVec2, i32);

impl<S: Simd> Profile<S> for Fenced<'_> {
    #[inline(always)]
    fn at(&self, simd: S, x: i32) -> (S::u32s, S::u32s) {
        let (x, y) = (x - self.1.x, self.2 - self.1.y);
        let ink = self.0.ink.rows(simd, x, y);
        (ink, ink & self.0.core.rows(simd, x, y))
    }
}
