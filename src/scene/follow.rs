//! What the camera does by itself.

use super::graph::Scene;

impl Scene {
    pub(super) fn advance_camera(&mut self, _seconds: f64) {}
}
