//! The fields of each type of node.

use glam::Vec2;
use serde::Deserialize;
use tiny_skia::{LineCap, LineJoin};

use super::fields::{ANY, Field, Fields, LENGTH};
use super::library::Library;
use super::paints;
use crate::base::limits::{MAX_CORNERS, MAX_FONT_SIZE, MAX_SIDE, MAX_TEXT_CHARS};
use crate::base::{Rect, Result};
use crate::draw::{Geometry, Path, Shape};
use crate::nodes::{Label, Node, Sprite, TileMap};
use crate::pixels::Filter;
use crate::text::Align;

type ReadGeometry = fn(&mut Fields) -> Result<Geometry>;

#[derive(Clone, Copy)]
pub(super) enum Type {
    Group,
    Sprite,
    Label,
    TileMap,
    Shape(ReadGeometry),
}

const TYPES: &[(&str, Type)] = &[
    ("group", Type::Group),
    ("sprite", Type::Sprite),
    ("label", Type::Label),
    ("rect", Type::Shape(rect)),
    ("circle", Type::Shape(circle)),
    ("ellipse", Type::Shape(ellipse)),
    ("polygon", Type::Shape(polygon)),
    ("star", Type::Shape(star)),
    ("heart", Type::Shape(heart)),
    ("path", Type::Shape(path)),
    ("tilemap", Type::TileMap),
];

pub(super) fn type_of(fields: &mut Fields) -> Result<Type> {
    let field = fields.require("type")?;
    field.look_up("type", &field.parse::<String>()?, TYPES.iter().copied())
}

/// A shape that is not a node, such as a mask's.
pub(super) fn lone_shape(fields: &mut Fields) -> Result<Shape> {
    let shapes = TYPES.iter().filter_map(|&(name, kind)| match kind {
        Type::Shape(geometry) => Some((name, geometry)),
        _ => None,
    });
    let field = fields.require("type")?;
    Ok(shape(fields, field.look_up("shape", &field.parse::<String>()?, shapes)?)?.kind)
}

pub(super) fn tile_map(fields: &mut Fields, library: &mut Library) -> Result<Node<TileMap>> {
    let mut map: Node<TileMap> = library.load(fields.require("file")?)?;
    fields.read("filter", &mut map.kind.filter, Field::choice::<Filter>)?;
    Ok(map)
}

pub(super) fn sprite(fields: &mut Fields, library: &Library) -> Result<Node<Sprite>> {
    let texture = library.texture(fields.require("texture")?)?;
    let mut sprite = Sprite::new(texture);
    fields.read("frame", &mut sprite.frame, |field| {
        let [x, y, width, height] =
            field.array()?.map(|item| item.integer(0..=MAX_SIDE).map(|whole| whole as f32));
        let frame = Rect::new(x?, y?, width?, height?);
        if frame.is_empty() || frame.max().cmpgt(texture.size()).any() {
            let (width, height) = (texture.width(), texture.height());
            return Err(
                field.error(format!("the frame is empty, or not within its {width} × {height} texture"))
            );
        }
        Ok(frame)
    })?;
    fields.read("filter", &mut sprite.filter, Field::choice::<Filter>)?;
    Ok(sprite)
}

pub(super) fn label(fields: &mut Fields, library: &Library) -> Result<Node<Label>> {
    let field = fields.require("text")?;
    let mut node = Label::new(field.parse::<String>()?);
    let label = &mut node.kind;
    if label.text.chars().count() > MAX_TEXT_CHARS {
        return Err(field.error(format!("the text is longer than the limit of {MAX_TEXT_CHARS} characters")));
    }
    fields.read("font", &mut label.font, |name| library.font(name).cloned())?;
    fields.read("filter", &mut label.filter, Field::choice::<Filter>)?;
    fields.number("size", &mut label.size, 0.0..=MAX_FONT_SIZE)?;
    fields.read("align", &mut label.align, Field::choice::<Align>)?;
    fields.number("line_height", &mut label.line_height, 0.0..=1000.0)?;
    fields.read("max_width", &mut label.max_width, |field| field.number(LENGTH))?;
    fields.number("letter_spacing", &mut label.letter_spacing, -MAX_FONT_SIZE..=MAX_FONT_SIZE)?;
    fields.read("tabular_digits", &mut label.tabular_digits, Field::parse::<bool>)?;
    paints::read(fields, &mut label.fill, &mut label.stroke, &mut label.stroke_width)?;
    Ok(node)
}

#[derive(Deserialize)]
#[serde(remote = "LineCap", rename_all = "lowercase")]
enum Cap {
    Butt,
    Round,
    Square,
}

#[derive(Deserialize)]
#[serde(remote = "LineJoin", rename_all = "kebab-case")]
enum Join {
    Miter,
    MiterClip,
    Round,
    Bevel,
}

#[derive(Deserialize)]
struct CapName(#[serde(with = "Cap")] LineCap);

#[derive(Deserialize)]
struct JoinName(#[serde(with = "Join")] LineJoin);

pub(super) fn shape(fields: &mut Fields, geometry: ReadGeometry) -> Result<Node<Shape>> {
    let mut node = Shape::new(geometry(fields)?);
    let Shape { fill, stroke, stroke_width, line, .. } = &mut node.kind;
    paints::read(fields, fill, stroke, stroke_width)?;
    fields.read("cap", &mut line.cap, |field| field.choice().map(|CapName(cap)| cap))?;
    fields.read("join", &mut line.join, |field| field.choice().map(|JoinName(join)| join))?;
    line.dash =
        fields.list("dash")?.into_iter().map(|length| length.number(LENGTH)).collect::<Result<_>>()?;
    fields.number("dash_offset", &mut line.dash_offset, ANY)?;
    Ok(node)
}

fn size(fields: &mut Fields) -> Result<Vec2> {
    fields.require("size")?.numbers(LENGTH).map(Vec2::from)
}

fn radius(fields: &mut Fields) -> Result<f32> {
    fields.require("radius")?.number(LENGTH)
}

fn rect(fields: &mut Fields) -> Result<Geometry> {
    let (size, mut radius) = (size(fields)?, 0.0);
    fields.number("radius", &mut radius, LENGTH)?;
    Ok(Geometry::Rect { size, radius })
}

fn circle(fields: &mut Fields) -> Result<Geometry> {
    Ok(Geometry::Circle { radius: radius(fields)? })
}

fn ellipse(fields: &mut Fields) -> Result<Geometry> {
    Ok(Geometry::Ellipse { size: size(fields)? })
}

fn polygon(fields: &mut Fields) -> Result<Geometry> {
    Ok(Geometry::Polygon {
        radius: radius(fields)?,
        sides: fields.require("sides")?.integer(3..=MAX_CORNERS)?,
    })
}

fn star(fields: &mut Fields) -> Result<Geometry> {
    let (radius, mut points, mut inner) = (radius(fields)?, 5, Geometry::STAR_INNER);
    fields.integer("points", &mut points, 2..=MAX_CORNERS)?;
    fields.number("inner", &mut inner, 0.0..=1000.0)?;
    Ok(Geometry::Star { radius, points, inner })
}

fn heart(fields: &mut Fields) -> Result<Geometry> {
    Ok(Geometry::Heart { radius: radius(fields)? })
}

fn path(fields: &mut Fields) -> Result<Geometry> {
    let data = fields.require("data")?;
    Path::from_svg(&data.parse::<String>()?).map(Geometry::Path).map_err(|error| data.error(error))
}
