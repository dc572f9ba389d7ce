//! A node that a scene file made. Adding it is what records how to copy it, so live reload covers every kind.

use crate::nodes::{Kind, Node};
use crate::scene::Scene;
use crate::tree::AnyId;

#[derive(Clone, Copy)]
pub(super) struct Made {
    pub id: AnyId,
    copy: fn(&Scene, AnyId, &mut Scene, Option<AnyId>, AnyId) -> AnyId,
}

impl Made {
    pub fn add<K: Kind + Clone>(scene: &mut Scene, parent: AnyId, node: Node<K>) -> Self {
        Self { id: scene.add_to(parent, node).any(), copy: copy::<K> }
    }

    /// Copies it from its own scene into another: over the node `onto`, or else as a new child of `parent`.
    pub fn copy(self, from: &Scene, to: &mut Scene, onto: Option<AnyId>, parent: AnyId) -> AnyId {
        (self.copy)(from, self.id, to, onto, parent)
    }
}

fn copy<K: Kind + Clone>(
    from: &Scene,
    id: AnyId,
    to: &mut Scene,
    onto: Option<AnyId>,
    parent: AnyId,
) -> AnyId {
    let node = from[from.downcast::<K>(id).expect("it was added as this kind")].clone();
    let Some(onto) = onto.and_then(|onto| to.downcast::<K>(onto)) else {
        return to.add_to(parent, node).any();
    };
    to[onto] = node;
    onto.any()
}
