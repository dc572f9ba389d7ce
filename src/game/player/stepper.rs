use std::path::Path;

use serde::de::DeserializeOwned;
use tiny_skia::Pixmap;

use super::stack::Stack;
use crate::assets::LiveReload;
use crate::base::limits::MAX_RUN_SECONDS;
use crate::base::{Error, Result};
use crate::game::clock::{TICKS_PER_SECOND, ticks_in};
use crate::game::frame::{Frame, Outcome, Screen};
use crate::game::input::Event;
use crate::game::record::check_picture;
use crate::game::replay::{Journal, Log, Playback, Replay, fingerprint};
use crate::game::saves::Saves;
use crate::render::Revision;
use crate::scene::Scene;

/// What enters a game from outside, besides input.
#[derive(Clone, Debug, Default)]
pub struct PlayerOptions {
    /// The seed of [`Frame::rng`]. The default is 0.
    pub seed: u64,
    /// The saves. The default is empty and in memory.
    pub saves: Saves,
    /// Whether to keep the run for [`Player::replay`]. The default is not to.
    pub keep_replay: bool,
    /// How many threads paint each screen. The default leaves that to its scene.
    pub threads: Option<usize>,
}

/// Steps a whole game from scripted input, with no window, clock or speaker.
///
/// Input is queued, and reaches the game at the next [`step`](Self::step). Nothing is drawn until
/// [`render`](Self::render) asks.
///
/// ```
/// use halfcart::prelude::*;
///
/// let mut scene = Scene::new(320, 180);
/// let label = scene.add(Label::new("Hello").at(160.0, 90.0));
/// let mut player = Player::from_scene(scene, move |scene, frame| {
///     if frame.clicked(label) {
///         scene[label].text = "Ouch".into();
///     }
/// });
/// player.click(label).step()?;
/// assert_eq!(player.scene()[label].text, "Ouch");
/// # Result::<()>::Ok(())
/// ```
#[derive(Debug)]
pub struct Player {
    pub(crate) frame: Frame,
    stack: Stack,
    ticks: u64,
    log: Option<Log>,
    playback: Option<Playback>,
    failure: Option<Error>,
}

impl Player {
    /// Starts a game at the screen that `build` makes, with a fixed seed and no saves.
    ///
    /// # Errors
    /// If `build` fails.
    pub fn new(build: impl FnOnce(&mut Frame) -> Result<Screen>) -> Result<Self> {
        Self::with_options(PlayerOptions::default(), build)
    }

    /// Starts a game of one scene, as [`App::run`](crate::App::run) does.
    pub fn from_scene<R: Outcome>(
        scene: Scene,
        update: impl FnMut(&mut Scene, &mut Frame) -> R + 'static,
    ) -> Self {
        Self::new(|_| Ok(Screen::new(scene, update))).expect("this build cannot fail")
    }

    /// Starts a game with a seed and saves of your choice.
    ///
    /// # Errors
    /// If `build` fails.
    pub fn with_options(
        options: PlayerOptions,
        build: impl FnOnce(&mut Frame) -> Result<Screen>,
    ) -> Result<Self> {
        let mut player = Self::prepare(options, None);
        player.start(build).map(|()| player)
    }

    /// Starts a game that takes its seed, saves and input from a replay, and finishes with it.
    ///
    /// # Errors
    /// If `build` fails.
    pub fn replaying(replay: Replay, build: impl FnOnce(&mut Frame) -> Result<Screen>) -> Result<Self> {
        let mut player = Self::prepare(PlayerOptions::default(), Some(replay));
        player.start(build).map(|()| player)
    }

    /// A player with no screen yet, which can give a replay even if [`start`](Self::start) panics.
    pub(crate) fn prepare(mut options: PlayerOptions, replay: Option<Replay>) -> Self {
        options.seed = replay.as_ref().map_or(options.seed, Replay::seed);
        let saves = replay.as_ref().map_or_else(|| options.saves.for_new_run(), Saves::from_replay);
        Self {
            frame: Frame::new(options.seed, saves),
            stack: Stack::new(options.threads),
            ticks: 0,
            log: options.keep_replay.then(|| Log::new(options.seed)),
            playback: replay.map(Playback::new),
            failure: None,
        }
    }

    pub(crate) fn start(&mut self, build: impl FnOnce(&mut Frame) -> Result<Screen>) -> Result {
        self.stack.push(build, &mut self.frame)
    }

    /// Queues an event. While a replay is playing, it is dropped.
    pub fn send(&mut self, event: Event) -> &mut Self {
        if self.playback.is_none() {
            self.frame.input.send(event);
        }
        self
    }

