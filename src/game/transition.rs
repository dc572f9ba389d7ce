use tiny_skia::Pixmap;

use crate::base::Xorshift32;
use crate::game::clock::ticks_in;
use crate::game::letterbox::mix_into;
use crate::game::picture::{fitted, pixels_of, pixels_of_mut, size_of};

/// How one screen gives way to the next, and in how many seconds. See
/// [`Frame::transition`](crate::Frame::transition).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Transition {
    /// The old picture fades into the new one.
    Fade(f32),
    /// The old picture breaks into shuffled chips, which settle into the new one.
    Glitch(f32),
}

/// A transition under way.
#[derive(Debug)]
pub(crate) struct Passage {
    transition: Transition,
    old: Pixmap,
    ticks: u64,
}

impl Passage {
    const CHIPS_DOWN: usize = 18;
    const TICKS_PER_SHUFFLE: u64 = 3;

    pub fn new(transition: Transition, old: Pixmap) -> Self {
        Self { transition, old, ticks: 0 }
    }

    /// Moves on a tick, and returns `None` when the transition is over.
    pub fn tick(mut self) -> Option<Self> {
        self.ticks += 1;
        (self.progress() < 1.0).then_some(self)
    }

    /// What shows now, on the way to `new`.
    pub fn draw(&self, new: &Pixmap) -> Pixmap {
        let old = fitted(&self.old, size_of(new));
        match self.transition {
            Transition::Fade(_) => {
                let mut result = old.into_owned();
                mix_into(pixels_of_mut(&mut result), pixels_of(new), (self.progress() * 256.0) as u32);
                result
            }
            Transition::Glitch(_) => self.glitch(&old, new),
        }
    }

    fn progress(&self) -> f32 {
        let (Transition::Fade(seconds) | Transition::Glitch(seconds)) = self.transition;
        self.ticks as f32 / ticks_in(seconds).max(1) as f32
    }

    fn glitch(&self, old: &Pixmap, new: &Pixmap) -> Pixmap {
        let (width, height) = (new.width() as usize, new.height() as usize);
        let chip = height.div_ceil(Self::CHIPS_DOWN).min(width);
        let progress = self.progress();
        let disorder = 1.0 - (2.0 * progress - 1.0).abs();
        let shuffle = (self.ticks / Self::TICKS_PER_SHUFFLE) as u32;
        let mut random = Xorshift32::new(shuffle.wrapping_add(1).wrapping_mul(0x9e37_79b9));
        let mut result = if progress < 0.5 { old } else { new }.clone();
        for top in (0..height).step_by(chip) {
            for left in (0..width).step_by(chip) {
                let [moves, which] = [(); 2].map(|()| random.below(1000) as f32 / 1000.0);
                let [x, y] = [width, height].map(|side| random.below((side / chip) as u32) as usize * chip);
                if moves >= disorder {
                    continue;
                }
                let source = pixels_of(if which < progress { new } else { old });
                let length = chip.min(width - left);
                for row in 0..chip.min(height - top) {
                    pixels_of_mut(&mut result)[(top + row) * width + left..][..length]
                        .copy_from_slice(&source[(y + row) * width + x..][..length]);
                }
            }
        }
        result
    }
}
