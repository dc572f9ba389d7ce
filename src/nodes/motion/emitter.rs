use std::ops::Range;

use glam::{Vec2, Vec4Swizzles, vec2};

use super::look::ParticleLook;
use super::particles::{Particle, Step, Swarm};
use crate::base::limits::MAX_PARTICLES;
use crate::base::{Color, Rect, Transform, Xorshift32, placement, sin_cos};
use crate::draw::{Geometry, Painter, Pen};
use crate::nodes::kind::Content;
use crate::nodes::node::Node;
use crate::pixels::{Filter, Texture};

/// A node kind that throws out particles. It is one node however many there are.
///
/// Each particle draws its life, speed, size and spin from the ranges here, the same way on every run.
///
/// ```
/// use halfcart::prelude::*;
///
/// let mut scene = Scene::new(320, 180);
/// let flame = Emitter::glows(8.0).rate(90.0).aim(-90.0, 30.0).colors([Color::YELLOW, Color::RED]);
/// scene.add(flame.blend(Blend::Lighter).at(160.0, 150.0));
///
/// let sparks = scene.add(Emitter::rects(6.0, 1.5).speed(80.0..240.0).drag(3.0).face_travel());
/// scene[sparks].burst_at((100.0, 60.0), 40);
/// assert_eq!(scene[sparks].particle_count(), 40);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emitter {
    /// What each particle looks like.
    pub look: ParticleLook,
    /// Particles a second. It is 0 by default, for an emitter that only bursts.
    pub rate: f32,
    /// How long each lives, in seconds: 0.5 to 1 by default.
    pub life: Range<f32>,
    /// How fast each starts, in pixels a second: 30 to 90 by default.
    pub speed: Range<f32>,
    /// Which way they fly, in degrees clockwise from the right.
    pub direction: f32,
    /// The width of the fan in which they fly: 360 degrees by default.
    pub spread: f32,
    /// The size of the box in which they start: a point by default.
    pub area: Vec2,
    /// Their acceleration in the world, in pixels a second squared.
    pub gravity: Vec2,
    /// How quickly they slow down: each second, the speed is divided by e to this power.
    pub drag: f32,
    /// The scale at which each starts: 1 by default.
    pub size: Range<f32>,
    /// What that has been multiplied by at the end of its life: 1 by default.
    pub end_size: f32,
    /// Each one's opacity at the end of its life: 0 by default, so they fade out.
    pub end_opacity: f32,
    /// How fast each turns, in degrees a second.
    pub spin: Range<f32>,
    /// Whether each one's x axis points the way that it is moving.
    pub face_travel: bool,
    /// The colours that each runs through, evenly over its life. With none it is white, or as its texture.
    pub colors: Vec<Color>,
    /// Whether they move with the node. By default they stay where they are in the world, and leave a trail.
    pub attached: bool,
    swarm: Swarm,
    random: Xorshift32,
    /// The share of the next particle that is due.
    due: f64,
    /// Where the node's origin was when time last passed, in today's local space.
    last_source: Vec2,
    /// The space that the particles are in.
    to_world: Option<Transform>,
}

impl Emitter {
    /// An emitter of any look, which emits nothing until it has a rate or is told to burst.
    pub fn new(look: ParticleLook) -> Node<Self> {
        let emitter = Self {
            look,
            rate: 0.0,
            life: 0.5..1.0,
            speed: 30.0..90.0,
            direction: 0.0,
            spread: 360.0,
            area: Vec2::ZERO,
            gravity: Vec2::ZERO,
            drag: 0.0,
            size: 1.0..1.0,
            end_size: 1.0,
            end_opacity: 0.0,
            spin: 0.0..0.0,
            face_travel: false,
            colors: Vec::new(),
            attached: false,
            swarm: Swarm::default(),
            random: Xorshift32::new(1),
            due: 0.0,
            last_source: Vec2::ZERO,
            to_world: None,
        };
        Node::new(emitter).seed(0)
    }

