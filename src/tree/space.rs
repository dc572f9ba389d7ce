//! Between local, world and screen space, and what lies under a point.

use std::cmp::Reverse;

use glam::DVec2;

use super::arena::{ROOT, Tree};
use super::camera::Camera;
use crate::base::{Rect, Transform, deeper};
use crate::nodes::Node;

impl Camera {
    /// From the space that a top-level node is placed in to the root's.
    pub(crate) fn view_for(&self, node: &Node) -> Transform {
        if node.fixed { Transform::IDENTITY } else { self.view(node.parallax) }
    }
}

/// Remembers where parents are in the world, so that placing many nodes does not climb from each to the root.
#[derive(Default)]
pub(crate) struct Ancestors(foldhash::HashMap<u32, Transform>);

impl Ancestors {
    /// As [`Tree::to_world`]. No node may have moved since the first call.
    #[inline(always)]
    pub fn place(&mut self, tree: &Tree, index: u32) -> Transform {
        match tree.parent(index) {
            None => Transform::IDENTITY,
            Some(ROOT) => tree.node(index).transform(),
            Some(parent) => self.recall(tree, parent) * tree.node(index).transform(),
        }
    }

    fn recall(&mut self, tree: &Tree, index: u32) -> Transform {
        self.0.get(&index).copied().unwrap_or_else(|| {
            let to_world = deeper(|| self.place(tree, index));
            self.0.insert(index, to_world);
            to_world
        })
    }
}

impl Tree {
    /// From a node's local space to the world, in which the root's children are placed.
    #[inline]
    pub fn to_world(&self, index: u32) -> Transform {
        let mut transforms =
            self.lineage(index).take_while(|&index| index != ROOT).map(|index| self.node(index).transform());
        let own = transforms.next().unwrap_or(Transform::IDENTITY);
        transforms.fold(own, |inner, outer| outer * inner)
    }

    /// From a node's local space to the screen.
    pub fn to_screen(&self, index: u32, camera: &Camera) -> Transform {
        let top = self.lineage(index).take_while(|&index| index != ROOT).last();
        let view = top.map_or(Transform::IDENTITY, |top| camera.view_for(self.node(top)));
        self.node(ROOT).transform() * view * self.to_world(index)
    }

    /// Gives a point of the screen in any node's local space, and remembers it for the node's descendants.
    pub fn localizer(&self, point: DVec2, camera: &Camera) -> impl FnMut(u32) -> DVec2 {
        let inside =
            move |index: u32, point: DVec2| self.node(index).transform().inverse().transform_point2(point);
        let mut known = foldhash::HashMap::from_iter([(ROOT, inside(ROOT, point))]);
        move |index| {
            let unknown: Vec<_> =
                self.lineage(index).take_while(|index| !known.contains_key(index)).collect();
            for &index in unknown.iter().rev() {
                let point = match self.parent(index) {
                    Some(parent) if parent != ROOT => known[&parent],
                    _ => camera.view_for(self.node(index)).inverse().transform_point2(known[&ROOT]),
                };
                known.insert(index, inside(index, point));
            }
            known[&index]
        }
    }

    /// The topmost node at a point of the screen.
    pub fn pick(&self, point: DVec2, camera: &Camera) -> Option<u32> {
        self.pick_in(ROOT, point, camera)
    }

    /// `point` is in the parent's space.
    fn pick_in(&self, index: u32, point: DVec2, camera: &Camera) -> Option<u32> {
        let node = self.node(index);
        let point = node.transform().inverse().transform_point2(point);
        if !(node.visible
            && node.pickable
            && point.is_finite()
            && node.clip.is_none_or(|clip| clip.contains(point.as_vec2())))
        {
            return None;
        }
        let seen =
            |view: Transform| if index == ROOT { view.inverse().transform_point2(point) } else { point };
        let spot = seen(camera.view(glam::Vec2::ONE)).as_vec2();
        let spot = Rect::from_center(spot, spot.abs() * 1e-5 + 1e-3);
        let mut near = Vec::new();
        for (_, run) in self.runs(index).filter(|(_, run)| self.reach(run).all.touches(spot)) {
            let children = run.children.iter().zip(&self.reach(run).each);
            near.extend(children.filter(|(_, reach)| reach.touches(spot)).map(|(&child, _)| child));
        }
        near.sort_by_key(|&child| Reverse(self.rank(child)));
        let pick = |child| deeper(|| self.pick_in(child, seen(camera.view_for(self.node(child))), camera));
        near.into_iter()
            .find_map(pick)
            .or_else(|| node.kind.is_hit(node.anchor, point.as_vec2()).then_some(index))
    }
}
