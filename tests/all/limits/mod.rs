//! What is within a limit works, and what is past one is refused or clamped.

mod deep;
mod floors;
mod refusals;
mod surfaces;

use halfcart::prelude::*;

fn scene_file(children: &str) -> Result<Scene> {
    Scene::from_json(&format!(r#"{{"version": 1, "size": [64, 64], "children": [{children}]}}"#), ".")
}

/// `levels` groups with these fields, one inside the other, around a square at (32, 32).
fn nested(levels: usize, fields: &str) -> String {
    let open = format!(r#"{{"type": "group", {fields}, "children": ["#).repeat(levels);
    format!(r#"{open}{{"type": "rect", "size": [16, 16], "position": [32, 32]}}{}"#, "]}".repeat(levels))
}
