//! The fields and defaults of each type of effect.

use super::schema::{Schema, Slot};
use crate::base::limits::{MAX_SIDE, MAX_SWAPS};
use crate::base::{Color, Result};
use crate::effects::settings::*;
use crate::effects::*;
use crate::files::fields::{Field, Fields, LENGTH};
use crate::files::kinds;
use crate::files::library::Library;
use crate::pixels::Filter;

const SEED: std::ops::RangeInclusive<u32> = 0..=u32::MAX;

/// A table of slots, each named as its field is.
macro_rules! slots {
    ($($field:ident: $slot:ident $(($range:expr))?),*) => {
        const SLOTS: &[(&str, Slot<Self>)] =
            &[$((stringify!($field), Slot::$slot(|effect| &mut effect.$field $(, $range)?))),*];
    };
}

/// The schemas of effects that have nothing but slots.
macro_rules! plain {
    ($($effect:ident = $default:expr; { $($slots:tt)* })*) => {$(
        impl Schema for $effect {
            slots!($($slots)*);

            fn start(_: &mut Fields, _: &Library) -> Result<Self> {
                Ok($default)
            }
        }
    )*};
}

plain! {
    Shine = Shine::white(0.0); { color: Tint, amount: Number(SHARE) }
    Sweep = Sweep::new(0.0); {
        progress: Number(SHARE), angle: Number(SIGNED), width: Number(PERIOD), softness: Number(SHARE),
        color: Tint, amount: Number(SHARE)
    }
    Glow = Glow::new(Color::WHITE, 4.0); { color: Tint, radius: Number(SPREAD), strength: Number(GAIN) }
    Shadow = Shadow::new((4.0, 4.0), 2.0); { color: Tint, offset: Point(OFFSET), radius: Number(SPREAD) }
    Outline = Outline::new(Color::BLACK, 1.0); { color: Tint, width: Number(SPREAD) }
    Slices = Slices::new(8.0); {
        offset: Number(SPREAD), height: Number(PERIOD), amount: Number(SHARE), seed: Whole(SEED),
        rate: Number(RATE)
    }
    ChannelSplit = ChannelSplit::new((2.0, 0.0)); { offset: Point(OFFSET) }
    Scanlines = Scanlines::new(0.5); {
        amount: Number(SHARE), spacing: Number(PERIOD), thickness: Number(SHARE), offset: Number(SIGNED),
        color: Tint
    }
    Noise = Noise::new(0.25); { amount: Number(SHARE), size: Number(PERIOD), seed: Whole(SEED), rate: Number(RATE) }
    Pixelate = Pixelate::new(8.0); { size: Number(SPREAD) }
    Dissolve = Dissolve::new(0.0); {
        amount: Number(SHARE), size: Number(PERIOD), edge: Number(SHARE), edge_color: Tint, seed: Whole(SEED)
    }
    Wave = Wave::new(4.0, 32.0); {
        amplitude: Number(SPREAD), length: Number(PERIOD), phase: Number(SIGNED), speed: Number(SIGNED)
    }
    Blur = Blur::new(4.0); { radius: Number(SPREAD) }
}

impl Schema for Glitch {
    slots!(chip: Whole(1..=MAX_SIDE), gaps: Whole(0..=u32::MAX - 1), rate: Number(RATE), amount: Number(SHARE));

    fn start(_: &mut Fields, _: &Library) -> Result<Self> {
        Ok(Self::default())
    }

    fn finish(&mut self, fields: &mut Fields) -> Result {
        fields.integer("seed", &mut self.seed, SEED)
    }
}

impl Schema for ColorMatrix {
    slots!(
        brightness: Number(GAIN), contrast: Number(GAIN), saturation: Number(GAIN), hue: Number(SIGNED),
        grayscale: Number(SHARE), sepia: Number(SHARE), invert: Number(SHARE)
    );

    fn start(_: &mut Fields, _: &Library) -> Result<Self> {
        Ok(Self::new())
    }

    fn finish(&mut self, fields: &mut Fields) -> Result {
        if let Some(matrix) = fields.take("matrix") {
            self.matrix.as_flattened_mut().copy_from_slice(&matrix.numbers::<20>(COEFFICIENT)?);
        }
        Ok(())
    }
}

impl Schema for PaletteSwap {
    slots!(tolerance: Number(SHARE), amount: Number(SHARE));

    fn start(fields: &mut Fields, _: &Library) -> Result<Self> {
        let pairs = fields.require("colors")?.items()?;
        if let Some(extra) = pairs.get(MAX_SWAPS) {
            return Err(extra.error(format!("there are more than the limit of {MAX_SWAPS} pairs of colours")));
        }
        let pair = |pair: Field| pair.array().and_then(|[old, new]| Ok((old.parse()?, new.parse()?)));
        pairs.into_iter().map(pair).collect::<Result<Vec<_>>>().map(Self::new)
    }
}

impl Schema for Mask {
    slots!(position: Point(SIGNED), rotation: Number(SIGNED), scale: Number(LENGTH));

    fn start(fields: &mut Fields, library: &Library) -> Result<Self> {
        let Some(name) = fields.take("texture") else {
            return fields.require("shape")?.object(kinds::lone_shape).map(Self::shape);
        };
        if let Some(shape) = fields.take("shape") {
            return Err(shape.error("a mask has a `texture` or a `shape`, not both"));
        }
        let mut filter = Filter::Linear;
        fields.read("filter", &mut filter, Field::choice::<Filter>)?;
        Ok(Self::new(Stencil::Texture(library.texture(name)?.clone(), filter)))
    }

    fn finish(&mut self, fields: &mut Fields) -> Result {
        fields.read("invert", &mut self.invert, Field::parse::<bool>)
    }
}
