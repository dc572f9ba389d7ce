//! Deals a display list out to bands, and bands out to threads.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use fearless_simd::{Level, dispatch};

use super::band::{Band, Scratch};
use super::damage::{CELL, Damage};
use super::item::Item;
use super::list::List;
use super::rows::Rows;
use super::workers::Workers;
use crate::base::IRect;
use crate::pixels::vector::is_opaque;
use crate::pixels::{Pixel, WORD_ROWS};

/// Each further thread needs about this many pixels of work to repay waking it.
const PIXELS_PER_THREAD: u64 = 500_000;
/// What looking at an item costs, in pixels.
const PIXELS_PER_ITEM: u64 = 100;

/// The pixels of `area`, row by row.
pub(crate) struct Target<'a> {
    pub pixels: &'a mut [Pixel],
    pub area: IRect,
}

/// How to composite. No setting changes a byte of the result.
#[derive(Clone, Debug)]
pub(crate) struct Compositor {
    pub level: Level,
    pub workers: Workers,
    /// Whether to leave out what is transparent or hidden. Without it, damage must be total.
    pub cull: bool,
}

impl Default for Compositor {
    fn default() -> Self {
        Self { level: Level::new(), workers: Workers::per_core(), cull: true }
    }
}

impl Compositor {
    /// Replaces the damaged part of the target with the list. Returns how many pixels it painted.
    pub fn repaint(&self, target: Target, list: &List, damage: &Damage) -> u64 {
        let clear = Item::clear(target.area);
        self.composite(target, list, damage, Some(&clear))
    }

    /// Draws a list over what the target holds. Returns how many pixels it painted.
    pub fn draw_list(&self, target: Target, list: &List) -> u64 {
        let everything = Damage::all(target.area);
        self.composite(target, list, &everything, None)
    }

    fn composite(&self, target: Target, list: &List, damage: &Damage, clear: Option<&Item>) -> u64 {
        if damage.is_empty() {
            return 0;
        }
        let (area, dirty) = (target.area, damage.bounds());
        let bands = damage.bands().len();
        let expected = 8 + 3 * list.items() * dirty.width() as usize / area.width() as usize / bands;
        let bin = |(band, _): (IRect, _)| {
            let mut items = Vec::with_capacity(if band.is_empty() { 0 } else { expected });
            items.extend(clear.filter(|_| !band.is_empty()));
            (band, items)
        };
        let mut bins: Vec<(IRect, Vec<&Item>)> = damage.bands().map(bin).collect();
        let mut work = 0;
        list.visit(dirty, &mut |item| {
            let band = |y: i32| (y - area.top) as usize / WORD_ROWS as usize;
            let bounds = item.bounds.intersection(dirty);
            for (band, items) in &mut bins[band(bounds.top)..band(bounds.bottom - 1) + 1] {
                let part = bounds.intersection(*band);
                if !part.is_empty() {
                    work += part.area() + PIXELS_PER_ITEM;
                    items.push(item);
                }
            }
        });

        let bands =
            split(target, area).zip(damage.bands()).zip(&bins).filter(|(_, (area, _))| !area.is_empty());
        self.paint(
            bands.map(|(((rows, _), (area, cells)), (_, items))| Band {
                rows,
                area,
                cells: clear.and(Some(cells)),
                items,
            }),
            work,
        )
    }

    /// Draws one item over what the target holds. Returns how many pixels it painted.
    pub fn draw(&self, target: Target, item: &Item) -> u64 {
        let bounds = item.bounds.intersection(target.area);
        if bounds.is_empty() {
            return 0;
        }
        // Ending on a whole register, where there is room, spares the band its buffer.
        let right = target.area.right.min(bounds.left + bounds.width().next_multiple_of(CELL as u32) as i32);
        let items = &[item];
        let bands = split(target, IRect { right, ..bounds }).map(|(rows, area)| Band {
            rows,
            area,
            cells: None,
            items,
        });
        self.paint(bands, bounds.area())
    }

    /// Calls `work` with the number of each band's first row, and its pixels. Says whether it left all opaque.
    pub fn for_each_band(&self, target: Target, work: impl Fn(usize, &mut [Pixel]) + Sync) -> bool {
        let (area, all_opaque) = (target.area, AtomicBool::new(true));
        // A user's pixel is seldom as cheap as a plain composited one.
        self.share(split(target, area), 4 * area.area(), |(rows, _)| {
            work((rows.top - area.top) as usize, rows.pixels);
            let mut lines = rows.pixels.chunks(rows.stride as usize);
            if all_opaque.load(Ordering::Relaxed) && !dispatch!(self.level, _simd => lines.all(is_opaque)) {
                all_opaque.store(false, Ordering::Relaxed);
            }
        });
        all_opaque.into_inner()
    }

    fn paint<'a>(&self, bands: impl DoubleEndedIterator<Item = Band<'a>> + Send, pixels: u64) -> u64 {
        let painted = AtomicU64::new(0);
        self.share(bands, pixels, |band| {
            painted.fetch_add(self.paint_band(band), Ordering::Relaxed);
        });
        painted.into_inner()
    }

    /// Does the jobs on as many threads as `pixels` of work can use.
    fn share<J>(
        &self,
        jobs: impl DoubleEndedIterator<Item = J> + Send,
        pixels: u64,
        work: impl Fn(J) + Sync,
    ) {
        let jobs = Mutex::new(jobs);
        self.workers.run(1 + (pixels / PIXELS_PER_THREAD) as usize, |thread| {
            // Working from opposite ends, two threads tend to get the rows that they have cached.
            let next = || {
                let mut jobs = jobs.lock().unwrap_or_else(PoisonError::into_inner);
                if thread % 2 == 0 { jobs.next() } else { jobs.next_back() }
            };
            while let Some(job) = next() {
                work(job);
            }
        });
    }

    fn paint_band(&self, band: Band) -> u64 {
        thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());
        SCRATCH.with_borrow_mut(|scratch| dispatch!(self.level, simd => band.paint(simd, self.cull, scratch)))
    }
}

/// Cuts part of a target into bands.
fn split(
    target: Target<'_>,
    part: IRect,
) -> impl DoubleEndedIterator<Item = (Rows<'_>, IRect)> + ExactSizeIterator {
    let (stride, left) = (target.area.width() as usize, target.area.left);
    let row = |y: i32| (y - target.area.top) as usize * stride;
    let bands = target.pixels[row(part.top)..row(part.bottom)].chunks_mut(stride * WORD_ROWS as usize);
    bands.enumerate().map(move |(index, pixels)| {
        let top = part.top + index as i32 * WORD_ROWS;
        (
            Rows { pixels, stride: stride as u32, left, top },
            IRect { top, bottom: part.bottom.min(top + WORD_ROWS), ..part },
        )
    })
}
