//! What the camera does by itself.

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

    pub(super) fn advance_camera(&mut self, seconds: f64) {
        let target = self.camera_target();
        self.camera.target.take_if(|_| target.is_none());
        self.camera.advance(seconds, target);
    }

    fn camera_target(&self) -> Option<DVec2> {
        Some(self.tree.to_world(self.tree.index(self.camera.target?)?).translation)
    }
}
