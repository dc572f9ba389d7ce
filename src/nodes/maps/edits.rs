//! Carries what a game did to a map over to a newer save of its file.

use std::collections::BTreeMap;

use super::layer::{LayerContent, MapLayer};
use super::map::TileMap;
use super::object::MapObject;

impl TileMap {
    /// The latest save of its file with the game's changes made again, if there has been one.
    pub(crate) fn reloaded(&self) -> Option<Self> {
        let latest = std::iter::successors(self.edition.next.get(), |map| map.edition.next.get()).last()?;
        let mut map = Self { filter: self.filter, from_world: self.from_world, ..latest.clone() };
        redo_layers(&self.edition.layers, &self.layers, &mut map.layers);
        Some(map)
    }
}

/// Does to `new` what turned `old` into `edited`.
fn redo_layers(old: &[MapLayer], edited: &[MapLayer], new: &mut Vec<MapLayer>) {
    redo_list(old, edited, new, |layer| layer.name.clone(), redo_layer);
}

fn redo_layer(old: &MapLayer, edited: &MapLayer, new: &mut MapLayer) {
    macro_rules! redo {
        ($($field:ident),*) => {$(
            if edited.$field != old.$field {
                new.$field.clone_from(&edited.$field);
            }
        )*};
    }
    redo!(visible, opacity, tint, blend, offset, parallax, solidity, properties);
    use LayerContent::{Group, Objects, Tiles};
    match (&old.content, &edited.content, &mut new.content) {
        (Tiles(old), Tiles(edited), Tiles(new)) => {
            edited.changes_since(old).for_each(|(cell, tile)| new.set(cell, tile));
        }
        (Group(old), Group(edited), Group(new)) => redo_layers(old, edited, new),
        (Objects { objects: old, .. }, Objects { objects: edited, .. }, Objects { objects: new, .. }) => {
            redo_list(old, edited, new, |object| object.id, redo_object);
        }
        _ => {}
    }
}

fn redo_object(old: &MapObject, edited: &MapObject, new: &mut MapObject) {
    if edited != old {
        new.clone_from(edited);
    }
}

/// Items are matched by key, and those that share a key by their order.
fn redo_list<T: Clone, K: Ord + Clone>(
    old: &[T],
    edited: &[T],
    new: &mut Vec<T>,
    key: fn(&T) -> K,
    redo: fn(&T, &T, &mut T),
) {
    let keys = |items: &[T]| -> Vec<(K, usize)> {
        let mut counts = BTreeMap::new();
        let number = |key: K| (key.clone(), *counts.entry(key).and_modify(|count| *count += 1).or_insert(0));
        items.iter().map(key).map(number).collect()
    };
    let old: BTreeMap<_, _> = keys(old).into_iter().zip(old).collect();
    let (kept, added): (Vec<_>, Vec<_>) =
        keys(edited).into_iter().zip(edited).partition(|(key, _)| old.contains_key(key));
    let (kept, mut new_keys) = (BTreeMap::from_iter(kept), keys(new).into_iter());
    new.retain_mut(|item| match new_keys.next().map(|key| (old.get(&key), kept.get(&key))) {
        Some((Some(old), Some(edited))) => {
            redo(old, edited, item);
            true
        }
        Some((Some(_), None)) => false,
        _ => true,
    });
    new.extend(added.into_iter().map(|(_, item)| item.clone()));
}
