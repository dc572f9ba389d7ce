use std::convert::Infallible;
use std::ops::{Range, RangeInclusive};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng, TryRng};

use crate::base::{Vec2, sin_cos, vec2};

/// A game's seeded chance, as [`Frame::rng`](crate::Frame::rng).
///
/// Its own methods give the same numbers on every platform and in every build, which replays rely
/// on, and never panic. It also implements rand's `Rng`.
///
/// ```
/// let mut rng = halfcart::Random::new(7);
/// assert!((1..=6).contains(&rng.range(1..=6)));
/// assert!(rng.range(0.0..640.0) < 640.0);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// A generator that starts from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number in the range, each equally likely. An empty range gives its start.
    pub fn range<T>(&mut self, range: impl RandomRange<T>) -> T {
        range.at(self.next_u64())
    }

    /// True with this probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.range(0.0..1.0) < probability
    }

    /// One of the items, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// A vector of length 1 that points anywhere.
    pub fn direction(&mut self) -> Vec2 {
        let (sin, cos) = sin_cos(self.range(0.0..360.0).into());
        vec2(cos as f32, sin as f32)
    }
}

impl TryRng for Random {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

/// What [`Random::range`] takes: `a..b` or `a..=b`, of `f32` or of whole numbers.
pub trait RandomRange<T> {
    /// The value `fraction` / 2⁶⁴ of the way along.
    fn at(self, fraction: u64) -> T;
}

impl<T: sealed::Number> RandomRange<T> for Range<T> {
    fn at(self, fraction: u64) -> T {
        T::between(self.start, self.end, false, fraction)
    }
}

impl<T: sealed::Number> RandomRange<T> for RangeInclusive<T> {
    fn at(self, fraction: u64) -> T {
        let (start, end) = self.into_inner();
        T::between(start, end, true, fraction)
    }
}

mod sealed {
    pub trait Number {
        fn between(start: Self, end: Self, includes_end: bool, fraction: u64) -> Self;
    }

    impl Number for f32 {
        fn between(start: f32, end: f32, includes_end: bool, fraction: u64) -> f32 {
            let (first, last) =
                (f64::from(start), f64::from(if includes_end { end } else { end.next_down() }));
            let value = first + (last - first) * (fraction as f64 / u64::MAX as f64);
            if first < last && value.is_finite() { value as f32 } else { start }
        }
    }

    macro_rules! whole_numbers {
        ($($number:ty)+) => {$(
            impl Number for $number {
                fn between(start: Self, end: Self, includes_end: bool, fraction: u64) -> Self {
                    let count = (end as i128 - start as i128 + i128::from(includes_end)).max(0) as u128;
                    (start as i128 + ((count * u128::from(fraction)) >> 64) as i128) as Self
                }
            }
        )+};
    }

    whole_numbers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
}
