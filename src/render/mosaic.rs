//! Small still tiles, joined into strips so that they scroll as a few items rather than hundreds.
//!
//! The tiles are hard-edged, lie on whole pixels of their parent and do not overlap. So they all round
//! the same way wherever the parent is, each pixel comes from one of them, and a strip gives the same bytes.

use std::sync::Arc;

use glam::{DMat2, Vec2};

use crate::base::{IRect, Transform, hash_of, offset_by};
use crate::draw::{Painter, Pen};
use crate::nodes::Node;
use crate::pixels::{Filter, Image};
use crate::raster::{Entry, List};
use crate::tree::{Run, Tree};

/// A larger tile takes longer to paint than to handle, and is better read from its small texture.
const MAX_TILE_PIXELS: u64 = 24 * 24;
/// Fewer tiles to a strip than this are not worth joining.
const MIN_TILES_PER_STRIP: usize = 4;
/// Within this distance of the origin, single precision holds every half pixel.
const MAX_DISTANCE: f32 = 1e6;

/// Pictures, each with its place in the parent.
type Strips = Vec<(IRect, Arc<Image>)>;

/// Draws a run that has not been touched lately as strips, if it is made of such tiles.
pub(super) fn record(tree: &Tree, run: &Run, painter: &mut Painter) -> bool {
    let Pen { transform, blend, .. } = painter.pen;
    let is_moved = transform.matrix2 == DMat2::IDENTITY && !blend.is_unbounded();
    if !(is_moved && run.children.len() >= MIN_TILES_PER_STRIP && is_tile(tree.node(run.children[0]))) {
        return false;
    }
    let (resources, key) = (painter.resources, hash_of(("mosaic", tree.id(run.children[0]), run.touched)));
    let strips = resources.surfaces.get_or_make(key, || {
        let strips = join(tree, run, painter).unwrap_or_default();
        let bytes = strips.iter().map(|(_, image)| image.bytes()).sum();
        (strips, bytes)
    });
    for (area, image) in strips.iter() {
        let transform = offset_by(&transform, area.corner().as_vec2());
        let item = painter.image(image.clone(), image.area(), &transform, Filter::Nearest);
        painter.put(item);
    }
    !strips.is_empty()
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

fn join(tree: &Tree, run: &Run, painter: &mut Painter) -> Option<Strips> {
    if !run.children.iter().all(|&child| tree.is_leaf(child) && is_tile(tree.node(child))) {
        return None;
    }
    let start = painter.out.entries.len();
    let everywhere = IRect::default().inflated(IRect::REACH).into();
    for node in run.children.iter().map(|&child| tree.node(child)) {
        let pen = Pen::new(node.placed_in(&Transform::IDENTITY));
        node.kind.record(node.anchor, &mut Painter { clip: &everywhere, ..painter.with(pen) });
    }
    let tiles = painter.out.entries.split_off(start);
    let is_small = |tile: &Entry| tile.bounds().area() <= MAX_TILE_PIXELS;
    let rows: Vec<&[Entry]> = tiles.chunk_by(|left, right| adjoin(left.bounds(), right.bounds())).collect();
    if painter.out.volatile || tiles.len() < rows.len() * MIN_TILES_PER_STRIP || !tiles.iter().all(is_small) {
        return None;
    }
    let paint = |row: &[Entry]| {
        let area = row[0].bounds().union(row[row.len() - 1].bounds());
        (area, Arc::new(painter.resources.paint(area, &List::new(row.to_vec()))))
    };
    Some(rows.into_iter().map(paint).collect())
}

/// Whether the second tile continues the first one's row.
fn adjoin(first: IRect, second: IRect) -> bool {
    (first.right, first.top, first.bottom) == (second.left, second.top, second.bottom)
}
