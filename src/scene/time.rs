//! What moves as time passes: tweens, nodes that run by themselves, and the camera.

use glam::DVec2;

use super::graph::Scene;
use super::timeline::Playing;
use super::tween::Tween;
use crate::nodes::KindOrAny;
use crate::tree::{Ancestors, AnyId, Id};

/// Time.
impl Scene {
    /// Seconds since the scene began.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Lets time pass for tweens, animations, effects and the camera. An [`App`](crate::App) or a
    /// [`Player`](crate::Player) does this for you.
    pub fn advance(&mut self, seconds: f64) {
        self.advance_to(self.time + seconds);
    }

    /// Lets time pass up to a moment. Time never runs backward.
    pub fn advance_to(&mut self, time: f64) {
        let seconds = time - self.time;
        if !(seconds >= 0.0 && time.is_finite()) {
            return;
        }
        self.time = time;
        self.tweens.advance(&mut self.tree, time);
        self.run(seconds);
    }

    /// Starts a tween on a node, beside any that it has. Of two that change one field, the later wins.
    pub fn tween<K: KindOrAny + ?Sized>(&mut self, id: Id<K>, tween: Tween<K>) {
        self.tweens.push(Playing::new(id.any(), tween.plan, self.time + tween.delay));
    }

    /// Ends a node's tweens where they are.
    pub fn stop_tweens(&mut self, id: impl Into<AnyId>) {
        self.tweens.stop(id.into());
    }

    /// Whether any tween of the node has yet to end.
    pub fn is_tweening(&self, id: impl Into<AnyId>) -> bool {
        let id = id.into();
        self.contains(id) && self.tweens.moves(id)
    }

    /// Puts the camera on a node at once, and keeps it there, as the [`Camera`](crate::Camera)'s `lag`,
    /// `dead_zone`, `offset` and `bounds` say.
    pub fn follow(&mut self, id: impl Into<AnyId>) {
        self.camera.target = Some(id.into());
        if let Some(target) = self.camera_target() {
            self.camera.move_to(target + self.camera.offset.as_dvec2());
        }
    }

    /// Takes in the moves made since time last passed, so that the next picture is not a tick behind them.
    /// A [`Player`](crate::Player) does this after each update.
    pub fn catch_up(&mut self) {
        self.run(0.0);
    }

    /// Moves on the nodes that run by themselves, and then the camera.
    fn run(&mut self, seconds: f64) {
        let mut ancestors = Ancestors::default();
        for index in self.tree.running() {
            let to_world = ancestors.place(&self.tree, index);
            self.tree.animate(index).node_mut().kind.advance(seconds, &to_world);
        }
        let target = self.camera_target();
        self.camera.target.take_if(|_| target.is_none());
        self.camera.advance(seconds, target);
    }

    fn camera_target(&self) -> Option<DVec2> {
        Some(self.tree.to_world(self.tree.index(self.camera.target?)?).translation)
    }
}
