//! What goes into a shaper, and what comes out.

use harfrust::{Script, unicode};
use smallvec::SmallVec;

use crate::base::Vec2;

/// Characters that share a face, a script and a direction.
#[derive(Clone, Copy, Debug)]
pub(in crate::text) struct Run<'a> {
    /// Each character with the number of its grapheme.
    pub characters: &'a [(char, u32)],
    /// The text on either side, which decides how Arabic letters join.
    pub context: (&'a str, &'a str),
    pub script: Script,
    pub right_to_left: bool,
    pub features: Features,
}

/// Which of a font's typographic features apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::text) enum Features {
    Default,
    /// No optional ligatures, which would defeat letter spacing.
    Spaced,
    /// Tabular forms, with no kerning or ligatures.
    Tabular,
}

/// A glyph, measured in font units with y down. A run's glyphs come from left to right.
#[derive(Clone, Copy, Debug)]
pub(in crate::text) struct ShapedGlyph {
    pub id: u32,
    /// The first grapheme that it stands for.
    pub grapheme: u32,
    pub offset: Vec2,
    pub advance: f32,
}

/// Whether a character only affects its neighbours, so that a font need not have it.
pub(in crate::text) fn is_joiner_or_selector(character: char) -> bool {
    matches!(character, '\u{34f}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}')
}

/// Merges letters with their marks, and Hangul letters into syllables.
pub(in crate::text) fn compose(characters: impl Iterator<Item = char>) -> SmallVec<[char; 4]> {
    let mut composed = SmallVec::new();
    for next in characters {
        let merge = |last: char| char::from_u32(unicode::compose(last.into(), next.into())?);
        match composed.last_mut().and_then(|last: &mut char| Some((merge(*last)?, last))) {
            Some((merged, last)) => *last = merged,
            None => composed.push(next),
        }
    }
    composed
}
