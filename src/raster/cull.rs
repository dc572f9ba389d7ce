//! Front to back through one band: which patches of which items can still be seen.
//!
//! Each column has a word with a bit for each row that is finished, because it is undamaged or under
//! something opaque. Painting a hidden pixel is harmless, so a patch may cover more than is visible. It must
//! never reach into an undamaged cell.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::item::{Item, Source, frame_rect};
use super::profile::{Blurred, Fenced, Profile, Texels, Unknown, Window, row_bits};
use crate::base::IRect;
use crate::pixels::vector::{any_bits, between, is_zero, lanes};
use crate::pixels::{Blend, WORD_ROWS};

/// Fitting patches to an item narrower than this costs more than it saves.
const NARROW: u32 = 20;
/// The same for an item that hides nothing, which leaves less to gain.
const NARROW_AND_CLEAR: u32 = 44;
/// An item wider than this is seldom hidden, and its scan would find that out as quickly as a check.
const WIDE: usize = 128;

/// What is known of an item's pixels within a band, which allows a cheaper kernel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opacity {
    /// Nothing.
    Mixed,
    /// Each is transparent or opaque.
    Cutout,
    /// Each replaces what is below.
    Solid,
}

/// An item to paint. Its patches run from `first` to those of the next block.
#[derive(Clone, Copy)]
pub(super) struct Block {
    /// Its place among the band's items.
    pub item: u32,
    pub first: u32,
    pub opacity: Opacity,
}

/// What to paint, front to back.
#[derive(Default)]
pub(super) struct Plan {
    pub blocks: Vec<Block>,
    /// Each is a whole number of registers wide. Only the first `used` count; the rest is room.
    pub patches: Vec<IRect>,
    pub used: usize,
}

/// The pass over `area`, which is at most one band high and a whole number of registers wide.
pub(super) struct Culler<'b> {
    pub area: IRect,
    pub is_all_damaged: bool,
    /// Whether all is damaged, and the items are too few for the narrow ones to hide much.
    pub is_thin: bool,
    pub finished: &'b mut [u32],
    pub plan: &'b mut Plan,
}

