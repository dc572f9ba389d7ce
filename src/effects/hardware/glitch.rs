use glam::{UVec2, Vec2};

use crate::base::{Transform, Xorshift32};
use crate::draw::{Canvas, Resources, Surface};
use crate::effects::effect::Effect;
use crate::effects::kernels::lattice::hash;
use crate::effects::settings::{SHARE, Within, setters};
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
    /// The share of the chips that are replaced, from 0, which changes nothing, to the default of 1. As
    /// it rises, those that have been replaced stay as they are, so a picture decays and recovers.
    pub amount: f32,
}

impl Glitch {
    /// A glitch with chips of this size.
    pub fn new(chip: u32) -> Self {
        Self { chip, seed: None, gaps: 0, rate: 0.0, amount: 1.0 }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(self, seed: u32) -> Self {
        Self { seed: Some(seed), ..self }
    }

    setters!(gaps: u32, rate: f32, amount: f32);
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
        let seed = self.seed.unwrap_or(canvas.seed()).wrapping_add(canvas.step());
        let (mut random, amount) = (Xorshift32::new(seed), self.amount.within(SHARE));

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
            if amount < 1.0 {
                spare_chips(old, new, stride, Chips { origin, side, grid }, seed, amount);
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

/// Where the chips lie among the pixels.
struct Chips {
    origin: UVec2,
    side: u32,
    grid: UVec2,
}

/// Puts the old picture back in all but `amount` of the places. A margin goes with the chip beside it.
fn spare_chips(old: &[[u8; 4]], new: &mut [[u8; 4]], stride: usize, chips: Chips, seed: u32, amount: f32) {
    let (grid, size) = (chips.grid.max(UVec2::ONE), UVec2::new(stride as u32, (old.len() / stride) as u32));
    let edge = |index: u32, axis: usize| match index {
        0 => 0,
        _ if index == grid[axis] => size[axis] as usize,
        _ => (chips.origin[axis] + index * chips.side) as usize,
    };
    let count = grid.element_product();
    let (replaced, key) = ((f64::from(amount) * f64::from(count)).round() as u32, hash(seed, 0));
    for index in (0..count).filter(|&index| shuffled(index, count, key) >= replaced) {
        let (column, row) = (index % grid.x, index / grid.x);
        let (left, right) = (edge(column, 0), edge(column + 1, 0));
        for start in (edge(row, 1)..edge(row + 1, 1)).map(|y| y * stride) {
            new[start + left..start + right].copy_from_slice(&old[start + left..start + right]);
        }
    }
}

/// Where an index lands in a shuffle of `0..count`. Each step can be undone, so no two land together.
fn shuffled(mut index: u32, count: u32, key: u32) -> u32 {
    let bits = count.next_power_of_two().ilog2();
    loop {
        for round in 0..4 {
            index = (index ^ key.rotate_left(8 * round)).wrapping_mul(0x2c1b_3c6d) & ((1 << bits) - 1);
            index ^= index >> (bits / 2 + 1);
        }
        if index < count {
            return index;
        }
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
