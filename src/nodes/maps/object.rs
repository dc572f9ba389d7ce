use glam::Vec2;

use super::properties::Properties;
use super::tile::Tile;
use crate::base::{Rect, Transform, placement};

/// What form an object has. Only tiles are drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// Its box.
    Rect,
    /// The ellipse in its box.
    Ellipse,
    /// Its box with the shorter sides rounded.
    Capsule,
    /// Its position.
    Point,
    /// A closed outline, measured from its position.
    Polygon(Vec<Vec2>),
    /// An open line, measured from its position.
    Polyline(Vec<Vec2>),
    /// Words in its box.
    Text(String),
    /// A tile, stretched to its box.
    Tile(Tile),
}

/// A thing placed freely on a map: a starting point, a trigger, a path or a picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// Its number, which no other object of a Tiled map has.
    pub id: u32,
    /// For [`TileMap::object`](crate::TileMap::object).
    pub name: String,
    /// What sort of thing it is. A tile object with no class of its own has its tile's.
    pub class: String,
    /// Where its anchor is, measured from its layer's offset.
    pub position: Vec2,
    /// The size of its box.
    pub size: Vec2,
    /// The point of its box that sits at its position: the top left, or for a tile usually the bottom left.
    pub anchor: Vec2,
    /// Clockwise about its position, in degrees.
    pub rotation: f32,
    /// Whether a tile object is drawn.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Its form.
    pub shape: ObjectShape,
    /// Its own, over those of its template and its tile.
    pub properties: Properties,
}

impl MapObject {
    /// An object that fills a box.
    pub fn new(shape: ObjectShape, area: impl Into<Rect>) -> Self {
        let area = area.into();
        Self {
            id: 0,
            name: String::new(),
            class: String::new(),
            position: area.min(),
            size: area.size(),
            anchor: Vec2::ZERO,
            rotation: 0.0,
            visible: true,
            opacity: 1.0,
            shape,
            properties: Properties::default(),
        }
    }

    /// The upright box around it.
    pub fn bounds(&self) -> Rect {
        let own = self.own_box();
        let corners = [own.min(), own.min().with_x(own.max().x), own.max(), own.max().with_x(own.x)];
        let points = match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) if !points.is_empty() => &points[..],
            _ => &corners,
        };
        let transform = self.transform();
        let points = points.iter().map(|point| transform.transform_point2(point.as_dvec2()).as_vec2());
        Rect::from_corners(points.clone().fold(Vec2::MAX, Vec2::min), points.fold(Vec2::MIN, Vec2::max))
    }

    pub(super) fn own_box(&self) -> Rect {
        Rect::from_size(self.size).translated(-self.anchor * self.size)
    }

    pub(super) fn transform(&self) -> Transform {
        placement(self.position, self.rotation, Vec2::ONE)
    }
}
