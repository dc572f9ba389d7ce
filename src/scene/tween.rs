//! Tweens as values: lists of steps.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use glam::{Vec2, Vec4, vec2, vec4};
use smallvec::SmallVec;

use super::ease::Ease;
use crate::base::Color;
use crate::effects::Effect;
use crate::nodes::{AnyNode, KindOrAny, Node};

/// A field that every node has, with a value for it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Prop {
    /// The position.
    Position(f32, f32),
    /// The position's x alone.
    X(f32),
    /// The position's y alone.
    Y(f32),
    /// The rotation, in degrees.
    Rotation(f32),
    /// The scale on both axes.
    Scale(f32),
    /// The scale on each axis.
    ScaleXy(f32, f32),
    /// The opacity.
    Opacity(f32),
}

/// A value that a tween can run from one to another.
pub trait Tweenable: Copy + 'static {
    /// The value as up to four numbers.
    fn to_numbers(self) -> [f32; 4];

    /// The value nearest to these numbers.
    fn from_numbers(numbers: [f32; 4]) -> Self;
}

macro_rules! tweenable {
    ($($type:ty: |$value:ident| $to:expr, |$numbers:pat_param| $from:expr;)*) => {$(
        impl Tweenable for $type {
            fn to_numbers(self) -> [f32; 4] {
                let $value = self;
                $to
            }

            fn from_numbers($numbers: [f32; 4]) -> Self {
                $from
            }
        }
    )*};
}

tweenable! {
    f32: |value| [value; 4], |[value, ..]| value;
    i32: |value| [value as f32; 4], |[value, ..]| value.round() as Self;
    u32: |value| [value as f32; 4], |[value, ..]| value.round() as Self;
    usize: |value| [value as f32; 4], |[value, ..]| value.round() as Self;
    Vec2: |value| [value.x, value.y, 0.0, 0.0], |[x, y, ..]| vec2(x, y);
    Color: |color| [color.r, color.g, color.b, color.a].map(f32::from), |numbers| numbers.map(|n| n.round() as u8).into();
}

/// Replaces a field by a function of its value. It does nothing if the node has no such field.
type Accessor = dyn Fn(&mut dyn AnyNode, &mut dyn FnMut(Vec4) -> Vec4) + Send + Sync;
type Callback = dyn Fn(&mut dyn AnyNode) + Send + Sync;

#[derive(Clone)]
pub(super) enum Action {
    Position,
    X,
    Y,
    Rotation,
    Scale,
    Opacity,
    Field(Arc<Accessor>),
    Call(Arc<Callback>),
    Remove,
}

#[derive(Clone)]
pub(super) struct Step {
    pub action: Action,
    /// Seconds into a lap.
    pub begin: f64,
    pub seconds: f64,
    pub ease: Ease,
    /// Whether `target` is added to the start.
    pub relative: bool,
    pub target: Vec4,
    /// The value when the step began, once it has.
    pub start: Vec4,
    pub started: bool,
}

/// What a tween does, apart from the kind of node that it is for.
#[derive(Clone)]
pub(super) struct Plan {
    pub steps: SmallVec<[Step; 1]>,
    /// The length of a lap.
    pub period: f64,
    pub laps: f64,
    pub ping_pong: bool,
}

/// Steps that change a node over time, one after another. Start it with [`Scene::tween`](crate::Scene::tween).
///
/// ```
/// use halfcart::prelude::*;
///
/// let mut scene = Scene::new(320, 180);
/// let bonus = scene.add(Label::new("+100").at(160.0, 90.0));
/// let float_away = Tween::new()
///     .by(Prop::Y(-40.0), 0.5)
///     .ease(Ease::OutCubic)
///     .wait(0.25)
///     .to(Prop::Opacity(0.0), 0.25)
///     .remove();
/// scene.tween(bonus, float_away);
///
/// scene.advance(0.5);
/// assert_eq!(scene[bonus].position.y, 50.0);
/// scene.advance(0.5);
/// assert!(!scene.contains(bonus));
/// ```
#[must_use = "a tween does nothing until it is given to `Scene::tween`"]
pub struct Tween<K: ?Sized> {
    pub(super) plan: Plan,
    pub(super) delay: f64,
    /// Whether the next step begins with the last one.
    together: bool,
    kind: PhantomData<fn(&K)>,
}

/// A length of time as the decimal that it was written as, so that 0.1 s ends on the sixth tick.
fn exact(seconds: f32) -> f64 {
    if seconds.is_finite() { (f64::from(seconds) * 1e6).round() / 1e6 } else { 0.0 }
}

impl<K: KindOrAny + ?Sized> Tween<K> {
    /// A tween with no steps.
    pub fn new() -> Self {
        let plan = Plan { steps: SmallVec::new(), period: 0.0, laps: 1.0, ping_pong: false };
        Self { plan, delay: 0.0, together: false, kind: PhantomData }
    }

    /// Runs a field from whatever it then is to a value.
    pub fn to(self, value: Prop, seconds: f32) -> Self {
        self.change(value, false, seconds)
    }

    /// Runs the position to a point.
    ///
    /// ```
    /// # use halfcart::prelude::*;
    /// let mut scene = Scene::new(320, 180);
    /// let gem = scene.add(Shape::circle(8.0));
    /// scene.tween(gem, Tween::new().move_to(vec2(64.0, 32.0), 0.2));
    /// scene.advance(0.1);
    /// assert_eq!(scene[gem].position, vec2(32.0, 16.0));
    /// ```
    pub fn move_to(self, point: impl Into<Vec2>, seconds: f32) -> Self {
        let point = point.into();
        self.to(Prop::Position(point.x, point.y), seconds)
    }

