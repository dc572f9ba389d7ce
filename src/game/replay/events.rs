//! Events as few bytes.

use glam::IVec2;

use super::bytes::{put_number, take_number};
use crate::base::{Vec2, vec2};
use crate::game::input::{Event, Key};

/// A pointer that keeps to this many steps a pixel is stored as small differences.
pub(crate) const POINTER_STEPS: f32 = 8.0;

const END_OF_TICK: u8 = 0;
const PRESS: u8 = 1;
const RELEASE: u8 = 2;
const TILT: u8 = 3;
const MOVE_BY: u8 = 4;
const MOVE_TO: u8 = 5;
const WHEEL: u8 = 6;
const TEXT: u8 = 7;
const FOCUS_LOST: u8 = 8;

fn put_point(bytes: &mut Vec<u8>, tag: u8, point: Vec2) {
    bytes.push(tag);
    bytes.extend(point.to_array().map(f32::to_le_bytes).as_flattened());
}

fn take_point(bytes: &mut &[u8]) -> Option<Vec2> {
    let mut take = || Some(f32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?));
    Some(vec2(take()?, take()?)).filter(|point| point.is_finite())
}

fn take_key(bytes: &mut &[u8]) -> Option<Key> {
    Key::ALL.get(usize::from(*bytes.split_off_first()?)).copied()
}

/// Writes or reads the events of one tick after another.
#[derive(Clone, Debug, Default)]
pub(super) struct EventCodec {
    /// In steps.
    pointer: IVec2,
}

impl EventCodec {
    pub fn put_tick(&mut self, bytes: &mut Vec<u8>, events: &[Event]) {
        for &event in events {
            match event {
                Event::Press(key) => bytes.extend([PRESS, key as u8]),
                Event::Release(key) => bytes.extend([RELEASE, key as u8]),
                Event::Tilt(key, depth) => bytes.extend([TILT, key as u8, depth]),
                Event::Move(to) => self.put_move(bytes, to),
                Event::Wheel(notches) => put_point(bytes, WHEEL, notches),
                Event::Text(character) => {
                    bytes.push(TEXT);
                    put_number(bytes, character.into());
                }
                Event::FocusLost => bytes.push(FOCUS_LOST),
            }
        }
        bytes.push(END_OF_TICK);
    }

    /// Returns `None` if the bytes do not start with a whole tick.
    pub fn take_tick(&mut self, bytes: &mut &[u8], mut receive: impl FnMut(Event)) -> Option<()> {
        loop {
            receive(match *bytes.split_off_first()? {
                END_OF_TICK => return Some(()),
                PRESS => Event::Press(take_key(bytes)?),
                RELEASE => Event::Release(take_key(bytes)?),
                TILT => Event::Tilt(take_key(bytes)?, *bytes.split_off_first()?),
                MOVE_BY => Event::Move(self.take_move(bytes)?),
                MOVE_TO => Event::Move(take_point(bytes)?),
                WHEEL => Event::Wheel(take_point(bytes)?),
                TEXT => Event::Text(char::from_u32(take_number(bytes)?.try_into().ok()?)?),
                FOCUS_LOST => Event::FocusLost,
                _ => return None,
            });
        }
    }

    fn put_move(&mut self, bytes: &mut Vec<u8>, to: Vec2) {
        let steps = (to * POINTER_STEPS).as_ivec2();
        if (steps.as_vec2() / POINTER_STEPS).to_array().map(f32::to_bits) != to.to_array().map(f32::to_bits) {
            return put_point(bytes, MOVE_TO, to);
        }
        bytes.push(MOVE_BY);
        for difference in steps.wrapping_sub(self.pointer).to_array() {
            // The sign goes in the lowest bit, so that small differences are small numbers.
            put_number(bytes, (((difference << 1) ^ (difference >> 31)) as u32).into());
        }
        self.pointer = steps;
    }

    fn take_move(&mut self, bytes: &mut &[u8]) -> Option<Vec2> {
        let mut take = || take_number(bytes).map(|number| (number >> 1) as i32 ^ -((number & 1) as i32));
        self.pointer = self.pointer.wrapping_add(IVec2::new(take()?, take()?));
        Some(self.pointer.as_vec2() / POINTER_STEPS)
    }
}
