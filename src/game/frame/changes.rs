use super::parts::{Change, Frame, Screen};
use crate::base::Result;
use crate::game::transition::Transition;

/// Screens. Changes are made in order when the update returns. The screen that ends on top is then
/// updated once before it is shown, and does not see the presses that led to it.
impl Frame {
    /// Puts a new screen above this one, which waits.
    pub fn push(&mut self, build: impl FnOnce(&mut Frame) -> Result<Screen> + 'static) {
        self.changes.push(Change::Push(Box::new(build)));
    }

    /// Ends this screen and puts a new one in its place.
    pub fn replace(&mut self, build: impl FnOnce(&mut Frame) -> Result<Screen> + 'static) {
        self.changes.push(Change::Replace(Box::new(build)));
    }

    /// Ends this screen and returns to the one below. With none below, the game ends.
    pub fn pop(&mut self) {
        self.changes.push(Change::Pop(None));
    }

    /// Like [`pop`](Self::pop), and sends a value for [`returned`](Self::returned).
    pub fn pop_with(&mut self, value: impl std::any::Any) {
        self.changes.push(Change::Pop(Some(Box::new(value))));
    }

    /// Takes what [`pop_with`](Self::pop_with) sent back, if it is a `T`. It is there for the first
    /// update after the return.
    pub fn returned<T: 'static>(&mut self) -> Option<T> {
        self.returned.take_if(|value| value.is::<T>())?.downcast().ok().map(|value| *value)
    }

    /// Shows this update's change of screens through a transition. The new screen runs meanwhile.
    pub fn transition(&mut self, transition: Transition) {
        self.transition = Some(transition);
    }

    /// Ends the game.
    pub fn quit(&mut self) {
        self.changes.push(Change::Quit);
    }
}
