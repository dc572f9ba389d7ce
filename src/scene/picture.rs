//! A scene's picture, and the work that it took.

use tiny_skia::Pixmap;

use super::graph::Scene;
use crate::base::limits::MAX_SCENE_SURFACE_PIXELS;
use crate::base::{Error, Rect, Result};
use crate::draw::{Resources, Stats};
use crate::raster::Workers;
use crate::render::{Renderer, Revision, Shot, surface_pixels};

/// The picture.
impl Scene {
    /// Brings the picture up to date, repainting only what has changed.
    pub fn render(&mut self) -> &Pixmap {
        self.render_revision().0
    }

    pub(crate) fn render_revision(&mut self) -> (&Pixmap, Revision) {
        self.renderer.render(&mut self.tree, Shot { camera: &self.camera, time: self.time })
    }

    /// The same picture, drawn slowly with every cache and shortcut off. If the two ever differ, an
    /// effect or custom node depends on something that its value leaves out.
    pub fn render_plain(&mut self) -> Pixmap {
        self.render_with(Resources::plain())
    }

    pub(crate) fn render_with(&mut self, resources: Resources) -> Pixmap {
        let shot = Shot { camera: &self.camera, time: self.time };
        Renderer::new(self.renderer.area(), resources).render(&mut self.tree, shot).0.clone()
    }

    /// Refuses a scene whose picture would take too long for its large surfaces.
    pub(crate) fn check_surfaces(&self) -> Result {
        match surface_pixels(&self.tree, self.renderer.area()) {
            ..=MAX_SCENE_SURFACE_PIXELS => Ok(()),
            pixels => Err(Error::new(format!(
                "the nodes with effects or `cache` need {pixels} pixels of surfaces, which is past the limit of \
                 {MAX_SCENE_SURFACE_PIXELS}; make them smaller, or give them a `clip`"
            ))),
        }
    }

    /// The work that the last [`render`](Self::render) took.
    pub fn stats(&self) -> Stats {
        self.renderer.stats()
    }

    /// The parts of the picture that the last [`render`](Self::render) repainted.
    pub fn repainted(&self) -> impl Iterator<Item = Rect> {
        self.renderer.damage().rects().map(Rect::from)
    }

    /// Sets how many threads may paint, counting the caller. The default is one for each core.
    pub fn set_threads(&mut self, threads: usize) {
        self.renderer.resources.compositor.workers = Workers::new(threads);
    }

    /// Sets how many bytes of paths, labels and surfaces are kept for reuse. The default is 128 MB.
    pub fn set_cache_budget(&mut self, bytes: usize) {
        self.renderer.resources.surfaces.set_budget(bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::Scene;
    use crate::draw::Shape;

    /// A window rests for as long as the revision stays.
    #[test]
    fn the_revision_changes_only_with_the_picture() {
        let mut scene = Scene::new(40, 40);
        let dot = scene.add(Shape::circle(5.0).at(10.0, 10.0));
        let first = scene.render_revision().1;
        scene.advance(1.0);
        scene[dot].position.x = 10.0;
        assert_eq!(scene.render_revision().1, first);
        scene[dot].position.x = 20.0;
        assert_ne!(scene.render_revision().1, first);
        assert_ne!(Scene::new(40, 40).render_revision().1, first);
    }
}
