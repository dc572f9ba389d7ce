use std::any::Any;
use std::ops::{Deref, DerefMut};

use glam::{Vec2, vec2};

use super::kind::Kind;
use super::motion::Hitbox;
use crate::base::{Rect, Transform, offset_by, placement};
use crate::effects::{Effect, Effects};
use crate::pixels::Blend;

/// One thing in a scene: the fields that every node has, and those of its kind `K` by `Deref`.
///
/// Build one with a kind's constructor and the builders here, in any order. Once it is in a scene,
/// change it by plain assignment.
///
/// ```
/// use halfcart::prelude::*;
///
/// let mut scene = Scene::new(320, 180);
/// let score = scene.add(Label::new("0").at(160.0, 20.0).size(24.0));
/// scene[score].text = "100".into();
/// scene[score].opacity = 0.5;
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
// The fields that every frame reads come first, to share cache lines.
#[repr(C)]
pub struct Node<K: ?Sized = dyn Kind> {
    /// Where its origin is in its parent.
    pub position: Vec2,
    /// The scale along its own axes. A negative one mirrors.
    pub scale: Vec2,
    /// The point of its box that sits at its origin, from (0, 0) at the top left to (1, 1). The centre
    /// by default. It moves the node's own content, not its children.
    pub anchor: Vec2,
    /// Clockwise, in degrees.
    pub rotation: f32,
    /// From 0 to 1. It multiplies down the tree.
    pub opacity: f32,
    /// Postrender hooks, which run in order on a private surface.
    pub effects: Effects,
    /// Whether it and its subtree are drawn.
    pub visible: bool,
    /// Whether it and its subtree are drawn on a private surface, to fade and blend as one.
    pub cache: bool,
    /// How it combines with what is below. `None` takes the parent's.
    pub blend: Option<Blend>,
    /// Whether the pointer can land on it or its subtree.
    pub pickable: bool,
    /// Whether it stays put on the screen, whatever the camera does. For top-level nodes only.
    pub fixed: bool,
    /// Cuts it and its subtree to a rectangle in its local space.
    pub clip: Option<Rect>,
    /// Its place among its siblings: higher is in front. Equals are drawn in the order they were added.
    pub z: i32,
    /// How much it scrolls with the camera: 1 as usual, less for distant layers. For top-level nodes only.
    pub parallax: Vec2,
    /// What collides, in place of its own outline.
    pub hitbox: Option<Hitbox>,
    /// For [`Scene::find`](crate::Scene::find).
    pub name: String,
    /// What it is.
    pub kind: K,
}

impl<K: Kind> Node<K> {
    /// A node of any kind, at the origin.
    pub fn new(kind: K) -> Self {
        Self {
            position: Vec2::ZERO,
            scale: Vec2::ONE,
            anchor: Vec2::splat(0.5),
            rotation: 0.0,
            opacity: 1.0,
            effects: Effects::default(),
            visible: true,
            cache: false,
            blend: None,
            pickable: true,
            fixed: false,
            clip: None,
            z: 0,
            parallax: Vec2::ONE,
            hitbox: None,
            name: String::new(),
            kind,
        }
    }
}

/// Builders.
impl<K> Node<K> {
    /// Sets the position.
    #[must_use]
    pub fn at(self, x: f32, y: f32) -> Self {
        Self { position: vec2(x, y), ..self }
    }

    /// Sets the position, from a point.
    #[must_use]
    pub fn position(self, point: impl Into<Vec2>) -> Self {
        Self { position: point.into(), ..self }
    }

    /// Sets the rotation, in degrees.
    #[must_use]
    pub fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Sets the same scale on both axes.
    #[must_use]
    pub fn scale(self, scale: f32) -> Self {
        self.scale_xy(scale, scale)
    }

    /// Sets the scale on each axis.
    #[must_use]
    pub fn scale_xy(self, x: f32, y: f32) -> Self {
        Self { scale: vec2(x, y), ..self }
    }

    /// Sets the anchor.
    #[must_use]
    pub fn anchor(self, x: f32, y: f32) -> Self {
        Self { anchor: vec2(x, y), ..self }
    }

    /// Sets the opacity.
    #[must_use]
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Sets whether it is drawn.
    #[must_use]
    pub fn visible(self, visible: bool) -> Self {
        Self { visible, ..self }
    }

