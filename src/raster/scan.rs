//! One item against the rows that are finished: what it adds to them, and what shows of it.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::plan::{Opacity, Plan};
use super::profile::{Profile, Window};
use crate::base::IRect;
use crate::pixels::WORD_ROWS;
use crate::pixels::vector::{any_bits, between, is_zero, lanes};

/// One item's pass across its registers.
pub(super) struct Scan<'b> {
    pub place: u32,
    pub bounds: IRect,
    pub area: IRect,
    pub window: Window,
    /// The item's rows, as bits.
    pub rows: u32,
    /// Whether its opaque pixels hide what is below.
    pub hides: bool,
    /// Whether one patch may cover all of its registers.
    pub as_one: bool,
    pub finished: &'b mut [u32],
    pub plan: &'b mut Plan,
}

impl Scan<'_> {
    /// For an item that replaces all within its bounds. That is cheap to paint, so its patches are few
    /// rather than tight.
    #[inline(always)]
    pub fn solid<S: Simd>(self, simd: S) {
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
    pub fn trim<S: Simd, P: Profile<S>>(self, simd: S, profile: P) {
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
