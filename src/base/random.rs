use std::convert::Infallible;

use rand::rand_core::{TryRng, utils};

/// The generator behind the glitch: xorshift32, with the sequence of phina.js's `Random`.
///
/// It implements rand's `Rng`, and its numbers are the same on every platform.
///
/// ```
/// use halfcart::{Xorshift32, rand::Rng};
///
/// assert_eq!(Xorshift32::new(1).next_u32(), 270_369);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Xorshift32(u32);

impl Xorshift32 {
    /// Starts at `seed`, or at 1 if that is 0, from which xorshift would never move.
    pub fn new(seed: u32) -> Self {
        Self(seed.max(1))
    }

    /// A whole number from 0 to `n - 1`, or 0 if `n` is 0.
    pub fn below(&mut self, n: u32) -> u32 {
        let unit = f64::from(rand::Rng::next_u32(self)) / f64::from(u32::MAX);
        ((unit * f64::from(n)) as u32).min(n.saturating_sub(1))
    }
}

impl TryRng for Xorshift32 {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        Ok(self.0)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}