    /// An emitter of circles.
    pub fn circles(radius: f32) -> Node<Self> {
        Self::new(ParticleLook::Shape(Geometry::Circle { radius }))
    }

    /// An emitter of rectangles.
    pub fn rects(width: f32, height: f32) -> Node<Self> {
        Self::new(ParticleLook::Shape(Geometry::Rect { size: vec2(width, height), radius: 0.0 }))
    }

    /// An emitter of soft spots of light.
    pub fn glows(radius: f32) -> Node<Self> {
        Self::new(ParticleLook::Glow(radius))
    }

    /// An emitter of copies of a texture.
    pub fn sprites(texture: &Texture) -> Node<Self> {
        Self::new(ParticleLook::Texture(texture.clone(), Filter::Linear))
    }

    /// Starts `count` particles at once, at the node's origin.
    pub fn burst(&mut self, count: usize) {
        self.burst_at(Vec2::ZERO, count);
    }

    /// Starts `count` particles at a point of the node's local space, so one emitter can serve every explosion.
    pub fn burst_at(&mut self, point: impl Into<Vec2>, count: usize) {
        let point = point.into();
        for _ in 0..count.min(self.room()) {
            let particle = self.spawn(point);
            self.swarm.add(particle);
        }
    }

    /// As [`burst_at`](Self::burst_at), in a colour that these particles keep. It multiplies the emitter's
    /// [`colors`](Self::colors), or stands in for them if there are none.
    pub fn burst_tinted(&mut self, point: impl Into<Vec2>, count: usize, tint: Color) {
        let first = self.swarm.particles().len();
        self.burst_at(point, count);
        self.swarm.tint_from(first, tint);
    }

    /// How many particles are alive.
    pub fn particle_count(&self) -> usize {
        self.swarm.particles().len()
    }

    /// Where the particles are in the node's local space, oldest first.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vec2> {
        self.swarm.particles().iter().map(|particle| particle.motion.xy())
    }

    /// Ends every particle.
    pub fn clear(&mut self) {
        self.swarm = Swarm::default();
    }

    fn room(&self) -> usize {
        MAX_PARTICLES - self.particle_count()
    }

    fn spawn(&mut self, point: Vec2) -> Particle {
        let mut draw = |range: &Range<f32>| {
            range.start + (range.end - range.start) * (self.random.below(1 << 24) as f32 / (1 << 24) as f32)
        };
        let centered = -0.5..0.5;
        let position = point + self.area * vec2(draw(&centered), draw(&centered));
        let (sin, cos) = sin_cos((self.direction + self.spread * draw(&centered)).into());
        let velocity = vec2(cos as f32, sin as f32) * draw(&self.speed);
        let life = draw(&self.life).max(0.0);
        let (size, turn) = (draw(&self.size), draw(&self.spin) * life);
        let progress = if life > 0.0 { 0.0 } else { 1.0 };
        Particle { motion: (position, velocity).into(), progress, pace: life.recip(), size, turn }
    }

    /// Starts the particles that fell due during a step, each from its own moment, and so from its own
    /// place on the node's way here.
    fn emit(&mut self, seconds: f64, gravity: Vec2) {
        let rate = if self.rate > 0.0 { f64::from(self.rate.min(1e9)) } else { 0.0 };
        let due = self.due + rate * seconds;
        self.due = if due.is_finite() { due.fract() } else { 0.0 };
        let surviving = f64::from(self.life.start.max(self.life.end)) * rate + 1.0;
        for later in (0..(due.min(surviving) as usize).min(self.room())).rev() {
            let age = (self.due + later as f64) / rate;
            let particle = self.spawn(self.last_source * (age / seconds) as f32);
            self.swarm.add(Step::new(age as f32, gravity, self.drag).apply(particle));
        }
    }

    fn color_at(&self, progress: f32) -> Option<Color> {
        let place = progress * self.colors.len().checked_sub(1)? as f32;
        let color = *self.colors.get(place as usize)?;
        Some(self.colors.get(place as usize + 1).map_or(color, |&next| color.mix(next, place.fract())))
    }

    fn draw(&self, painter: &mut Painter) {
        let (pen, mut stamp) = (painter.pen, self.look.stamp(painter));
        let (visible, reach) = (painter.visible(), self.look.reach());
        for (index, &Particle { motion, progress, size, turn, .. }) in
            self.swarm.particles().iter().enumerate()
        {
            let size = size * (1.0 + (self.end_size - 1.0) * progress);
            if !visible.inflated(reach * size.abs()).contains(motion.xy()) {
                continue;
            }
            let mut place = placement(motion.xy(), turn * progress, Vec2::splat(size));
            if self.face_travel {
                let ahead = motion.zw().as_dvec2().normalize_or(glam::DVec2::X);
                place.matrix2 = glam::DMat2::from_cols(ahead, ahead.perp()) * place.matrix2;
            }
            let opacity = pen.opacity * (1.0 + (self.end_opacity - 1.0) * progress).clamp(0.0, 1.0);
            let pen = Pen { transform: pen.transform * place, opacity, ..pen };
            let color = match (self.color_at(progress), self.swarm.tint(index)) {
                (Some(color), Some(tint)) => Some(tint.multiply(color.into()).into()),
                (color, tint) => color.or(tint),
            };
            stamp.draw(color, &mut painter.with(pen));
        }
    }
}