    /// Sets the blend.
    #[must_use]
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend: Some(blend), ..self }
    }

    /// Sets the clip.
    #[must_use]
    pub fn clip(self, clip: impl Into<Rect>) -> Self {
        Self { clip: Some(clip.into()), ..self }
    }

    /// Gives it a private surface.
    #[must_use]
    pub fn cached(self) -> Self {
        Self { cache: true, ..self }
    }

    /// Adds an effect.
    #[must_use]
    pub fn effect(mut self, effect: impl Effect) -> Self {
        self.effects.push(effect);
        self
    }

    /// Sets its place among its siblings.
    #[must_use]
    pub fn z(self, z: i32) -> Self {
        Self { z, ..self }
    }

    /// Sets whether the pointer can land on it.
    #[must_use]
    pub fn pickable(self, pickable: bool) -> Self {
        Self { pickable, ..self }
    }

    /// Fixes it to the screen.
    #[must_use]
    pub fn fixed(self) -> Self {
        Self { fixed: true, ..self }
    }

    /// Sets how much it scrolls with the camera on each axis.
    #[must_use]
    pub fn parallax(self, x: f32, y: f32) -> Self {
        Self { parallax: vec2(x, y), ..self }
    }

    /// Sets what collides.
    #[must_use]
    pub fn hitbox(self, hitbox: Hitbox) -> Self {
        Self { hitbox: Some(hitbox), ..self }
    }

    /// Sets the name.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }
}

impl<K: ?Sized> Node<K> {
    /// Replaces the first effect of the same type, or adds this one if there is none.
    pub fn set_effect<E: Effect>(&mut self, effect: E) {
        match self.effects.get_mut() {
            Some(old) => *old = effect,
            None => self.effects.push(effect),
        }
    }

    /// Removes the first effect of a type, and says whether there was one.
    pub fn remove_effect<E: Effect>(&mut self) -> bool {
        self.effects.remove::<E>()
    }

    /// Removes the first effect of the same type, or adds this one if there is none.
    pub fn toggle_effect<E: Effect>(&mut self, effect: E) {
        if !self.effects.remove::<E>() {
            self.effects.push(effect);
        }
    }

    /// From its local space to its parent's.
    #[inline]
    pub(crate) fn transform(&self) -> Transform {
        placement(self.position, self.rotation, self.scale)
    }

    /// From its local space to wherever its parent's transform leads.
    #[inline(always)]
    pub(crate) fn placed_in(&self, parent: &Transform) -> Transform {
        let is_upright = self.rotation == 0.0 && self.scale == Vec2::ONE;
        if is_upright { offset_by(parent, self.position) } else { *parent * self.transform() }
    }

    /// Whether it is drawn on a private surface.
    #[inline]
    pub(crate) fn is_layer(&self) -> bool {
        self.cache || !self.effects.is_empty()
    }

    /// Whether, at the top level, it sees the camera differently from the rest.
    #[inline]
    pub(crate) fn has_own_view(&self) -> bool {
        self.fixed || self.parallax != Vec2::ONE
    }
}

impl<K: Kind + ?Sized> Node<K> {
    /// Its own box in its local space. Groups, lines and paths have none.
    pub fn local_box(&self) -> Option<Rect> {
        self.kind.own_box(self.anchor)
    }
}

impl<K: ?Sized> Deref for Node<K> {
    type Target = K;

    fn deref(&self) -> &K {
        &self.kind
    }
}

impl<K: ?Sized> DerefMut for Node<K> {
    fn deref_mut(&mut self) -> &mut K {
        &mut self.kind
    }
}

/// A node of any kind, from which the typed node can be had back.
pub(crate) trait AnyNode: Any + Send {
    fn node(&self) -> &Node;
    fn node_mut(&mut self) -> &mut Node;
}

impl<K: Kind> AnyNode for Node<K> {
    fn node(&self) -> &Node {
        self
    }

    fn node_mut(&mut self) -> &mut Node {
        self
    }
}

/// A [`Kind`], or `dyn Kind` for a handle to a node of any kind.
#[expect(private_bounds, reason = "sealed")]
pub trait KindOrAny: View {}

impl<K: View + ?Sized> KindOrAny for K {}

pub(crate) trait View: 'static {
    fn view(node: &dyn AnyNode) -> Option<&Node<Self>>;
    fn view_mut(node: &mut dyn AnyNode) -> Option<&mut Node<Self>>;
}

impl<K: Kind> View for K {
    #[inline]
    fn view(node: &dyn AnyNode) -> Option<&Node<K>> {
        (node as &dyn Any).downcast_ref()
    }

    #[inline]
    fn view_mut(node: &mut dyn AnyNode) -> Option<&mut Node<K>> {
        (node as &mut dyn Any).downcast_mut()
    }
}

impl View for dyn Kind {
    #[inline]
    fn view(node: &dyn AnyNode) -> Option<&Node> {
        Some(node.node())
    }

    #[inline]
    fn view_mut(node: &mut dyn AnyNode) -> Option<&mut Node> {
        Some(node.node_mut())
    }
}
