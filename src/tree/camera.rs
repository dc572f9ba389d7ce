use glam::Vec2;

use crate::base::{Transform, offset_by, placement};

/// Which part of the world a scene shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The point of the world at the centre of the screen. It starts so that the two coincide.
    pub position: Vec2,
    /// Screen pixels to a world pixel.
    pub zoom: f32,
    /// Clockwise, in degrees. The world seems to turn the other way.
    pub rotation: f32,
    center: Vec2,
}

impl Camera {
    pub(crate) fn new(screen: Vec2) -> Self {
        Self { position: screen / 2.0, zoom: 1.0, rotation: 0.0, center: screen / 2.0 }
    }

    /// How far it is from where it starts.
    pub(crate) fn scroll(&self) -> Vec2 {
        self.position - self.center
    }

    /// From the world to the screen, for a layer that scrolls by `parallax`.
    pub(crate) fn view(&self, parallax: Vec2) -> Transform {
        let target = self.position * parallax + self.center * (1.0 - parallax);
        offset_by(&placement(self.center, -self.rotation, Vec2::splat(self.zoom)), -target)
    }
}
