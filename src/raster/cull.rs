//! Front to back through one band: which patches of which items can still be seen.
//!
//! Each column has a word with a bit for each row that is finished, because it is undamaged or under
//! something opaque. Painting a hidden pixel is harmless, so a patch may cover more than is visible. It must
//! never reach into an undamaged cell.

use fearless_simd::prelude::*;

use super::item::{Item, Source, frame_rect};
use super::plan::{Opacity, Plan};
use super::profile::{Blurred, Fenced, Texels, Unknown, Window, row_bits};
use super::scan::Scan;
use crate::base::IRect;
use crate::pixels::Blend;
use crate::pixels::vector::{is_zero, lanes};

/// Fitting patches to an item narrower than this costs more than it saves.
const NARROW: u32 = 20;
/// The same for an item that hides nothing, which leaves less to gain.
const NARROW_AND_CLEAR: u32 = 44;
/// An item wider than this is seldom hidden, and its scan would find that out as quickly as a check.
const WIDE: usize = 128;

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
