//! `Frame` and `Screen`. A screen's update takes the frame, and the frame builds screens.

use std::any::Any;
use std::fmt;

use crate::assets::Assets;
use crate::audio::Mixer;
use crate::base::{Result, Vec2, vec2};
use crate::game::clock::Clock;
use crate::game::input::{Bindings, Input, Pointer};
use crate::game::random::Random;
use crate::game::saves::Saves;
use crate::game::transition::Transition;
use crate::scene::Scene;
use crate::tree::AnyId;

pub(crate) type Build = Box<dyn FnOnce(&mut Frame) -> Result<Screen>>;
type Update = Box<dyn FnMut(&mut dyn Any, &mut Scene, &mut Frame) -> Result>;

/// A change to the stack of screens, made when the update returns.
pub(crate) enum Change {
    Push(Build),
    Replace(Build),
    Pop(Option<Box<dyn Any>>),
    Quit,
}

/// All that a game can ask in one tick: the time, input, chance, sound, saves and other screens.
///
/// ```
/// use halfcart::prelude::*;
///
/// let mut scene = Scene::new(640, 360);
/// let ship = scene.add(Label::new("A").at(320.0, 180.0));
/// let mut player = Player::from_scene(scene, move |scene, frame| {
///     scene[ship].position += frame.direction() * 120.0 * frame.dt;
/// });
/// player.press(Key::Right).run(1.0)?;
/// assert_eq!(player.scene()[ship].position.x.round(), 440.0);
/// # Result::<()>::Ok(())
/// ```
pub struct Frame {
    /// Seconds on this screen's clock, which stands still while another screen is above it.
    pub time: f32,
    /// Seconds since the last update: 1/60 times the time scale, and 0 while paused.
    pub dt: f32,
    /// How many updates this screen has had, this one included.
    pub tick: u64,
    /// The size of the screen's scene. While a screen is being built it is that of the one before,
    /// or 640 × 360 for the first.
    pub size: Vec2,
    /// The game's chance. A replay repeats it.
    pub rng: Random,
    /// The game's sound, which carries on from one screen to the next.
    pub mixer: Mixer,
    /// The game's files, each loaded once for all screens.
    pub assets: Assets,
    pub(crate) clock: Clock,
    pub(crate) input: Input,
    pub(crate) bindings: Bindings,
    pub(crate) pointer: Pointer,
    pub(crate) saves: Saves,
    pub(crate) changes: Vec<Change>,
    pub(crate) transition: Option<Transition>,
    pub(crate) returned: Option<Box<dyn Any>>,
}

impl Frame {
    pub(crate) fn new(seed: u64, saves: Saves) -> Self {
        Self {
            time: 0.0,
            dt: 0.0,
            tick: 0,
            size: vec2(640.0, 360.0),
            rng: Random::new(seed),
            mixer: Mixer::new(),
            assets: Assets::default(),
            clock: Clock::new(),
            input: Input::new(),
            bindings: Bindings::new(),
            pointer: Pointer::default(),
            saves,
            changes: Vec::new(),
            transition: None,
            returned: None,
        }
    }

    pub(crate) fn set_clock(&mut self, clock: Clock) {
        (self.time, self.dt, self.tick) = (clock.time() as f32, clock.dt() as f32, clock.ticks);
        self.clock = clock;
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Frame").field("tick", &self.tick).field("time", &self.time).finish_non_exhaustive()
    }
}

/// What an update function may return: `()` or `Result<()>`.
pub trait Outcome {
    /// The same as a `Result`.
    ///
    /// # Errors
    /// If the update failed.
    fn into_result(self) -> Result;
}

impl Outcome for () {
    fn into_result(self) -> Result {
        Ok(())
    }
}

impl Outcome for Result {
    fn into_result(self) -> Result {
        self
    }
}

/// A scene and the function that updates it: a title, a level, a pause menu.
///
/// ```
/// use halfcart::prelude::*;
///
/// struct Game {
///     coin: Id<Label>,
///     score: u32,
/// }
///
/// fn play(_: &mut Frame) -> Result<Screen> {
///     let mut scene = Scene::new(640, 360);
///     let game = Game { coin: scene.add(Label::new("$").at(320.0, 180.0)), score: 0 };
///     Ok(Screen::with(scene, game, |game, _scene, frame| {
///         if frame.clicked(game.coin) { game.score += 1 }
///         if frame.every(30.0) { frame.save("score", &game.score)?; frame.replace(play) }
///         Ok(())
///     }))
/// }
///
/// let mut player = Player::new(play)?;
/// player.click_at((320.0, 180.0)).run(30.0)?;
/// assert_eq!(player.saved("score")?, Some(1));
/// # Result::<()>::Ok(())
/// ```
pub struct Screen {
    pub(crate) scene: Scene,
    pub(crate) state: Box<dyn Any>,
    pub(crate) update: Update,
    pub(crate) clock: Clock,
    pub(crate) is_overlay: bool,
    pub(crate) hovered_button: Option<AnyId>,
}

impl Screen {
    /// A screen whose state, if it has any, is in the closure.
    pub fn new<R: Outcome>(
        scene: Scene,
        mut update: impl FnMut(&mut Scene, &mut Frame) -> R + 'static,
    ) -> Self {
        Self::with(scene, (), move |(), scene, frame| update(scene, frame))
    }

    /// A screen with a state, which tests and demos can read through
    /// [`Player::state`](crate::Player::state).
    pub fn with<S: 'static, R: Outcome>(
        scene: Scene,
        state: S,
        mut update: impl FnMut(&mut S, &mut Scene, &mut Frame) -> R + 'static,
    ) -> Self {
        let update: Update = Box::new(move |state, scene, frame| {
            update(state.downcast_mut().expect("the state keeps its type"), scene, frame).into_result()
        });
        Self {
            scene,
            state: Box::new(state),
            update,
            clock: Clock::new(),
            is_overlay: false,
            hovered_button: None,
        }
    }

    /// Lets the screen below show, frozen, wherever this one's scene is not opaque.
    #[must_use]
    pub fn overlay(self) -> Self {
        Self { is_overlay: true, ..self }
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Screen").field("scene", &self.scene).finish_non_exhaustive()
    }
}
