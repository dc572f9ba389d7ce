//! Where things are.

use glam::Vec2;

use super::graph::Scene;
use crate::base::{Rect, Transform};
use crate::tree::{AnyId, ROOT};

fn map(transform: Transform, point: impl Into<Vec2>) -> Vec2 {
    transform.transform_point2(point.into().as_dvec2()).as_vec2()
}

/// Spaces. Top-level nodes are placed in the *world*, which the camera maps to the *screen*.
///
/// These hold at once after a change, with no frame in between. Like `scene[id]`, those that take a
/// handle panic if its node has been removed.
impl Scene {
    /// The upright box in the world around all that a node and its subtree draw, before its own effects.
    #[track_caller]
    pub fn bounds(&self, id: impl Into<AnyId>) -> Rect {
        let index = self.live(id);
        self.drawn(index).transformed(&self.tree.to_world(index))
    }

    /// As [`bounds`](Self::bounds), on the screen.
    #[track_caller]
    pub fn screen_bounds(&self, id: impl Into<AnyId>) -> Rect {
        let index = self.live(id);
        self.drawn(index).transformed(&self.tree.to_screen(index, &self.camera))
    }

    /// A point of a node's local space, in the world.
    #[track_caller]
    pub fn local_to_world(&self, id: impl Into<AnyId>, point: impl Into<Vec2>) -> Vec2 {
        map(self.tree.to_world(self.live(id)), point)
    }

    /// A point of the world, in a node's local space.
    #[track_caller]
    pub fn world_to_local(&self, id: impl Into<AnyId>, point: impl Into<Vec2>) -> Vec2 {
        map(self.tree.to_world(self.live(id)).inverse(), point)
    }

    /// A point of a node's local space, on the screen.
    #[track_caller]
    pub fn local_to_screen(&self, id: impl Into<AnyId>, point: impl Into<Vec2>) -> Vec2 {
        map(self.tree.to_screen(self.live(id), &self.camera), point)
    }

    /// A point of the screen, in a node's local space.
    #[track_caller]
    pub fn screen_to_local(&self, id: impl Into<AnyId>, point: impl Into<Vec2>) -> Vec2 {
        map(self.tree.to_screen(self.live(id), &self.camera).inverse(), point)
    }

    /// As [`screen_to_local`](Self::screen_to_local), for many nodes of one lineage.
    pub(crate) fn localizer(&self, point: Vec2) -> impl FnMut(AnyId) -> Vec2 {
        let mut local = self.tree.localizer(point.as_dvec2(), &self.camera);
        move |id| local(self.live(id)).as_vec2()
    }

    /// A point of the world, on the screen.
    pub fn world_to_screen(&self, point: impl Into<Vec2>) -> Vec2 {
        map(self.view(), point)
    }

    /// A point of the screen, in the world.
    pub fn screen_to_world(&self, point: impl Into<Vec2>) -> Vec2 {
        map(self.view().inverse(), point)
    }

    /// The topmost node at a point of the screen. A sprite or label is hit anywhere in its box, and a
    /// shape on its fill or stroke.
    pub fn pick(&self, point: impl Into<Vec2>) -> Option<AnyId> {
        self.tree.pick(point.into().as_dvec2(), &self.camera).map(|index| self.tree.id(index))
    }

    fn view(&self) -> Transform {
        self.tree.node(ROOT).transform() * self.camera.view(Vec2::ONE)
    }

    fn drawn(&self, index: u32) -> Rect {
        let content = self.tree.content(index).rect;
        self.tree.node(index).clip.map_or(content, |clip| clip.intersection(content))
    }
}
