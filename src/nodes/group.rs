use glam::Vec2;

use super::kind::Content;
use super::node::Node;
use crate::base::{Color, Rect};
use crate::draw::{Geometry, Painter, Shape};
use crate::pixels::Filter;

/// A node kind that draws nothing itself, and only holds children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group;

impl Group {
    /// An empty group.
    pub fn new() -> Node<Self> {
        Node::new(Self)
    }
}

impl Content for Group {
    fn box_size(&self) -> Option<Vec2> {
        None
    }

    fn record(&self, _: Vec2, _: &mut Painter) {}

    fn sampling(&self) -> Option<Filter> {
        None
    }
}

/// The root's kind. The background is its content, so that the root's effects cover it too.
pub(crate) struct Background {
    pub size: Vec2,
    pub color: Color,
}

impl Content for Background {
    fn box_size(&self) -> Option<Vec2> {
        None
    }

    fn ink(&self, _: Vec2) -> Rect {
        Rect::from_size(self.size)
    }

    fn record(&self, _: Vec2, painter: &mut Painter) {
        if self.color.a > 0 {
            let rect = Geometry::Rect { size: self.size, radius: 0.0 };
            painter.shape(&Shape { fill: self.color.into(), ..rect.into() }, self.size / 2.0);
        }
    }

    fn sampling(&self) -> Option<Filter> {
        None
    }
}
