//! What tells the nodes of one save of a scene file from those of the next.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::base::limits::MAX_NESTING;

// Each node is two levels of JSON, a mask's gradient adds six, and serde_json reads 127.
const _: () = assert!(1 + 2 * MAX_NESTING + 6 <= 127);

/// One node of a file, or its top level.
pub(super) struct Entry {
    pub key: String,
    pub parent: Option<usize>,
    /// All that decides it, apart from its children.
    pub text: String,
}

impl Entry {
    pub fn place(&self) -> (&str, Option<usize>) {
        (&self.key, self.parent)
    }
}

/// The top level and the nodes of a valid scene file, in its order.
pub(super) fn entries(json: &str) -> Vec<Entry> {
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
