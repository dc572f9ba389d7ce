use std::any::{Any, type_name};
use std::fmt;

use glam::Vec2;

use crate::base::{Rect, Transform};
use crate::draw::Painter;
use crate::pixels::Filter;

/// What a node is: a [`Sprite`](crate::Sprite), [`Label`](crate::Label), [`Shape`](crate::Shape),
/// [`Group`](crate::Group) and so on. For a kind of your own, implement [`Draw`](crate::Draw).
#[expect(private_bounds, reason = "sealed: its methods speak of the renderer's own types")]
pub trait Kind: Content {
    /// The name of the kind's type.
    fn type_name(&self) -> &'static str;
}

impl<K: Content> Kind for K {
    fn type_name(&self) -> &'static str {
        type_name::<K>()
    }
}

/// The type's name, so that a node can be printed through an [`AnyId`](crate::AnyId).
impl fmt::Debug for dyn Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.type_name())
    }
}

/// A box of this size with its anchor at the origin.
#[inline]
pub(crate) fn anchored(size: Vec2, anchor: Vec2) -> Rect {
    Rect::from_size(size).translated(-anchor * size)
}

/// What the tree and the renderer ask of a kind. Everything is in the node's local space.
pub(crate) trait Content: Any + Send {
    /// The size of the box to which the anchor applies, if it has one.
    fn box_size(&self) -> Option<Vec2>;

    /// Where that box is.
    fn own_box(&self, anchor: Vec2) -> Option<Rect> {
        self.box_size().map(|size| anchored(size, anchor))
    }

    /// The box around all that it draws. Culling and private surfaces trust this.
    fn ink(&self, anchor: Vec2) -> Rect {
        self.own_box(anchor).unwrap_or_default()
    }

    /// Whether a pointer at this point is on it.
    fn is_hit(&self, anchor: Vec2, point: Vec2) -> bool {
        self.own_box(anchor).is_some_and(|own| own.contains(point))
    }

    /// Draws it. Several items that must fade or blend as one go through [`Painter::merged`].
    fn record(&self, anchor: Vec2, painter: &mut Painter);

    /// How a private surface of it should be sampled, or `None` if it draws nothing.
    fn sampling(&self) -> Option<Filter> {
        Some(Filter::Linear)
    }

    /// A corner of its texels, if it is a plain picture that a private surface should line up with.
    fn texel_corner(&self, _anchor: Vec2) -> Option<Vec2> {
        None
    }

    /// Whether it may draw outside `ink` as the camera moves, and so must never be culled.
    fn follows_camera(&self) -> bool {
        false
    }

    /// Whether it wants [`Self::advance`]. This is asked again after each edit and each advance.
    fn is_running(&self) -> bool {
        false
    }

    /// Moves it on in time. `to_world` is the node's own transform in the world.
    fn advance(&mut self, _seconds: f64, _to_world: &Transform) {}
}
