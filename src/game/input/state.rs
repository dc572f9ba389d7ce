//! Turns a stream of events into what each tick sees.

use std::collections::VecDeque;

use super::event::Event;
use super::key::Key;
use crate::base::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KeyState {
    depth: u8,
    pub pressed: bool,
    pub released: bool,
}

impl KeyState {
    const HALF_WAY: u8 = 128;

    pub fn is_down(self) -> bool {
        self.depth >= Self::HALF_WAY
    }

    /// A tap shorter than a tick is held for that tick, so games that only ask this still see it.
    pub fn held(self) -> bool {
        self.is_down() || self.pressed
    }

    pub fn strength(self) -> f32 {
        if self.pressed && self.released { 1.0 } else { f32::from(self.depth) / 255.0 }
    }

    fn move_to(&mut self, depth: u8) {
        let was_down = self.is_down();
        self.depth = depth;
        self.pressed |= self.is_down() && !was_down;
        self.released |= was_down && !self.is_down();
    }
}

#[derive(Debug)]
pub(crate) struct Input {
    waiting: VecDeque<Event>,
    keys: [KeyState; Key::ALL.len()],
    /// `None` until the pointer first moves.
    pub pointer: Option<Vec2>,
    pub wheel: Vec2,
    pub typed: String,
    /// The events that this tick took.
    pub events: Vec<Event>,
}

impl Input {
    pub fn new() -> Self {
        Self {
            waiting: VecDeque::new(),
            keys: [KeyState::default(); Key::ALL.len()],
            pointer: None,
            wheel: Vec2::ZERO,
            typed: String::new(),
            events: Vec::new(),
        }
    }

    pub fn key(&self, key: Key) -> KeyState {
        self.keys[key as usize]
    }

    pub fn send(&mut self, event: Event) {
        match (event, self.waiting.back_mut()) {
            (Event::Move(value) | Event::Wheel(value), _) if !value.is_finite() => {}
            (Event::Move(to), Some(Event::Move(last))) => *last = to,
            _ => self.waiting.push_back(event),
        }
    }

    /// Queues an event that a tick took before, exactly as it is.
    pub fn resend(&mut self, event: Event) {
        self.waiting.push_back(event);
    }

    /// Takes as many waiting events as one tick can tell apart. The rest wait for the next.
    pub fn begin_tick(&mut self) {
        self.forget_tick();
        let mut mouse_used = false;
        while let Some(&event) = self.waiting.front() {
            // A second press would merge with the first, and a move would misplace a click.
            let must_wait = match event.depth() {
                Some((key, depth)) => depth >= KeyState::HALF_WAY && self.key(key).released,
                None => mouse_used && matches!(event, Event::Move(_)),
            };
            if must_wait {
                break;
            }
            self.waiting.pop_front();
            if self.apply(event) {
                mouse_used |= event.depth().is_some_and(|(key, _)| key.is_mouse());
                self.events.push(event);
            }
        }
    }

    /// Drops what happened in this tick, and keeps what is held.
    pub fn forget_tick(&mut self) {
        for key in &mut self.keys {
            (key.pressed, key.released) = (false, false);
        }
        self.wheel = Vec2::ZERO;
        self.typed.clear();
        self.events.clear();
    }

    /// Returns whether the event was news. A key's auto-repeat is not.
    fn apply(&mut self, event: Event) -> bool {
        if let Some((key, depth)) = event.depth() {
            let key = &mut self.keys[key as usize];
            let is_news = key.depth != depth;
            key.move_to(depth);
            return is_news;
        }
        match event {
            Event::Move(to) => return self.pointer.replace(to) != Some(to),
            Event::Wheel(notches) => self.wheel += notches,
            Event::Text(character) => self.typed.push(character),
            _ => self.keys.iter_mut().for_each(|key| key.move_to(0)),
        }
        true
    }
}
