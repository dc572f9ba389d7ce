//! The 26 compositing operations of the HTML canvas.

use fearless_simd::prelude::*;
use serde::{Deserialize, Serialize};

use super::mix::{self, Mix};
use super::vector::{Channels, Pixels};

/// How new pixels combine with those below, as the canvas's `globalCompositeOperation`.
///
/// `Copy`, `SourceIn`, `SourceOut`, `DestinationIn` and `DestinationAtop` also clear everything in the
/// clip that the new pixels do not cover. Use them inside a cached group to confine that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Blend {
    /// The new over the old.
    #[default]
    SourceOver,
    /// The new, where the old is.
    SourceIn,
    /// The new, where the old is not.
    SourceOut,
    /// The new over the old, where the old is.
    SourceAtop,
    /// The old over the new.
    DestinationOver,
    /// The old, where the new is.
    DestinationIn,
    /// The old, where the new is not.
    DestinationOut,
    /// The old over the new, where the new is.
    DestinationAtop,
    /// Adds the two: light, fire and sparks.
    Lighter,
    /// The new alone.
    Copy,
    /// Each, where the other is not.
    Xor,
    /// Multiplies the colours, which darkens.
    Multiply,
    /// Multiplies the inverted colours, which lightens.
    Screen,
    /// Multiplies where the old is dark, and screens where it is light.
    Overlay,
    /// The darker of each channel.
    Darken,
    /// The lighter of each channel.
    Lighten,
    /// Divides the old by the inverted new.
    ColorDodge,
    /// Divides the inverted old by the new, and inverts that.
    ColorBurn,
    /// Multiplies where the new is dark, and screens where it is light.
    HardLight,
    /// A gentler `HardLight`.
    SoftLight,
    /// The distance between the colours.
    Difference,
    /// A gentler `Difference`.
    Exclusion,
    /// The new hue, with the old saturation and luminosity.
    Hue,
    /// The new saturation, with the old hue and luminosity.
    Saturation,
    /// The new hue and saturation, with the old luminosity.
    Color,
    /// The new luminosity, with the old hue and saturation.
    Luminosity,
}

impl Blend {
    /// Every mode, in the order of the canvas specification.
    #[rustfmt::skip]
    pub const ALL: [Self; 26] = [
        Self::SourceOver, Self::SourceIn, Self::SourceOut, Self::SourceAtop,
        Self::DestinationOver, Self::DestinationIn, Self::DestinationOut, Self::DestinationAtop,
        Self::Lighter, Self::Copy, Self::Xor, Self::Multiply, Self::Screen, Self::Overlay, Self::Darken,
        Self::Lighten, Self::ColorDodge, Self::ColorBurn, Self::HardLight, Self::SoftLight,
        Self::Difference, Self::Exclusion, Self::Hue, Self::Saturation, Self::Color, Self::Luminosity,
    ];

    /// Whether a transparent pixel erases what is below. In all other modes it changes nothing.
    #[inline]
    pub(crate) fn is_unbounded(self) -> bool {
        matches!(
            self,
            Self::Copy | Self::SourceIn | Self::SourceOut | Self::DestinationIn | Self::DestinationAtop
        )
    }

    #[inline(always)]
    pub(crate) fn apply<S: Simd>(self, source: Pixels<S>, below: Pixels<S>) -> Pixels<S> {
        let (s, d) = (source.channels(), below.channels());
        let (sa, da) = (source.alpha(), below.alpha());
        let (not_sa, not_da) = (sa ^ 0xff, da ^ 0xff);
        let apart = s.times(not_da).plus(d.times(not_sa));
        let mix = match self {
            Self::SourceOver => return source.over(below),
            Self::DestinationOver => return below.over(source),
            Self::Lighter => return source.saturating_add(below),
            Self::Copy => return source,
            Self::Screen => {
                return source.saturating_add(d.times_each(Pixels::<S>(!source.0).channels()).div_255());
            }
            Self::SourceIn => return s.times(da).div_255(),
            Self::SourceOut => return s.times(not_da).div_255(),
            Self::SourceAtop => return s.times(da).plus(d.times(not_sa)).div_255(),
            Self::DestinationIn => return d.times(sa).div_255(),
            Self::DestinationOut => return d.times(not_sa).div_255(),
            Self::DestinationAtop => return d.times(sa).plus(s.times(not_da)).div_255(),
            Self::Xor => return apart.div_255(),
            Self::Multiply => return apart.plus(s.times_each(d)).div_255(),
            Self::Darken => return apart.plus(s.times(da).min(d.times(sa))).div_255(),
            Self::Lighten => return apart.plus(s.times(da).max(d.times(sa))).div_255(),
            Self::Difference => {
                let (s, d) = (s.times(da), d.times(sa));
                return apart.plus(s.max(d).minus(s.min(d).colors())).div_255();
            }
            Self::Exclusion => {
                let both = s.times_each(d);
                return apart.plus(s.times(da).minus(both)).plus(d.times(sa).minus(both.colors())).div_255();
            }
            Self::Overlay => return apart.plus(hard_light(d, da, s, sa)).div_255(),
            Self::HardLight => return apart.plus(hard_light(s, sa, d, da)).div_255(),
            Self::ColorDodge => Mix::ColorDodge,
            Self::ColorBurn => Mix::ColorBurn,
            Self::SoftLight => Mix::SoftLight,
            Self::Hue => Mix::Hue,
            Self::Saturation => Mix::Saturation,
            Self::Color => Mix::Color,
            Self::Luminosity => Mix::Luminosity,
        };
        mix::composite(mix, source, below)
    }
}

/// Where both are, multiplies the base under a dark light and screens it under a bright one.
#[inline(always)]
fn hard_light<S: Simd>(
    light: Channels<S>,
    light_alpha: S::u16s,
    base: Channels<S>,
    base_alpha: S::u16s,
) -> Channels<S> {
    let (red_blue, green_alpha) = (
        hard_light_pair::<S>(light.red_blue, light_alpha, base.red_blue, base_alpha),
        hard_light_pair::<S>(light.green_alpha, light_alpha, base.green_alpha, base_alpha),
    );
    Channels { red_blue, green_alpha }
}

#[inline(always)]
fn hard_light_pair<S: Simd>(
    light: S::u16s,
    light_alpha: S::u16s,
    base: S::u16s,
    base_alpha: S::u16s,
) -> S::u16s {
    let twice = light + light;
    twice.min(light_alpha) * base + twice.saturating_sub(light_alpha) * (base_alpha - base)
}
