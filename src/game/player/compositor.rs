//! The game's picture, when it is more than the top screen's: overlays and transitions.

use tiny_skia::Pixmap;

use crate::base::next_serial;
use crate::game::frame::Screen;
use crate::game::picture::over;
use crate::game::transition::{Passage, Transition};
use crate::render::Revision;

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
    top: Revision,
    both: (Pixmap, Revision),
}

impl Compositor {
    /// Starts a transition from what shows now.
    pub fn begin(&mut self, transition: Transition, screens: &mut [Screen]) {
        self.passage = Some(Passage::new(transition, self.render(screens).0.clone()));
    }

    pub fn tick(&mut self) {
        self.passage = self.passage.take().and_then(Passage::tick);
    }

    /// To be called when a screen below the top one changes.
    pub fn forget(&mut self) {
        self.layers = None;
    }

    pub fn render<'a>(&'a mut self, screens: &'a mut [Screen]) -> (&'a Pixmap, Revision) {
        let (top, below) = screens.split_last_mut().expect("the game has started");
        let (mut picture, mut revision) = top.scene.render_revision();
        if top.is_overlay && !below.is_empty() {
            let layers = self.layers.get_or_insert_with(|| {
                let below = flatten(below);
                Layers { both: (over(picture, &below), next_serial()), top: revision, below }
            });
            if layers.top != revision {
                (layers.both, layers.top) = ((over(picture, &layers.below), next_serial()), revision);
            }
            (picture, revision) = (&layers.both.0, layers.both.1);
        }
        self.passage_picture = self.passage.as_ref().map(|passage| passage.draw(picture));
        self.passage_picture.as_ref().map_or((picture, revision), |passing| (passing, next_serial()))
    }
}

fn flatten(screens: &mut [Screen]) -> Pixmap {
    let base = screens.iter().rposition(|screen| !screen.is_overlay).unwrap_or(0);
    let start = screens[base].scene.render().clone();
    screens[base + 1..].iter_mut().fold(start, |below, screen| over(screen.scene.render(), &below))
}
