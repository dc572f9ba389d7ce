//! What a canvas draws with.

use glam::Vec2;

use super::surface::Canvas;
use crate::base::{Rect, Transform, placement};
use crate::draw::path::Path;
use crate::draw::stroke::LineStyle;
use crate::pixels::{Blend, Filter};

/// The state.
impl Canvas<'_> {
    /// Remembers the transform, opacity, blend, clip, filter and line style.
    pub fn save(&mut self) {
        self.saved.push(self.state.clone());
    }

    /// Goes back to the last saved state, if there is one.
    pub fn restore(&mut self) {
        if let Some(state) = self.saved.pop() {
            self.state = state;
        }
    }

    /// Moves the origin.
    pub fn translate(&mut self, offset: impl Into<Vec2>) {
        self.state.pen.transform *= placement(offset.into(), 0.0, Vec2::ONE);
    }

    /// Turns the axes clockwise.
    pub fn rotate(&mut self, degrees: f32) {
        self.state.pen.transform *= placement(Vec2::ZERO, degrees, Vec2::ONE);
    }

    /// Stretches the axes.
    pub fn scale(&mut self, x: f32, y: f32) {
        self.state.pen.transform *= placement(Vec2::ZERO, 0.0, Vec2::new(x, y));
    }

    /// Applies the matrix `[a, b, c, d, e, f]`, in the order of the HTML canvas.
    pub fn transform(&mut self, matrix: [f32; 6]) {
        self.state.pen.transform *= Transform::from_cols_array(&matrix.map(f64::from));
    }

    /// Goes back to the transform that the canvas started with.
    pub fn reset_transform(&mut self) {
        self.state.pen.transform = self.surface.transform;
    }

    /// Sets the opacity of what is drawn, from 0 to 1.
    pub fn set_opacity(&mut self, opacity: f32) {
        self.state.pen.opacity = opacity;
    }

    /// Sets how what is drawn combines with what is there.
    pub fn set_blend(&mut self, blend: Blend) {
        self.state.pen.blend = blend;
    }

    /// Sets how textures are sampled.
    pub fn set_filter(&mut self, filter: Filter) {
        self.state.filter = filter;
    }

    /// Sets the caps, joins and dashes of strokes.
    pub fn set_line_style(&mut self, line: LineStyle) {
        self.state.line = line;
    }

    /// Narrows the clip to a rectangle.
    pub fn clip_rect(&mut self, rect: impl Into<Rect>) {
        self.state.clip =
            self.state.clip.within_rect(rect.into(), &self.state.pen.transform, &self.resources);
    }

    /// Narrows the clip to the inside of a path.
    pub fn clip_path(&mut self, path: &Path) {
        self.state.clip = self.state.clip.within_path(path, &self.state.pen.transform, &self.resources);
    }
}
