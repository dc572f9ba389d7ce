//! Where each glyph goes. Text is cut into paragraphs and those into [`cells`], one for each
//! grapheme; the cells are [shaped](shaping), broken into lines at the [`breaks`], and [placed](lines).

mod breaks;
mod cells;
mod lines;
mod looks;
mod placed;
mod shaping;

use unicode_segmentation::UnicodeSegmentation;

pub(super) use self::placed::Glyph;
pub(crate) use self::placed::Layout;
use self::{cells::Paragraph, lines::Page, looks::Looks};
use super::style::{Span, TextStyle};
use crate::base::limits::MAX_TEXT_CHARS;
use crate::base::{Vec2, hash_of};

impl Layout {
    pub fn new(text: &str, style: &TextStyle, spans: &[Span]) -> Self {
        let text = text.char_indices().nth(MAX_TEXT_CHARS).map_or(text, |(end, _)| &text[..end]);
        let mut looks = Looks::new(style, spans);
        let mut page = Page::new(style);
        let (mut start, mut graphemes) = (0, Vec::new());
        let mut end_paragraph = |start: usize, end: usize, graphemes: &[(usize, &str)]| {
            page.add(Paragraph::new(&text[start..end], start, graphemes, &mut looks));
        };
        for (at, grapheme) in text.grapheme_indices(true) {
            if grapheme.starts_with(['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}']) {
                end_paragraph(start, at, &graphemes);
                graphemes.clear();
                start = at + grapheme.len();
            } else {
                graphemes.push((at - start, grapheme));
            }
        }
        end_paragraph(start, text.len(), &graphemes);
        page.finish(hash_of((text, style, spans)))
    }
}

impl TextStyle {
    /// The size of the box that a label with this text and style has. Nothing is drawn.
    pub fn measure(&self, text: &str) -> Vec2 {
        Layout::new(text, self, &[]).size()
    }
}
