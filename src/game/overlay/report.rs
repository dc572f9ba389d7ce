//! The overlay's text.

use std::collections::VecDeque;
use std::time::Duration;

use crate::draw::Stats;
use crate::game::player::Player;
use crate::nodes::Label;
use crate::scene::Scene;
use crate::text::glyph_cache_bytes;
use crate::tree::AnyId;

pub(super) fn frame(
    player: &Player,
    is_paused: bool,
    times: &VecDeque<[Duration; 2]>,
    stats: Stats,
) -> String {
    let milliseconds = |part: usize| times.iter().map(move |time| time[part].as_secs_f64() * 1e3);
    let [update, draw] = [0, 1].map(|part| {
        let mean = milliseconds(part).sum::<f64>() / times.len().max(1) as f64;
        format!("{mean:.2} ms, worst {:.2}", milliseconds(part).fold(0.0, f64::max))
    });
    let megabytes = |bytes: usize| bytes as f64 / f64::from(1 << 20);
    [
        format!("tick {}{}", player.tick(), if is_paused { "  PAUSED" } else { "" }),
        format!("update {update}"),
        format!("draw {draw}"),
        format!("nodes {}, visited {}", player.scene().node_count(), stats.nodes_visited),
        format!("pixels painted {}", stats.pixels_painted),
        format!("drawn: {} surfaces, {} glyphs", stats.surfaces_drawn, stats.glyphs_rasterized),
        format!(
            "cache {:.1} MB, glyphs {:.1} MB",
            megabytes(stats.cache_bytes),
            megabytes(glyph_cache_bytes())
        ),
        "F4 layers  F5 pause  F6 step".into(),
    ]
    .join("\n")
}

pub(super) fn node(scene: &Scene, id: AnyId) -> String {
    let node = &scene[id];
    let kind = node.type_name().rsplit("::").next().unwrap_or_default();
    let size = scene.bounds(id).size();
    let mut lines = vec![
        format!("\n\n{kind} {}", excerpt(&node.name)),
        format!("position {:.1}, {:.1}  z {}", node.position.x, node.position.y, node.z),
        format!("size {:.1} × {:.1}", size.x, size.y),
        format!("scale {:.2}, {:.2}  rotation {:.1}", node.scale.x, node.scale.y, node.rotation),
        format!("anchor {:.2}, {:.2}  opacity {:.2}", node.anchor.x, node.anchor.y, node.opacity),
        format!("{} children, {} effects", scene.children(id).len(), node.effects.len()),
    ];
    lines.extend(node.blend.map(|blend| format!("blend {blend:?}")));
    lines.extend(scene.downcast::<Label>(id).map(|label| format!("text {:?}", excerpt(&scene[label].text))));
    lines.join("\n")
}

fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}
