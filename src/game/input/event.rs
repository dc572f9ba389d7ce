use super::key::Key;
use crate::base::Vec2;

/// One thing that the player did. All input reaches a game as these, tick by tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key or button went down.
    Press(Key),
    /// A key or button came up.
    Release(Key),
    /// A stick or trigger moved to this depth, from 0 to 255. From half-way it counts as held.
    Tilt(Key, u8),
    /// The pointer moved to this point of the screen, in the scene's pixels.
    Move(Vec2),
    /// The wheel turned by this many notches. Positive y is away from the player.
    Wheel(Vec2),
    /// A character was typed.
    Text(char),
    /// The window lost the keyboard, which releases every key.
    FocusLost,
}

impl Event {
    /// The key that this moves, and to what depth.
    pub(crate) fn depth(self) -> Option<(Key, u8)> {
        match self {
            Self::Press(key) => Some((key, u8::MAX)),
            Self::Release(key) => Some((key, 0)),
            Self::Tilt(key, depth) => Some((key, depth)),
            _ => None,
        }
    }
}