    /// Adds to a field. When the tween repeats, it adds again.
    pub fn by(self, amount: Prop, seconds: f32) -> Self {
        self.change(amount, true, seconds)
    }

    /// Runs any field of the node to a value.
    ///
    /// ```
    /// # use halfcart::prelude::*;
    /// let grow = Tween::new().field(|label: &mut Node<Label>| &mut label.size, 64.0, 0.3);
    /// ```
    pub fn field<T: Tweenable>(self, field: fn(&mut Node<K>) -> &mut T, value: T, seconds: f32) -> Self {
        self.optional_field(move |node| Some(field(node)), value, seconds)
    }

    /// Runs any field of the node's first effect of a type to a value. Without one, the step only waits.
    ///
    /// ```
    /// # use halfcart::prelude::*;
    /// # let _: Tween<Sprite> =
    /// Tween::new().effect(|shine: &mut Shine| &mut shine.amount, 0.0, 1.0).forever();
    /// ```
    pub fn effect<E: Effect, T: Tweenable>(
        self,
        field: fn(&mut E) -> &mut T,
        value: T,
        seconds: f32,
    ) -> Self {
        self.optional_field(move |node| node.effects.get_mut().map(field), value, seconds)
    }

    /// Calls a function with the node.
    pub fn call(self, function: impl Fn(&mut Node<K>) + Send + Sync + 'static) -> Self {
        let call = move |node: &mut dyn AnyNode| K::view_mut(node).into_iter().for_each(&function);
        self.step(Action::Call(Arc::new(call)), Vec4::ZERO, false, 0.0)
    }

    /// Removes the node from the scene.
    pub fn remove(self) -> Self {
        self.step(Action::Remove, Vec4::ZERO, false, 0.0)
    }

    /// Lets time pass.
    pub fn wait(mut self, seconds: f32) -> Self {
        self.plan.period += exact(seconds).max(0.0);
        self
    }

    /// Makes the next step begin together with the last one.
    pub fn and(self) -> Self {
        Self { together: true, ..self }
    }

    /// Sets the easing of the last step.
    pub fn ease(mut self, ease: Ease) -> Self {
        if let Some(step) = self.plan.steps.last_mut() {
            step.ease = ease;
        }
        self
    }

    /// Waits once before the first lap. A negative delay starts part-way.
    pub fn delay(self, seconds: f32) -> Self {
        Self { delay: exact(seconds), ..self }
    }

    /// Plays the steps this many times in all. On each lap, `to` steps start from where they first did.
    pub fn repeat(mut self, laps: u32) -> Self {
        self.plan.laps = laps.into();
        self
    }

    /// Plays the steps over and over.
    pub fn forever(mut self) -> Self {
        self.plan.laps = f64::INFINITY;
        self
    }

    /// Plays forward and backward in turn, forever unless [`repeat`](Self::repeat) says how many laps.
    pub fn ping_pong(mut self) -> Self {
        self.plan.ping_pong = true;
        if self.plan.laps == 1.0 { self.forever() } else { self }
    }

    pub(crate) fn optional_field<T: Tweenable>(
        self,
        field: impl Fn(&mut Node<K>) -> Option<&mut T> + Send + Sync + 'static,
        value: T,
        seconds: f32,
    ) -> Self {
        let access = move |node: &mut dyn AnyNode, update: &mut dyn FnMut(Vec4) -> Vec4| {
            if let Some(field) = K::view_mut(node).and_then(&field) {
                *field = T::from_numbers(update(field.to_numbers().into()).into());
            }
        };
        self.step(Action::Field(Arc::new(access)), value.to_numbers().into(), false, seconds)
    }

    fn change(self, prop: Prop, relative: bool, seconds: f32) -> Self {
        let (action, x, y) = match prop {
            Prop::Position(x, y) => (Action::Position, x, y),
            Prop::X(x) => (Action::X, x, 0.0),
            Prop::Y(y) => (Action::Y, y, 0.0),
            Prop::Rotation(degrees) => (Action::Rotation, degrees, 0.0),
            Prop::Scale(scale) => (Action::Scale, scale, scale),
            Prop::ScaleXy(x, y) => (Action::Scale, x, y),
            Prop::Opacity(opacity) => (Action::Opacity, opacity, 0.0),
        };
        self.step(action, vec4(x, y, 0.0, 0.0), relative, seconds)
    }

    fn step(mut self, action: Action, target: Vec4, relative: bool, seconds: f32) -> Self {
        let (plan, seconds) = (&mut self.plan, exact(seconds).max(0.0));
        let begin = plan.steps.last().filter(|_| self.together).map_or(plan.period, |last| last.begin);
        plan.period = plan.period.max(begin + seconds);
        plan.steps.push(Step {
            action,
            begin,
            seconds,
            ease: Ease::Linear,
            relative,
            target,
            start: Vec4::ZERO,
            started: false,
        });
        Self { together: false, ..self }
    }
}

impl<K: KindOrAny + ?Sized> Default for Tween<K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: ?Sized> Clone for Tween<K> {
    fn clone(&self) -> Self {
        Self { plan: self.plan.clone(), ..*self }
    }
}

impl<K: ?Sized> fmt::Debug for Tween<K> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Plan { steps, period, laps, .. } = &self.plan;
        f.debug_struct("Tween")
            .field("steps", &steps.len())
            .field("seconds", period)
            .field("laps", laps)
            .finish()
    }
}
