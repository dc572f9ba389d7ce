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
pub(super) struct Block<'a> {
    pub item: &'a Item,
    pub first: u32,
    pub opacity: Opacity,
}

/// What to paint, front to back.
#[derive(Default)]
pub(super) struct Plan<'a> {
    pub blocks: Vec<Block<'a>>,
    /// Their left and right edges lie between registers. Only the first `used` count; the rest is room.
    pub patches: Vec<IRect>,
    pub used: usize,
}

/// The pass over `area`, which is at most one band high and a whole number of registers wide.
pub(super) struct Culler<'a, 'b> {
    pub area: IRect,
    pub is_all_damaged: bool,
    pub finished: &'b mut [u32],
    pub plan: &'b mut Plan<'a>,
}

impl<'a> Culler<'a, '_> {
    /// Adds all of an item, hidden or not.
    #[inline(always)]
    pub fn add_whole<S: Simd>(&mut self, item: &'a Item) {
        if let Some(area) = self.part::<S>(item) {
            self.plan.add(item, area);
        }
    }

    /// Adds what can be seen of an item that lies behind all those added so far.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, item: &'a Item) {
        let Some(area) = self.part::<S>(item) else { return };
        let window =
            Window { left: area.left, top: self.area.top, width: (area.right - area.left) as u32 as usize };
        let rows = row_bits(area.top - window.top, area.bottom - window.top);
        let finished = &mut self.finished[(area.left - self.area.left) as usize..][..window.width];
        let (mut all, mut any) = (S::u32s::splat(simd, u32::MAX), S::u32s::splat(simd, 0));
        for words in finished.chunks_exact(lanes::<S>()) {
            let words = S::u32s::from_slice(simd, words);
            (all, any) = (all & words, any | words);
        }
        if is_zero::<S>(!all & rows) {
            return;
        }

        let hides = item.mask.is_none() && item.blend == Blend::SourceOver && item.shade.alpha() == 255;
        let is_open = is_zero::<S>(any & rows);
        let as_one = self.is_all_damaged && item.bounds.width() < NARROW;
        let scan = Scan { item, area, window, rows, hides, as_one, finished, plan: self.plan };
        let is_plain = item.blend.is_unbounded()
            || item.bounds.width() < NARROW && !matches!(item.source, Source::Aligned { .. });
        match item.source {
            _ if item.blend == Blend::Copy && item.mask.is_none() => scan.solid(simd),
            Source::Color([.., 255]) if hides => scan.solid(simd),
            Source::Aligned { ref image, at } if !is_plain => {
                let texels = Texels::new(simd, image, at, window);
                if hides && texels.is_solid { scan.solid(simd) } else { scan.trim(simd, texels) }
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
            _ if is_open => self.plan.add(item, area),
            _ => scan.trim(simd, Unknown),
        }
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

impl<'a> Plan<'a> {
    #[inline(always)]
    fn add(&mut self, item: &'a Item, area: IRect) {
        self.room(1)[0] = area;
        self.commit(item, 1, Opacity::Mixed);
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
    fn commit(&mut self, item: &'a Item, count: usize, opacity: Opacity) {
        if count > 0 {
            self.blocks.push(Block { item, first: self.used as u32, opacity });
            self.used += count;
        }
    }
}

/// One item's pass across its registers.
struct Scan<'a, 'b> {
    item: &'a Item,
    area: IRect,
    window: Window,
    /// The item's rows, as bits.
    rows: u32,
    /// Whether its opaque pixels hide what is below.
    hides: bool,
    /// Whether one patch may cover all of its registers.
    as_one: bool,
    finished: &'b mut [u32],
    plan: &'b mut Plan<'a>,
}

impl Scan<'_, '_> {
    /// For an item that replaces all within its bounds. That is cheap to paint, so its patches are few
    /// rather than tight.
    #[inline(always)]
    fn solid<S: Simd>(self, simd: S) {
        let (IRect { left, right, .. }, step) = (self.item.bounds, lanes::<S>() as i32);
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
        self.plan.commit(self.item, count, Opacity::Solid);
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
        let (IRect { left, right, .. }, top) = (self.item.bounds, self.window.top);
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
        self.plan.commit(self.item, count, opacity);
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
