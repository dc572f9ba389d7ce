//! Particles in flight.

use glam::{Affine2, Vec2, Vec4, Vec4Swizzles};

use crate::base::{Color, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Particle {
    /// The position, then the velocity.
    pub motion: Vec4,
    /// The share of its life that has passed.
    pub progress: f32,
    /// The share that passes in a second.
    pub pace: f32,
    pub size: f32,
    /// Degrees over its whole life.
    pub turn: f32,
}

/// What gravity and drag do over a stretch of time. It is exact, so a path does not depend on the tick.
pub(super) struct Step {
    seconds: f32,
    keep: Vec4,
    travel: Vec4,
    pull: Vec4,
}

impl Step {
    pub fn new(seconds: f32, gravity: Vec2, drag: f32) -> Self {
        let (time, drag) = (f64::from(seconds), f64::from(drag));
        let (travel, fall) = if drag * time > 1e-6 {
            let travel = -libm::expm1(-drag * time) / drag;
            (travel, (time - travel) / drag)
        } else {
            (time, time * time / 2.0)
        };
        let keep = (1.0 - drag.max(0.0) * travel) as f32;
        let (travel, fall) = (travel as f32, fall as f32);
        Self {
            seconds,
            keep: Vec4::new(1.0, 1.0, keep, keep),
            travel: Vec4::new(travel, travel, 0.0, 0.0),
            pull: (gravity * fall, gravity * travel).into(),
        }
    }

    #[inline]
    pub fn apply(&self, particle: Particle) -> Particle {
        let motion = particle.motion * self.keep + particle.motion.zwzw() * self.travel + self.pull;
        Particle { motion, progress: particle.progress + particle.pace * self.seconds, ..particle }
    }
}

/// The living particles, oldest first.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Swarm {
    particles: Vec<Particle>,
    /// Of the first so many. They are kept apart, so that particles with none stay small.
    tints: Vec<Option<Color>>,
    /// How many of them were here before the emitter last moved.
    settled: usize,
    /// Of their positions.
    min: Vec4,
    max: Vec4,
    largest: f32,
}

impl Default for Swarm {
    fn default() -> Self {
        Self {
            particles: Vec::new(),
            tints: Vec::new(),
            settled: 0,
            min: Vec4::INFINITY,
            max: Vec4::NEG_INFINITY,
            largest: 0.0,
        }
    }
}

impl Swarm {
    pub fn particles(&self) -> &[Particle] {
        &self.particles
    }

    /// Adds a particle, unless it has already died or is nowhere.
    pub fn add(&mut self, particle: Particle) {
        if (0.0..1.0).contains(&particle.progress) && particle.motion.is_finite() && particle.size.is_finite()
        {
            (self.min, self.max) = (self.min.min(particle.motion), self.max.max(particle.motion));
            self.largest = self.largest.max(particle.size.abs());
            self.particles.push(particle);
        }
    }

    /// Tints the particles from `first` on, which have just been added.
    pub fn tint_from(&mut self, first: usize, tint: Color) {
        self.tints.resize(first, None);
        self.tints.resize(self.particles.len(), Some(tint));
    }

    pub fn tint(&self, index: usize) -> Option<Color> {
        *self.tints.get(index)?
    }

    /// Takes the particles so far as having been there before the emitter next moves.
    pub fn settle(&mut self) {
        self.settled = self.particles.len();
    }

    /// Moves the settled particles into another space.
    pub fn carry(&mut self, change: Affine2) {
        let (x_axis, y_axis) =
            (Vec4::from((change.x_axis, change.x_axis)), Vec4::from((change.y_axis, change.y_axis)));
        let shift = Vec4::from((change.translation, Vec2::ZERO));
        let (mut min, mut max) = (Vec4::INFINITY, Vec4::NEG_INFINITY);
        for (index, Particle { motion, .. }) in self.particles.iter_mut().enumerate() {
            if index < self.settled {
                *motion = motion.xxzz() * x_axis + motion.yyww() * y_axis + shift;
            }
            (min, max) = (motion.min(min), motion.max(max));
        }
        (self.min, self.max) = (min, max);
    }

    pub fn step(&mut self, step: &Step) {
        let mut survives = self.particles.iter().map(|&particle| step.apply(particle).progress < 1.0);
        self.tints.retain(|_| survives.next() == Some(true));
        let (mut min, mut max, mut living) = (Vec4::INFINITY, Vec4::NEG_INFINITY, 0);
        let particles = self.particles.as_mut_slice();
        // Copying the dead too, to be overwritten, spares a branch that cannot be predicted.
        for index in 0..particles.len() {
            let particle = step.apply(particles[index]);
            (min, max) = (particle.motion.min(min), particle.motion.max(max));
            particles[living] = particle;
            living += usize::from(particle.progress < 1.0);
        }
        self.particles.truncate(living);
        (self.min, self.max) = (min, max);
    }

    /// A box around them all, if one of size 1 reaches `reach` from its position.
    pub fn bounds(&self, reach: f32) -> Rect {
        if self.particles.is_empty() {
            return Rect::default();
        }
        let (min, max) = (self.min.xy().max(Vec2::splat(-1e9)), self.max.xy().min(Vec2::splat(1e9)));
        // Far-flung particles make the box so large that single precision could round off its near edge.
        let rounding = (max - min).max_element() * 1e-6;
        Rect::from_corners(min, max).inflated((reach * self.largest).min(1e9) + rounding)
    }
}
