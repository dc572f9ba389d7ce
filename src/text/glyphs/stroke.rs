//! Strokes a glyph with round joins.
//!
//! fontdue adds up signed areas, which gives the non-zero rule only where windings of opposite sign
//! never meet. General strokers do not promise that on tight curves. This one's result is the sum of
//! a rectangle for each edge and a wedge for each corner, all wound the same way.

use crate::base::Vec2;
use crate::text::fonts::Outline;

/// A join is halved at most this often, however wide the stroke.
const MAX_HALVINGS: u32 = 10;

/// The area within `radius` of an outline's edges.
pub(super) fn stroke(outline: &Outline, radius: f32, tolerance: f32) -> Outline {
    let mut stroker = Stroker { result: Outline::default(), radius, tolerance };
    for polygon in outline.polygons() {
        stroker.side(polygon.len(), |index| polygon[index]);
        // One side of a lone edge goes all the way round it.
        if polygon.len() > 2 {
            stroker.side(polygon.len(), |index| polygon[polygon.len() - 1 - index]);
        }
    }
    stroker.result
}

struct Stroker {
    result: Outline,
    radius: f32,
    tolerance: f32,
}

impl Stroker {
    /// Follows one side of a polygon.
    fn side(&mut self, count: usize, point: impl Fn(usize) -> Vec2) {
        let edge = |from: Vec2, to: Vec2| (to - from).normalize_and_length();
        let mut before = edge(point(count - 1), point(0));
        for index in 0..count {
            let after = edge(point(index), point((index + 1) % count));
            self.corner(point(index), -before.0.perp(), -after.0.perp(), before.1.min(after.1));
            before = after;
        }
        self.result.close();
    }

    /// Joins two edges, given their unit normals and the shorter one's length.
    fn corner(&mut self, pivot: Vec2, from: Vec2, to: Vec2, length: f32) {
        let (sin, cos) = (from.perp_dot(to), from.dot(to));
        let outer = sin >= 0.0;
        // Where the two offset edges cross stands for the whole join, if it is close to the arc
        // (outside) or within both edges (inside).
        let tan_half = sin.abs() / (1.0 + cos);
        let slide = self.radius * tan_half;
        if cos > -0.9 && if outer { slide * tan_half / 2.0 <= self.tolerance } else { slide <= length / 2.0 }
        {
            self.result.push(pivot + (from + to) * (self.radius / (1.0 + cos)));
            return;
        }
        self.result.push(pivot + from * self.radius);
        if outer {
            self.arc(pivot, from, to, MAX_HALVINGS);
        } else {
            self.result.push(pivot);
        }
        self.result.push(pivot + to * self.radius);
    }

    /// Adds the points strictly between two normals.
    fn arc(&mut self, pivot: Vec2, from: Vec2, to: Vec2, halvings: u32) {
        let middle = if from.dot(to) > 0.0 { from + to } else { (from - to).perp() }.normalize();
        if halvings > 0 && self.radius * (1.0 - middle.dot(from)) > self.tolerance {
            self.arc(pivot, from, middle, halvings - 1);
            self.result.push(pivot + middle * self.radius);
            self.arc(pivot, middle, to, halvings - 1);
        }
    }
}
