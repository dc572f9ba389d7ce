//! The result of laying text out.

use std::sync::Arc;

use crate::base::{Color, Rect, Vec2};
use crate::text::fonts::Face;

/// Glyphs placed in a label's box, whose top-left corner is (0, 0).
#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub(super) glyphs: Vec<Glyph>,
    pub(super) faces: Vec<Arc<Face>>,
    /// How many glyphs have colours of their own.
    pub(super) colored: usize,
    pub(super) size: Vec2,
    pub(super) ink: Rect,
    pub(super) graphemes: usize,
    pub(super) key: u64,
}

/// A glyph that has ink.
#[derive(Clone, Copy, Debug)]
pub(in crate::text) struct Glyph {
    pub(super) face: u32,
    pub id: u32,
    pub origin: Vec2,
    /// The em size.
    pub size: f32,
    /// The box around it, in font units from its origin.
    pub ink: Rect,
    pub color: Option<Color>,
    /// How many graphemes of the text come before it.
    pub grapheme: u32,
}

impl Layout {
    /// The size of the box.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The rectangle around all the glyphs, without their stroke.
    pub fn ink(&self) -> Rect {
        self.ink
    }

    /// A hash of everything that decides the pixels. It differs from run to run.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Whether any glyph takes the label's fill as it is.
    pub fn has_plain_glyphs(&self) -> bool {
        self.colored < self.glyphs.len()
    }

    /// Whether any glyph has a span's colour, or is a bitmap font's picture.
    pub fn has_colored_glyphs(&self) -> bool {
        self.colored > 0
    }

    pub(in crate::text) fn is_colored(&self, glyph: &Glyph) -> bool {
        glyph.color.is_some() || self.face(glyph).is_bitmap()
    }

    /// How many graphemes the text has. A line break is one.
    pub fn graphemes(&self) -> usize {
        self.graphemes
    }

    pub(in crate::text) fn glyphs(&self) -> &[Glyph] {
        &self.glyphs
    }

    pub(in crate::text) fn face(&self, glyph: &Glyph) -> &Face {
        &self.faces[glyph.face as usize]
    }
}
