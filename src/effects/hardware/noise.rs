use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::draw::Canvas;
use crate::effects::effect::Effect;
use crate::effects::kernels::lattice::Grain;
use crate::effects::kernels::map::{map_row, rewrite_rows, weight};
use crate::effects::settings::{PERIOD, RATE, SHARE, Within, reaches_its_margin, setters};
use crate::pixels::vector::{Pixel, Pixels, div_255};

/// Film grain, or the snow of a lost signal: lightens and darkens at random.
///
/// ```
/// use halfcart::prelude::*;
///
/// let television = Shape::rect(64.0, 48.0).effect(Noise::new(0.4).rate(30.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Noise {
    /// The most that is added to a colour or taken from it, from 0 to 1.
    pub amount: f32,
    /// The side of a grain, from the default of 1 to 100,000 local pixels.
    pub size: f32,
    /// Decides the pattern.
    pub seed: u32,
    /// How many times a second the pattern changes.
    pub rate: f32,
}

impl Noise {
    /// Still noise of this strength.
    pub fn new(amount: f32) -> Self {
        Self { amount, size: 1.0, seed: 0, rate: 0.0 }
    }

    setters!(size: f32, seed: u32, rate: f32);

    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, grain: &Grain, y: usize, old: &[Pixel], new: &mut [Pixel]) {
        let (row, amount) = (grain.row(y), weight(self.amount.within(SHARE)));
        map_row(
            simd,
            old,
            new,
            #[inline(always)]
            |x, pixels| {
                let (bits, alpha) = (grain.bits(simd, row, x), pixels.alpha());
                let size = (((bits >> 23) & 0xff).bitcast::<S::u16s>() * amount + 128) >> 8;
                let size: S::u32s = div_255::<S>(size * alpha).bitcast();
                let (grey, bytes) = ((size | (size << 8) | (size << 16)).to_bytes(), pixels.0.to_bytes());
                let lighter = bytes.saturating_add(grey).min((alpha | (alpha << 8)).to_bytes());
                let is_lighter = bits.bitcast::<S::i32s>().simd_lt(0);
                Pixels(is_lighter.select(lighter.bitcast::<S::u32s>(), bytes.saturating_sub(grey).bitcast()))
            },
        );
    }
}

impl Effect for Noise {
    fn postrender(&self, canvas: &mut Canvas) {
        let grain = Grain::new(canvas, self.size.within(PERIOD), self.seed.wrapping_add(canvas.step()));
        let level = canvas.simd_level();
        rewrite_rows(canvas, |y, old, new| dispatch!(level, simd => self.row(simd, &grain, y, old, new)));
    }

    fn rate(&self) -> f32 {
        self.rate.within(RATE)
    }

    reaches_its_margin!();
}
