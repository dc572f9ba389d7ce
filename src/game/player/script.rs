use super::stepper::Player;
use crate::base::Vec2;
use crate::game::input::{Event, Key};
use crate::tree::AnyId;

/// Scripted input, for tests and demos. Each call queues events for the next step.
impl Player {
    /// Holds a key down.
    pub fn press(&mut self, key: Key) -> &mut Self {
        self.send(Event::Press(key))
    }

    /// Lets a key go.
    pub fn release(&mut self, key: Key) -> &mut Self {
        self.send(Event::Release(key))
    }

    /// Holds a key or lets it go, whichever it was before.
    pub fn set_held(&mut self, key: Key, held: bool) -> &mut Self {
        if held { self.press(key) } else { self.release(key) }
    }

    /// Presses and releases a key within one tick. Taps of different keys share that tick, as a chord, so
    /// [`step`](Self::step) between them for a sequence.
    pub fn tap(&mut self, key: Key) -> &mut Self {
        self.press(key).release(key)
    }

    /// Types text, without pressing keys.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |player, character| player.send(Event::Text(character)))
    }

    /// Moves the pointer to a point of the screen.
    pub fn move_pointer(&mut self, point: impl Into<Vec2>) -> &mut Self {
        self.send(Event::Move(point.into()))
    }

    /// Clicks at a point of the screen.
    pub fn click_at(&mut self, point: impl Into<Vec2>) -> &mut Self {
        self.move_pointer(point).tap(Key::MouseLeft)
    }

    /// Clicks on the middle of a node of the top screen, and so on whatever covers it there.
    ///
    /// # Panics
    /// If the node is not in that screen's scene.
    #[track_caller]
    pub fn click(&mut self, node: impl Into<AnyId>) -> &mut Self {
        let (scene, node) = (self.scene(), node.into());
        assert!(scene.contains(node), "cannot click {node:?}: it is not in the top screen's scene");
        self.click_at(scene.screen_bounds(node).center())
    }
}
