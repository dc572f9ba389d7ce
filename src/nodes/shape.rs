//! Shapes as nodes.

use glam::{Vec2, vec2};
use tiny_skia::{LineCap, LineJoin};

use super::kind::Content;
use super::node::Node;
use crate::base::{Color, Rect};
use crate::draw::{Geometry, Paint, Painter, Path, Shape};

impl Shape {
    /// A white shape of any geometry.
    pub fn new(geometry: Geometry) -> Node<Self> {
        Node::new(geometry.into())
    }

    /// A rectangle.
    pub fn rect(width: f32, height: f32) -> Node<Self> {
        Self::round_rect(width, height, 0.0)
    }

    /// A rectangle with round corners.
    pub fn round_rect(width: f32, height: f32, radius: f32) -> Node<Self> {
        Self::new(Geometry::Rect { size: vec2(width, height), radius })
    }

    /// A circle.
    pub fn circle(radius: f32) -> Node<Self> {
        Self::new(Geometry::Circle { radius })
    }

    /// An ellipse.
    pub fn ellipse(width: f32, height: f32) -> Node<Self> {
        Self::new(Geometry::Ellipse { size: vec2(width, height) })
    }

    /// A regular polygon.
    pub fn polygon(radius: f32, sides: u32) -> Node<Self> {
        Self::new(Geometry::Polygon { radius, sides })
    }

    /// A star with valleys at 0.38 of its radius. [`Geometry::Star`] allows others.
    pub fn star(radius: f32, points: u32) -> Node<Self> {
        Self::new(Geometry::Star { radius, points, inner: Geometry::STAR_INNER })
    }

    /// A heart.
    pub fn heart(radius: f32) -> Node<Self> {
        Self::new(Geometry::Heart { radius })
    }

    /// A straight line, with a white stroke of width 1.
    pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Node<Self> {
        Self::new(Geometry::Line { from: from.into(), to: to.into() }).stroke(Color::WHITE, 1.0)
    }

    /// A path.
    pub fn path(path: Path) -> Node<Self> {
        Self::new(Geometry::Path(path))
    }

    /// Where the centre of its box is.
    #[inline]
    pub(crate) fn center(&self, anchor: Vec2) -> Vec2 {
        self.geometry.size().map_or(Vec2::ZERO, |size| (0.5 - anchor) * size)
    }
}

impl Node<Shape> {
    /// Sets the fill. [`Paint::None`] leaves only the stroke.
    #[must_use]
    pub fn fill(mut self, paint: impl Into<Paint>) -> Self {
        self.kind.fill = paint.into();
        self
    }

    /// Sets the stroke and its width.
    #[must_use]
    pub fn stroke(mut self, paint: impl Into<Paint>, width: f32) -> Self {
        (self.kind.stroke, self.kind.stroke_width) = (paint.into(), width);
        self
    }

    /// Breaks the stroke into dashes and gaps of these lengths.
    #[must_use]
    pub fn dash(mut self, lengths: impl Into<Vec<f32>>) -> Self {
        self.kind.line.dash = lengths.into();
        self
    }

    /// Sets the shape of the stroke's ends.
    #[must_use]
    pub fn cap(mut self, cap: LineCap) -> Self {
        self.kind.line.cap = cap;
        self
    }

    /// Sets the shape of the stroke's corners.
    #[must_use]
    pub fn join(mut self, join: LineJoin) -> Self {
        self.kind.line.join = join;
        self
    }
}

/// The shape alone, without the node's place or effects.
impl From<Node<Shape>> for Shape {
    fn from(node: Node<Shape>) -> Self {
        node.kind
    }
}

impl Content for Shape {
    fn box_size(&self) -> Option<Vec2> {
        self.geometry.size()
    }

    fn ink(&self, anchor: Vec2) -> Rect {
        self.extent().translated(self.center(anchor))
    }

    fn is_hit(&self, anchor: Vec2, point: Vec2) -> bool {
        self.covers(point - self.center(anchor))
    }

    fn record(&self, anchor: Vec2, painter: &mut Painter) {
        painter.shape(self, self.center(anchor));
    }
}
