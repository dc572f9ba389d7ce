//! Values found by the hash of their inputs, and forgotten under a byte budget.

use std::any::Any;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A number that no other call in this process returns. It identifies data that is too large to hash.
pub(crate) fn next_serial() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// A cache key. It differs between platforms, so it must never decide a pixel.
pub(crate) fn hash_of(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// Feeds floats to a hasher by their bits.
pub(crate) fn hash_floats<T: bytemuck::Pod>(floats: &[T], state: &mut impl Hasher) {
    bytemuck::cast_slice::<T, u8>(floats).hash(state);
}

/// What an entry costs beyond its value's own bytes.
const ENTRY_BYTES: usize = 160;

/// A handle to a cache that drops the least recently used values first. Clones share the values.
#[derive(Clone)]
pub(crate) struct Cache(Arc<Mutex<Store>>);

#[derive(Default)]
struct Store {
    entries: foldhash::HashMap<u64, Entry>,
    bytes: usize,
    budget: usize,
    clock: u64,
}

struct Entry {
    value: Arc<dyn Any + Send + Sync>,
    bytes: usize,
    used: u64,
}

impl Cache {
    pub fn new(budget: usize) -> Self {
        Self(Arc::new(Mutex::new(Store { budget, ..Store::default() })))
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get<T: Any + Send + Sync>(&self, key: u64) -> Option<Arc<T>> {
        let store = &mut *self.store();
        let entry = store.entries.get_mut(&key)?;
        store.clock += 1;
        entry.used = store.clock;
        entry.value.clone().downcast().ok()
    }

    /// Removes a value, and returns it if it has this type.
    pub fn take<T: Any + Send + Sync>(&self, key: u64) -> Option<Arc<T>> {
        let mut store = self.store();
        let entry = store.entries.remove(&key)?;
        store.bytes -= entry.bytes;
        entry.value.downcast().ok()
    }

    pub fn insert<T: Any + Send + Sync>(&self, key: u64, value: Arc<T>, bytes: usize) {
        let mut store = self.store();
        store.clock += 1;
        let entry = Entry { value, bytes: bytes + ENTRY_BYTES, used: store.clock };
        store.bytes += entry.bytes;
        if let Some(old) = store.entries.insert(key, entry) {
            store.bytes -= old.bytes;
        }
        store.trim();
    }

    /// Finds a value or makes it. `make` also returns the value's size, and may use the cache itself.
    pub fn get_or_make<T: Any + Send + Sync>(&self, key: u64, make: impl FnOnce() -> (T, usize)) -> Arc<T> {
        self.get(key).unwrap_or_else(|| {
            let (value, bytes) = make();
            let value = Arc::new(value);
            self.insert(key, value.clone(), bytes);
            value
        })
    }

    pub fn bytes(&self) -> usize {
        self.store().bytes
    }

    pub fn set_budget(&self, budget: usize) {
        let mut store = self.store();
        store.budget = budget;
        store.trim();
    }
}

impl Store {
    /// Frees an eighth of the budget beyond what is needed, so that the sort is rare.
    fn trim(&mut self) {
        if self.bytes <= self.budget {
            return;
        }
        let mut ages: Vec<(u64, u64)> = self.entries.iter().map(|(&key, entry)| (entry.used, key)).collect();
        ages.sort_unstable();
        for (_, key) in ages {
            if self.bytes <= self.budget - self.budget / 8 {
                break;
            }
            self.bytes -= self.entries.remove(&key).map_or(0, |entry| entry.bytes);
        }
    }
}

impl std::fmt::Debug for Cache {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Cache").field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_value_goes_first() {
        let cache = Cache::new(4 * (1000 + ENTRY_BYTES));
        for key in 0..4 {
            cache.insert(key, Arc::new(key), 1000);
        }
        cache.get::<u64>(0);
        cache.insert(4, Arc::new(4_u64), 1000);
        let kept: Vec<u64> = (0..5).filter(|&key| cache.get::<u64>(key).is_some()).collect();
        assert_eq!(kept, [0, 3, 4]);
        cache.set_budget(0);
        assert_eq!(cache.bytes(), 0);
    }
}
