use glam::{DVec2, Vec2, dvec2};

use super::id::AnyId;
use crate::base::{Rect, Transform, Xorshift32, placement, sin_cos};

/// How many times a second a shake jumps.
const SHAKE_RATE: f64 = 60.0;

/// Which part of the world a scene shows.
///
/// ```
/// use halfcart::prelude::*;
///
/// let mut scene = Scene::new(320, 180);
/// let hero = scene.add(Shape::rect(16.0, 24.0).at(40.0, 300.0));
/// scene.camera.bounds = Some(Rect::new(0.0, 0.0, 2000.0, 600.0));
/// scene.camera.lag = 0.2;
/// scene.follow(hero);
/// assert_eq!(scene.camera.position, vec2(160.0, 300.0));
///
/// scene.camera.shake(6.0, 0.3);
/// scene.camera.zoom_to(2.0, 1.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The point of the world at the centre of the screen. It starts so that the two coincide.
    pub position: Vec2,
    /// Screen pixels to a world pixel.
    pub zoom: f32,
    /// Clockwise, in degrees. The world seems to turn the other way.
    pub rotation: f32,
    /// The part of the world that the view keeps within, a shake aside. If it is too small, it is centred.
    pub bounds: Option<Rect>,
    /// The node that it follows, until that is removed. [`Scene::follow`](crate::Scene::follow) also jumps there.
    pub target: Option<AnyId>,
    /// Where it looks, measured in the world from the target.
    pub offset: Vec2,
    /// The seconds in which it closes 63% of the way to the target. By default 0, which keeps up exactly.
    pub lag: f32,
    /// The size of a box in the middle of the screen within which the target moves freely, in screen pixels.
    pub dead_zone: Vec2,
    center: Vec2,
    /// The position in double precision, for as long as it rounds to `position`. A followed node is placed
    /// in double precision, and the difference would now and then tip it into the next pixel.
    exact: DVec2,
    pan: Option<Glide<DVec2>>,
    /// Of the zoom's logarithm, so that it seems steady.
    zooming: Option<(Glide<f64>, f32)>,
    shake: Option<Glide<f32>>,
    /// Seconds for which it has run.
    time: f64,
}

/// A change that is under way.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Glide<T> {
    from: T,
    to: T,
    start: f64,
    seconds: f64,
}

impl<T> Glide<T> {
    fn progress(&self, time: f64) -> f64 {
        let elapsed = time - self.start;
        if elapsed + 1e-6 < self.seconds { elapsed / self.seconds } else { 1.0 }
    }

    /// Slow at both ends.
    fn eased(&self, time: f64) -> f64 {
        let progress = self.progress(time);
        progress * progress * (3.0 - 2.0 * progress)
    }
}

impl Camera {
    pub(crate) fn new(screen: Vec2) -> Self {
        Self {
            position: screen / 2.0,
            zoom: 1.0,
            rotation: 0.0,
            bounds: None,
            target: None,
            offset: Vec2::ZERO,
            lag: 0.0,
            dead_zone: Vec2::ZERO,
            center: screen / 2.0,
            exact: DVec2::ZERO,
            pan: None,
            zooming: None,
            shake: None,
            time: 0.0,
        }
    }

    /// Stops following, and glides to a point of the world.
    pub fn pan_to(&mut self, point: impl Into<Vec2>, seconds: f32) {
        let to = point.into().as_dvec2();
        if to.is_finite() {
            (self.target, self.pan) = (None, Some(self.glide(self.focus(), to, seconds)));
        }
    }

    /// Glides to a zoom, which must be positive.
    pub fn zoom_to(&mut self, zoom: f32, seconds: f32) {
        let [from, to] = [self.zoom, zoom].map(|zoom| libm::log(zoom.into()));
        if to.is_finite() {
            self.zooming = Some((self.glide(if from.is_finite() { from } else { to }, to, seconds), zoom));
        }
    }

    /// Sets the zoom, which must be positive, and moves so that a point of the screen shows what it did.
    pub fn zoom_at(&mut self, screen_point: impl Into<Vec2>, zoom: f32) {
        let from_center = (screen_point.into() - self.center).as_dvec2();
        let in_world = |zoom: f32| {
            placement(Vec2::ZERO, self.rotation, Vec2::splat(zoom.recip())).transform_vector2(from_center)
        };
        let position = self.focus() + in_world(self.zoom) - in_world(zoom);
        if zoom > 0.0 && zoom.is_finite() {
            (self.zoom, self.zooming) = (zoom, None);
            self.move_to(position);
        }
    }

    /// Shakes the view by up to `pixels` of the screen, dying away over `seconds`. It leaves `position` and
    /// fixed nodes alone. A stronger shake that is under way carries on instead.
    pub fn shake(&mut self, pixels: f32, seconds: f32) {
        if pixels.is_finite() && pixels >= self.shake_strength() {
            self.shake = Some(self.glide(pixels, 0.0, seconds));
        }
    }

