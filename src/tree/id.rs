use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use crate::nodes::Kind;

/// A handle to a node of kind `K`. It belongs to one scene, and is never mistaken for a later node.
pub struct Id<K: ?Sized> {
    pub(crate) index: u32,
    /// Unique in the process, so it serves as both the slot's generation and the scene's mark.
    pub(crate) serial: u64,
    kind: PhantomData<fn(&K)>,
}

/// A handle to a node of any kind. It reaches the fields that all nodes have.
pub type AnyId = Id<dyn Kind>;

impl<K: ?Sized> Id<K> {
    #[inline]
    pub(crate) fn new(index: u32, serial: u64) -> Self {
        Self { index, serial, kind: PhantomData }
    }

    /// The same handle without its kind. [`Scene::downcast`](crate::Scene::downcast) gives that back.
    #[inline]
    pub fn any(self) -> AnyId {
        Id::new(self.index, self.serial)
    }
}

impl<K: Kind> From<Id<K>> for AnyId {
    fn from(id: Id<K>) -> Self {
        id.any()
    }
}

impl<K: ?Sized> Clone for Id<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K: ?Sized> Copy for Id<K> {}

/// Handles are equal if they are for the same node, whatever their types.
impl<K: ?Sized, L: ?Sized> PartialEq<Id<L>> for Id<K> {
    fn eq(&self, other: &Id<L>) -> bool {
        self.serial == other.serial
    }
}

impl<K: ?Sized> Eq for Id<K> {}

impl<K: ?Sized> PartialOrd for Id<K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Handles are ordered as their nodes were added.
impl<K: ?Sized> Ord for Id<K> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.serial.cmp(&other.serial)
    }
}

impl<K: ?Sized> Hash for Id<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.serial.hash(state);
    }
}

impl<K: ?Sized> fmt::Debug for Id<K> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Id({})", self.serial)
    }
}
