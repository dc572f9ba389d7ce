//! The ranges of the built-in effects' numbers. A scene file is refused outside them, and a value set
//! from code is clamped.

use std::ops::RangeInclusive;

use glam::Vec2;

use crate::base::limits::{MAX_COORDINATE, MAX_SPREAD};

pub(crate) type Range = RangeInclusive<f32>;

pub(crate) const SHARE: Range = 0.0..=1.0;
/// A length that grows the surface.
pub(crate) const SPREAD: Range = 0.0..=MAX_SPREAD;
pub(crate) const OFFSET: Range = -MAX_SPREAD..=MAX_SPREAD;
/// The length of a band or of a pattern's period.
pub(crate) const PERIOD: Range = 1.0..=100_000.0;
/// An angle, a phase or a place.
pub(crate) const SIGNED: Range = -MAX_COORDINATE..=MAX_COORDINATE;
pub(crate) const GAIN: Range = 0.0..=10.0;
pub(crate) const COEFFICIENT: Range = -1000.0..=1000.0;
pub(crate) const RATE: Range = 0.0..=1e6;

pub(super) trait Within {
    /// Clamped to a range. NaN counts as 0.
    fn within(self, range: Range) -> Self;
}

impl Within for f32 {
    fn within(self, range: Range) -> Self {
        (if self.is_nan() { 0.0 } else { self }).clamp(*range.start(), *range.end())
    }
}

impl Within for Vec2 {
    fn within(self, range: Range) -> Self {
        self.map(|value| value.within(range.clone()))
    }
}

/// Builder methods that each set the field of the same name.
macro_rules! setters {
    ($($field:ident: $type:ty),*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](#structfield.", stringify!($field), ").")]
        #[must_use]
        pub fn $field(self, $field: $type) -> Self {
            Self { $field, ..self }
        }
    )*};
}

/// The rest of the `Effect` methods, for a hook that looks no further than its margin and takes no seed
/// from the node.
macro_rules! reaches_its_margin {
    () => {
        fn reach(&self) -> Option<f32> {
            Some(self.margin())
        }

        fn uses_seed(&self) -> bool {
            false
        }
    };
}

pub(super) use {reaches_its_margin, setters};
