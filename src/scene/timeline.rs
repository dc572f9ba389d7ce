//! Tweens as they play. A value is worked out from the time, never summed, so it does not depend on
//! how the time was cut into ticks.

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::tween::{Action, Plan, Step};
use crate::tree::{AnyId, Tree};

/// After a jump in time, at most this many laps of `by` and `call` steps are made up for.
const MAX_CATCH_UP: f64 = 1000.0;
/// Keeps the rounding of a tick's time from putting off the end of a step by a whole tick.
const SLACK: f64 = 1e-9;

pub(super) struct Playing {
    pub node: AnyId,
    plan: Plan,
    start: f64,
    lap: f64,
    backward: bool,
    /// Seconds of this lap that have been played.
    played: f64,
}

impl Playing {
    pub fn new(node: AnyId, plan: Plan, start: f64) -> Self {
        Self { node, plan, start, lap: 0.0, backward: false, played: f64::NEG_INFINITY }
    }

    /// Brings the node to where it is at `time`, and says whether there is more to play.
    #[inline]
    pub fn advance(&mut self, tree: &mut Tree, time: f64) -> bool {
        let (period, laps, elapsed) = (self.plan.period, self.plan.laps, time - self.start + SLACK);
        let Some(index) = tree.index(self.node).filter(|_| laps > 0.0) else { return false };
        if elapsed < 0.0 {
            return true;
        }
        if elapsed >= (self.lap + 1.0) * period {
            let finished = period == 0.0 || elapsed >= period * laps;
            let lap = if period == 0.0 { 0.0 } else { (elapsed / period).floor().min(laps - 1.0) };
            if !self.skip_to(lap, tree, index) {
                return false;
            }
            if finished {
                self.play(tree, index, f64::INFINITY);
                return false;
            }
        }
        self.play(tree, index, (elapsed - self.lap * period).max(0.0))
    }

    /// Plays out the laps before `lap`. Says whether the node is still there.
    #[cold]
    fn skip_to(&mut self, lap: f64, tree: &mut Tree, index: u32) -> bool {
        let adds_up =
            self.plan.steps.iter().any(|step| step.relative || matches!(step.action, Action::Call(_)));
        let missed = (lap - self.lap).min(if adds_up { MAX_CATCH_UP } else { 1.0 });
        for left in (0..missed as u32).rev() {
            if !self.play(tree, index, f64::INFINITY) {
                return false;
            }
            (self.lap, self.played) = (lap - f64::from(left), f64::NEG_INFINITY);
            self.backward = self.plan.ping_pong && self.lap % 2.0 == 1.0;
            if !self.plan.ping_pong {
                self.plan.steps.iter_mut().for_each(|step| step.started &= !step.relative);
            }
        }
        true
    }

    /// Plays this lap on to `now`. Says whether the node is still there.
    #[inline(always)]
    fn play(&mut self, tree: &mut Tree, index: u32, now: f64) -> bool {
        let Plan { steps, period, .. } = &mut self.plan;
        let (backward, steps) = (self.backward, steps.as_mut_slice());
        let played = std::mem::replace(&mut self.played, now);
        for place in 0..steps.len() {
            let step = &mut steps[if backward { steps.len() - 1 - place } else { place }];
            let begin = if backward { *period - step.begin - step.seconds } else { step.begin };
            if begin > now || begin + step.seconds <= played {
                continue;
            }
            let progress =
                if now >= begin + step.seconds { 1.0 } else { (now - SLACK - begin) / step.seconds };
            if !step.apply(tree, index, if backward { 1.0 - progress } else { progress } as f32) {
                return false;
            }
        }
        true
    }
}

impl Step {
    /// Says whether the node is still there.
    #[inline(always)]
    fn apply(&mut self, tree: &mut Tree, index: u32, progress: f32) -> bool {
        let eased = self.ease.apply(progress);
        let mut update = |current: Vec4| {
            if !std::mem::replace(&mut self.started, true) {
                self.start = current;
            }
            let end = if self.relative { self.start + self.target } else { self.target };
            if eased == 1.0 { end } else { self.start + (end - self.start) * eased }
        };
        let pair = |value: Vec2| value.extend(0.0).extend(0.0);
        match &self.action {
            Action::Field(access) => access(tree.edit(index), &mut { update }),
            Action::Call(call) => call(tree.edit(index)),
            Action::Remove => {
                tree.remove(index);
                return false;
            }
            action => {
                let node = tree.animate(index).node_mut();
                match action {
                    Action::Position => node.position = update(pair(node.position)).xy(),
                    Action::Scale => node.scale = update(pair(node.scale)).xy(),
                    Action::X => node.position.x = update(Vec4::splat(node.position.x)).x,
                    Action::Y => node.position.y = update(Vec4::splat(node.position.y)).x,
                    Action::Rotation => node.rotation = update(Vec4::splat(node.rotation)).x,
                    _ => node.opacity = update(Vec4::splat(node.opacity)).x,
                }
            }
        }
        true
    }
}
