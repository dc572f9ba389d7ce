use std::collections::VecDeque;
use std::time::Duration;

use tiny_skia::Pixmap;

use super::report;
use super::view::{GRAPH_FRAMES, View};
use crate::base::{Rect, Vec2};
use crate::draw::Stats;
use crate::game::input::{Event, Key};
use crate::game::player::Player;

/// Shows what a game is doing: frame times, work counters, node bounds, repainted cells and the node
/// under the pointer. It only reads the game, and draws on a copy of its picture.
///
/// [`App`](crate::App) has one already. This type is for a loop of your own.
///
/// | key | what it does |
/// |---|---|
/// | F3 | opens and closes it |
/// | F4 | shows node bounds, repainted cells, both or neither |
/// | F5 | pauses and resumes |
/// | F6 | pauses, and runs one tick |
#[derive(Debug, Default)]
pub struct DebugOverlay {
    is_open: bool,
    is_paused: bool,
    steps: u32,
    /// A bit each for hiding the bounds and the repainted cells.
    hidden: u8,
    /// The last of its keys to go down, so that auto-repeat does not toggle.
    held: Option<Key>,
    pointer: Option<Vec2>,
    /// The time of each frame's updates and of its drawing.
    times: VecDeque<[Duration; 2]>,
    /// The work of the last tick that was drawn, which stays on show during a pause.
    work: (u64, Stats, Vec<Rect>),
}

impl DebugOverlay {
    /// A closed overlay.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether it is on show.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Looks at an event, and returns whether it was for the overlay and not for the game.
    pub fn takes(&mut self, event: Event) -> bool {
        match event {
            Event::Press(key @ (Key::F3 | Key::F4 | Key::F5 | Key::F6)) if self.is_open || key == Key::F3 => {
                if self.held.replace(key) != Some(key) || key == Key::F6 {
                    self.obey(key);
                }
                return true;
            }
            Event::Release(key) if self.held == Some(key) => self.held = None,
            Event::FocusLost => self.held = None,
            Event::Move(point) => self.pointer = Some(point),
            _ => {}
        }
        false
    }

    /// How many of the ticks that are due may run.
    pub fn allow_ticks(&mut self, due: u32) -> u32 {
        if self.is_paused { std::mem::take(&mut self.steps) } else { due }
    }

    /// Adds a frame to the graph.
    pub fn note_frame(&mut self, updating: Duration, drawing: Duration) {
        if !self.is_paused {
            self.times.push_front([updating, drawing]);
            self.times.truncate(GRAPH_FRAMES);
        }
    }

    /// Draws the overlay for a window of this size. `picture` is what `player` has just rendered.
    pub fn draw(&mut self, player: &Player, picture: &Pixmap, window: (u32, u32)) -> Pixmap {
        let scene = player.scene();
        if self.work.0 != player.tick() {
            self.work = (player.tick(), scene.stats(), scene.repainted().collect());
        }
        let mut view = View::new(picture, window);
        if self.hidden & 1 == 0 {
            view.outline_nodes(scene);
        }
        if self.hidden & 2 == 0 {
            view.tint(&self.work.2);
        }
        let mut text = report::frame(player, self.is_paused, &self.times, self.work.1);
        if let Some(node) =
            self.pointer.and_then(|point| scene.pick(point)).filter(|&node| node != scene.root())
        {
            view.highlight(scene.screen_bounds(node));
            text += &report::node(scene, node);
        }
        view.finish(&self.times, &text)
    }

    fn obey(&mut self, key: Key) {
        match key {
            Key::F3 => {
                *self = Self { is_open: !self.is_open, held: self.held, pointer: self.pointer, ..Self::new() }
            }
            Key::F4 => self.hidden = (self.hidden + 1) % 4,
            Key::F5 => self.is_paused ^= true,
            _ => (self.is_paused, self.steps) = (true, self.steps + 1),
        }
    }
}
