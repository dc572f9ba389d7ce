use super::parts::Frame;
use crate::game::clock::Timer;

/// Timers. They run on the screen's clock, so they follow its pause and time scale.
impl Frame {
    /// True each time that another `seconds` has passed, at most once a tick.
    pub fn every(&self, seconds: f32) -> bool {
        self.clock.every(seconds)
    }

    /// True once, when the screen is `seconds` old.
    pub fn after(&self, seconds: f32) -> bool {
        self.clock.after(seconds)
    }

    /// A timer that rings `seconds` from now.
    pub fn timer(&self, seconds: f32) -> Timer {
        self.clock.timer(seconds)
    }

    /// True once, in the tick in which the timer runs out.
    pub fn rang(&self, timer: Timer) -> bool {
        self.clock.rang(timer)
    }

    /// The seconds left on a timer, or 0 if it is over.
    pub fn remaining(&self, timer: Timer) -> f32 {
        self.clock.remaining(timer) as f32
    }

    /// How fast this screen's time runs.
    pub fn time_scale(&self) -> f32 {
        self.clock.scale()
    }

    /// Slows or speeds this screen's time, timers, tweens and animations from the next tick on. The
    /// scale is kept from 0 to 1,000, in steps of 0.001.
    pub fn set_time_scale(&mut self, scale: f32) {
        self.clock.set_scale(scale);
    }

    /// Whether this screen's time is stopped.
    pub fn is_paused(&self) -> bool {
        self.clock.paused
    }

    /// Stops or restarts this screen's time from the next tick on. Updates and input carry on.
    pub fn set_paused(&mut self, paused: bool) {
        self.clock.paused = paused;
    }
}
