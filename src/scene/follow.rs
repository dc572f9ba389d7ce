//! What follows nodes as they move: the camera, and trails of particles.

use glam::DVec2;

use super::graph::Scene;
use crate::tree::AnyId;

impl Scene {
    /// Puts the camera on a node at once, and keeps it there, as the [`Camera`](crate::Camera)'s `lag`,
    /// `dead_zone`, `offset` and `bounds` say.
    pub fn follow(&mut self, id: impl Into<AnyId>) {
        self.camera.target = Some(id.into());
        if let Some(target) = self.camera_target() {
            self.camera.move_to(target + self.camera.offset.as_dvec2());
        }
    }

    /// Takes in the moves made since time last passed, so that the next picture is not a tick behind them.
    /// A [`Player`](crate::Player) does this after each update.
    pub fn catch_up(&mut self) {
        for index in self.tree.running() {
            let to_world = self.tree.to_world(index);
            self.tree.animate(index).node_mut().kind.advance(0.0, &to_world);
        }
        self.advance_camera(0.0);
    }

    pub(super) fn advance_camera(&mut self, seconds: f64) {
        let target = self.camera_target();
        self.camera.target.take_if(|_| target.is_none());
        self.camera.advance(seconds, target);
    }

    fn camera_target(&self) -> Option<DVec2> {
        Some(self.tree.to_world(self.tree.index(self.camera.target?)?).translation)
    }
}