impl Node<Emitter> {
    /// Chooses another sequence of random numbers, so that two emitters with equal settings differ.
    #[must_use]
    pub fn seed(mut self, seed: u32) -> Self {
        // Xorshift starts slowly from a small number.
        self.kind.random = Xorshift32::new(seed.wrapping_add(1).wrapping_mul(0x9e37_79b9));
        self
    }

    /// Runs it for a while with the settings so far, so that snow or stars fill the first frame.
    #[must_use]
    pub fn warmed(mut self, seconds: f32) -> Self {
        let to_world = self.transform();
        self.kind.advance(seconds.max(0.0).into(), &to_world);
        self.kind.to_world = None;
        self
    }
}

impl Content for Emitter {
    fn box_size(&self) -> Option<Vec2> {
        None
    }

    fn ink(&self, _: Vec2) -> Rect {
        self.swarm.bounds(self.look.reach() * self.end_size.abs().max(1.0))
    }

    fn record(&self, _: Vec2, painter: &mut Painter) {
        // Under these blends each particle would erase the others.
        if painter.pen.blend.is_unbounded() {
            let item = painter.merged(|painter| self.draw(painter));
            return painter.put(item);
        }
        self.draw(painter);
    }

    fn sampling(&self) -> Option<Filter> {
        Some(self.look.filter())
    }

    fn is_running(&self) -> bool {
        self.rate > 0.0 || self.particle_count() > 0
    }

    fn advance(&mut self, seconds: f64, to_world: &Transform) {
        let to_local = Some(to_world.inverse()).filter(Transform::is_finite);
        let moved_from = self.to_world.filter(|previous| previous != to_world && !self.attached);
        if let Some(change) = to_local.zip(moved_from).map(|(to_local, from)| (to_local * from).as_affine2())
        {
            self.swarm.carry(change);
            self.last_source = change.transform_point2(self.last_source);
        }
        if seconds > 0.0 {
            let gravity = to_local.unwrap_or_default().transform_vector2(self.gravity.as_dvec2()).as_vec2();
            self.swarm.step(&Step::new(seconds as f32, gravity, self.drag));
            self.emit(seconds, gravity);
            self.last_source = Vec2::ZERO;
        }
        self.swarm.settle();
        self.to_world = to_local.map(|_| *to_world).filter(|_| self.rate > 0.0 || self.particle_count() > 0);
    }
}
