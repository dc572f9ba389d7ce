//! The blend modes that need straight colours, in floats, as in the W3C's Compositing and Blending.

use fearless_simd::prelude::*;

use super::vector::Pixels;

#[derive(Clone, Copy)]
pub(super) enum Mix {
    ColorDodge,
    ColorBurn,
    SoftLight,
    Hue,
    Saturation,
    Color,
    Luminosity,
}

type Rgb<S> = [<S as Simd>::f32s; 3];

/// Keeps divisors off zero, since SIMD levels disagree about NaN.
const TINY: f32 = 1e-7;

#[inline(always)]
pub(super) fn composite<S: Simd>(mix: Mix, source: Pixels<S>, below: Pixels<S>) -> Pixels<S> {
    let (s, d) = (source.to_floats(), below.to_floats());
    let (new, old) = (straight::<S>(s), straight::<S>(d));
    let mixed = match mix {
        Mix::Hue => with_luminosity::<S>(with_saturation::<S>(new, old), old),
        Mix::Saturation => with_luminosity::<S>(with_saturation::<S>(old, new), old),
        Mix::Color => with_luminosity::<S>(new, old),
        Mix::Luminosity => with_luminosity::<S>(old, new),
        _ => [
            channel::<S>(mix, new[0], old[0]),
            channel::<S>(mix, new[1], old[1]),
            channel::<S>(mix, new[2], old[2]),
        ],
    };
    let (sa, da) = (s[3] * (1.0 / 255.0), d[3] * (1.0 / 255.0));
    let both = sa * d[3];
    let mut result = [s[3] + d[3] - both; 4];
    for i in 0..3 {
        result[i] = (s[i] - s[i] * da) + (d[i] - d[i] * sa) + both * mixed[i];
    }
    // Exactly unchanged under a transparent source, which culling relies on.
    Pixels(source.0.simd_eq(0).select(below.0, Pixels::<S>::from_floats(result).0))
}

#[inline(always)]
fn straight<S: Simd>([red, green, blue, alpha]: [S::f32s; 4]) -> Rgb<S> {
    let alpha = alpha.max(1.0);
    [(red / alpha).min(1.0), (green / alpha).min(1.0), (blue / alpha).min(1.0)]
}

/// The modes that treat each channel alone.
#[inline(always)]
fn channel<S: Simd>(mix: Mix, new: S::f32s, old: S::f32s) -> S::f32s {
    let one = S::f32s::splat(new.token(), 1.0);
    match mix {
        Mix::ColorDodge => (old / (one - new).max(TINY)).min(1.0),
        Mix::ColorBurn => one - ((one - old) / new.max(TINY)).min(1.0),
        _ => {
            let lifted = old.simd_le(0.25).select(((old * 16.0 - 12.0) * old + 4.0) * old, old.sqrt());
            old + (new * 2.0 - 1.0) * new.simd_le(0.5).select(old * (one - old), lifted - old)
        }
    }
}

#[inline(always)]
fn luminosity<S: Simd>([red, green, blue]: Rgb<S>) -> S::f32s {
    red * 0.3 + green * 0.59 + blue * 0.11
}

#[inline(always)]
fn range<S: Simd>([red, green, blue]: Rgb<S>) -> (S::f32s, S::f32s) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

#[inline(always)]
fn with_saturation<S: Simd>(color: Rgb<S>, model: Rgb<S>) -> Rgb<S> {
    let ((low, high), (model_low, model_high)) = (range::<S>(color), range::<S>(model));
    let gain = (model_high - model_low) / (high - low).max(TINY);
    [(color[0] - low) * gain, (color[1] - low) * gain, (color[2] - low) * gain]
}

/// Shifts to the model's luminosity, then pulls towards grey until every channel is in range.
#[inline(always)]
fn with_luminosity<S: Simd>(color: Rgb<S>, model: Rgb<S>) -> Rgb<S> {
    let (own, target) = (luminosity::<S>(color), luminosity::<S>(model));
    let tint = [color[0] - own, color[1] - own, color[2] - own];
    let (low, high) = range::<S>(tint);
    let gain = (target / (-low).max(TINY)).min((-target + 1.0) / high.max(TINY)).min(1.0);
    [target + tint[0] * gain, target + tint[1] * gain, target + tint[2] * gain]
}
