//! What goes into a shaper, and what comes out.

use harfrust::Script;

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
