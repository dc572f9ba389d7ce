//! Wraps paragraphs into lines, and stacks the lines in a box.

use std::sync::Arc;

use glam::dvec2;
use unicode_bidi::BidiInfo;

use super::breaks::{cut_word, opportunities};
use super::cells::{Cell, Paragraph};
use super::looks::Look;
use super::placed::{Glyph, Layout};
use super::shaping::Shaper;
use crate::base::limits::MAX_COORDINATE;
use crate::base::{Rect, vec2};
use crate::text::fonts::Face;
use crate::text::style::{Align, TextStyle};

/// Tab stops are this many spaces apart, as in CSS.
const TAB_SPACES: f64 = 8.0;

/// A line may exceed its width by this share, so that text fits the width that was measured for it.
const SLACK: f64 = 1e-6;

/// A layout in the making.
pub(super) struct Page<'a> {
    layout: Layout,
    shaper: Shaper<'a>,
    /// The share of a line's spare room that goes on its left.
    align: f64,
    line_height: f64,
    max_width: Option<f64>,
    widest: f64,
    height: f64,
}

impl<'a> Page<'a> {
    pub fn new(style: &TextStyle) -> Self {
        let tame = |value: f32| {
            if value.is_nan() { 0.0 } else { f64::from(value.clamp(-MAX_COORDINATE, MAX_COORDINATE)) }
        };
        Self {
            layout: Layout::default(),
            shaper: Shaper::new(tame(style.letter_spacing), style.tabular_digits),
            align: match style.align {
                Align::Left => 0.0,
                Align::Center => 0.5,
                Align::Right => 1.0,
            },
            line_height: tame(style.line_height).max(0.0),
            max_width: style
                .max_width
                .filter(|width| *width < f32::INFINITY)
                .map(|width| tame(width).max(0.0)),
            widest: 0.0,
            height: 0.0,
        }
    }

    pub fn add(&mut self, mut paragraph: Paragraph<'a>) {
        let limit = self.max_width.map_or(f64::INFINITY, |width| width * (1.0 + SLACK));
        self.shaper.shape(paragraph.text, &mut paragraph.cells);
        if overflow(&paragraph.cells, limit).is_none() {
            self.place(&paragraph.cells, paragraph.look, self.layout.graphemes);
        } else {
            self.wrap(&paragraph, limit);
        }
        self.layout.graphemes += paragraph.cells.len() + 1;
    }

    fn wrap(&mut self, paragraph: &Paragraph<'a>, limit: f64) {
        let may_start = opportunities(paragraph);
        let (mut start, mut line) = (0, Vec::new());
        while start < paragraph.cells.len() {
            let (rest, may_start) = (&paragraph.cells[start..], &may_start[start..]);
            let mut fitting = overflow(rest, limit);
            // A line is shaped again alone, without kerning or ligatures across its ends. That can
            // widen it, and then it ends earlier.
            let length = loop {
                let length = fitting.map_or(rest.len(), |fitting| line_length(rest, may_start, fitting));
                line.clear();
                line.extend_from_slice(&rest[..length]);
                while line.pop_if(|cell| cell.is_space()).is_some() {}
                self.shaper.shape(paragraph.text, &mut line);
                match overflow(&line, limit) {
                    Some(fewer) if line.len() > 1 => fitting = Some(fewer),
                    _ => break length,
                }
            };
            self.place(&line, rest[0].look, self.layout.graphemes + start);
            start += length;
        }
    }

