use super::parts::Frame;
use crate::base::{Vec2, vec2};
use crate::game::input::{Event, Key, KeyState};
use crate::tree::{AnyId, Id};

/// What can be held, pressed and released: a [`Key`], an array of keys, an action's name, or a node,
/// which the left mouse button presses.
pub trait Control: sealed::Keys {}

impl<T: sealed::Keys> Control for T {}

mod sealed {
    pub trait Keys {
        /// The keys that work this control now.
        fn keys<'a>(&'a self, frame: &'a super::Frame) -> &'a [super::Key];
    }
}

impl sealed::Keys for Key {
    fn keys<'a>(&'a self, _: &'a Frame) -> &'a [Key] {
        std::slice::from_ref(self)
    }
}

impl<const N: usize> sealed::Keys for [Key; N] {
    fn keys<'a>(&'a self, _: &'a Frame) -> &'a [Key] {
        self
    }
}

impl sealed::Keys for &str {
    fn keys<'a>(&'a self, frame: &'a Frame) -> &'a [Key] {
        frame.bindings.action(self)
    }
}

impl<K: ?Sized> sealed::Keys for Id<K> {
    fn keys<'a>(&'a self, frame: &'a Frame) -> &'a [Key] {
        if frame.pointer.grab(self.any()).is_some() { &[Key::MouseLeft] } else { &[] }
    }
}

/// Keys, actions and axes. Asking for a name that is not bound ends the game with an error.
impl Frame {
    /// Whether the control is down, or was for a moment of this tick.
    pub fn held(&self, control: impl Control) -> bool {
        self.any(&control, KeyState::held)
    }

    /// Whether the control went down in this tick. Auto-repeat does not count.
    pub fn pressed(&self, control: impl Control) -> bool {
        self.any(&control, |key| key.pressed)
    }

    /// Whether the last of the control's keys came up in this tick.
    pub fn released(&self, control: impl Control) -> bool {
        self.any(&control, |key| key.released) && !self.any(&control, KeyState::is_down)
    }

    /// Names an action, for the rest of the game, in place of any of that name.
    ///
    /// These are bound from the start: `left`, `right`, `up` and `down` (arrows, WASD, the pad's
    /// cross and left stick), `confirm` (Enter, Space, south), `cancel` (Escape, east) and `pause`
    /// (Escape, P, Start).
    pub fn bind(&mut self, action: &str, keys: impl IntoIterator<Item = Key>) {
        self.bindings.actions.insert(action.into(), keys.into_iter().collect());
    }

    /// Names an axis, for the rest of the game. `x` and `y` start with the keys of the four directions.
    pub fn bind_axis(
        &mut self,
        axis: &str,
        negative: impl IntoIterator<Item = Key>,
        positive: impl IntoIterator<Item = Key>,
    ) {
        self.bindings.axes.insert(axis.into(), [Vec::from_iter(negative), Vec::from_iter(positive)]);
    }

    /// An axis's value from -1 to 1. Only sticks and triggers give values between.
    pub fn axis(&self, axis: &str) -> f32 {
        let strength =
            |keys: &[Key]| keys.iter().map(|&key| self.input.key(key).strength()).fold(0.0, f32::max);
        self.bindings.axis(axis).map_or(0.0, |[negative, positive]| strength(positive) - strength(negative))
    }

    /// The axes `x` and `y` as a vector no longer than 1, so that diagonals are no faster.
    pub fn direction(&self) -> Vec2 {
        vec2(self.axis("x"), self.axis("y")).clamp_length_max(1.0)
    }

    /// The text typed in this tick, with auto-repeat and without control characters.
    pub fn typed(&self) -> &str {
        &self.input.typed
    }

    /// This tick's input, in order.
    pub fn events(&self) -> &[Event] {
        &self.input.events
    }

    fn any(&self, control: &impl Control, test: impl Fn(KeyState) -> bool) -> bool {
        control.keys(self).iter().any(|&key| test(self.input.key(key)))
    }
}

/// The pointer. What holds for the topmost node under it holds for that node's ancestors too.
impl Frame {
    /// Where the pointer is on the screen, in the scene's pixels. It may be outside.
    pub fn pointer(&self) -> Vec2 {
        self.input.pointer.unwrap_or_default()
    }

    /// The notches that the wheel turned in this tick. Positive y is away from the player.
    pub fn wheel(&self) -> Vec2 {
        self.input.wheel
    }

    /// The topmost node under the pointer.
    pub fn picked(&self) -> Option<AnyId> {
        self.pointer.topmost
    }

    /// Whether the pointer is on the node.
    pub fn hovered(&self, node: impl Into<AnyId>) -> bool {
        self.pointer.under.contains(&node.into())
    }

    /// Whether the left button came up on the node in this tick, having gone down on it. For a
    /// [`Button`](crate::Button) with the focus, `confirm` does the same.
    pub fn clicked(&self, node: impl Into<AnyId>) -> bool {
        self.pointer.clicked.contains(&node.into())
    }

    /// While the node is held: how far the pointer moved in this tick, in the space of the node's
    /// parent. Adding that to its position keeps it under the pointer.
    pub fn dragged(&self, node: impl Into<AnyId>) -> Option<Vec2> {
        self.pointer.grab(node.into()).map(|grab| grab.moved)
    }
}
