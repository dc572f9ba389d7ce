//! Loads a scene file, and merges later saves of it into the running scene.
//!
//! A node keeps its handle if it keeps its type and name, or with no name its place among its like. If its
//! text is the same too, it keeps whatever the game has done to it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Mutex};

use serde_json::{Map, Value};

use crate::base::{Result, files};
use crate::draw::Shape;
use crate::nodes::{Group, Kind, Label, Node, Sprite, TileMap};
use crate::scene::Scene;
use crate::tree::AnyId;

/// The latest save, until it is merged.
type Inbox = Mutex<Option<Save>>;

struct Save {
    scene: Scene,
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

/// One node of a file, or its top level.
struct Entry {
    key: String,
    parent: Option<usize>,
    /// All that decides it, apart from its children.
    text: String,
}

/// Scene files on disk.
impl Scene {
    /// Loads a scene file, with the textures, fonts and maps that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let parse = |path: &Path, bytes: Vec<u8>| {
            let json = files::decode_text(&bytes)?;
            Ok(Save {
                scene: Self::from_json(&json, path.parent().unwrap_or(path))?,
                json,
                inbox: Arc::default(),
            })
        };
        let deliver = |inbox: Arc<Inbox>, save| {
            drop(inbox.lock().map(|mut latest| *latest = Some(save)));
            inbox
        };
        let Save { mut scene, json, inbox } =
            files::live::load(path.as_ref(), parse, |save| &save.inbox, deliver)?;
        scene.origin =
            Some(Box::new(Origin { inbox, json, ids: in_order_added(&scene), retired: BTreeMap::new() }));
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

fn in_order_added(scene: &Scene) -> Vec<AnyId> {
    let mut ids = Vec::from_iter(scene.descendants(scene.root()).chain([scene.root()]));
    ids.sort_unstable();
    ids
}

impl Origin {
    fn merge(&mut self, scene: &mut Scene, Save { scene: mut saved, json, .. }: Save) {
        let (old, new) = (entries(&self.json), entries(&json));
        let is_rearranged = !old.iter().map(Entry::place).eq(new.iter().map(Entry::place));
        let retired =
            std::mem::take(&mut self.retired).into_iter().map(|(key, id)| (key, (id, String::new())));
        let current = old.into_iter().zip(&self.ids).map(|(entry, &id)| (entry.key, (id, entry.text)));
        let mut unmatched: BTreeMap<_, _> = retired.chain(current).collect();

        let (mut ids, mut heirs) = (Vec::new(), BTreeMap::new());
        for (entry, source) in new.iter().zip(in_order_added(&saved)) {
            let known = unmatched.remove(&entry.key);
            let id = match (entry.parent.map(|parent| ids[parent]), known) {
                (None, known) => {
                    if known.is_none_or(|(_, text)| text != entry.text) {
                        copy_top_level(scene, &saved);
                    }
                    scene.root()
                }
                // What the game has removed stays so.
                (Some(parent), known) if !scene.contains(parent) => known.map_or(parent, |(id, _)| id),
                (Some(_), Some((id, _))) if !scene.contains(id) => id,
                (Some(parent), known) => {
                    if let Some((id, _)) = known.as_ref().filter(|_| is_rearranged) {
                        move_under(scene, *id, parent);
                    }
                    match known {
                        Some((id, text)) if text == entry.text => id,
                        _ => {
                            let id = copy(scene, known.map(|(id, _)| id), parent, &saved, source);
                            *heirs.entry(source).or_insert(id)
                        }
                    }
                }
            };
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

/// Copies a node of `saved` over `onto`, or else adds it under `parent`.
fn copy(scene: &mut Scene, onto: Option<AnyId>, parent: AnyId, saved: &Scene, source: AnyId) -> AnyId {
    type Copier = fn(&mut Scene, Option<AnyId>, AnyId, &Scene, AnyId) -> Option<AnyId>;
    fn copy_as<K: Kind + Clone>(
        scene: &mut Scene,
        onto: Option<AnyId>,
        parent: AnyId,
        saved: &Scene,
        source: AnyId,
    ) -> Option<AnyId> {
        let node: Node<K> = saved[saved.downcast::<K>(source)?].clone();
        let Some(id) = onto.and_then(|id| scene.downcast::<K>(id)) else {
            return Some(scene.add_to(parent, node).any());
        };
        scene[id] = node;
        Some(id.any())
    }
    let kinds: [Copier; _] =
        [copy_as::<Group>, copy_as::<Sprite>, copy_as::<Label>, copy_as::<Shape>, copy_as::<TileMap>];
    kinds
        .iter()
        .find_map(|copy| copy(scene, onto, parent, saved, source))
        .expect("scene files have only these kinds")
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

impl Entry {
    fn place(&self) -> (&str, Option<usize>) {
        (&self.key, self.parent)
    }
}

/// The top level and the nodes of a valid scene file, in its order.
fn entries(json: &str) -> Vec<Entry> {
    let mut top: Map<String, Value> = serde_json::from_str(json).unwrap_or_default();
    let tables = ["textures", "fonts"].map(|table| top.shift_remove(table).unwrap_or_default());
    let (mut entries, mut counts) = (Vec::<Entry>::new(), BTreeMap::new());
    let mut pending = vec![(None::<usize>, Value::Object(top))];
    while let Some((parent, mut node)) = pending.pop() {
        if let Some(Value::Array(children)) =
            node.as_object_mut().and_then(|node| node.shift_remove("children"))
        {
            pending.extend(children.into_iter().rev().map(|child| (Some(entries.len()), child)));
        }
        let scope = parent.filter(|_| node["name"].is_null()).map_or("", |parent| &entries[parent].key);
        let like = format!("{scope}/{}{}", node["type"], node["name"]);
        let number = *counts.entry(like.clone()).and_modify(|count| *count += 1).or_insert(0);
        let mut text = node.to_string();
        for user in node["effects"].as_array().into_iter().flatten().chain([&node]) {
            for (table, field) in tables.iter().zip(["texture", "font"]) {
                text += &user[field].as_str().map(|name| table[name].to_string()).unwrap_or_default();
            }
        }
        entries.push(Entry { key: format!("{like}{number}"), parent, text });
    }
    entries
}
