use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;

use super::recording::Recording;
use super::session::{Demo, Session};
use super::settings::{Settings, WindowSettings};
use super::shell::{Desktop, run_in_window};
use crate::audio::Mixer;
use crate::base::limits::MAX_RUN_SECONDS;
use crate::base::{Error, Result};
use crate::game::clock::ticks_in;
use crate::game::{Frame, Outcome, Player, PlayerOptions, Replay, Saves, Screen, TICKS_PER_SECOND};
use crate::scene::Scene;

/// How long a run with no window lasts, if neither `HALFCART_SECONDS` nor a replay says.
const DEFAULT_SECONDS: f32 = 5.0;
const FALLBACK_FPS: f64 = 25.0;

/// Runs a game in a resizable, letterboxed window, at 60 ticks a second.
///
/// ```no_run
/// use halfcart::prelude::*;
///
/// fn main() -> Result {
///     let mut scene = Scene::new(640, 360);
///     let timer = scene.add(Label::new("").size(48.0).at(320.0, 180.0));
///     App::new("Hello").run(scene, move |scene, frame| {
///         scene[timer].text = format!("{:.1}", frame.time);
///     })
/// }
/// ```
///
/// F12 saves a screenshot, and F3 shows the [`DebugOverlay`](crate::DebugOverlay). Environment
/// variables record and replay any `App`, with no change to the game:
///
/// | variable | what it does |
/// |---|---|
/// | `HALFCART_RECORD=out.gif` | records with no window, in a format of [`Recorder`](crate::Recorder) |
/// | `HALFCART_SECONDS=N` | ends after N seconds of game time. With no window or replay, the default is 5 |
/// | `HALFCART_FPS=N` | the recording's frame rate, from 1 to 60 (60) |
/// | `HALFCART_SAVE_REPLAY=FILE` | saves a [`Replay`], however the game ends |
/// | `HALFCART_REPLAY=FILE` | plays a replay |
/// | `HALFCART_WINDOW=0` or `1` | runs with no window, or with one even while recording |
/// | `HALFCART_SEED=N` | the seed, which is otherwise fresh in a window and 0 without one |
/// | `HALFCART_THREADS=N` | how many threads paint |
/// | `HALFCART_DEBUG=0` or `1` | forbids or allows the debug overlay |
#[must_use = "an app does nothing until `run` or `start`"]
pub struct App {
    window: WindowSettings,
    save_folder: Option<PathBuf>,
    save_version: u32,
    demo: Option<Demo>,
    fallback: Option<(PathBuf, f32)>,
}

impl App {
    /// A game with this title, which also names its folder of saves.
    pub fn new(title: impl Into<String>) -> Self {
        let debug = cfg!(debug_assertions);
        let live_reload = debug || std::env::var_os("CARGO").is_some();
        let window = WindowSettings { title: title.into(), scale: None, debug, live_reload };
        Self { window, save_folder: None, save_version: 1, demo: None, fallback: None }
    }

    /// Opens the window at this multiple of the scene's size, and not at the largest that fits in
    /// 1280 × 800. A whole multiple enlarges by nearest neighbour.
    pub fn scale(mut self, scale: u32) -> Self {
        self.window.scale = Some(scale);
        self
    }

