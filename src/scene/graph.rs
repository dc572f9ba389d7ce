use std::any::Any;
use std::fmt;
use std::ops::{Index, IndexMut};

use glam::{Vec2, vec2};

use super::playlist::Playlist;
use crate::base::limits::{MAX_PIXELS, MAX_SIDE};
use crate::base::{Color, IRect, Rect};
use crate::draw::Resources;
use crate::nodes::{Background, Kind, KindOrAny, Node, View};
use crate::render::Renderer;
use crate::tree::{AnyId, Camera, Id, ROOT, Tree};

/// A tree of nodes, the tweens that move them, and their picture.
///
/// Adding a node gives a `Copy` handle, and `scene[id]` is the node. Change it by plain assignment: the
/// scene finds out what to draw again.
///
/// ```
/// use halfcart::prelude::*;
///
/// let mut scene = Scene::new(320, 180);
/// let ship = scene.add(Group::new().at(160.0, 90.0));
/// scene.add_to(ship, Shape::polygon(20.0, 3).fill(Color::CYAN));
/// scene[ship].rotation += 90.0;
/// assert_eq!(scene.render().pixel(160, 90).unwrap().green(), 255);
/// ```
pub struct Scene {
    /// Which part of the world is shown.
    pub camera: Camera,
    pub(crate) tree: Tree,
    /// What it takes to merge in a later save of the file that it came from.
    pub(crate) origin: Option<Box<dyn Any + Send>>,
    pub(super) tweens: Playlist,
    pub(super) renderer: Renderer,
    pub(super) time: f64,
}

/// Nodes.
impl Scene {
    /// An empty scene with a transparent background. The size is brought within the [`limits`](crate::limits).
    pub fn new(width: u32, height: u32) -> Self {
        let width = width.clamp(1, MAX_SIDE);
        let height = height.clamp(1, MAX_SIDE.min((MAX_PIXELS / u64::from(width)) as u32));
        let size = vec2(width as f32, height as f32);
        Self {
            camera: Camera::new(size),
            tree: Tree::new(Node::new(Background { size, color: Color::TRANSPARENT })),
            origin: None,
            tweens: Playlist::default(),
            renderer: Renderer::new(IRect::sized(width, height), Resources::default()),
            time: 0.0,
        }
    }

    /// The width of the picture.
    pub fn width(&self) -> u32 {
        self.renderer.area().width()
    }

    /// The height of the picture.
    pub fn height(&self) -> u32 {
        self.renderer.area().height()
    }

    /// The width and height of the picture.
    pub fn size(&self) -> Vec2 {
        Rect::from(self.renderer.area()).size()
    }

    /// The colour behind everything.
    pub fn background(&self) -> Color {
        Background::view(self.tree.stored(ROOT)).map_or(Color::TRANSPARENT, |root| root.color)
    }

    /// Sets the colour behind everything. It is ordinary pixels, which a blend can erase.
    pub fn set_background(&mut self, color: Color) {
        if let Some(root) = Background::view_mut(self.tree.edit(ROOT)) {
            root.color = color;
        }
    }

    /// The parent of the top-level nodes. Its effects work on the whole screen.
    pub fn root(&self) -> AnyId {
        self.tree.id(ROOT)
    }

    /// The root, to change, as in `scene.root_mut().set_effect(Scanlines::new(0.3))`.
    pub fn root_mut(&mut self) -> &mut Node {
        self.tree.edit(ROOT).node_mut()
    }

    /// Adds a top-level node, in front of those with the same z.
    pub fn add<K: Kind>(&mut self, node: Node<K>) -> Id<K> {
        self.add_to(self.root(), node)
    }

    /// Adds a node as a child.
    ///
    /// # Panics
    /// If the parent is not in this scene.
    #[track_caller]
    pub fn add_to<K: Kind>(&mut self, parent: impl Into<AnyId>, node: Node<K>) -> Id<K> {
        let index = self.tree.insert(self.live(parent), Box::new(node));
        Id::new(index, self.tree.id(index).serial)
    }

    /// Removes a node with its subtree, and ends their tweens. If it is already gone, nothing happens.
    /// The root loses only its children.
    pub fn remove(&mut self, id: impl Into<AnyId>) {
        if let Some(index) = self.tree.index(id.into()) {
            self.tree.remove(index);
        }
    }

    /// Moves a node under another parent, or in front of its equals under the same one. Its fields stay
    /// as they are, so it may move on screen.
    ///
    /// # Panics
    /// If either is not in this scene, or if the parent is the node or one of its descendants.
    #[track_caller]
    pub fn set_parent(&mut self, id: impl Into<AnyId>, parent: impl Into<AnyId>) {
        let (index, parent) = (self.live(id), self.live(parent));
        assert!(!self.tree.is_within(parent, index), "a node cannot be moved into its own subtree");
        self.tree.reparent(index, parent);
    }

