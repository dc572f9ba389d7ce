//! Which nodes the pointer is on, holds and clicks.

use super::event::Event;
use super::key::Key;
use super::state::Input;
use crate::base::{Rect, Vec2};
use crate::scene::Scene;
use crate::tree::AnyId;

/// A node and its ancestors, nearest first.
pub(crate) fn lineage(scene: &Scene, node: AnyId) -> impl Iterator<Item = AnyId> {
    std::iter::successors(Some(node), |&node| scene.parent(node))
}

/// A node that the left button went down on.
#[derive(Debug)]
pub(crate) struct Grab {
    node: AnyId,
    /// Where the pointer is, and how far it came in this tick, in the space of the node's parent.
    at: Vec2,
    pub moved: Vec2,
}

#[derive(Debug, Default)]
pub(crate) struct Pointer {
    pub topmost: Option<AnyId>,
    /// The topmost node and its ancestors. Over the background, only the root.
    pub under: Vec<AnyId>,
    pub clicked: Vec<AnyId>,
    grabs: Vec<Grab>,
}

impl Pointer {
    pub fn grab(&self, node: AnyId) -> Option<&Grab> {
        self.grabs.iter().find(|grab| grab.node == node)
    }

    pub fn follow(&mut self, scene: &Scene, input: &Input) {
        self.under.clear();
        self.clicked.clear();
        let Some(point) = input.pointer else { return };
        let is_on_screen = Rect::from_size(scene.size()).contains(point);
        self.topmost = is_on_screen.then(|| scene.pick(point)).flatten().filter(|&node| node != scene.root());
        if is_on_screen {
            self.under.extend(lineage(scene, self.topmost.unwrap_or(scene.root())));
        }

        let button = input.key(Key::MouseLeft);
        let mut to_local = scene.localizer(point);
        let mut in_parent = |node: AnyId| {
            let local = to_local(node).as_dvec2();
            scene[node].transform().transform_point2(local).as_vec2()
        };
        if button.pressed {
            self.grabs = self
                .under
                .iter()
                .map(|&node| Grab { node, at: in_parent(node), moved: Vec2::ZERO })
                .collect();
        }
        self.grabs.retain(|grab| (button.is_down() || button.released) && scene.contains(grab.node));
        for grab in &mut self.grabs {
            // A node scaled to nothing has no such space, and is not moved.
            let at = Some(in_parent(grab.node)).filter(|at| at.is_finite()).unwrap_or(grab.at);
            grab.moved = Some(at - grab.at).filter(|moved| moved.is_finite()).unwrap_or_default();
            grab.at = at;
        }
        if button.released && input.events.contains(&Event::Release(Key::MouseLeft)) {
            let under: foldhash::HashSet<_> = self.under.iter().collect();
            self.clicked.extend(self.grabs.iter().map(|grab| grab.node).filter(|node| under.contains(node)));
        }
    }
}
