//! A paragraph as a row of graphemes, each with its face, script and direction.

use std::sync::Arc;

use harfrust::{Script, unicode};
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::looks::{Look, Looks};
use crate::text::fonts::{Face, Font, compose, is_joiner_or_selector, last_resort};

/// One grapheme.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell<'a> {
    pub text: &'a str,
    /// Where it starts in the paragraph.
    pub start: usize,
    pub look: Look<'a>,
    pub face: &'a Arc<Face>,
    pub script: Script,
    pub level: Level,
    /// Set by shaping. A ligature's whole advance goes to its first cell.
    pub advance: f64,
    /// The letter spacing on its right.
    pub gap: f64,
}

impl Cell<'_> {
    pub fn first(&self) -> char {
        self.text.chars().next().unwrap_or_default()
    }

    /// Whether it is dropped at the end of a wrapped line.
    pub fn is_space(&self) -> bool {
        self.text.chars().all(|c| c.is_whitespace() && !matches!(c, '\u{a0}' | '\u{2007}' | '\u{202f}'))
    }
}

/// The text between two line breaks.
pub(super) struct Paragraph<'a> {
    pub text: &'a str,
    pub cells: Vec<Cell<'a>>,
    /// The look at its start, which gives an empty line its height.
    pub look: Look<'a>,
}

impl<'a> Paragraph<'a> {
    /// `offset` is where `text` starts in the label's text.
    pub fn new(text: &'a str, offset: usize, graphemes: &[(usize, &str)], looks: &mut Looks<'a>) -> Self {
        let look = looks.at(offset);
        let levels = (!text.is_ascii()).then(|| ParagraphBidiInfo::new(text, None).levels);
        // Digits, spaces and punctuation belong to the script before them, or else to the first.
        let mut script = text.chars().find_map(script_of).unwrap_or(Script::LATIN);
        let cells = graphemes.iter().map(|&(start, grapheme)| {
            let (text, look) = (&text[start..start + grapheme.len()], looks.at(offset + start));
            script = text.chars().next().and_then(script_of).unwrap_or(script);
            let level = levels.as_ref().map_or(Level::ltr(), |levels| levels[start]);
            Cell { text, start, look, face: face_for(text, look.font), script, level, advance: 0.0, gap: 0.0 }
        });
        Self { text, cells: cells.collect(), look }
    }
}

fn script_of(character: char) -> Option<Script> {
    if character.is_ascii() {
        return character.is_ascii_alphabetic().then_some(Script::LATIN);
    }
    match unicode::script(character.into()) {
        Script::COMMON | Script::INHERITED | Script::UNKNOWN => None,
        // Japanese mixes the three in one word.
        Script::HIRAGANA | Script::HAN => Some(Script::KATAKANA),
        script => Some(script),
    }
}

/// The first face that has the whole grapheme, as it stands or composed, else the first with its base.
fn face_for<'a>(grapheme: &str, font: &'a Font) -> &'a Arc<Face> {
    let base = grapheme.chars().next().unwrap_or_default();
    let with_base =
        || font.faces().find(|face| face.has(if base == '\t' { ' ' } else { base })).unwrap_or(last_resort());
    if grapheme.len() == base.len_utf8() {
        return with_base();
    }
    let visible = || grapheme.chars().filter(|&character| !is_joiner_or_selector(character));
    let composed = compose(visible());
    let has_all = |face: &&Arc<Face>| composed.iter().all(|&c| face.has(c)) || visible().all(|c| face.has(c));
    font.faces().find(has_all).unwrap_or_else(with_base)
}