impl Culler<'_> {
    /// Adds all of an item, hidden or not.
    #[inline(always)]
    pub fn add_whole<S: Simd>(&mut self, place: u32, item: &Item) {
        if let Some(area) = self.part::<S>(item) {
            self.plan.add(place, area, Opacity::Mixed);
        }
    }

    /// Adds what can be seen of an item that lies behind all those added so far.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, place: u32, item: &Item) {
        let Some(area) = self.part::<S>(item) else { return };
        if self.is_thin
            && item.bounds.width() < NARROW
            && let Source::Aligned { ref image, at } = item.source
        {
            let is_plain = item.mask.is_none() && item.blend == Blend::SourceOver;
            let is_cutout = is_plain && image.is_cutout(simd, area.top - at.y..area.bottom - at.y);
            return self.add_unscanned::<S>(
                place,
                item.bounds,
                if is_cutout { Opacity::Cutout } else { Opacity::Mixed },
            );
        }
        let window =
            Window { left: area.left, top: self.area.top, width: (area.right - area.left) as u32 as usize };
        let rows = row_bits(area.top - window.top, area.bottom - window.top);
        let finished = &mut self.finished[(area.left - self.area.left) as usize..][..window.width];
        if window.width <= WIDE {
            let mut all = S::u32s::splat(simd, u32::MAX);
            for words in finished.chunks_exact(lanes::<S>()) {
                all &= S::u32s::from_slice(simd, words);
            }
            if is_zero::<S>(!all & rows) {
                return;
            }
        }

        let hides = item.mask.is_none() && item.blend == Blend::SourceOver && item.shade.alpha() == 255;
        let as_one = self.is_all_damaged && item.bounds.width() < NARROW;
        let scan =
            Scan { place, bounds: item.bounds, area, window, rows, hides, as_one, finished, plan: self.plan };
        let is_plain = item.blend.is_unbounded()
            || item.bounds.width() < (if hides { NARROW } else { NARROW_AND_CLEAR })
                && !matches!(item.source, Source::Aligned { .. });
        match item.source {
            _ if item.blend == Blend::Copy && item.mask.is_none() => scan.solid(simd),
            Source::Color([.., 255]) if hides => scan.solid(simd),
            Source::Strip { .. } => scan.solid(simd),
            Source::Aligned { ref image, at } if !is_plain => {
                if hides && image.is_solid(simd, area.top - at.y..area.bottom - at.y) {
                    scan.solid(simd)
                } else {
                    scan.trim(simd, Texels::new(simd, image, at, window))
                }
            }
            Source::Shifted { ref image, at, frame, fraction } if !is_plain => {
                scan.trim(simd, Blurred::new(simd, image, at, frame_rect(frame), fraction, window));
            }
            Source::Warped(ref warp) if !is_plain => {
                scan.trim(simd, Fenced::new(warp.fences, warp.origin, window))
            }
            Source::Primitive(ref shape) if !is_plain => {
                scan.trim(simd, Fenced::new(shape.fences, shape.origin, window))
            }
            _ if scan.finished.iter().fold(0, |any, word| any | word) & rows == 0 => {
                self.plan.add(place, area, Opacity::Mixed)
            }
            _ => scan.trim(simd, Unknown),
        }
    }

    /// Adds all of an item. With no words to line up with, its registers start at its own edge, and so are fewer.
    #[inline(always)]
    fn add_unscanned<S: Simd>(&mut self, place: u32, bounds: IRect, opacity: Opacity) {
        let bounds = bounds.intersection(self.area);
        let width = bounds.width().next_multiple_of(lanes::<S>() as u32) as i32;
        let left = bounds.left.min(self.area.right - width);
        self.plan.add(place, IRect { left, right: left + width, ..bounds }, opacity);
    }

    /// The item's part of the area, widened to whole registers.
    #[inline(always)]
    fn part<S: Simd>(&self, item: &Item) -> Option<IRect> {
        let (bounds, origin, spare) =
            (item.bounds.intersection(self.area), self.area.left, lanes::<S>() as i32 - 1);
        let (left, right) = ((bounds.left - origin) & !spare, (bounds.right - origin + spare) & !spare);
        (!bounds.is_empty()).then_some(IRect { left: origin + left, right: origin + right, ..bounds })
    }
}

impl Plan {
    #[inline(always)]
    fn add(&mut self, item: u32, area: IRect, opacity: Opacity) {
        self.room(1)[0] = area;
        self.commit(item, 1, opacity);
    }

    #[inline(always)]
    fn room(&mut self, count: usize) -> &mut [IRect] {
        if self.patches.len() < self.used + count {
            self.grow(count);
        }
        &mut self.patches[self.used..]
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        self.patches.resize(2 * (self.used + count).max(64), IRect::default());
    }

    #[inline(always)]
    fn commit(&mut self, item: u32, count: usize, opacity: Opacity) {
        if count > 0 {
            self.blocks.push(Block { item, first: self.used as u32, opacity });
            self.used += count;
        }
    }
}

/// One item's pass across its registers.
struct Scan<'b> {
    place: u32,
    bounds: IRect,
    area: IRect,
    window: Window,
    /// The item's rows, as bits.
    rows: u32,
    /// Whether its opaque pixels hide what is below.
    hides: bool,
    /// Whether one patch may cover all of its registers.
    as_one: bool,
    finished: &'b mut [u32],
    plan: &'b mut Plan,
}