    /// Whether the node is in this scene.
    pub fn contains(&self, id: impl Into<AnyId>) -> bool {
        self.tree.index(id.into()).is_some()
    }

    /// The node, unless it has been removed.
    #[inline]
    pub fn get<K: KindOrAny + ?Sized>(&self, id: Id<K>) -> Option<&Node<K>> {
        K::view(self.tree.stored(self.tree.index(id.any())?))
    }

    /// The node to change, unless it has been removed.
    #[inline]
    pub fn get_mut<K: KindOrAny + ?Sized>(&mut self, id: Id<K>) -> Option<&mut Node<K>> {
        K::view_mut(self.tree.edit(self.tree.index(id.any())?))
    }

    /// The handle with its kind, if the node is here and of that kind.
    pub fn downcast<K: KindOrAny + ?Sized>(&self, id: impl Into<AnyId>) -> Option<Id<K>> {
        let id = id.into();
        Some(Id::new(id.index, id.serial)).filter(|&id| self.get(id).is_some())
    }

    /// The first node of kind `K` with this name, in paint order. `K` may be `dyn Kind`.
    ///
    /// ```
    /// # use halfcart::prelude::*;
    /// # let mut scene = Scene::new(1, 1);
    /// scene.add(Label::new("0").name("score"));
    /// let score = scene.find::<Label>("score").unwrap();
    /// assert_eq!(scene[score].text, "0");
    /// ```
    pub fn find<K: KindOrAny + ?Sized>(&self, name: &str) -> Option<Id<K>> {
        self.descendants(self.root()).filter(|&id| self[id].name == name).find_map(|id| self.downcast(id))
    }

    /// A node's parent. The root and removed nodes have none.
    pub fn parent(&self, id: impl Into<AnyId>) -> Option<AnyId> {
        self.tree.parent(self.tree.index(id.into())?).map(|parent| self.tree.id(parent))
    }

    /// A node's children in paint order. The list is a copy, so the scene can change while it is used.
    pub fn children(&self, id: impl Into<AnyId>) -> Vec<AnyId> {
        let children = self.tree.index(id.into()).map(|index| self.tree.children(index));
        children.into_iter().flatten().map(|child| self.tree.id(child)).collect()
    }

    /// All the nodes below one, in paint order.
    pub fn descendants(&self, id: impl Into<AnyId>) -> impl Iterator<Item = AnyId> {
        let index = self.tree.index(id.into());
        index.into_iter().flat_map(|index| self.tree.subtree(index).skip(1)).map(|index| self.tree.id(index))
    }

    /// How many nodes there are, not counting the root.
    pub fn node_count(&self) -> usize {
        self.tree.len()
    }

    #[track_caller]
    pub(crate) fn live(&self, id: impl Into<AnyId>) -> u32 {
        self.tree.index(id.into()).expect(NOT_HERE)
    }
}

const NOT_HERE: &str =
    "this node has been removed, or belongs to another scene; `Scene::get` can test for that";

/// Live reload.
impl Scene {
    /// Gives each node that `heir` names the tweens of a node of `other`, and ends those that `is_replaced`.
    pub(crate) fn take_tweens(
        &mut self,
        other: &mut Self,
        is_replaced: impl Fn(AnyId) -> bool,
        heir: impl Fn(AnyId) -> Option<AnyId>,
    ) {
        let kept = self.tweens.take().into_iter().filter(|tween| !is_replaced(tween.node));
        let inherited = other.tweens.take().into_iter().filter_map(|mut tween| {
            tween.node = heir(tween.node)?;
            Some(tween)
        });
        kept.chain(inherited).for_each(|tween| self.tweens.push(tween));
    }

    /// Takes on the size of `other`, and with it a new camera.
    pub(crate) fn take_size(&mut self, other: &Self) {
        let resources = std::mem::take(&mut self.renderer.resources);
        (self.renderer, self.camera) =
            (Renderer::new(other.renderer.area(), resources), other.camera.clone());
        if let Some(root) = Background::view_mut(self.tree.edit(ROOT)) {
            root.size = other.size();
        }
    }
}

/// # Panics
/// If the node has been removed, or belongs to another scene.
impl<K: KindOrAny + ?Sized> Index<Id<K>> for Scene {
    type Output = Node<K>;

    #[track_caller]
    #[inline]
    fn index(&self, id: Id<K>) -> &Node<K> {
        self.get(id).expect(NOT_HERE)
    }
}

impl<K: KindOrAny + ?Sized> IndexMut<Id<K>> for Scene {
    #[track_caller]
    #[inline]
    fn index_mut(&mut self, id: Id<K>) -> &mut Node<K> {
        self.get_mut(id).expect(NOT_HERE)
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Scene({} × {}, {} nodes)", self.width(), self.height(), self.node_count())
    }
}