    /// Keeps saves here, and not in `halfcart/TITLE` in the platform's data folder.
    pub fn save_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { save_folder: Some(folder.into()), ..self }
    }

    /// Sets the version of the game's saves. See [`Saves::with_version`].
    pub fn save_version(self, save_version: u32) -> Self {
        Self { save_version, ..self }
    }

    /// Plays the game when there is neither a window nor a replay. `demo` is called before each
    /// tick, to look at the game and queue input.
    pub fn demo(self, demo: impl FnMut(&mut Player) + 'static) -> Self {
        Self { demo: Some(Box::new(demo)), ..self }
    }

    /// If no window can be opened, says so and records to `path` instead of failing.
    pub fn or_record(self, path: impl Into<PathBuf>, seconds: f32) -> Self {
        Self { fallback: Some((path.into(), seconds)), ..self }
    }

    /// Whether F3 shows the debug overlay. The default is that it does in debug builds.
    pub fn debug(mut self, debug: bool) -> Self {
        self.window.debug = debug;
        self
    }

    /// Whether files that change on disk are loaded again, by [`LiveReload`](crate::LiveReload). The
    /// default is that they are in debug builds and under `cargo run`. A replay never reloads.
    pub fn live_reload(mut self, live_reload: bool) -> Self {
        self.window.live_reload = live_reload;
        self
    }

    /// Runs a game of one scene, until it quits or its window is closed.
    ///
    /// # Errors
    /// As [`start`](Self::start).
    pub fn run<R: Outcome>(
        self,
        scene: Scene,
        update: impl FnMut(&mut Scene, &mut Frame) -> R + 'static,
    ) -> Result {
        self.start(|_| Ok(Screen::new(scene, update)))
    }

    /// Runs a game from the screen that `build` makes, until it quits or its window is closed.
    ///
    /// # Errors
    /// If the game returns one, there is no display, or a recording or replay fails.
    pub fn start(mut self, build: impl FnOnce(&mut Frame) -> Result<Screen>) -> Result {
        let mut settings = Settings::from_environment()?;
        // Before the first screen is built, because only a game in a window may touch the real saves.
        let desktop = settings.wants_window().then(Desktop::connect).transpose();
        let fallback =
            self.fallback.take().filter(|_| settings.record.is_none() && settings.replay.is_none());
        match (desktop, fallback) {
            (Ok(desktop), _) => self.play(desktop, settings, build),
            (Err(_), Some((path, seconds))) => {
                println!("There is no display to open a window on, so the game is being recorded instead.");
                settings.record = Some(path.clone());
                settings.seconds.get_or_insert(seconds.clamp(0.0, MAX_RUN_SECONDS));
                settings.fps.get_or_insert(FALLBACK_FPS);
                self.play(None, settings, build)?;
                println!("The recording is at {}", std::path::absolute(path)?.display());
                Ok(())
            }
            (Err(cause), None) => Err(Error::new(format!(
                "there is no display to open a window on ({cause}). Run the game on a desktop, or record it \
                 without one by setting HALFCART_RECORD=out.gif and HALFCART_SECONDS=5"
            ))),
        }
    }

    fn play(
        mut self,
        desktop: Option<Desktop>,
        settings: Settings,
        build: impl FnOnce(&mut Frame) -> Result<Screen>,
    ) -> Result {
        self.window.debug = settings.debug.unwrap_or(self.window.debug);
        self.window.live_reload &= settings.replay.is_none();
        let mut session = self.prepare(&settings, desktop.is_some())?;
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            session.player.start(build)?;
            match desktop {
                Some(desktop) => run_in_window(desktop, &self.window, &mut session),
                None => session.run_headless(),
            }
        }));
        let replay = session.player.replay();
        // The player has the replay's file open, and Windows will not replace an open file.
        drop(session);
        let saved = replay.zip(settings.save_replay).map_or(Ok(()), |(replay, path)| replay.save(path));
        if let (Err(error), Err(_) | Ok(Err(_))) = (&saved, &outcome) {
            eprintln!("halfcart: {error}");
        }
        outcome.unwrap_or_else(|panic| resume_unwind(panic)).and(saved)
    }

    fn prepare(&mut self, settings: &Settings, has_window: bool) -> Result<Session> {
        let replay = settings.replay.as_ref().map(Replay::load).transpose()?;
        let fps = settings.fps.unwrap_or(TICKS_PER_SECOND.into());
        let recording = settings.record.as_ref().map(|path| Recording::start(path, fps)).transpose()?;

        let is_demo = !has_window && replay.is_none();
        let seconds = settings.seconds.or(is_demo.then_some(DEFAULT_SECONDS));
        let ends = [seconds.map(|seconds| ticks_in(seconds).max(1)), replay.as_ref().map(Replay::ticks)];
        let is_ordinary = has_window && replay.is_none() && recording.is_none();
        let saves = if is_ordinary { self.real_saves() } else { Saves::in_memory() };
        let options = PlayerOptions {
            seed: settings
                .seed
                .unwrap_or_else(|| if has_window { RandomState::new().hash_one(0) } else { 0 }),
            saves: saves.with_version(self.save_version),
            keep_replay: settings.save_replay.is_some(),
            threads: settings.threads,
        };
        let mut player = Player::prepare(options, replay);
        if let Some(path) = &settings.save_replay {
            player.stream_replay(path)?;
        }
        if has_window {
            player.frame.mixer = Mixer::with_speaker();
        }
        let demo = self.demo.take_if(|_| is_demo);
        Ok(Session { player, demo, recording, last_tick: ends.into_iter().flatten().min() })
    }

    fn real_saves(&self) -> Saves {
        let usual = || Some(dirs::data_dir()?.join("halfcart").join(folder_name(&self.window.title)));
        self.save_folder.clone().or_else(usual).map(Saves::in_folder).unwrap_or_else(|| {
            eprintln!("halfcart: this user has no data folder, so saves last only until the game ends");
            Saves::in_memory()
        })
    }
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("App").field("window", &self.window).finish_non_exhaustive()
    }
}

/// The title, with all but letters and digits as `-`.
fn folder_name(title: &str) -> String {
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").chars().take(60).collect();
    if name.is_empty() { "untitled".into() } else { name }
}