impl Scan<'_> {
    /// For an item that replaces all within its bounds. That is cheap to paint, so its patches are few
    /// rather than tight.
    #[inline(always)]
    fn solid<S: Simd>(self, simd: S) {
        let (IRect { left, right, .. }, step) = (self.bounds, lanes::<S>() as i32);
        let (room, mut count, mut x) = (self.plan.room(self.window.width / lanes::<S>()), 0, self.area.left);
        for words in self.finished.chunks_mut(u64::BITS as usize * lanes::<S>()) {
            // A bit for each register with anything to see. Each run of them is a patch.
            let (mut open, mut bit, start) = (0_u64, 1_u64, x);
            for words in words.chunks_exact_mut(lanes::<S>()) {
                let (finished, inside) =
                    (S::u32s::from_slice(simd, words), between(simd, x, left, right) & self.rows);
                (finished | inside).store_slice(words);
                open |= select_unpredictable(is_zero::<S>(inside & !finished), 0, bit);
                (bit, x) = (bit << 1, x + step);
            }
            while open != 0 {
                let (first, carried) = (open.trailing_zeros(), open.wrapping_add(open & open.wrapping_neg()));
                let (left, right) =
                    (start + first as i32 * step, start + carried.trailing_zeros() as i32 * step);
                room[count] = IRect { left, right, ..self.area };
                (count, open) = (count + 1, open & carried);
            }
        }
        self.plan.commit(self.place, count, Opacity::Solid);
    }

    #[inline(always)]
    fn trim<S: Simd, P: Profile<S>>(self, simd: S, profile: P) {
        match (self.hides, self.as_one) {
            (true, true) => self.trim_as::<S, P, true, true>(simd, profile),
            (true, false) => self.trim_as::<S, P, true, false>(simd, profile),
            (false, _) => self.trim_as::<S, P, false, false>(simd, profile),
        }
    }

    /// `AS_ONE` makes a single patch of all the registers.
    #[inline(always)]
    fn trim_as<S: Simd, P: Profile<S>, const HIDES: bool, const AS_ONE: bool>(self, simd: S, profile: P) {
        let (IRect { left, right, .. }, top) = (self.bounds, self.window.top);
        let mut patches = Patches::new::<S>(self.plan, self.window);
        let hiding = if HIDES { u32::MAX } else { 0 };
        let (mut see_through, mut soft) = (S::u32s::splat(simd, 0), S::u32s::splat(simd, 0));
        let (mut visible, mut offset) = (S::u32s::splat(simd, 0), 0);
        while offset + lanes::<S>() <= self.window.width {
            let words = &mut self.finished[offset..offset + lanes::<S>()];
            let finished = S::u32s::from_slice(simd, words);
            let inside = between(simd, self.window.left + offset as i32, left, right) & self.rows;
            if P::IS_COSTLY && is_zero::<S>(inside & !finished) {
                patches.push(lanes::<S>(), top, 0);
                offset += lanes::<S>();
                continue;
            }
            let (ink, opaque) = profile.at(simd, offset);
            let (ink, opaque) = (ink & inside, opaque & inside & hiding);
            (finished | opaque).store_slice(words);
            (see_through, soft) = (see_through | (inside ^ opaque), soft | (ink ^ opaque));
            if AS_ONE {
                visible |= ink & !finished;
            } else {
                patches.push(lanes::<S>(), top, any_bits::<S>(ink & !finished));
            }
            offset += lanes::<S>();
        }
        if AS_ONE {
            patches.push(self.window.width, top, any_bits::<S>(visible));
        }
        let opacity = match (is_zero::<S>(see_through), is_zero::<S>(soft)) {
            (true, _) => Opacity::Solid,
            (false, true) => Opacity::Cutout,
            (false, false) => Opacity::Mixed,
        };
        let count = patches.count;
        self.plan.commit(self.place, count, opacity);
    }
}

/// Turns one register after another into patches. What is visible is hard to predict, so it never branches.
struct Patches<'a> {
    room: &'a mut [IRect],
    count: usize,
    /// The latest patch, which may be empty.
    last: IRect,
}

impl<'a> Patches<'a> {
    #[inline(always)]
    fn new<S: Simd>(plan: &'a mut Plan, window: Window) -> Self {
        let last = IRect::new(window.left, 0, window.left, 0);
        Self { room: plan.room(window.width / lanes::<S>()), count: 0, last }
    }

    /// Covers the next `width` columns, from the first of some rows to the last.
    #[inline(always)]
    fn push(&mut self, width: usize, first_row: i32, rows: u32) {
        let (top, bottom) =
            (first_row + rows.trailing_zeros() as i32, first_row + WORD_ROWS - rows.leading_zeros() as i32);
        let (last, is_visible) = (self.last, top < bottom);
        let continues = is_visible & (last.top == top) & (last.bottom == bottom);
        let left = select_unpredictable(continues, last.left, last.right);
        self.last = IRect::new(left, top, last.right + width as i32, bottom);
        self.count -= usize::from(continues);
        self.room[self.count] = self.last;
        self.count += usize::from(is_visible);
    }
}
