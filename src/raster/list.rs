//! The display list: a tree of immutable lists, so that a frame shares what has not changed with the
//! frame before.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::item::Item;
use crate::base::{IRect, deeper, hash_of};

#[derive(Clone, Hash)]
pub(crate) enum Entry {
    Item(Item),
    List(Arc<List>),
    /// Holds the place of a list that cannot be seen, so that those after it still pair up.
    Gap,
}

impl Entry {
    #[inline]
    pub fn bounds(&self) -> IRect {
        match self {
            Self::Item(item) => item.bounds,
            Self::List(list) => list.bounds,
            Self::Gap => IRect::default(),
        }
    }

    pub fn into_item(self) -> Option<Item> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }
}

/// Entries in paint order.
#[derive(Default)]
pub(crate) struct List {
    entries: Vec<Entry>,
    bounds: IRect,
    items: usize,
    key: OnceLock<u64>,
}

impl List {
    pub fn new(entries: Vec<Entry>) -> Self {
        let (mut bounds, mut items) = (IRect::default(), 0);
        for entry in &entries {
            bounds = bounds.union(entry.bounds());
            items += match entry {
                Entry::Item(_) => 1,
                Entry::List(list) => list.items,
                Entry::Gap => 0,
            };
        }
        Self { entries, bounds, items, key: OnceLock::new() }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// How many items there are, at any depth.
    pub fn items(&self) -> usize {
        self.items
    }

    /// Calls `visit` in paint order with each item that touches `area`.
    pub fn visit<'a>(&'a self, area: IRect, visit: &mut impl FnMut(&'a Item)) {
        for entry in self.entries.iter().filter(|entry| !entry.bounds().intersection(area).is_empty()) {
            match entry {
                Entry::Item(item) => visit(item),
                Entry::List(list) => deeper(|| list.visit(area, visit)),
                Entry::Gap => {}
            }
        }
    }
}

impl Hash for List {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.get_or_init(|| deeper(|| hash_of(&self.entries))).hash(state);
    }
}

impl Drop for List {
    fn drop(&mut self) {
        deeper(|| self.entries.clear());
    }
}
