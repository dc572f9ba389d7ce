//! Still tiles, recorded once in their parent's space and joined into strips, so that they scroll as a few
//! items rather than hundreds.
//!
//! The tiles are hard-edged and lie on whole pixels of their parent. So they all round the same way wherever
//! the parent is, and a strip gives the same bytes.

use std::sync::{Arc, Weak};

use glam::{DMat2, Vec2};

use crate::base::{IRect, Transform, hash_of};
use crate::draw::{Painter, Pen, nearest_pixel};
use crate::nodes::Node;
use crate::pixels::{Filter, Image};
use crate::raster::{Cut, Entry, Item, Source, Strip};
use crate::tree::{Run, Tree};

/// A larger tile takes far longer to paint than to handle.
const MAX_TILE_PIXELS: u64 = 64 * 64;
/// Fewer tiles than this are not worth joining.
const MIN_TILES: usize = 4;
/// Within this distance of the origin, single precision holds every half pixel.
const MAX_DISTANCE: f32 = 1e6;

struct Row {
    /// The tiles keep it alive, and the cache must not.
    image: Weak<Image>,
    strip: Arc<Strip>,
    is_opaque: bool,
}

/// Draws a run that has not been touched lately as strips, if it is made of such tiles.
pub(super) fn record(tree: &Tree, run: &Run, painter: &mut Painter) -> bool {
    let Pen { transform, blend, .. } = painter.pen;
    let is_moved = transform.matrix2 == DMat2::IDENTITY && !blend.is_unbounded();
    if !(is_moved && run.children.len() >= MIN_TILES && is_tile(tree.node(run.children[0]))) {
        return false;
    }
    let Some(offset) = nearest_pixel(&transform) else { return false };
    let (resources, key) = (painter.resources, hash_of(("mosaic", tree.id(run.children[0]), run.touched)));
    let rows = resources.surfaces.get_or_make(key, || {
        let rows = join(tree, run, painter).unwrap_or_default();
        let bytes = rows.len() * 2 * size_of::<Strip>() + run.children.len() * size_of::<Cut>();
        (rows, bytes)
    });
    for Row { image, strip, is_opaque } in rows.iter() {
        let bounds = strip.bounds.translated(offset.x, offset.y).intersection(painter.clip.bounds);
        let Some(image) = (!bounds.is_empty()).then(|| image.upgrade()).flatten() else { continue };
        if *is_opaque && painter.is_plain_within(bounds) {
            painter.put(Some(Item::new(bounds, Source::Strip { image, strip: strip.clone(), at: offset })));
            continue;
        }
        for Cut { bounds, at } in strip.across(bounds, offset) {
            painter.put(Some(Item::new(bounds, Source::Aligned { image: image.clone(), at })));
        }
    }
    !rows.is_empty()
}

fn is_tile(node: &Node) -> bool {
    let is_whole =
        |point: Vec2| point.abs().max_element() < MAX_DISTANCE && point.as_ivec2().as_vec2() == point;
    let is_on_halves = |point: Vec2| is_whole(2.0 * point);
    (node.visible, node.rotation, node.scale, node.opacity, node.blend, node.clip)
        == (true, 0.0, Vec2::ONE, 1.0, None, None)
        && !(node.is_layer() || node.has_own_view())
        && node.kind.sampling() == Some(Filter::Nearest)
        && node.kind.texel_corner(node.anchor).is_some_and(|corner| {
            is_on_halves(corner) && is_on_halves(node.position) && is_whole(node.position + corner)
        })
}

fn join(tree: &Tree, run: &Run, painter: &mut Painter) -> Option<Vec<Row>> {
    if !run.children.iter().all(|&child| tree.is_leaf(child) && is_tile(tree.node(child))) {
        return None;
    }
    let start = painter.out.entries.len();
    let everywhere = IRect::default().inflated(IRect::REACH).into();
    for node in run.children.iter().map(|&child| tree.node(child)) {
        let pen = Pen::new(node.placed_in(&Transform::IDENTITY));
        node.kind.record(node.anchor, &mut Painter { clip: &everywhere, ..painter.with(pen) });
    }
    let tile = |entry: Entry| match entry.into_item()? {
        Item { bounds, source: Source::Aligned { image, at }, .. } if bounds.area() <= MAX_TILE_PIXELS => {
            let is_opaque = image.is_opaque_within(bounds.translated(-at.x, -at.y));
            Some((Cut { bounds, at }, image, is_opaque))
        }
        _ => None,
    };
    let tiles: Vec<_> = painter.out.entries.drain(start..).map(tile).collect::<Option<_>>()?;
    let rows = tiles.chunk_by(|left, right| {
        adjoin(left.0.bounds, right.0.bounds) && (&left.1, left.2) == (&right.1, right.2)
    });
    let row = |tiles: &[(Cut, Arc<Image>, bool)]| Row {
        image: Arc::downgrade(&tiles[0].1),
        strip: Arc::new(Strip::new(tiles.iter().map(|tile| tile.0).collect())),
        is_opaque: tiles[0].2,
    };
    (!painter.out.volatile).then(|| rows.map(row).collect())
}

/// Whether the second tile continues the first one's row.
fn adjoin(first: IRect, second: IRect) -> bool {
    (first.right, first.top, first.bottom) == (second.left, second.top, second.bottom)
}
