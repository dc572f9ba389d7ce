//! The stack of screens: updating the top one, and making the changes that it asks for.

use tiny_skia::Pixmap;

use super::compositor::Compositor;
use crate::assets::LiveReload;
use crate::base::Result;
use crate::game::clock::Clock;
use crate::game::frame::{Change, Frame, Screen};
use crate::game::widgets::work_buttons;
use crate::render::Revision;

/// Screens that hand over at once, again and again, carry on in the next tick instead of hanging it.
const MAX_UPDATES_PER_TICK: usize = 8;

#[derive(Debug)]
pub(crate) struct Stack {
    /// Once the game has started, never empty: the last screen stays to be looked at.
    screens: Vec<Screen>,
    pub has_ended: bool,
    threads: Option<usize>,
    compositor: Compositor,
}

impl Stack {
    pub fn new(threads: Option<usize>) -> Self {
        Self { screens: Vec::new(), has_ended: false, threads, compositor: Compositor::default() }
    }

    pub fn top(&self) -> &Screen {
        self.screens.last().expect("the game has started")
    }

    pub fn top_mut(&mut self) -> &mut Screen {
        self.screens.last_mut().expect("the game has started")
    }

    pub fn render(&mut self) -> (&Pixmap, Revision) {
        self.compositor.render(&mut self.screens)
    }

    pub fn reload(&mut self, reload: &mut LiveReload) {
        if reload.poll(self.screens.iter_mut().map(|screen| &mut screen.scene)) {
            self.compositor.forget();
        }
    }

    pub fn push(&mut self, build: impl FnOnce(&mut Frame) -> Result<Screen>, frame: &mut Frame) -> Result {
        frame.set_clock(Clock::new());
        let mut screen = build(frame)?;
        screen.clock = frame.clock;
        if let Some(threads) = self.threads {
            screen.scene.set_threads(threads);
        }
        self.screens.push(screen);
        Ok(())
    }

    pub fn tick(&mut self, frame: &mut Frame) -> Result {
        for _ in 0..MAX_UPDATES_PER_TICK {
            self.update_top(frame)?;
            let transition = frame.transition.take();
            if frame.changes.is_empty() {
                break;
            }
            if let Some(transition) = transition {
                self.compositor.begin(transition, &mut self.screens);
            }
            self.make_changes(frame)?;
            if self.has_ended {
                break;
            }
        }
        self.compositor.tick();
        Ok(())
    }

    fn update_top(&mut self, frame: &mut Frame) -> Result {
        let Screen { scene, state, update, clock, hovered_button, .. } = self.top_mut();
        // The pointer goes first, because the player aimed at the picture of the last tick.
        frame.pointer.follow(scene, &frame.input);
        work_buttons(scene, frame, hovered_button);
        clock.tick();
        scene.advance_to(clock.time());
        frame.set_clock(*clock);
        frame.size = scene.size();
        let outcome = update(state.as_mut(), scene, frame);
        scene.catch_up();
        *clock = frame.clock;
        frame.returned = None;
        outcome.and(frame.bindings.check())
    }

    fn make_changes(&mut self, frame: &mut Frame) -> Result {
        self.compositor.forget();
        frame.input.forget_tick();
        frame.pointer = Default::default();
        let mut removed = None;
        let outcome = std::mem::take(&mut frame.changes).into_iter().try_for_each(|change| {
            if matches!(change, Change::Replace(_) | Change::Pop(_)) {
                removed = self.screens.pop().or(removed.take());
            }
            match change {
                Change::Push(build) | Change::Replace(build) => return self.push(build, frame),
                Change::Pop(value) => frame.returned = value,
                Change::Quit => self.has_ended = true,
            }
            Ok(())
        });
        if self.screens.is_empty() {
            self.screens.extend(removed);
            self.has_ended = true;
        }
        outcome
    }
}