    /// Runs one tick, unless the game has finished.
    ///
    /// # Errors
    /// If the game returns one, or a replay goes astray. Every later step returns it too.
    pub fn step(&mut self) -> Result {
        if !self.is_finished() {
            self.failure = self.run_tick().err();
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Runs for `seconds` of ticks, or until the game finishes, and for a day at most.
    ///
    /// # Errors
    /// As [`step`](Self::step).
    pub fn run(&mut self, seconds: f32) -> Result {
        self.run_while(seconds, |_| true)
    }

    /// Runs until `is_done`, which is asked before each tick and may queue input, as a bot does.
    ///
    /// # Errors
    /// As [`step`](Self::step), and if `max_seconds` pass or the game finishes first.
    pub fn run_until(&mut self, max_seconds: f32, mut is_done: impl FnMut(&mut Self) -> bool) -> Result {
        let mut done = false;
        self.run_while(max_seconds, |player| {
            done = is_done(player);
            !done
        })?;
        if done || is_done(self) {
            return Ok(());
        }
        Err(Error::new(format!("the condition did not hold by tick {} ({:.2} s)", self.ticks, self.time())))
    }

    /// Whether the game has quit or failed, or its replay is over.
    pub fn is_finished(&self) -> bool {
        self.stack.has_ended
            || self.failure.is_some()
            || self.playback.as_ref().is_some_and(Playback::is_over)
    }

    /// How many ticks have run, over all screens.
    pub fn tick(&self) -> u64 {
        self.ticks
    }

    /// The same in seconds.
    pub fn time(&self) -> f32 {
        (self.ticks as f64 / f64::from(TICKS_PER_SECOND)) as f32
    }

    /// The top screen's scene.
    pub fn scene(&self) -> &Scene {
        &self.stack.top().scene
    }

    /// The top screen's scene, for a test to set something up.
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.stack.top_mut().scene
    }

    /// The top screen's state, if it is an `S`.
    pub fn state<S: 'static>(&self) -> Option<&S> {
        self.stack.top().state.downcast_ref()
    }

    /// The top screen's state, for a test to set something up.
    pub fn state_mut<S: 'static>(&mut self) -> Option<&mut S> {
        self.stack.top_mut().state.downcast_mut()
    }

    /// What the game has saved under `name`.
    ///
    /// # Errors
    /// As [`Saves::load`].
    pub fn saved<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.frame.saves.clone().load(name)
    }

    /// The game's picture, with any screens that show through and any transition.
    pub fn render(&mut self) -> &Pixmap {
        self.render_revision().0
    }

    pub(crate) fn render_revision(&mut self) -> (&Pixmap, Revision) {
        self.stack.render()
    }

    /// Compares the game's picture with a stored PNG.
    ///
    /// # Errors
    /// As [`check_picture`], with no tolerance.
    pub fn check_picture(&mut self, path: impl AsRef<Path>) -> Result {
        check_picture(self.render(), path, 0)
    }

    /// The sound mixed since the last call, as [`Mixer::take_samples`](crate::Mixer::take_samples) gives it.
    pub fn take_samples(&mut self) -> Vec<[f32; 2]> {
        self.frame.mixer.take_samples()
    }

    /// Polls for changed files, on behalf of every screen.
    pub fn reload(&mut self, reload: &mut LiveReload) {
        self.stack.reload(reload);
    }

    /// The run so far, if [`PlayerOptions::keep_replay`] was set.
    pub fn replay(&self) -> Option<Replay> {
        self.log.as_ref().map(|log| self.frame.saves.add_to(log.replay()))
    }

    /// Saves the run so far, and from now on adds each tick's input to that file before the game sees it.
    /// The file is then a whole replay even if the process hangs, aborts or is killed.
    ///
    /// # Errors
    /// If [`PlayerOptions::keep_replay`] was not set, or the file cannot be written.
    pub fn stream_replay(&mut self, path: impl AsRef<Path>) -> Result {
        let log = self.log.as_mut().ok_or_else(|| Error::new("streaming a replay needs `keep_replay`"))?;
        self.frame.saves.add_to(log.replay()).save(&path)?;
        log.journal = Journal::open(path.as_ref())?;
        self.frame.saves.journal = log.journal.clone();
        Ok(())
    }

    fn run_while(&mut self, seconds: f32, mut goes_on: impl FnMut(&mut Self) -> bool) -> Result {
        for _ in 0..ticks_in(seconds.clamp(0.0, MAX_RUN_SECONDS)) {
            if self.is_finished() || !goes_on(self) {
                break;
            }
            self.step()?;
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    fn run_tick(&mut self) -> Result {
        let input = &mut self.frame.input;
        if let Some(playback) = &mut self.playback {
            playback.begin_tick(|event| input.resend(event));
        }
        input.begin_tick();
        if let Some(log) = &mut self.log {
            log.begin_tick(&input.events);
        }
        self.ticks += 1;
        self.stack.tick(&mut self.frame)?;
        self.frame.mixer.advance(1.0 / TICKS_PER_SECOND as f32);
        if self.log.is_some() || self.playback.is_some() {
            let check = fingerprint(self.ticks, self.scene(), &self.frame.rng, self.stack.has_ended);
            self.log.iter_mut().for_each(|log| log.end_tick(check));
            self.playback.iter().try_for_each(|playback| playback.end_tick(check))?;
        }
        Ok(())
    }
}
