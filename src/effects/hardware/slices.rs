use crate::draw::Canvas;
use crate::effects::effect::Effect;
use crate::effects::kernels::lattice::{Lattice, cell, hash, share};
use crate::effects::kernels::map::rewrite_rows;
use crate::effects::kernels::rows::shift;
use crate::effects::settings::{PERIOD, RATE, SHARE, SPREAD, Within, reaches_its_margin, setters};

/// A torn signal: cuts the picture into slices of uneven height, and pushes some of them sideways.
///
/// ```
/// use halfcart::prelude::*;
///
/// let signal = Label::new("NO SIGNAL").effect(Slices::new(12.0).height(4.0).rate(15.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slices {
    /// The furthest that a slice moves either way, from 0 to 500 local pixels.
    pub offset: f32,
    /// A slice's average height, from 1 to 100,000 local pixels. 8 by default.
    pub height: f32,
    /// The share of the slices that move, from 0 to 1. 0.5 by default.
    pub amount: f32,
    /// Decides the cuts and the moves.
    pub seed: u32,
    /// How many times a second they change.
    pub rate: f32,
}

impl Slices {
    /// Slices that move at most this far.
    pub fn new(offset: f32) -> Self {
        Self { offset, height: 8.0, amount: 0.5, seed: 0, rate: 0.0 }
    }

    setters!(height: f32, amount: f32, seed: u32, rate: f32);

    /// How far the slice at a local y moves, in local pixels.
    fn push(&self, seed: u32, y: f64) -> f64 {
        let (height, random) =
            (self.height.within(PERIOD), |slice, what| share(hash(hash(seed, what), slice)));
        // Each stretch of `height` has one cut somewhere in it.
        let (stretch, part) = (cell(y, height), (y / f64::from(height)).rem_euclid(1.0));
        let slice = stretch.wrapping_add(u32::from(part >= random(stretch, 0)));
        let moves = random(slice, 1) < self.amount.within(SHARE).into();
        if moves { (random(slice, 2) * 2.0 - 1.0) * f64::from(self.offset.within(SPREAD)) } else { 0.0 }
    }
}

impl Effect for Slices {
    fn postrender(&self, canvas: &mut Canvas) {
        let (lattice, seed) = (Lattice::of(canvas), self.seed.wrapping_add(canvas.step()));
        rewrite_rows(canvas, |y, old, new| {
            shift(old, (self.push(seed, lattice.y(y)) * lattice.resolution).round() as isize, new);
        });
    }

    fn margin(&self) -> f32 {
        self.offset.within(SPREAD)
    }

    fn rate(&self) -> f32 {
        self.rate.within(RATE)
    }

    reaches_its_margin!();
}
