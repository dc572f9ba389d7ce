//! Ticks by the real clock, and listens while it waits.

use std::thread::sleep;
use std::time::{Duration, Instant};

use super::desktop::Desktop;
use super::devices::Devices;
use super::display::Display;
use super::screenshot::save_screenshot;
use crate::assets::LiveReload;
use crate::base::Result;
use crate::game::{DebugOverlay, Event, Key, Letterbox, Pacer, Player};
use crate::scene::Scene;
use crate::window::session::Session;
use crate::window::settings::WindowSettings;

const RELOAD_POLL: Duration = Duration::from_millis(50);
const SCREENSHOT_KEY: Key = Key::F12;

/// Opens a window, and plays the session in it until either ends.
pub(in crate::window) fn run_in_window(
    desktop: Desktop,
    settings: &WindowSettings,
    session: &mut Session,
) -> Result {
    Shell::open(desktop, settings, session.player.scene())?.run(session)
}

struct Shell {
    display: Display,
    devices: Devices,
    overlay: Option<DebugOverlay>,
    /// With when it last polled.
    reload: Option<(LiveReload, Instant)>,
    screenshot_key_is_down: bool,
}

impl Shell {
    fn open(desktop: Desktop, settings: &WindowSettings, scene: &Scene) -> Result<Self> {
        let mut display = Display::open(&settings.title, (scene.width(), scene.height()), settings.scale)?;
        let devices = Devices::new(desktop, &mut display.window);
        Ok(Self {
            display,
            devices,
            overlay: settings.debug.then(DebugOverlay::new),
            reload: settings.live_reload.then(|| (LiveReload::new(), Instant::now())),
            screenshot_key_is_down: false,
        })
    }

    fn run(mut self, session: &mut Session) -> Result {
        let (mut pacer, mut last) = (Pacer::default(), Instant::now());
        while self.display.window.is_open() && !session.is_over() {
            let now = Instant::now();
            let due = pacer.advance(now - std::mem::replace(&mut last, now));
            if due > 0 {
                self.run_frame(session, due)?;
            } else {
                sleep(pacer.until_next_tick().min(self.devices.longest_wait()));
                self.poll(&mut session.player);
            }
        }
        session.finish()
    }

    fn run_frame(&mut self, session: &mut Session, due: u32) -> Result {
        if let Some((reload, polled)) =
            self.reload.as_mut().filter(|(_, polled)| polled.elapsed() >= RELOAD_POLL)
        {
            session.player.reload(reload);
            *polled = Instant::now();
        }
        let mut updating = Duration::ZERO;
        for _ in 0..self.overlay.as_mut().map_or(due, |overlay| overlay.allow_ticks(due)) {
            let start = Instant::now();
            session.tick()?;
            updating += start.elapsed();
            self.poll(&mut session.player);
        }
        let player = &mut session.player;
        let start = Instant::now();
        let (picture, revision) = player.render_revision();
        let with_errors = self.reload.as_ref().and_then(|(reload, _)| reload.draw_errors(picture));
        let (picture, revision) =
            with_errors.as_ref().map_or((picture, Some(revision)), |marked| (marked, None));
        match self.overlay.as_mut().filter(|overlay| overlay.is_open()) {
            Some(overlay) => {
                overlay.note_frame(updating, start.elapsed());
                let picture = picture.clone();
                self.display.present(&overlay.draw(player, &picture, self.display.size()), None)?;
            }
            None => self.display.present(picture, revision)?,
        }
        self.read_input(player);
        Ok(())
    }

    fn poll(&mut self, player: &mut Player) {
        self.display.window.update();
        self.read_input(player);
    }

    fn read_input(&mut self, player: &mut Player) {
        let letterbox =
            Letterbox::new((player.scene().width(), player.scene().height()), self.display.size());
        let mut events = Vec::new();
        self.devices.read(&mut self.display.window, letterbox, &mut events);
        for event in events {
            if !self.overlay.as_mut().is_some_and(|overlay| overlay.takes(event)) {
                self.watch_screenshot_key(event, player);
                player.send(event);
            }
        }
    }

    fn watch_screenshot_key(&mut self, event: Event, player: &mut Player) {
        match event {
            Event::Press(SCREENSHOT_KEY) if !self.screenshot_key_is_down => {
                self.screenshot_key_is_down = true;
                match save_screenshot(player.render()) {
                    Ok(path) => eprintln!("halfcart: saved {}", path.display()),
                    Err(error) => eprintln!("halfcart: {error}"),
                }
            }
            Event::Release(SCREENSHOT_KEY) | Event::FocusLost => self.screenshot_key_is_down = false,
            _ => {}
        }
    }
}