    /// The upright box around the part of the world that is shown, a shake aside.
    pub fn visible_area(&self) -> Rect {
        Rect::from_center(self.focus().as_vec2(), 2.0 * self.half_view().as_vec2())
    }

    fn glide<T>(&self, from: T, to: T, seconds: f32) -> Glide<T> {
        Glide { from, to, start: self.time, seconds: seconds.into() }
    }

    /// Lets time pass. `target` is where the followed node is in the world.
    pub(crate) fn advance(&mut self, seconds: f64, target: Option<DVec2>) {
        self.time += seconds;
        let time = self.time;
        if let Some((glide, end)) = self.zooming {
            self.zooming.take_if(|_| glide.progress(time) == 1.0);
            let zoom = libm::exp(glide.from + (glide.to - glide.from) * glide.eased(time));
            self.zoom = if self.zooming.is_some() { zoom as f32 } else { end };
        }
        let position = match (target, self.pan) {
            (Some(target), _) => self.toward(target, seconds),
            (None, Some(pan)) => pan.from.lerp(pan.to, pan.eased(time)),
            (None, None) => self.focus(),
        };
        self.pan.take_if(|pan| target.is_some() || pan.progress(time) == 1.0);
        self.move_to(position);
    }

    fn toward(&self, target: DVec2, seconds: f64) -> DVec2 {
        let (from, aim) = (self.focus(), target + self.offset.as_dvec2());
        let slack = (self.dead_zone / 2.0 / self.zoom.abs()).max(Vec2::ZERO).as_dvec2();
        let goal = self.bounded(from.max(aim - slack).min(aim + slack));
        let rest =
            (from - goal) * if self.lag > 0.0 { libm::exp(-seconds / f64::from(self.lag)) } else { 0.0 };
        // It has to arrive, or the whole picture would be painted again on every frame.
        let has_arrived = !rest.is_finite() || rest.length() * f64::from(self.zoom.abs()) < 1.0 / 512.0;
        if has_arrived { goal } else { goal + rest }
    }

    /// Goes straight to a point, or as near as the bounds allow.
    pub(crate) fn move_to(&mut self, point: DVec2) {
        if point.is_finite() {
            self.exact = self.bounded(point);
            self.position = self.exact.as_vec2();
        }
    }

    /// The position, kept within the bounds.
    fn focus(&self) -> DVec2 {
        self.bounded(if self.exact.as_vec2() == self.position {
            self.exact
        } else {
            self.position.as_dvec2()
        })
    }

    fn bounded(&self, point: DVec2) -> DVec2 {
        let Some(bounds) = self.bounds else { return point };
        let (corner, size, half) = (bounds.min().as_dvec2(), bounds.size().as_dvec2(), self.half_view());
        let (min, max) = (corner + half.min(size / 2.0), corner + size - half.min(size / 2.0));
        // Written so that an edge that is NaN holds nothing back.
        let point = DVec2::select(point.cmplt(min), min, point);
        DVec2::select(point.cmpgt(max), max, point)
    }

    fn half_view(&self) -> DVec2 {
        let ((sin, cos), half) =
            (sin_cos(self.rotation.into()), (self.center.as_dvec2() / f64::from(self.zoom)).abs());
        half * cos.abs() + dvec2(half.y, half.x) * sin.abs()
    }

    fn shake_strength(&self) -> f32 {
        self.shake.map_or(0.0, |shake| shake.from * (1.0 - shake.progress(self.time) as f32))
    }

    /// In whole pixels, which keep the picture sharp and quick to paint.
    fn shake_offset(&self) -> DVec2 {
        let strength = f64::from(self.shake_strength());
        if strength == 0.0 {
            return DVec2::ZERO;
        }
        let step = (self.time * SHAKE_RATE + 1e-3) as u64 as u32;
        // Each jump lands across from the last, so that none is lost by landing in the same place.
        let stray = Xorshift32::new(step.wrapping_mul(0x9e37_79b9)).below(100);
        let (sin, cos) = sin_cos(f64::from(step) * 163.0 + f64::from(stray));
        (dvec2(cos, sin) * strength).round()
    }

    /// How far it is from where it starts.
    pub(crate) fn scroll(&self) -> Vec2 {
        self.focus().as_vec2() - self.center
    }

    /// From the world to the screen, for a layer that scrolls by `parallax`.
    pub(crate) fn view(&self, parallax: Vec2) -> Transform {
        let (parallax, center) = (parallax.as_dvec2(), self.center.as_dvec2());
        let target = self.focus() * parallax + center * (1.0 - parallax);
        let mut view = placement(self.center, -self.rotation, Vec2::splat(self.zoom));
        view.translation += (self.shake_offset() * parallax).round() - view.matrix2 * target;
        view
    }
}
