//! One typeface, with an identity.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use harfrust::Script;
use skrifa::raw::model::Blob;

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
    source: OpenType,
}

impl Face {
    pub(super) fn open_type(bytes: Blob, index: u32) -> Result<Self> {
        let source = OpenType::new(bytes, index)?;
        let (units_per_em, middle) = (source.units_per_em(), source.middle());
        Ok(Self { serial: next_serial(), units_per_em, middle, digit_advance: OnceLock::new(), source })
    }

    pub fn has(&self, character: char) -> bool {
        self.source.has(character)
    }

    pub fn shape(&self, run: Run, emit: impl FnMut(ShapedGlyph)) {
        self.source.shape(run, emit);
    }

    /// The box around a glyph, which is empty for a space. `None` if the glyph is damaged.
    pub fn ink(&self, glyph: u32) -> Option<Rect> {
        self.source.ink(glyph)
    }

    /// A glyph as polygons that stay within `tolerance` of its curves.
    pub fn outline(&self, glyph: u32, tolerance: f32) -> Outline {
        self.source.outline(glyph, tolerance).unwrap_or_default()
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
        write!(f, "{:?}", self.source.name())
    }
}
