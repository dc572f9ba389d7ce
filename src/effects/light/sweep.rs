use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use glam::dvec2;

use crate::base::{Color, sin_cos};
use crate::draw::Canvas;
use crate::effects::effect::Effect;
use crate::effects::kernels::map::{map_row, opacity, rewrite_rows, tinted};
use crate::effects::settings::{PERIOD, SHARE, SIGNED, Within, reaches_its_margin, setters};
use crate::pixels::vector::{Pixels, ramp, round_factor};

/// A [`Shine`](crate::Shine) in a band, which crosses the node as `progress` runs from 0 to 1.
///
/// ```
/// use halfcart::prelude::*;
///
/// let mut scene = Scene::new(320, 180);
/// let logo = scene.add(Label::new("HALFCART").fill(Color::RED).effect(Sweep::new(0.0).width(40.0)));
/// scene.tween(logo, Tween::new().effect(|sweep: &mut Sweep| &mut sweep.progress, 1.0, 0.6).wait(1.0).forever());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// Where the band is: just short of the node at 0, and just past it at 1.
    pub progress: f32,
    /// The way that it travels, in degrees clockwise from rightward. 20 by default.
    pub angle: f32,
    /// Its whole width, from 1 to 100,000 local pixels. 32 by default.
    pub width: f32,
    /// The share of the width that fades, from 0 for hard edges to 1. 0.5 by default.
    pub softness: f32,
    /// The colour of the light. White by default.
    pub color: Color,
    /// The strength at its middle, from 0 to the default of 1.
    pub amount: f32,
}

impl Sweep {
    /// A white band that has come this far.
    pub fn new(progress: f32) -> Self {
        Self { progress, angle: 20.0, width: 32.0, softness: 0.5, color: Color::WHITE, amount: 1.0 }
    }

    setters!(angle: f32, width: f32, softness: f32, color: Color, amount: f32);
}

impl Effect for Sweep {
    fn postrender(&self, canvas: &mut Canvas) {
        let (level, bounds, resolution) = (canvas.simd_level(), canvas.bounds(), canvas.resolution());
        let (sin, cos) = sin_cos(self.angle.within(SIGNED).into());
        let half = self.width.within(PERIOD) * resolution / 2.0;
        let across = (bounds.size() * resolution).as_dvec2().dot(dvec2(cos, sin).abs()) / 2.0;
        let travelled = (across + f64::from(half)) * f64::from(self.progress.within(SHARE) * 2.0 - 1.0);
        let center = canvas.to_pixel(bounds.center()).as_dvec2() - 0.5;
        let band = Band {
            color: self.color,
            half,
            slope: cos as f32,
            // A hard edge still fades over one pixel, to be smooth.
            steepness: (half * self.softness.within(SHARE)).max(1.0).recip(),
            peak: self.amount.within(SHARE) * opacity(self.color) * 256.0,
        };
        rewrite_rows(canvas, |y, old, new| {
            let start = ((y as f64 - center.y) * sin - center.x * cos - travelled) as f32;
            dispatch!(level, simd => map_row(simd, old, new, #[inline(always)] |x, pixels| {
                band.light(simd, pixels, start, x)
            }));
        });
    }

    reaches_its_margin!();
}

/// The band, in the surface's pixels.
#[derive(Clone, Copy)]
struct Band {
    color: Color,
    half: f32,
    slope: f32,
    steepness: f32,
    peak: f32,
}

impl Band {
    /// `start` is how far the row's first pixel is from the band's middle.
    #[inline(always)]
    fn light<S: Simd>(self, simd: S, pixels: Pixels<S>, start: f32, x: usize) -> Pixels<S> {
        let distance = (ramp(simd, x as i32).to_float::<S::f32s>() * self.slope + start).abs();
        if distance.simd_ge(self.half).all_true() {
            return pixels;
        }
        let inside = ((distance - self.half) * -self.steepness).max(0.0).min(1.0);
        tinted(
            simd,
            pixels,
            self.color,
            round_factor::<S>(inside * inside * (inside * -2.0 + 3.0) * self.peak),
        )
    }
}
