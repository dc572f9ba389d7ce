//! Game time, which is counted in ticks, and how real time turns into them.

use std::time::Duration;

use crate::base::limits::MAX_TIME_SCALE;

/// How many times a second a game is updated.
pub const TICKS_PER_SECOND: u32 = 60;

/// Time is a whole number of thousandths of a tick, so it gathers no rounding error at any time scale.
const UNITS_PER_TICK: u64 = 1000;
const UNITS_PER_SECOND: f64 = (UNITS_PER_TICK * TICKS_PER_SECOND as u64) as f64;

fn units(seconds: f32) -> u64 {
    (f64::from(seconds) * UNITS_PER_SECOND).round() as u64
}

fn seconds(units: u64) -> f64 {
    units as f64 / UNITS_PER_SECOND
}

/// The nearest whole number of ticks. NaN and negative times have none.
pub(crate) fn ticks_in(seconds: f32) -> u64 {
    (f64::from(seconds) * f64::from(TICKS_PER_SECOND)).round() as u64
}

/// A moment on one screen's clock, from [`Frame::timer`](crate::Frame::timer). The default one is
/// already over, and never rings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timer(u64);

/// One screen's time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub ticks: u64,
    pub paused: bool,
    units_per_tick: u64,
    before: u64,
    now: u64,
}

impl Clock {
    pub fn new() -> Self {
        Self { ticks: 0, paused: false, units_per_tick: UNITS_PER_TICK, before: 0, now: 0 }
    }

    pub fn tick(&mut self) {
        self.ticks += 1;
        self.before = self.now;
        self.now += if self.paused { 0 } else { self.units_per_tick };
    }

    pub fn time(&self) -> f64 {
        seconds(self.now)
    }

    pub fn dt(&self) -> f64 {
        seconds(self.now - self.before)
    }

    pub fn scale(&self) -> f32 {
        self.units_per_tick as f32 / UNITS_PER_TICK as f32
    }

    pub fn set_scale(&mut self, scale: f32) {
        self.units_per_tick = (scale.clamp(0.0, MAX_TIME_SCALE) * UNITS_PER_TICK as f32).round() as u64;
    }

    pub fn every(&self, period: f32) -> bool {
        let period = units(period).max(1);
        self.now / period > self.before / period
    }

    pub fn after(&self, seconds: f32) -> bool {
        self.rang(Timer(units(seconds).max(1)))
    }

    pub fn timer(&self, seconds: f32) -> Timer {
        Timer(self.now.saturating_add(units(seconds).max(1)))
    }

    pub fn rang(&self, timer: Timer) -> bool {
        self.before < timer.0 && timer.0 <= self.now
    }

    pub fn remaining(&self, timer: Timer) -> f64 {
        seconds(timer.0.saturating_sub(self.now))
    }
}

/// Turns real time into ticks, for whoever drives a [`Player`](crate::Player) from a loop of their own.
///
/// ```
/// use std::time::Duration;
///
/// let mut pacer = halfcart::Pacer::default();
/// assert_eq!(pacer.advance(Duration::from_millis(40)), 2);
/// assert_eq!(pacer.advance(Duration::from_secs(5)), halfcart::Pacer::MAX_CATCH_UP);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pacer {
    owed: Duration,
}

impl Pacer {
    /// The most ticks that run between two pictures. Time beyond that is dropped, so a slow
    /// machine plays slowly instead of falling ever further behind.
    pub const MAX_CATCH_UP: u32 = 4;

    const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

    /// How many ticks to run, now that `elapsed` has passed since the last call.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        self.owed = self.owed.saturating_add(elapsed).min(Self::TICK * Self::MAX_CATCH_UP);
        let ticks = (self.owed.as_nanos() / Self::TICK.as_nanos()) as u32;
        self.owed -= Self::TICK * ticks;
        ticks
    }

    /// The time from the last call to the next tick.
    pub fn until_next_tick(&self) -> Duration {
        Self::TICK - self.owed
    }
}
