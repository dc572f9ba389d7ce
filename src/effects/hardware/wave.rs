use crate::base::sin_cos;
use crate::draw::Canvas;
use crate::effects::effect::Effect;
use crate::effects::kernels::lattice::Lattice;
use crate::effects::kernels::map::rewrite_rows_with;
use crate::effects::kernels::rows::slide;
use crate::effects::settings::{PERIOD, SIGNED, SPREAD, Within, reaches_its_margin, setters};

/// How many times a second a wave with a speed is drawn.
const STEPS_PER_SECOND: f32 = 60.0;

/// Heat haze, or water: moves the row at y right by `amplitude × sin(360° × y / length + phase)`.
///
/// ```
/// use halfcart::prelude::*;
///
/// let mirage = Label::new("OASIS").effect(Wave::new(3.0, 24.0).speed(360.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wave {
    /// The furthest that a row moves either way, from 0 to 500 local pixels.
    pub amplitude: f32,
    /// From one crest to the next, from 1 to 100,000 local pixels.
    pub length: f32,
    /// The angle at the node's origin, in degrees.
    pub phase: f32,
    /// Degrees added to the phase for each second of the scene's time.
    pub speed: f32,
}

impl Wave {
    /// A still wave.
    pub fn new(amplitude: f32, length: f32) -> Self {
        Self { amplitude, length, phase: 0.0, speed: 0.0 }
    }

    setters!(phase: f32, speed: f32);
}

impl Effect for Wave {
    fn postrender(&self, canvas: &mut Canvas) {
        let (level, lattice) = (canvas.simd_level(), Lattice::of(canvas));
        let seconds = f64::from(canvas.step()) / f64::from(STEPS_PER_SECOND);
        let phase = f64::from(self.phase.within(SIGNED)) + f64::from(self.speed.within(SIGNED)) * seconds;
        let amplitude = f64::from(self.amplitude.within(SPREAD)) * lattice.resolution;
        let spare = vec![[0; 4]; canvas.width() as usize + 1];
        rewrite_rows_with(canvas, spare, |spare, old, y, new| {
            let (sin, _) = sin_cos(360.0 * lattice.y(y) / f64::from(self.length.within(PERIOD)) + phase);
            slide(level, old.row(y as isize), amplitude * sin, spare, new);
        });
    }

    fn margin(&self) -> f32 {
        self.amplitude.within(SPREAD)
    }

    fn rate(&self) -> f32 {
        if self.speed.within(SIGNED) == 0.0 { 0.0 } else { STEPS_PER_SECOND }
    }

    reaches_its_margin!();
}
