//! Loads a scene file, and merges later saves of it into the running scene.
//!
//! A node keeps its handle if it keeps its type and name, or with no name its place among its like. If its
//! text is the same too, it keeps whatever the game has done to it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::made::Made;
use super::outline::{Entry, entries};
use super::reader;
use crate::base::{Result, files};
use crate::scene::Scene;
use crate::tree::AnyId;

/// The latest save, until it is merged.
type Inbox = Mutex<Option<Save>>;

struct Save {
    scene: Scene,
    nodes: Vec<Made>,
    json: String,
    inbox: Arc<Inbox>,
}

struct Origin {
    inbox: Arc<Inbox>,
    json: String,
    /// The root, and then the node for each one in `json`, in its order.
    ids: Vec<AnyId>,
    /// Nodes that the file no longer has, by key. They are hidden, since the game may hold their handles.
    retired: BTreeMap<String, AnyId>,
}

/// Scene files on disk.
impl Scene {
    /// Loads a scene file, with the textures, fonts and maps that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let parse = |path: &Path, bytes: Vec<u8>| {
            let json = files::decode_text(&bytes)?;
            let (scene, nodes) = reader::read(&json, path.parent().unwrap_or(path))?;
            Ok(Save { scene, nodes, json, inbox: Arc::default() })
        };
        let deliver = |inbox: Arc<Inbox>, save| {
            drop(inbox.lock().map(|mut latest| *latest = Some(save)));
            inbox
        };
        let Save { mut scene, nodes, json, inbox } =
            files::live::load(path.as_ref(), parse, |save| &save.inbox, deliver)?;
        let ids = std::iter::once(scene.root()).chain(nodes.iter().map(|node| node.id)).collect();
        scene.origin = Some(Box::new(Origin { inbox, json, ids, retired: BTreeMap::new() }));
        Ok(scene)
    }

    pub(crate) fn merge_saved_file(&mut self) {
        let Some(mut boxed) = self.origin.take() else { return };
        if let Some(origin) = boxed.downcast_mut::<Origin>()
            && let Some(save) = origin.inbox.lock().ok().and_then(|mut latest| latest.take())
        {
            origin.merge(self, save);
        }
        self.origin = Some(boxed);
    }
}

impl Origin {
    fn merge(&mut self, scene: &mut Scene, Save { scene: mut saved, nodes, json, .. }: Save) {
        let (old, new) = (entries(&self.json), entries(&json));
        let is_rearranged = !old.iter().map(Entry::place).eq(new.iter().map(Entry::place));
        let retired =
            std::mem::take(&mut self.retired).into_iter().map(|(key, id)| (key, (id, String::new())));
        let current = old.into_iter().zip(&self.ids).map(|(entry, &id)| (entry.key, (id, entry.text)));
        let mut unmatched: BTreeMap<_, _> = retired.chain(current).collect();

        if unmatched.remove(&new[0].key).is_none_or(|(_, text)| text != new[0].text) {
            copy_top_level(scene, &saved);
        }
        let (mut ids, mut heirs) = (vec![scene.root()], BTreeMap::new());
        for (entry, source) in new[1..].iter().zip(nodes) {
            let parent = ids[entry.parent.unwrap_or(0)];
            let (known, text) = unmatched.remove(&entry.key).unzip();
            // What the game has removed stays so.
            if !scene.contains(parent) || known.is_some_and(|id| !scene.contains(id)) {
                ids.push(known.unwrap_or(parent));
                continue;
            }
            if let Some(id) = known.filter(|_| is_rearranged) {
                move_under(scene, id, parent);
            }
            let id = known.filter(|_| text.as_ref() == Some(&entry.text)).unwrap_or_else(|| {
                *heirs.entry(source.id).or_insert(source.copy(&saved, scene, known, parent))
            });
            ids.push(id);
        }

        self.retired = unmatched.into_iter().map(|(key, (id, _))| (key, id)).collect();
        for &id in self.retired.values() {
            if let Some(node) = scene.get_mut(id) {
                node.visible = false;
            }
        }
        if is_rearranged {
            keep_additions_in_front(scene, &ids);
        }
        let replaced = BTreeSet::from_iter(heirs.values().copied());
        scene.take_tweens(&mut saved, |id| replaced.contains(&id), |source| heirs.get(&source).copied());
        scene.advance(0.0);
        (self.json, self.ids) = (json, ids);
    }
}

fn copy_top_level(scene: &mut Scene, saved: &Scene) {
    if scene.size() != saved.size() {
        scene.take_size(saved);
    }
    scene.set_background(saved.background());
    let root = scene.root();
    scene[root].effects = saved[saved.root()].effects.clone();
}

fn move_under(scene: &mut Scene, id: AnyId, parent: AnyId) {
    // The game may have put the parent inside the node.
    if std::iter::successors(Some(parent), |&below| scene.parent(below)).all(|above| above != id) {
        scene.set_parent(id, parent);
    }
}

/// Putting the file's nodes in order has moved them in front of those that the game added.
fn keep_additions_in_front(scene: &mut Scene, ids: &[AnyId]) {
    let from_file = BTreeSet::from_iter(ids.iter().copied());
    for &parent in &from_file {
        for child in scene.children(parent).into_iter().filter(|child| !from_file.contains(child)) {
            scene.set_parent(child, parent);
        }
    }
}
