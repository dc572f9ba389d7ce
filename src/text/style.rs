//! How text is set.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use serde::Deserialize;

use super::fonts::Font;
use crate::base::Color;

/// Where each line sits in a label's box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Align {
    /// Against the left edge.
    Left,
    /// In the middle.
    #[default]
    Center,
    /// Against the right edge.
    Right,
}

/// The font, size and spacing of text.
///
/// ```
/// use halfcart::TextStyle;
///
/// let style = TextStyle { size: 20.0, line_height: 1.5, ..TextStyle::default() };
/// assert_eq!(style.measure("two\nlines").y, 60.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TextStyle {
    /// The font, with its fallbacks. The bundled one by default.
    pub font: Font,
    /// The em size in pixels. 32 by default.
    pub size: f32,
    /// Where each line sits in the box. Centred by default.
    pub align: Align,
    /// The height of a line, times `size`. 1.2 by default.
    pub line_height: f32,
    /// The width of the box, at which lines wrap. By default they do not.
    pub max_width: Option<f32>,
    /// Pixels added between characters. It may be negative.
    pub letter_spacing: f32,
    /// Makes the digits 0 to 9 equally wide in any font, so that a timer does not wobble.
    pub tabular_digits: bool,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            font: Font::default(),
            size: 32.0,
            align: Align::default(),
            line_height: 1.2,
            max_width: None,
            letter_spacing: 0.0,
            tabular_digits: false,
        }
    }
}

impl Hash for TextStyle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { font, size, align, line_height, max_width, letter_spacing, tabular_digits } = self;
        let lengths = [*size, *line_height, *letter_spacing].map(bits);
        (font, align, lengths, max_width.map(bits), tabular_digits).hash(state);
    }
}

/// A part of a label's text with its own colour, size or font.
///
/// Where spans overlap, the later one wins in each property that it sets.
///
/// ```
/// use halfcart::{Color, Span};
///
/// let name = Span::over("ミカ「おはよう」", "ミカ").color(Color::YELLOW).size(40.0);
/// assert_eq!(name.range, 0..6);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Span {
    /// Bytes of the text, as `str::find` counts them. A character belongs to the span if its first
    /// byte does, so any range is allowed.
    pub range: Range<usize>,
    /// Replaces the label's fill.
    pub color: Option<Color>,
    /// Replaces the label's size.
    pub size: Option<f32>,
    /// Replaces the label's font.
    pub font: Option<Font>,
}

impl Span {
    /// A span over these bytes that changes nothing yet.
    pub fn new(range: Range<usize>) -> Self {
        Self { range, ..Self::default() }
    }

    /// A span over the first `part` in `text`, or over nothing if there is none.
    pub fn over(text: &str, part: &str) -> Self {
        Self::new(text.find(part).map_or(0..0, |start| start..start + part.len()))
    }

    /// Sets the colour.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Sets the em size.
    #[must_use]
    pub fn size(self, size: f32) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Sets the font.
    #[must_use]
    pub fn font(self, font: &Font) -> Self {
        Self { font: Some(font.clone()), ..self }
    }
}

impl Hash for Span {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { range, color, size, font } = self;
        (range, color, size.map(bits), font).hash(state);
    }
}

/// Adding zero turns -0 into 0, which is equal to it and so must hash alike.
fn bits(value: f32) -> u32 {
    (value + 0.0).to_bits()
}
