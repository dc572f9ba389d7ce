//! The threads that share a frame's bands.

#[cfg(feature = "threads")]
pub(crate) use pooled::Workers;
#[cfg(not(feature = "threads"))]
pub(crate) use single::Workers;

#[cfg(feature = "threads")]
mod pooled {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::sync::{Arc, Mutex, OnceLock, PoisonError};

    use rayon::{ThreadPool, ThreadPoolBuilder};

    /// More threads than this only wait for memory.
    const MAX_THREADS: usize = 64;

    /// The calling thread, and a pool of others that starts when it is first needed.
    #[derive(Clone, Debug)]
    pub(crate) struct Workers {
        threads: usize,
        pool: Arc<OnceLock<Option<ThreadPool>>>,
    }

    impl Workers {
        /// `threads` counts the calling thread. Equal counts share their pool.
        pub fn new(threads: usize) -> Self {
            static POOLS: Mutex<Vec<Workers>> = Mutex::new(Vec::new());
            let threads = threads.clamp(1, MAX_THREADS);
            let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(workers) = pools.iter().find(|workers| workers.threads == threads) {
                return workers.clone();
            }
            let workers = Self { threads, pool: Arc::default() };
            pools.push(workers.clone());
            workers
        }

        pub fn per_core() -> Self {
            static CORES: OnceLock<usize> = OnceLock::new();
            Self::new(*CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from)))
        }

        /// Runs `work` on up to `most` threads, passing each its number. The caller is 0.
        pub fn run(&self, most: usize, work: impl Fn(usize) + Sync) {
            let helpers = self.threads.min(most).saturating_sub(1);
            let build = || ThreadPoolBuilder::new().num_threads(self.threads - 1).build().ok();
            let Some(pool) = (helpers > 0).then(|| self.pool.get_or_init(build).as_ref()).flatten() else {
                return work(0);
            };
            let (work, running) = (&work, &AtomicUsize::new(helpers));
            pool.in_place_scope(|scope| {
                for number in 1..=helpers {
                    scope.spawn(move |_| {
                        work(number);
                        running.fetch_sub(1, Ordering::Relaxed);
                    });
                }
                work(0);
                // The others are on their last bands, which take less time than waking from sleep would.
                for _ in 0..200 {
                    if running.load(Ordering::Relaxed) == 0 {
                        break;
                    }
                    std::thread::yield_now();
                }
            });
        }
    }
}

#[cfg(not(feature = "threads"))]
mod single {
    #[derive(Clone, Debug)]
    pub(crate) struct Workers;

    impl Workers {
        pub fn new(_threads: usize) -> Self {
            Self
        }

        pub fn per_core() -> Self {
            Self
        }

        pub fn run(&self, _most: usize, work: impl Fn(usize) + Sync) {
            work(0);
        }
    }
}
