//! Keeps a frame's memory bounded. A display list holds every surface that it shows, so once a frame has
//! made too many, the entries so far are painted and let go. Painting runs back to front on whole bytes, so
//! the picture is the same.

use std::sync::Arc;

use crate::base::IRect;
use crate::base::limits::MAX_HELD_BYTES;
use crate::draw::Resources;
use crate::pixels::Image;
use crate::raster::{Entry, Item, List, Source, Target};

/// Once a frame has spilled, each surface being recorded holds no more than this.
const BYTES_BETWEEN_SPILLS: u64 = 32 << 20;

/// The picture or surface that is being recorded.
pub(super) struct Draft {
    area: IRect,
    /// The intake of the surface cache past which the frame is crowded, and past which this should spill.
    crowded_at: u64,
    full_at: u64,
    /// The entries of the lists that are still open, outermost first, apart from the innermost.
    pub open: Vec<Vec<Entry>>,
    painted: Option<Image>,
}

impl Draft {
    pub fn of_picture(area: IRect, resources: &Resources) -> Self {
        let crowded_at = resources.surfaces.intake() + MAX_HELD_BYTES as u64;
        Self { area, crowded_at, full_at: crowded_at, open: Vec::new(), painted: None }
    }

    /// A surface within this draft.
    pub fn inner(&self, area: IRect, resources: &Resources) -> Self {
        let full_at = self.crowded_at.max(resources.surfaces.intake() + BYTES_BETWEEN_SPILLS);
        Self { area, full_at, open: Vec::new(), painted: None, ..*self }
    }

    pub fn is_crowded(&self, resources: &Resources) -> bool {
        resources.surfaces.intake() > self.crowded_at
    }

    #[inline(always)]
    pub fn is_full(&self, resources: &Resources) -> bool {
        resources.surfaces.intake() > self.full_at
    }

    /// Paints all the entries so far, of which `latest` are the last, and empties their lists.
    pub fn spill(&mut self, latest: &mut Vec<Entry>, resources: &Resources) {
        let list = List::new(self.open.iter_mut().chain([latest]).flat_map(std::mem::take).collect());
        let pixels = self.painted.get_or_insert_with(|| Image::covering(self.area)).pixels_mut();
        let target = Target { pixels, area: self.area };
        resources.counters.pixels.add(resources.compositor.draw_list(target, &list));
        self.full_at = resources.surfaces.intake() + BYTES_BETWEEN_SPILLS;
    }

    /// Puts what has been painted behind the remaining entries.
    pub fn finish(self, entries: &mut Vec<Entry>) {
        if let Some(image) = self.painted {
            let source = Source::Aligned { image: Arc::new(image), at: self.area.corner() };
            entries.insert(0, Entry::Item(Item::new(self.area, source)));
        }
    }
}
