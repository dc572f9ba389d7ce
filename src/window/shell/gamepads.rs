//! Turns what gilrs reports into events.

use gilrs::{Axis, Button, EventType, Gilrs};

use crate::game::{Event, Key};

const BUTTONS: [(Button, Key); 16] = [
    (Button::South, Key::PadSouth),
    (Button::East, Key::PadEast),
    (Button::West, Key::PadWest),
    (Button::North, Key::PadNorth),
    (Button::DPadLeft, Key::PadLeft),
    (Button::DPadRight, Key::PadRight),
    (Button::DPadUp, Key::PadUp),
    (Button::DPadDown, Key::PadDown),
    (Button::Start, Key::PadStart),
    (Button::Select, Key::PadSelect),
    (Button::LeftTrigger, Key::PadLeftBumper),
    (Button::RightTrigger, Key::PadRightBumper),
    (Button::LeftTrigger2, Key::PadLeftTrigger),
    (Button::RightTrigger2, Key::PadRightTrigger),
    (Button::LeftThumb, Key::PadLeftStick),
    (Button::RightThumb, Key::PadRightStick),
];

/// Each axis, with its negative and its positive direction.
const AXES: [(Axis, Key, Key); 4] = [
    (Axis::LeftStickX, Key::LeftStickLeft, Key::LeftStickRight),
    (Axis::LeftStickY, Key::LeftStickDown, Key::LeftStickUp),
    (Axis::RightStickX, Key::RightStickLeft, Key::RightStickRight),
    (Axis::RightStickY, Key::RightStickDown, Key::RightStickUp),
];

pub(super) struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn new() -> Self {
        Self(Gilrs::new().map_err(|error| eprintln!("halfcart: gamepads will not work: {error}")).ok())
    }

    pub fn read(&mut self, events: &mut Vec<Event>) {
        let tilt = |key, depth: f32| Event::Tilt(key, (depth * 255.0).round() as u8);
        while let Some(report) = self.0.as_mut().and_then(Gilrs::next_event) {
            match report.event {
                EventType::ButtonChanged(moved, depth, _) => {
                    events.extend(
                        BUTTONS.iter().find(|(button, _)| *button == moved).map(|&(_, key)| tilt(key, depth)),
                    );
                }
                EventType::AxisChanged(moved, value, _) => {
                    if let Some(&(_, negative, positive)) = AXES.iter().find(|(axis, ..)| *axis == moved) {
                        events.extend([tilt(negative, -value), tilt(positive, value)]);
                    }
                }
                EventType::Disconnected => {
                    let directions =
                        AXES.into_iter().flat_map(|(_, negative, positive)| [negative, positive]);
                    events.extend(
                        BUTTONS.into_iter().map(|(_, key)| key).chain(directions).map(Event::Release),
                    );
                }
                _ => {}
            }
        }
    }
}
