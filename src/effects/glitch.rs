use glam::{UVec2, Vec2};

use super::effect::Effect;
use crate::base::{Transform, Xorshift32};
use crate::draw::{Canvas, Resources, Surface};
use crate::pixels::{Image, Texture};

/// The look of a half-inserted cartridge: refills a picture with square chips picked at random from itself.
///
/// It works as an effect on a node, and on a whole texture through [`Texture::glitch`].
///
/// ```
/// use halfcart::prelude::*;
///
/// let timer = Label::new("12.3").effect(Glitch::new(8));
/// let title = Label::new("ERROR").effect(Glitch::new(16).seed(7).rate(10.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glitch {
    /// The side of a chip, in local pixels. Margins narrower than a chip are left empty.
    pub chip: u32,
    /// Decides the shuffle. With `None`, it changes whenever what the node shows does.
    pub seed: Option<u32>,
    /// If above 0, one place in `gaps + 1` is left empty.
    pub gaps: u32,
    /// How many times a second it reshuffles.
    pub rate: f32,
}

impl Glitch {
    /// A glitch with chips of this size.
    pub fn new(chip: u32) -> Self {
        Self { chip, seed: None, gaps: 0, rate: 0.0 }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(self, seed: u32) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Leaves one place in `gaps + 1` empty.
    #[must_use]
    pub fn gaps(self, gaps: u32) -> Self {
        Self { gaps, ..self }
    }

    /// Reshuffles this many times a second.
    #[must_use]
    pub fn rate(self, rate: f32) -> Self {
        Self { rate, ..self }
    }
}

impl Default for Glitch {
    fn default() -> Self {
        Self::new(16)
    }
}

impl Effect for Glitch {
    fn postrender(&self, canvas: &mut Canvas) {
        let (bounds, stride) = (canvas.bounds(), canvas.width() as usize);
        let size = bounds.size().round().as_uvec2();
        let chip = self.chip.min(size.min_element()).max(1);
        let side = ((chip as f32 * canvas.resolution()).round() as u32).max(1);
        let origin = (canvas.to_pixel(bounds.min()) + 0.5).max(Vec2::ZERO).as_uvec2();
        let room = UVec2::new(canvas.width(), canvas.height()).saturating_sub(origin);
        let grid = (size / chip).min(room / side);
        let place =
            |column, row| (origin.y + row * side) as usize * stride + (origin.x + column * side) as usize;
        let mut random = Xorshift32::new(self.seed.unwrap_or(canvas.seed()).wrapping_add(canvas.step()));

        canvas.rewrite(|old, new| {
            for (row, column) in (0..grid.y).flat_map(|row| (0..grid.x).map(move |column| (row, column))) {
                if self.gaps > 0 && random.below(self.gaps.saturating_add(1)) == 0 {
                    continue;
                }
                let from = place(random.below(grid.x), random.below(grid.y));
                let (from, to) = (&old[from..], &mut new[place(column, row)..]);
                // A constant size turns each row into a few vector moves.
                match side {
                    8 => copy_chip(from, to, stride, 8),
                    16 => copy_chip(from, to, stride, 16),
                    _ => copy_chip(from, to, stride, side as usize),
                }
            }
        });
    }

    fn rate(&self) -> f32 {
        self.rate
    }

    fn uses_seed(&self) -> bool {
        self.seed.is_none()
    }
}

#[inline(always)]
fn copy_chip(from: &[[u8; 4]], to: &mut [[u8; 4]], stride: usize, side: usize) {
    for start in (0..side).map(|row| row * stride) {
        to[start..start + side].copy_from_slice(&from[start..start + side]);
    }
}

impl Texture {
    /// Scrambles the whole texture for every sprite that shows it, so that each frame of a sheet shows
    /// scraps of the others. It always starts from the untouched image, and [`restore`](Self::restore)
    /// undoes it.
    pub fn glitch(&self, glitch: Glitch) {
        let scramble = move |image: &Image, step| {
            let seed = if glitch.uses_seed() { image.fingerprint() } else { 0 };
            let surface = Surface { transform: Transform::IDENTITY, bounds: image.area().into(), step, seed };
            let draw = |canvas: &mut Canvas| glitch.postrender(canvas);
            Canvas::paint(image.area(), Some(image), surface, (&Resources::default(), 0.0), draw).0
        };
        self.distort(glitch.rate, Box::new(scramble));
    }
}
