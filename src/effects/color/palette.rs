use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::base::Color;
use crate::base::limits::MAX_SWAPS;
use crate::draw::Canvas;
use crate::effects::effect::Effect;
use crate::effects::kernels::map::{map_row, rewrite_rows, weight};
use crate::effects::settings::{SHARE, Within, reaches_its_margin, setters};
use crate::pixels::vector::{Pixel, Pixels};

/// Replaces some colours by others, as for a second player's costume.
///
/// ```
/// use halfcart::prelude::*;
///
/// let rival = Shape::circle(8.0).fill(Color::RED).effect(PaletteSwap::new([(Color::RED, Color::GREEN)]));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PaletteSwap {
    /// Each old colour, whose alpha is ignored, and its new one, whose alpha multiplies the pixel's. The
    /// first that matches wins. Only the first 256 count.
    pub colors: Vec<(Color, Color)>,
    /// How far each channel may be from the old colour's, from the default of 0 to 1.
    pub tolerance: f32,
    /// How far the colours go to their new ones, from 0 to the default of 1.
    pub amount: f32,
}

impl PaletteSwap {
    /// A swap of each old colour for a new one.
    pub fn new(colors: impl IntoIterator<Item = (Color, Color)>) -> Self {
        Self { colors: colors.into_iter().take(MAX_SWAPS).collect(), tolerance: 0.0, amount: 1.0 }
    }

    setters!(tolerance: f32, amount: f32);
}

impl Effect for PaletteSwap {
    fn postrender(&self, canvas: &mut Canvas) {
        let words = |&(old, new): &(Color, Color)| {
            (u32::from_le_bytes([old.r, old.g, old.b, 255]), u32::from_le_bytes(new.premultiplied()))
        };
        let swaps: Vec<_> = self.colors.iter().take(MAX_SWAPS).rev().map(words).collect();
        let tolerance = (self.tolerance.within(SHARE) * 255.0 + 0.5) as u8;
        let (level, amount) = (canvas.simd_level(), weight(self.amount.within(SHARE)));
        rewrite_rows(
            canvas,
            |_, old, new| dispatch!(level, simd => swap(simd, &swaps, tolerance, amount, old, new)),
        );
    }

    reaches_its_margin!();
}

/// Of the swaps that match, the last wins.
#[inline(always)]
fn swap<S: Simd>(
    simd: S,
    swaps: &[(u32, u32)],
    tolerance: u8,
    amount: u16,
    old: &[Pixel],
    new: &mut [Pixel],
) {
    /// No premultiplied pixel has red but no alpha.
    const UNMATCHED: u32 = 0xff;
    map_row(
        simd,
        old,
        new,
        #[inline(always)]
        |_, pixels| {
            let is_opaque = (pixels.0 >> 24).simd_eq(255).all_true();
            let (low, high) = if is_opaque { (pixels, pixels) } else { straight_range(pixels) };
            let low = low.0.to_bytes().saturating_sub(tolerance);
            let high = high.0.to_bytes().saturating_add(tolerance);
            let mut found = S::u32s::splat(simd, UNMATCHED);
            if is_opaque && tolerance == 0 {
                for &(old, new) in swaps {
                    found = pixels.0.simd_eq(old).select(S::u32s::splat(simd, new), found);
                }
            } else {
                for &(old, new) in swaps {
                    let nearest: S::u32s = S::u32s::splat(simd, old).to_bytes().max(low).min(high).bitcast();
                    found = nearest.simd_eq(old).select(S::u32s::splat(simd, new), found);
                }
            }
            let faded = if is_opaque { found } else { Pixels::<S>(found).faded(pixels.alpha()).0 };
            let swapped = Pixels(found.simd_eq(UNMATCHED).select(pixels.0, faded));
            if amount == 256 {
                return swapped;
            }
            pixels.channels().mix(swapped.channels(), S::u16s::splat(simd, amount)).div_256()
        },
    );
}

/// The lowest and highest opaque colours that may have been rounded to these premultiplied ones.
#[inline(always)]
fn straight_range<S: Simd>(pixels: Pixels<S>) -> (Pixels<S>, Pixels<S>) {
    let [red, green, blue, alpha] = pixels.to_floats();
    let full = S::f32s::splat(alpha.token(), 255.0);
    let scale = full / alpha.max(1.0);
    // Nothing for an opaque pixel, so that it matches the same colours whatever its neighbours are.
    let slack = alpha.simd_eq(full).select(S::f32s::splat(alpha.token(), 0.0), scale);
    let (red, green, blue) = (red * scale, green * scale, blue * scale);
    (
        Pixels::from_floats([red - slack, green - slack, blue - slack, full]),
        Pixels::from_floats([red + slack, green + slack, blue + slack, full]),
    )
}
