//! A canvas's drawing calls, each painted at once.

use glam::Vec2;

use super::surface::{Canvas, State};
use crate::base::{Color, IRect, Owner, Rect, Transform, placement};
use crate::draw::lettering::Lettering;
use crate::draw::paint::Paint;
use crate::draw::painter::{Painter, Pen};
use crate::draw::path::Path;
use crate::draw::shape::{Geometry, Shape};
use crate::pixels::{Blend, Texture};
use crate::raster::{Entry, Item, Source, Target};
use crate::text::{Align, Layout, TextStyle};

/// Drawing.
impl Canvas<'_> {
    /// Fills the whole clip, whatever the transform.
    pub fn fill(&mut self, color: Color) {
        self.draw(|painter| {
            painter.put(Some(Item::new(painter.clip.bounds, Source::Color(color.premultiplied()))))
        });
    }

    /// Makes a rectangle transparent, whatever the opacity and blend.
    pub fn clear_rect(&mut self, rect: impl Into<Rect>) {
        let pen = self.state.pen;
        self.state.pen = Pen { blend: Blend::DestinationOut, ..Pen::new(pen.transform) };
        self.fill_rect(rect, Color::WHITE);
        self.state.pen = pen;
    }

    /// Fills a rectangle.
    pub fn fill_rect(&mut self, rect: impl Into<Rect>, paint: impl Into<Paint>) {
        self.fill_round_rect(rect, 0.0, paint);
    }

    /// Fills a rectangle with round corners.
    pub fn fill_round_rect(&mut self, rect: impl Into<Rect>, radius: f32, paint: impl Into<Paint>) {
        let rect = rect.into();
        self.fill_geometry(Geometry::Rect { size: rect.size(), radius }, rect.center(), paint.into());
    }

    /// Strokes a rectangle.
    pub fn stroke_rect(&mut self, rect: impl Into<Rect>, paint: impl Into<Paint>, width: f32) {
        let rect = rect.into();
        self.stroke_geometry(
            Geometry::Rect { size: rect.size(), radius: 0.0 },
            rect.center(),
            paint.into(),
            width,
        );
    }

    /// Fills a circle.
    pub fn fill_circle(&mut self, center: impl Into<Vec2>, radius: f32, paint: impl Into<Paint>) {
        self.fill_geometry(Geometry::Circle { radius }, center.into(), paint.into());
    }

    /// Strokes a circle.
    pub fn stroke_circle(
        &mut self,
        center: impl Into<Vec2>,
        radius: f32,
        paint: impl Into<Paint>,
        width: f32,
    ) {
        self.stroke_geometry(Geometry::Circle { radius }, center.into(), paint.into(), width);
    }

    /// Fills a path.
    pub fn fill_path(&mut self, path: &Path, paint: impl Into<Paint>) {
        self.fill_geometry(Geometry::Path(path.clone()), Vec2::ZERO, paint.into());
    }

    /// Strokes a path.
    pub fn stroke_path(&mut self, path: &Path, paint: impl Into<Paint>, width: f32) {
        self.stroke_geometry(Geometry::Path(path.clone()), Vec2::ZERO, paint.into(), width);
    }

    /// Draws any shape, with its own paints and line style, centred on a point.
    pub fn draw_shape(&mut self, shape: &Shape, center: impl Into<Vec2>) {
        self.draw(|painter| painter.shape(shape, center.into()));
    }

    /// Draws a texture at its own size, with its top-left corner on a point.
    pub fn draw_texture(&mut self, texture: &Texture, corner: impl Into<Vec2>) {
        let whole = Rect::from_size(texture.size());
        self.draw_texture_part(texture, whole, whole.translated(corner));
    }

    /// Draws part of a texture, in whole texels, stretched over a rectangle.
    pub fn draw_texture_part(&mut self, texture: &Texture, part: impl Into<Rect>, to: impl Into<Rect>) {
        let (frame, to, filter) = (IRect::from(part.into()), to.into(), self.state.filter);
        let scale = to.size().as_dvec2() / Rect::from(frame).size().as_dvec2();
        let transform =
            self.state.pen.transform * placement(to.min(), 0.0, Vec2::ONE) * Transform::from_scale(scale);
        self.draw(|painter| painter.texture(texture, frame, &transform, filter));
    }

    /// Fills text. The point is on the top of the text's box: at its left, centre or right, as the
    /// style aligns.
    pub fn fill_text(&mut self, text: &str, at: impl Into<Vec2>, style: &TextStyle, paint: impl Into<Paint>) {
        self.text(text, at.into(), style, [&paint.into(), &Paint::None], 0.0);
    }

    /// Strokes text, placed as by [`fill_text`](Self::fill_text), with round joins.
    pub fn stroke_text(
        &mut self,
        text: &str,
        at: impl Into<Vec2>,
        style: &TextStyle,
        paint: impl Into<Paint>,
        width: f32,
    ) {
        self.text(text, at.into(), style, [&Paint::None, &paint.into()], width);
    }

    fn text(
        &mut self,
        text: &str,
        at: Vec2,
        style: &TextStyle,
        [fill, stroke]: [&Paint; 2],
        stroke_width: f32,
    ) {
        let layout = &Layout::new(text, style, &[]);
        let share = match style.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let offset = at - Vec2::X * layout.size().x * share;
        let text = Lettering {
            layout,
            offset,
            fill,
            stroke,
            stroke_width,
            snap: style.font.is_pixel(),
            reveal: usize::MAX,
        };
        self.draw(|painter| painter.lettering(&text));
    }

    fn fill_geometry(&mut self, geometry: Geometry, center: Vec2, fill: Paint) {
        self.draw_shape(&Shape { fill, ..geometry.into() }, center);
    }

    fn stroke_geometry(&mut self, geometry: Geometry, center: Vec2, stroke: Paint, stroke_width: f32) {
        let line = self.state.line.clone();
        self.draw_shape(&Shape { geometry, fill: Paint::None, stroke, stroke_width, line }, center);
    }

    fn draw(&mut self, record: impl FnOnce(&mut Painter)) {
        let State { pen, ref clip, .. } = self.state;
        record(&mut Painter {
            out: &mut self.out,
            resources: &self.resources,
            clip,
            pen,
            owner: Owner::default(),
        });
        let area = IRect::sized(self.width(), self.height());
        self.settled();
        for item in self.out.entries.drain(..).filter_map(Entry::into_item) {
            let target = Target { pixels: self.pixmap.data_mut().as_chunks_mut().0, area };
            self.resources.counters.pixels.add(self.resources.compositor.draw(target, &item));
        }
    }
}
