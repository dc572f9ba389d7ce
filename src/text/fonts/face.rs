//! One typeface, with an identity.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use harfrust::Script;
use skrifa::raw::model::Blob;

use super::bitmap::{BitmapFont, Picture};
use super::open_type::OpenType;
use super::outline::Outline;
use super::run::{Features, Run, ShapedGlyph};
use crate::base::{Rect, Result, next_serial};

/// A typeface. Its lengths are in font units, with y down from the baseline.
pub(in crate::text) struct Face {
    serial: u64,
    pub units_per_em: f32,
    /// How far the middle of a line lies above the baseline.
    pub middle: f32,
    digit_advance: OnceLock<f32>,
    source: Source,
    /// What the same file gave when it was loaded again.
    pub(super) newer: OnceLock<Arc<Face>>,
}

enum Source {
    OpenType(OpenType),
    Bitmap(BitmapFont),
}

impl Face {
    fn new(units_per_em: f32, middle: f32, source: Source) -> Self {
        Self {
            serial: next_serial(),
            units_per_em,
            middle,
            digit_advance: OnceLock::new(),
            source,
            newer: OnceLock::new(),
        }
    }

    pub(super) fn open_type(bytes: Blob, index: u32) -> Result<Self> {
        let font = OpenType::new(bytes, index)?;
        Ok(Self::new(font.units_per_em(), font.middle(), Source::OpenType(font)))
    }

    pub(super) fn bitmap(font: BitmapFont) -> Self {
        Self::new(font.size, font.middle, Source::Bitmap(font))
    }

    pub fn is_bitmap(&self) -> bool {
        matches!(self.source, Source::Bitmap(_))
    }

    pub fn has(&self, character: char) -> bool {
        match &self.source {
            Source::OpenType(font) => font.has(character),
            Source::Bitmap(font) => font.has(character),
        }
    }

    /// Glyph 0 stands for a character that the face lacks.
    pub fn shape(&self, run: Run, emit: impl FnMut(ShapedGlyph)) {
        match &self.source {
            Source::OpenType(font) => font.shape(run, emit),
            Source::Bitmap(font) => font.shape(run, emit),
        }
    }

    /// The box around a glyph, which is empty for a space. `None` if the glyph is damaged.
    pub fn ink(&self, glyph: u32) -> Option<Rect> {
        match &self.source {
            Source::OpenType(font) => font.ink(glyph),
            Source::Bitmap(font) => Some(font.picture(glyph).map_or_else(Rect::default, Picture::ink)),
        }
    }

    /// A glyph as polygons that stay within `tolerance` of its curves.
    pub fn outline(&self, glyph: u32, tolerance: f32) -> Outline {
        match &self.source {
            Source::OpenType(font) => font.outline(glyph, tolerance),
            Source::Bitmap(font) => font.picture(glyph).map(Picture::edges),
        }
        .unwrap_or_default()
    }

    /// A bitmap font's glyph, which is drawn and not filled.
    pub fn picture(&self, glyph: u32) -> Option<Picture<'_>> {
        match &self.source {
            Source::OpenType(_) => None,
            Source::Bitmap(font) => font.picture(glyph),
        }
    }

    /// The advance of the widest tabular digit.
    pub fn digit_advance(&self) -> f32 {
        *self.digit_advance.get_or_init(|| {
            let digits: Vec<_> = ('0'..='9').filter(|&digit| self.has(digit)).zip(0..).collect();
            let run = Run {
                characters: &digits,
                context: ("", ""),
                script: Script::LATIN,
                right_to_left: false,
                features: Features::Tabular,
            };
            let mut widest = 0.0;
            self.shape(run, |digit| widest = digit.advance.max(widest));
            widest
        })
    }
}

impl PartialEq for Face {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl Eq for Face {}

impl Hash for Face {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.serial.hash(state);
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.source {
            Source::OpenType(font) => font.name().fmt(f),
            Source::Bitmap(font) => font.name.fmt(f),
        }
    }
}
