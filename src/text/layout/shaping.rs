//! Turns cells into glyphs, and gives each cell its advance.

use std::sync::Arc;

use glam::{DVec2, dvec2};
use harfrust::Script;

use super::cells::Cell;
use crate::base::Rect;
use crate::text::fonts::{Face, Features, Run, ShapedGlyph, last_resort};

/// The advance of the box for a missing character, in the last resort's font units.
const BOX_ADVANCE: f64 = 600.0;

/// A glyph with ink, placed within its cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece<'a> {
    pub cell: usize,
    pub face: &'a Arc<Face>,
    pub id: u32,
    pub ink: Rect,
    /// Pixels from the cell's left edge and the baseline.
    pub offset: DVec2,
}

pub(super) struct Shaper<'a> {
    letter_spacing: f64,
    tabular_digits: bool,
    characters: Vec<(char, u32)>,
    /// The result of the last call to [`Shaper::shape`].
    pub pieces: Vec<Piece<'a>>,
}

impl<'a> Shaper<'a> {
    pub fn new(letter_spacing: f64, tabular_digits: bool) -> Self {
        Self { letter_spacing, tabular_digits, characters: Vec::new(), pieces: Vec::new() }
    }

    /// Shapes some cells of `paragraph` as one line.
    pub fn shape(&mut self, paragraph: &str, cells: &mut [Cell<'a>]) {
        self.pieces.clear();
        self.pieces.reserve(cells.len());
        let tabular_digits = self.tabular_digits;
        let is_tabular = |cell: &Cell| tabular_digits && cell.first().is_ascii_digit();
        let same_run = |a: &Cell, b: &Cell| {
            (a.face, a.look.size, a.script, a.level, is_tabular(a))
                == (b.face, b.look.size, b.script, b.level, is_tabular(b))
        };
        let mut first = 0;
        for run in cells.chunk_by_mut(same_run) {
            let spacing = if is_cursive(run[0].script) { 0.0 } else { self.letter_spacing };
            let features = match (is_tabular(&run[0]), spacing != 0.0) {
                (true, _) => Features::Tabular,
                (_, true) => Features::Spaced,
                _ => Features::Default,
            };
            self.shape_run(paragraph, run, first, features);
            for cell in run.iter_mut() {
                cell.gap = if cell.advance > 0.0 { spacing } else { 0.0 };
            }
            first += run.len();
        }
    }

    fn shape_run(&mut self, paragraph: &str, cells: &mut [Cell<'a>], first: usize, features: Features) {
        self.list_characters(cells);
        let (head, tail) = (cells[0], cells[cells.len() - 1]);
        let run = Run {
            characters: &self.characters,
            context: (&paragraph[..head.start], &paragraph[tail.start + tail.text.len()..]),
            script: head.script,
            right_to_left: head.level.is_rtl(),
            features,
        };
        cells.iter_mut().for_each(|cell| cell.advance = 0.0);
        let first_piece = self.pieces.len();
        let (size, units_per_em) = (f64::from(head.look.size), f64::from(head.face.units_per_em));
        head.face.shape(run, |ShapedGlyph { id, grapheme, offset, advance }| {
            let cell = &mut cells[grapheme as usize];
            let (index, pen) = (first + grapheme as usize, dvec2(cell.advance, 0.0));
            if let Some(ink) = head.face.ink(id).filter(|_| id != 0) {
                if !ink.is_empty() {
                    let offset = pen + offset.as_dvec2() * size / units_per_em;
                    self.pieces.push(Piece { cell: index, face: head.face, id, ink, offset });
                }
                cell.advance += f64::from(advance) * size / units_per_em;
            } else {
                // A font's own sign for a missing character may be blank.
                let face = last_resort();
                self.pieces.push(Piece {
                    cell: index,
                    face,
                    id: 0,
                    ink: face.ink(0).unwrap_or_default(),
                    offset: pen,
                });
                cell.advance += BOX_ADVANCE * size / f64::from(face.units_per_em);
            }
        });
        if features == Features::Tabular {
            let advance = f64::from(head.face.digit_advance()) * size / units_per_em;
            for piece in &mut self.pieces[first_piece..] {
                piece.offset.x += (advance - cells[piece.cell - first].advance) / 2.0;
            }
            cells.iter_mut().for_each(|cell| cell.advance = advance);
        }
    }

    fn list_characters(&mut self, cells: &[Cell]) {
        const NON_JOINER: char = '\u{200c}';
        self.characters.clear();
        for (index, cell) in (0..).zip(cells) {
            // A tab is shaped as a space, and widened when its place in the line is known.
            self.characters.extend(cell.text.chars().map(|c| (if c == '\t' { ' ' } else { c }, index)));
            // A ligature has one colour, so none may span two. Kerning reaches across the non-joiner.
            let recolored =
                cells.get(index as usize + 1).is_some_and(|next| next.look.color != cell.look.color);
            if recolored && cell.script == Script::LATIN {
                self.characters.push((NON_JOINER, index));
            }
        }
    }
}

/// Letter spacing would tear these scripts' joined letters apart.
fn is_cursive(script: Script) -> bool {
    matches!(script, Script::ARABIC | Script::SYRIAC | Script::MONGOLIAN | Script::NKO)
}
