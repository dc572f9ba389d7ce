//! How many pixels of large surfaces a picture needs, found without drawing any.

use super::plan::Plan;
use crate::base::{IRect, Transform, deeper};
use crate::draw::Pen;
use crate::tree::{ROOT, Tree};

/// A surface no larger than this costs about as much as any other node may, and is often shared.
const SMALL: u64 = 256 * 256;

/// Counts each surface once, and again for each of its hooks. The camera is taken to be where it starts.
pub(crate) fn surface_pixels(tree: &Tree, picture: IRect) -> u64 {
    below(tree, ROOT, &Pen::new(Transform::IDENTITY), picture, true)
}

/// With `seeds`, it also counts the subtrees that are drawn again to take a seed from.
fn below(tree: &Tree, index: u32, parent: &Pen, mut clip: IRect, seeds: bool) -> u64 {
    let node = tree.node(index);
    let (hooks, _) = node.effects.split();
    if !node.visible || hooks.is_empty() && tree.is_leaf(index) {
        return 0;
    }
    let (mut pen, mut own) = (Pen { transform: node.placed_in(&parent.transform), ..*parent }, 0);
    let mut count = |region: IRect| own += if region.area() > SMALL { region.area() } else { 0 };
    let children = |pen: &Pen, clip, seeds| {
        let children = tree.runs(index).flat_map(|(_, run)| &run.children);
        deeper(|| children.map(|&child| below(tree, child, pen, clip, seeds)).sum::<u64>())
    };
    let mut again = 0;
    if !hooks.is_empty() {
        let Some(plan) = Plan::new(tree, index, &pen, clip) else { return 0 };
        let Some(region) = plan.region(plan.bounds) else { return 0 };
        let own_size = plan.grid.for_seed(plan.bounds);
        if seeds && own_size.to_surface != plan.grid.to_surface && hooks.iter().any(|hook| hook.is_seeded()) {
            again = children(&own_size.pen(&pen), own_size.region(plan.bounds), false);
        }
        (pen, clip) = (plan.grid.pen(&pen), region);
        count(region);
        let mut bounds = plan.bounds;
        for hook in hooks {
            bounds = bounds.inflated(plan.growth(&**hook));
            count(plan.region(bounds).unwrap_or_default());
        }
    } else if node.is_layer() {
        clip = clip.intersection(IRect::around(tree.surface(index).extent(&pen.transform)));
        count(clip);
    }
    own + again + children(&pen, clip, seeds)
}
