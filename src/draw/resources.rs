use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::Level;

use crate::base::Cache;
use crate::raster::{Compositor, Workers};
use crate::text::shared_glyphs;

/// What a scene or canvas may keep of rasterised paths, labels and surfaces, unless told otherwise.
const DEFAULT_BUDGET: usize = 128 << 20;

/// The work that one frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Nodes that were looked at. Untouched and off-screen ones mostly are not.
    pub nodes_visited: u64,
    /// Paths, labels, private surfaces and effects that were drawn rather than found in the cache.
    pub surfaces_drawn: u64,
    /// Glyphs that were rasterised rather than found in the cache.
    pub glyphs_rasterized: u64,
    /// Pixels composited, on the picture and on surfaces. One that is painted twice counts twice.
    pub pixels_painted: u64,
    /// The size of the surface cache.
    pub cache_bytes: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Counter(AtomicU64);

impl Counter {
    pub fn add(&self, count: u64) {
        self.0.fetch_add(count, Ordering::Relaxed);
    }

    fn take(&self) -> u64 {
        self.0.swap(0, Ordering::Relaxed)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Counters {
    pub nodes: Counter,
    pub surfaces: Counter,
    pub glyphs: Counter,
    pub pixels: Counter,
}

/// The compositor, caches and counters behind a drawing. Clones share them.
#[derive(Clone, Debug)]
pub(crate) struct Resources {
    pub compositor: Compositor,
    pub surfaces: Cache,
    pub glyphs: Cache,
    pub counters: Arc<Counters>,
}

impl Default for Resources {
    fn default() -> Self {
        let surfaces = Cache::new(DEFAULT_BUDGET);
        Self {
            compositor: Compositor::default(),
            surfaces,
            glyphs: shared_glyphs(),
            counters: Arc::default(),
        }
    }
}

impl Resources {
    /// Every optimisation off: empty caches, no culling, one thread and no SIMD.
    pub fn plain() -> Self {
        let compositor = Compositor { level: Level::fallback(), workers: Workers::new(1), cull: false };
        Self { compositor, glyphs: Cache::new(DEFAULT_BUDGET), ..Self::default() }
    }

    /// The work since the last call.
    pub fn take_stats(&self) -> Stats {
        Stats {
            nodes_visited: self.counters.nodes.take(),
            surfaces_drawn: self.counters.surfaces.take(),
            glyphs_rasterized: self.counters.glyphs.take(),
            pixels_painted: self.counters.pixels.take(),
            cache_bytes: self.surfaces.bytes(),
        }
    }
}
