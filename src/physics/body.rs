//! What of a node collides.

use std::any::Any;

use glam::Vec2;
use kurbo::{ParamCurve, PathSeg};

use super::convex::{Convex, regular_polygon};
use crate::base::limits::MAX_CORNERS;
use crate::base::{Rect, Transform, deeper, offset_by};
use crate::draw::{Geometry, Shape};
use crate::nodes::{Hitbox, Outline};
use crate::tree::Tree;

/// Calls `found` with each convex piece of a node, in the world: its hitbox, or else its own outline, or if
/// it has neither, the pieces of its children.
#[inline(always)]
pub(super) fn pieces(tree: &Tree, index: u32, to_world: &Transform, found: &mut impl FnMut(&Convex)) {
    let node = tree.node(index);
    let area = to_world.matrix2.determinant();
    if area == 0.0 || !(area + to_world.translation.element_sum()).is_finite() {
        return;
    }
    if let Some(Hitbox(outline)) = &node.hitbox {
        place(outline, to_world, found);
    } else if let Some(shape) = (&node.kind as &dyn Any).downcast_ref::<Shape>() {
        place_shape(shape, node.anchor, to_world, found);
    } else if let Some(rect) = node.local_box() {
        place(&Outline::Rect(rect), to_world, found);
    } else {
        pieces_below(tree, index, to_world, found);
    }
}

#[inline(never)]
fn pieces_below(tree: &Tree, index: u32, to_world: &Transform, found: &mut impl FnMut(&Convex)) {
    for &child in tree.runs(index).flat_map(|(_, run)| &run.children) {
        deeper(|| pieces(tree, child, &(*to_world * tree.node(child).transform()), found));
    }
}

/// An outline with no area, or an endless one, collides with nothing.
#[inline(always)]
fn place(outline: &Outline, to_world: &Transform, found: &mut impl FnMut(&Convex)) {
    found(&match *outline {
        Outline::Rect(rect) if !rect.is_empty() && rect.max().is_finite() => Convex::rect(rect, to_world),
        Outline::Circle { center, radius } if radius > 0.0 && (center + radius).is_finite() => {
            Convex::circle(center, radius, to_world)
        }
        Outline::Polygon(ref corners) if corners.len() > 2 => {
            Convex::polygon(corners.iter().map(|corner| corner.as_dvec2()), to_world)
        }
        _ => return,
    });
}

#[inline(always)]
fn place_shape(shape: &Shape, anchor: Vec2, to_world: &Transform, found: &mut impl FnMut(&Convex)) {
    let center = shape.center(anchor);
    match shape.geometry {
        Geometry::Rect { size, .. } => {
            place(&Outline::Rect(Rect::from_center(center, size)), to_world, found)
        }
        Geometry::Circle { radius } => place(&Outline::Circle { center, radius }, to_world, found),
        _ if center.is_finite() => outline_of(shape, &offset_by(to_world, center)).iter().for_each(found),
        _ => {}
    }
}

/// Any shape but a rectangle or a circle. `to_world` places the centre of its box.
fn outline_of(shape: &Shape, to_world: &Transform) -> Option<Convex> {
    let half = (shape.geometry.size().unwrap_or_default() / 2.0).as_dvec2();
    let scaled = || {
        let has_area = half.min_element() > 0.0 && half.is_finite();
        has_area.then(|| *to_world * Transform::from_scale(half))
    };
    let regular =
        |sides: u32| Some(Convex::polygon(regular_polygon(sides.clamp(3, MAX_CORNERS)), &scaled()?));
    let points = match shape.geometry {
        Geometry::Ellipse { .. } => return Some(Convex::circle(Vec2::ZERO, 1.0, &scaled()?)),
        Geometry::Polygon { sides, .. } => return regular(sides),
        Geometry::Star { points: points @ 3.., inner: 0.0..=0.5, .. } => return regular(points),
        Geometry::Line { from, to } => {
            let across = (to - from).normalize_or_zero().perp() * shape.stroke_width / 2.0;
            vec![from - across, from + across, to - across, to + across]
        }
        _ => points_along(&shape.geometry),
    };
    let mut hull = None;
    place(&Hitbox::polygon(points).0, to_world, &mut |convex| hull = Some(convex.clone()));
    hull
}

fn points_along(geometry: &Geometry) -> Vec<Vec2> {
    /// Points on each curve. A fixed number bounds the work, however large the curve.
    const STEPS: u8 = 8;
    let along = |segment: PathSeg| {
        let steps = if matches!(segment, PathSeg::Line(_)) { 1 } else { STEPS };
        (0..=steps).map(move |step| segment.eval(f64::from(step) / f64::from(steps)))
    };
    let path = geometry.path();
    path.curves().segments().flat_map(along).map(|point| Vec2::new(point.x as f32, point.y as f32)).collect()
}
