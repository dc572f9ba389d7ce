//! The `tiled` crate's plain values as ours.

use glam::{Vec2, vec2};
use tiled::{ObjectData, ObjectShape as Shape, PropertyValue};

use crate::base::{Color, Rect};
use crate::nodes::{MapObject, ObjectShape, Properties, Property, Solidity};

pub(super) fn color(tiled::Color { alpha, red, green, blue }: tiled::Color) -> Color {
    Color::rgba(red, green, blue, alpha)
}

pub(super) fn properties(all: &tiled::Properties) -> Properties {
    all.iter().map(|(name, value)| (name, property(value))).collect()
}

fn property(value: &PropertyValue) -> Property {
    match value {
        PropertyValue::BoolValue(flag) => Property::Bool(*flag),
        PropertyValue::FloatValue(number) => Property::Float(*number),
        PropertyValue::IntValue(number) => Property::Int(*number),
        PropertyValue::ColorValue(value) => Property::Color(color(*value)),
        PropertyValue::StringValue(text) => Property::Text(text.clone()),
        PropertyValue::FileValue(path) => Property::File(path.clone()),
        PropertyValue::ObjectValue(id) => Property::Object(*id),
        PropertyValue::ListValue(items) => Property::List(items.iter().map(property).collect()),
        PropertyValue::ClassValue { properties: members, .. } => Property::Class(properties(members)),
    }
}

/// What the properties `one_way` and `solid` say, if anything.
pub(super) fn solidity(properties: &Properties) -> Option<Solidity> {
    let solid = properties.flag("solid").map(|solid| if solid { Solidity::Solid } else { Solidity::Open });
    if properties.flag("one_way") == Some(true) { Some(Solidity::OneWay) } else { solid }
}

/// An object, apart from any tile that it shows.
pub(super) fn object(data: &ObjectData) -> MapObject {
    let outline = |points: &[(f32, f32)]| points.iter().copied().map(Vec2::from).collect();
    let (shape, size) = match &data.shape {
        Shape::Rect { width, height } => (ObjectShape::Rect, vec2(*width, *height)),
        Shape::Ellipse { width, height } => (ObjectShape::Ellipse, vec2(*width, *height)),
        Shape::Capsule { width, height } => (ObjectShape::Capsule, vec2(*width, *height)),
        Shape::Text { text, width, height, .. } => (ObjectShape::Text(text.clone()), vec2(*width, *height)),
        Shape::Polygon { points } => (ObjectShape::Polygon(outline(points)), Vec2::ZERO),
        Shape::Polyline { points } => (ObjectShape::Polyline(outline(points)), Vec2::ZERO),
        Shape::Point(..) => (ObjectShape::Point, Vec2::ZERO),
    };
    MapObject {
        id: data.id(),
        name: data.name.clone(),
        class: data.user_type.clone(),
        rotation: data.rotation,
        visible: data.visible,
        opacity: data.opacity,
        properties: properties(&data.properties),
        ..MapObject::new(shape, Rect::new(data.x, data.y, size.x, size.y))
    }
}
