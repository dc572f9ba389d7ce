//! The game's picture, when it is more than the top screen's: overlays and transitions.

use tiny_skia::Pixmap;

use crate::game::frame::Screen;
use crate::game::picture::{over, size_of};
use crate::game::transition::{Passage, Transition};

#[derive(Debug, Default)]
pub(super) struct Compositor {
    passage: Option<Passage>,
    passage_picture: Option<Pixmap>,
    layers: Option<Layers>,
}

/// An overlay on the screens below it. They do not run, so they are drawn once.
#[derive(Debug)]
struct Layers {
    below: Pixmap,
    top: Pixmap,
    both: Pixmap,
}

impl Compositor {
    /// Starts a transition from what shows now.
    pub fn begin(&mut self, transition: Transition, screens: &mut [Screen]) {
        self.passage = Some(Passage::new(transition, self.render(screens).clone()));
    }

    pub fn tick(&mut self) {
        self.passage = self.passage.take().and_then(Passage::tick);
    }

    /// To be called when a screen below the top one changes.
    pub fn forget(&mut self) {
        self.layers = None;
    }

    pub fn render<'a>(&'a mut self, screens: &'a mut [Screen]) -> &'a Pixmap {
        let (top, below) = screens.split_last_mut().expect("the game has started");
        let mut picture = top.scene.render();
        if top.is_overlay && !below.is_empty() {
            let layers = self.layers.get_or_insert_with(|| {
                let below = flatten(below);
                Layers { both: over(picture, &below), top: picture.clone(), below }
            });
            if size_of(&layers.top) != size_of(picture) || layers.top.data() != picture.data() {
                (layers.both, layers.top) = (over(picture, &layers.below), picture.clone());
            }
            picture = &layers.both;
        }
        self.passage_picture = self.passage.as_ref().map(|passage| passage.draw(picture));
        self.passage_picture.as_ref().unwrap_or(picture)
    }
}

fn flatten(screens: &mut [Screen]) -> Pixmap {
    let base = screens.iter().rposition(|screen| !screen.is_overlay).unwrap_or(0);
    let start = screens[base].scene.render().clone();
    screens[base + 1..].iter_mut().fold(start, |below, screen| over(screen.scene.render(), &below))
}
