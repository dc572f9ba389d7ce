//! Turns what minifb reports into events.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use minifb::{InputCallback, MouseMode, Window};

use super::desktop::Desktop;
use super::keys::{MOUSE_BUTTONS, translate};
use crate::base::Vec2;
use crate::game::replay::POINTER_STEPS;
use crate::game::{Event, Letterbox};

/// Keys come by callback, because polling misses a tap that falls between two polls.
struct Keyboard(Sender<Event>);

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        // macOS sends the arrows and function keys as private characters.
        let is_text =
            |character: &char| !character.is_control() && !('\u{f700}'..='\u{f8ff}').contains(character);
        if let Some(character) = char::from_u32(code).filter(is_text) {
            let _ = self.0.send(Event::Text(character));
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        if let Some(key) = translate(key) {
            let _ = self.0.send(if is_down { Event::Press(key) } else { Event::Release(key) });
        }
    }
}

pub(super) struct Devices {
    keyboard: Receiver<Event>,
    /// In the scene's pixels.
    pointer: Option<Vec2>,
    buttons: [bool; MOUSE_BUTTONS.len()],
    has_focus: bool,
    notch: Vec2,
    #[cfg(target_os = "linux")]
    x11: Option<super::x11::Connection>,
    #[cfg(feature = "gamepad")]
    gamepads: super::gamepads::Gamepads,
}

impl Devices {
    pub fn new(desktop: Desktop, window: &mut Window) -> Self {
        let (sender, keyboard) = channel();
        window.set_input_callback(Box::new(Keyboard(sender)));
        Self {
            keyboard,
            pointer: None,
            buttons: Default::default(),
            has_focus: false,
            notch: desktop.notch(),
            #[cfg(target_os = "linux")]
            x11: desktop.x11.and_then(|connection| connection.listen(window)),
            #[cfg(feature = "gamepad")]
            gamepads: super::gamepads::Gamepads::new(),
        }
    }

    /// How long the window may go unread. minifb loses a click that falls between two reads.
    pub fn longest_wait(&self) -> Duration {
        #[cfg(target_os = "linux")]
        if self.x11.is_some() {
            return Duration::MAX;
        }
        Duration::from_millis(2)
    }

    /// To be called after every update of the window, each of which forgets the wheel.
    pub fn read(&mut self, window: &mut Window, letterbox: Letterbox, events: &mut Vec<Event>) {
        let mut presses = self.read_once(window, letterbox, events, Vec::new());
        // minifb finds the pointer before it reads the buttons, so a press may be newer than its place.
        while !presses.is_empty() {
            window.update();
            presses = self.read_once(window, letterbox, events, presses);
        }
    }

    /// Reports `presses` at the pointer's place, and returns the mouse's new ones.
    fn read_once(
        &mut self,
        window: &mut Window,
        letterbox: Letterbox,
        events: &mut Vec<Event>,
        mut presses: Vec<Event>,
    ) -> Vec<Event> {
        events.extend(self.keyboard.try_iter());
        #[cfg(target_os = "linux")]
        while let Some((event, at)) = self.x11.as_mut().and_then(super::x11::Connection::next_button) {
            events.extend(self.move_pointer(at, letterbox).into_iter().chain([event]));
        }
        let at = window.get_unscaled_mouse_pos(MouseMode::Pass);
        events.extend(at.and_then(|at| self.move_pointer(at.into(), letterbox)));
        events.append(&mut presses);
        for ((button, key), was_down) in MOUSE_BUTTONS.into_iter().zip(&mut self.buttons) {
            let is_down = window.get_mouse_down(button);
            match (std::mem::replace(was_down, is_down), is_down) {
                (false, true) => presses.push(Event::Press(key)),
                (true, false) => events.push(Event::Release(key)),
                _ => {}
            }
        }
        events.extend(window.get_scroll_wheel().map(|turn| Event::Wheel(Vec2::from(turn) / self.notch)));
        #[cfg(feature = "gamepad")]
        self.gamepads.read(events);

        // minifb 0.29 has this the wrong way round on macOS.
        let has_focus = window.is_active() != cfg!(target_os = "macos");
        if std::mem::replace(&mut self.has_focus, has_focus) && !has_focus {
            events.push(Event::FocusLost);
        }
        presses
    }

    /// `at` is a pixel of the window.
    fn move_pointer(&mut self, at: Vec2, letterbox: Letterbox) -> Option<Event> {
        let point = (letterbox.to_screen(at + 0.5) * POINTER_STEPS).floor() / POINTER_STEPS;
        (self.pointer.replace(point) != Some(point)).then_some(Event::Move(point))
    }
}
