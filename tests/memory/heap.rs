#![expect(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

fn grow(bytes: usize) {
    PEAK.fetch_max(LIVE.fetch_add(bytes, Relaxed) + bytes, Relaxed);
}

// SAFETY: each call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        grow(layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        grow(layout.size());
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The heap, while no other test runs.
pub struct Heap {
    start: usize,
    _turn: MutexGuard<'static, ()>,
}

impl Heap {
    pub fn watch() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let heap =
            Self { _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner), start: LIVE.load(Relaxed) };
        heap.take_peak();
        heap
    }

    /// The megabytes in use, beyond those at the start.
    pub fn live(&self) -> f64 {
        self.megabytes(LIVE.load(Relaxed))
    }

    /// The most that [`Self::live`] has been since the last call.
    pub fn take_peak(&self) -> f64 {
        self.megabytes(PEAK.swap(LIVE.load(Relaxed), Relaxed))
    }

    fn megabytes(&self, bytes: usize) -> f64 {
        (bytes as f64 - self.start as f64) / f64::from(1 << 20)
    }
}