    /// Adds the line that was shaped last. Until [`Page::finish`], x is measured from the point that
    /// lines are aligned on.
    fn place(&mut self, cells: &[Cell<'a>], first_look: Look, first_grapheme: usize) {
        let (lefts, width) = arrange(cells);
        self.widest = self.widest.max(width);

        let (mut above, mut below) = (f64::MIN, f64::MIN);
        for look in cells.iter().map(|cell| cell.look).chain([first_look]) {
            let (face, size) = (look.font.primary(), f64::from(look.size));
            let middle = f64::from(face.middle) * size / f64::from(face.units_per_em);
            above = above.max(self.line_height * size / 2.0 + middle);
            below = below.max(self.line_height * size / 2.0 - middle);
        }
        let baseline = self.height + above;
        self.height = baseline + below;

        let Layout { glyphs, faces, .. } = &mut self.layout;
        glyphs.reserve(self.shaper.pieces.len());
        for piece in self.shaper.pieces.iter().filter(|piece| cells[piece.cell].look.size > 0.0) {
            let Look { size, color, .. } = cells[piece.cell].look;
            glyphs.push(Glyph {
                face: index_of(piece.face, faces),
                id: piece.id,
                origin: (dvec2(lefts[piece.cell] - self.align * width, baseline) + piece.offset).as_vec2(),
                size,
                ink: piece.ink,
                color,
                grapheme: (first_grapheme + piece.cell) as u32,
            });
        }
    }

    pub fn finish(self, key: u64) -> Layout {
        let width = self.max_width.unwrap_or(self.widest);
        let mut layout = Layout { key, size: vec2(width as f32, self.height as f32), ..self.layout };
        // The last paragraph has no line break to count.
        layout.graphemes -= 1;
        for glyph in &mut layout.glyphs {
            glyph.origin.x += (self.align * width) as f32;
            let scale = glyph.size / layout.faces[glyph.face as usize].units_per_em;
            let ink = Rect::from_corners(glyph.ink.min() * scale, glyph.ink.max() * scale);
            layout.ink = layout.ink.union(ink.translated(glyph.origin));
        }
        layout.colored = layout.glyphs.iter().filter(|glyph| layout.is_colored(glyph)).count();
        layout
    }
}

fn index_of(face: &Arc<Face>, faces: &mut Vec<Arc<Face>>) -> u32 {
    let index = faces.iter().rposition(|known| known == face).unwrap_or_else(|| {
        faces.push(face.clone());
        faces.len() - 1
    });
    index as u32
}

/// How wide a cell is, with its letter spacing, when it starts at `x`.
fn step(cell: &Cell, x: f64) -> f64 {
    if cell.text != "\t" || cell.advance <= 0.0 {
        return cell.advance + cell.gap;
    }
    // A tab is at least half a space wide.
    let stop = TAB_SPACES * cell.advance;
    ((x + cell.advance / 2.0) / stop).ceil() * stop - x
}

/// The first cell that ends past `limit`. A line always holds one cell, so that it makes progress.
fn overflow(cells: &[Cell], limit: f64) -> Option<usize> {
    let mut x = 0.0;
    let past = cells.iter().position(|cell| {
        x += step(cell, x);
        x - cell.gap > limit
    });
    past.map(|index| index.max(1))
}

/// How many cells a line takes when only `fitting` of them fit. Spaces hang past its end.
fn line_length(cells: &[Cell], may_start: &[bool], fitting: usize) -> usize {
    let end = fitting + cells[fitting..].iter().take_while(|cell| cell.is_space()).count();
    if end == cells.len() {
        return end;
    }
    match (1..=end).rev().find(|&index| may_start[index]) {
        Some(index) => index,
        None => cut_word(cells, end),
    }
}

/// The left edge of each cell, with right-to-left text reversed, and the width of the line.
fn arrange(cells: &[Cell]) -> (Vec<f64>, f64) {
    let mut x = 0.0;
    let steps = cells.iter().map(|cell| {
        let step = step(cell, x);
        x += step;
        step
    });
    let mut lefts: Vec<f64> = steps.collect();
    let (mut x, mut last_gap) = (0.0, 0.0);
    let put = |index: usize| {
        x += std::mem::replace(&mut lefts[index], x);
        if cells[index].advance > 0.0 {
            last_gap = cells[index].gap;
        }
    };
    if cells.iter().any(|cell| cell.level.is_rtl()) {
        let levels: Vec<_> = cells.iter().map(|cell| cell.level).collect();
        BidiInfo::reorder_visual(&levels).into_iter().for_each(put);
    } else {
        (0..cells.len()).for_each(put);
    }
    (lefts, (x - last_gap).max(0.0))
}
