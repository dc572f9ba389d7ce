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

/// The node for which a value is kept, and which of its values it is. The default is no node.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Owner {
    /// Those of the node's handle.
    pub index: u32,
    pub serial: u64,
    part: u32,
}

impl Owner {
    #[inline]
    pub fn new(index: u32, serial: u64) -> Self {
        Self { index, serial, part: 0 }
    }

    /// The owner of another value of the same node.
    pub fn part(self, name: impl Hash) -> Self {
        Self { part: hash_of((self.part, name)) as u32, ..self }
    }
}

/// A handle to a cache that drops the least recently used values first. Clones share the values.
#[derive(Clone)]
pub(crate) struct Cache(Arc<Shared>);

struct Shared {
    store: Mutex<Store>,
    /// The bytes of all the values that were ever inserted.
    intake: AtomicU64,
}

#[derive(Default)]
struct Store {
    entries: foldhash::HashMap<u64, Entry>,
    /// By key. Some may no longer have an entry.
    owners: foldhash::HashMap<u64, Owner>,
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
        Self(Arc::new(Shared {
            store: Mutex::new(Store { budget, ..Store::default() }),
            intake: AtomicU64::new(0),
        }))
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.0.store.lock().unwrap_or_else(PoisonError::into_inner)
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
        self.store().remove(key)?.value.downcast().ok()
    }

    pub fn insert<T: Any + Send + Sync>(&self, key: u64, value: Arc<T>, bytes: usize) {
        self.keep(None, key, value, bytes);
    }

    /// As [`Self::insert`], for a value that is of no use once its node is gone. It may hold far more than
    /// its own `bytes`, such as a share in a texture.
    pub fn insert_for<T: Any + Send + Sync>(&self, owner: Owner, key: u64, value: Arc<T>, bytes: usize) {
        self.keep(Some(owner), key, value, bytes);
    }

    /// Drops what is kept for nodes that are gone.
    pub fn forget(&self, is_gone: impl Fn(Owner) -> bool) {
        let mut store = self.store();
        let orphans: Vec<_> = store.owners.extract_if(|_, owner| is_gone(*owner)).collect();
        orphans.into_iter().for_each(|(key, _)| drop(store.remove(key)));
    }

    /// The bytes of all the values that were ever inserted.
    #[inline]
    pub fn intake(&self) -> u64 {
        self.0.intake.load(Ordering::Relaxed)
    }

    fn keep(&self, owner: Option<Owner>, key: u64, value: Arc<dyn Any + Send + Sync>, bytes: usize) {
        let mut store = self.store();
        self.0.intake.store(self.intake() + bytes as u64, Ordering::Relaxed);
        store.owners.extend(owner.map(|owner| (key, owner)));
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
    fn remove(&mut self, key: u64) -> Option<Entry> {
        self.entries.remove(&key).inspect(|entry| self.bytes -= entry.bytes)
    }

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
            self.remove(key);
            self.owners.remove(&key);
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
