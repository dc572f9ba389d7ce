//! Which shapes have a formula for their coverage.

use std::f32::consts::PI;

use glam::{DMat2, Vec2, dvec2, vec2};
use kurbo::PathEl;
use tiny_skia::{LineCap, LineJoin};

use super::shape::{Geometry, Shape};
use crate::base::{IRect, Transform, offset_by};
use crate::raster::{Form, Item, Primitive, Source};

/// The item for a shape with the centre of its box at `offset`, if a formula draws it faithfully.
pub(super) fn item(shape: &Shape, offset: Vec2, transform: &Transform, clip: IRect) -> Option<Item> {
    match bar(shape) {
        Some((bar, pose)) => outline(&bar, Vec2::ZERO, &(offset_by(transform, offset) * pose), clip),
        None => outline(shape, offset, transform, clip),
    }
}

/// A stroke along one straight line as a filled rectangle, and where that lies.
#[inline]
fn bar(shape: &Shape) -> Option<(Shape, Transform)> {
    let (from, to) = match &shape.geometry {
        Geometry::Line { from, to } => (from.as_dvec2(), to.as_dvec2()),
        Geometry::Path(path) => match *path.curves().elements() {
            [PathEl::MoveTo(from), PathEl::LineTo(to)] => (dvec2(from.x, from.y), dvec2(to.x, to.y)),
            _ => return None,
        },
        _ => return None,
    };
    let (along, half) = ((to - from).try_normalize()?, shape.half_stroke());
    let (cap, radius) = match shape.line.cap {
        LineCap::Butt => (0.0, 0.0),
        LineCap::Square => (half, 0.0),
        LineCap::Round => (half, half),
    };
    let geometry = Geometry::Rect { size: vec2(from.distance(to) as f32 + 2.0 * cap, 2.0 * half), radius };
    let pose = Transform::from_cols(along, along.perp(), from.midpoint(to));
    (half > 0.0 && shape.line.dash.is_empty())
        .then(|| (Shape { fill: shape.stroke.clone(), ..geometry.into() }, pose))
}

fn outline(shape: &Shape, offset: Vec2, transform: &Transform, clip: IRect) -> Option<Item> {
    let (fill, stroke, half_stroke) = (shape.fill.flat()?, shape.stroke.flat()?, shape.half_stroke());
    let DMat2 { x_axis, y_axis } = transform.matrix2;
    let (x_scale, y_scale) = (x_axis.length(), y_axis.length());
    let is_square = x_axis.dot(y_axis).abs() < x_scale * y_scale * 1e-9;
    let rounded = shape.geometry.rounded();
    let is_round = rounded.is_some_and(|(_, radius)| radius > 0.0);
    let may_stretch = rounded.is_some() && !is_round && half_stroke == 0.0;
    let plain_line = shape.line.dash.is_empty() && (is_round || shape.line.join == LineJoin::Miter);
    if !(is_square
        && (may_stretch || (x_scale - y_scale).abs() < x_scale * 1e-6)
        && (half_stroke == 0.0 || plain_line))
    {
        return None;
    }

    let scale = Vec2::new(x_scale as f32, y_scale as f32);
    let half_stroke = half_stroke * scale.x;
    let form = match shape.geometry {
        Geometry::Star { radius, points: points @ 2.., inner } => {
            Form::star(radius * scale.x, points, inner, half_stroke)
        }
        Geometry::Polygon { radius, sides: sides @ 3.. } => {
            Form::star(radius * scale.x, sides, libm::cosf(PI / sides as f32), half_stroke)
        }
        _ => rounded.and_then(|(half, radius)| Form::rounded(half * scale, radius * scale.x, half_stroke)),
    }?;
    let center = transform.transform_point2(offset.as_dvec2());
    let pose = Transform::from_cols(x_axis / x_scale, y_axis / y_scale, center);

    if let Form::Box { half } = form
        && half_stroke == 0.0
        && pose.matrix2.abs() == DMat2::IDENTITY
    {
        let (min, max, slack) = (center - half.as_dvec2(), center + half.as_dvec2(), 1.0 / 512.0);
        let touched = IRect::around((min + slack, max - slack)).intersection(clip);
        if touched == IRect::within((min - slack, max + slack)).intersection(clip) {
            return Some(Item::new(touched, Source::Color(fill)));
        }
    }
    let (primitive, bounds) = Primitive::new(form, half_stroke, [fill, stroke], &pose, clip)?;
    Some(Item::new(bounds, Source::Primitive(Box::new(primitive))))
}
