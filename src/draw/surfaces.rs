//! Private surfaces, and when they are drawn again.
//!
//! A small, steady surface is found by the hash of its inputs, so equal nodes share it. A large or
//! changing one has a single slot under its owner, so its past versions do not flood the cache.

use std::any::TypeId;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use super::resources::Resources;
use crate::base::{IRect, Owner, hash_of, next_serial};
use crate::pixels::{Image, Watch};
use crate::raster::{Damage, Entry, List, Target};

/// The most pixels in a surface that is shared.
const SMALL: u64 = 256 * 256;
/// How many values of one type are compared with a new one, in search of an equal node.
const RECENT_VALUES: usize = 32;

/// A display list and its picture.
#[derive(Clone)]
struct Composite {
    list: Arc<List>,
    area: IRect,
    image: Arc<Image>,
}

/// What is to be drawn by a user's code: an effect or a custom node.
pub(crate) struct Recipe {
    /// Identifies who asks, from frame to frame.
    pub owner: Owner,
    /// A hash of everything that decides the pixels, except the textures that get drawn.
    pub key: u64,
    /// Whether it is likely to be different next frame.
    pub changing: bool,
}

struct Drawn {
    key: u64,
    image: Arc<Image>,
    textures: Watch,
}

impl Resources {
    /// The picture of a list on a transparent surface. A large one repaints only what has changed.
    pub fn composite(&self, owner: Owner, entries: Vec<Entry>, area: IRect) -> Arc<Image> {
        let (slot, list) = (hash_of(("composite", owner)), List::new(entries));
        let last =
            self.surfaces.take::<Composite>(slot).map(Arc::unwrap_or_clone).filter(|last| last.area == area);
        let changes = last.map(|last| (Damage::between(&last.list, &list, area), last.image));
        let small = area.area() <= SMALL;
        let image = match changes {
            Some((damage, image)) if damage.is_empty() => image,
            Some((damage, mut image)) if !small => {
                self.repaint(Arc::make_mut(&mut image), area, &list, &damage);
                image
            }
            _ if small => self.surfaces.get_or_make(hash_of((&list, area)), || {
                let image = self.paint(area, &list);
                let bytes = image.bytes();
                (image, bytes)
            }),
            _ => Arc::new(self.paint(area, &list)),
        };
        let bytes = image.bytes() + list.items() * size_of::<Entry>();
        self.surfaces.insert_for(
            owner,
            slot,
            Arc::new(Composite { list: Arc::new(list), area, image: image.clone() }),
            bytes,
        );
        image
    }

    pub fn paint(&self, area: IRect, list: &List) -> Image {
        let mut image = Image::covering(area);
        self.repaint(&mut image, area, list, &Damage::all(area));
        image
    }

    fn repaint(&self, image: &mut Image, area: IRect, list: &List, damage: &Damage) {
        self.counters.surfaces.add(1);
        self.counters.pixels.add(self.compositor.repaint(
            Target { pixels: image.pixels_mut(), area },
            list,
            damage,
        ));
    }

    /// Finds a surface, or has `draw` make it and say which textures it used. Those are added to `watch`.
    pub fn drawn(
        &self,
        recipe: &Recipe,
        time: f64,
        watch: &mut Watch,
        draw: impl FnOnce() -> (Image, Watch),
    ) -> Arc<Image> {
        let slot = hash_of(("drawn", recipe.owner));
        let find = |place| {
            self.surfaces
                .get::<Drawn>(place)
                .filter(|drawn| drawn.key == recipe.key && !drawn.textures.is_stale(time))
        };
        let drawn = find(slot).or_else(|| find(recipe.key)).unwrap_or_else(|| {
            let last = self.surfaces.take::<Drawn>(slot);
            self.counters.surfaces.add(1);
            let (image, textures) = draw();
            if let Some(last) = last {
                self.recycle(&last.image);
            }
            let (shared, bytes) = (!recipe.changing && image.area().area() <= SMALL, image.bytes());
            let drawn = Arc::new(Drawn { key: recipe.key, image: Arc::new(image), textures });
            if shared {
                self.surfaces.insert(recipe.key, drawn.clone(), bytes);
            } else {
                self.surfaces.insert_for(recipe.owner, slot, drawn.clone(), bytes);
            }
            drawn
        });
        watch.include(&drawn.textures);
        drawn.image.clone()
    }

    /// Offers a large image's memory to a later surface of its size, once nothing shows it any more.
    fn recycle(&self, image: &Arc<Image>) {
        if image.area().area() > SMALL {
            self.surfaces.insert(
                hash_of(("spare", image.width(), image.height())),
                image.clone(),
                image.bytes(),
            );
        }
    }

    /// An image the size of `area` that may hold anything, which spares clearing a new one.
    pub(super) fn recycled(&self, area: IRect) -> Option<Image> {
        let spare = (area.area() > SMALL)
            .then(|| self.surfaces.take(hash_of(("spare", area.width(), area.height()))));
        Arc::into_inner(spare??)
    }

    /// Whether an owner's key differs from the last one, as that did from the one before.
    pub fn keeps_changing(&self, owner: Owner, key: u64) -> bool {
        let slot = hash_of(("streak", owner));
        let (last, had_changed) = self.surfaces.get::<(u64, bool)>(slot).map_or((key, false), |last| *last);
        self.surfaces.insert_for(owner, slot, Arc::new((key, key != last)), 0);
        had_changed && key != last
    }

    /// A serial that stands for a user's value in keys, and whether the owner last had another value.
    pub fn identify<T: Clone + PartialEq + Send + Sync + 'static>(
        &self,
        owner: Owner,
        value: &T,
    ) -> (u64, bool) {
        type Snapshot<T> = Arc<(T, u64)>;
        let slot = hash_of(("snapshot", owner));
        let last = self.surfaces.get::<(T, u64)>(slot);
        if let Some(last) = last.as_ref().filter(|last| last.0 == *value) {
            return (last.1, false);
        }
        let recent = self.surfaces.get_or_make(hash_of(TypeId::of::<T>()), || {
            (Mutex::new(VecDeque::<Snapshot<T>>::new()), RECENT_VALUES * size_of::<T>())
        });
        let mut recent = recent.lock().unwrap_or_else(PoisonError::into_inner);
        let snapshot = recent.iter().find(|snapshot| snapshot.0 == *value).cloned().unwrap_or_else(|| {
            recent.truncate(RECENT_VALUES - 1);
            recent.push_front(Arc::new((value.clone(), next_serial())));
            recent[0].clone()
        });
        self.surfaces.insert_for(owner, slot, snapshot.clone(), size_of::<T>());
        (snapshot.1, last.is_some())
    }
}
