use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::base::Color;
use crate::draw::Canvas;
use crate::effects::effect::Effect;
use crate::effects::kernels::lattice::Lattice;
use crate::effects::kernels::map::{map_row, opacity, rewrite_rows, tinted, weight};
use crate::effects::settings::{PERIOD, SHARE, SIGNED, Within, reaches_its_margin, setters};
use crate::pixels::vector::Pixel;

/// The dark lines between the rows of a cathode-ray tube.
///
/// ```
/// use halfcart::prelude::*;
///
/// let monitor = Group::new().effect(Scanlines::new(0.4).spacing(4.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scanlines {
    /// How strong the lines are, from 0 to 1.
    pub amount: f32,
    /// From one line to the next, from 1 to 100,000 local pixels. 2 by default.
    pub spacing: f32,
    /// The share of the spacing that a line covers, from 0 to 1. 0.5 by default.
    pub thickness: f32,
    /// How far below the node's origin a line starts, in local pixels. Tween it to roll them.
    pub offset: f32,
    /// Their colour. Black by default.
    pub color: Color,
}

impl Scanlines {
    /// Lines of this strength.
    pub fn new(amount: f32) -> Self {
        Self { amount, spacing: 2.0, thickness: 0.5, offset: 0.0, color: Color::BLACK }
    }

    setters!(spacing: f32, thickness: f32, offset: f32, color: Color);

    /// How much line there is above a local y, in local pixels.
    fn ink_above(&self, y: f64) -> f64 {
        let (spacing, thickness) =
            (f64::from(self.spacing.within(PERIOD)), f64::from(self.thickness.within(SHARE)));
        let periods = (y - f64::from(self.offset.within(SIGNED))) / spacing;
        (periods.floor() * thickness + (periods - periods.floor()).min(thickness)) * spacing
    }
}

impl Effect for Scanlines {
    fn postrender(&self, canvas: &mut Canvas) {
        let (level, lattice) = (canvas.simd_level(), Lattice::of(canvas));
        let (half, strength) = (0.5 / lattice.resolution, self.amount.within(SHARE) * opacity(self.color));
        rewrite_rows(canvas, |y, old, new| {
            let ink = self.ink_above(lattice.y(y) + half) - self.ink_above(lattice.y(y) - half);
            match weight(((ink * lattice.resolution) as f32).within(SHARE) * strength) {
                0 => new.copy_from_slice(old),
                weight => dispatch!(level, simd => tint(simd, self.color, weight, old, new)),
            }
        });
    }

    reaches_its_margin!();
}

#[inline(always)]
fn tint<S: Simd>(simd: S, color: Color, weight: u16, old: &[Pixel], new: &mut [Pixel]) {
    map_row(
        simd,
        old,
        new,
        #[inline(always)]
        |_, pixels| tinted(simd, pixels, color, S::u16s::splat(simd, weight)),
    );
}
