//! A glyph's shape as polygons.

use skrifa::raw::model::glyph::outline::PathSink;

use crate::base::{Rect, Vec2, vec2};

/// The most pieces that one curve is cut into, however far it is zoomed.
const MAX_PIECES: f32 = 2048.0;

/// Closed polygons, filled by the non-zero rule. No point repeats the one before it.
#[derive(Debug, Default)]
pub(in crate::text) struct Outline {
    points: Vec<Vec2>,
    /// Where each polygon ends in `points`.
    ends: Vec<usize>,
}

impl Outline {
    /// Adds a point to the open polygon.
    pub fn push(&mut self, point: Vec2) {
        if self.points[self.open_start()..].last() != Some(&point) {
            self.points.push(point);
        }
    }

    /// Ends the open polygon. A lone point is dropped.
    pub fn close(&mut self) {
        let start = self.open_start();
        if self.points.get(start) == self.points.last() && self.points.len() > start {
            self.points.pop();
        }
        if self.points.len() > start {
            self.ends.push(self.points.len());
        }
    }

    fn open_start(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    pub fn polygons(&self) -> impl Iterator<Item = &[Vec2]> {
        self.ends.iter().scan(0, |start, &end| Some(&self.points[std::mem::replace(start, end)..end]))
    }

    pub fn bounds(&self) -> Rect {
        let Some(&first) = self.points.first() else { return Rect::default() };
        let grow = |(min, max): (Vec2, Vec2), &point| (min.min(point), max.max(point));
        let (min, max) = self.points.iter().fold((first, first), grow);
        Rect::from_corners(min, max)
    }

    pub fn bytes(&self) -> usize {
        self.points.capacity() * size_of::<Vec2>() + self.ends.capacity() * size_of::<usize>()
    }
}

/// Turns a font's curves, whose y runs up, into an [`Outline`], whose y runs down.
pub(super) struct Flattener {
    outline: Outline,
    at: Vec2,
    tolerance: f32,
}

impl Flattener {
    pub fn new(tolerance: f32) -> Self {
        Self { outline: Outline::default(), at: Vec2::ZERO, tolerance }
    }

    pub fn finish(mut self) -> Outline {
        self.outline.close();
        self.outline
    }

    /// Cutting a curve into n even pieces divides `error`, its distance from its chord, by n².
    fn curve(&mut self, error: f32, end: Vec2, point_at: impl Fn(f32) -> Vec2) {
        let pieces = (error / self.tolerance).sqrt().min(MAX_PIECES) as u32 + 1;
        for piece in 1..pieces {
            self.outline.push(point_at(piece as f32 / pieces as f32));
        }
        self.outline.push(end);
        self.at = end;
    }
}

impl PathSink for Flattener {
    fn move_to(&mut self, x: f32, y: f32) {
        self.outline.close();
        self.line_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.at = vec2(x, -y);
        self.outline.push(self.at);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32) {
        let (a, b, c) = (self.at, vec2(x1, -y1), vec2(x2, -y2));
        let bend = a - 2.0 * b + c;
        self.curve(bend.length() / 4.0, c, |t| a + t * (2.0 * (b - a) + t * bend));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x3: f32, y3: f32) {
        let (a, b, c, d) = (self.at, vec2(x1, -y1), vec2(x2, -y2), vec2(x3, -y3));
        let (first, second) = (a - 2.0 * b + c, b - 2.0 * c + d);
        let error = first.length().max(second.length()) * 0.75;
        self.curve(error, d, |t| a + t * (3.0 * (b - a) + t * (3.0 * first + t * (second - first))));
    }

    fn close(&mut self) {
        self.outline.close();
    }
}
