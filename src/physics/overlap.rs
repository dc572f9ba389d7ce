use std::borrow::Borrow;

use super::body::pieces;
use super::broad::Index;
use crate::scene::Scene;
use crate::tree::{Ancestors, AnyId, Id, Tree};

/// Collision.
///
/// A node collides with its [`hitbox`](crate::Node::hitbox) if it has one. Otherwise a shape collides with
/// its outline, made convex, a group with its children, and any other node with its box. Nodes are compared
/// in the world, whether or not they are visible, and those that only touch do not overlap.
impl Scene {
    /// Whether two nodes overlap. A removed node overlaps nothing, and no node overlaps itself.
    pub fn collides(&self, a: impl Into<AnyId>, b: impl Into<AnyId>) -> bool {
        let Some((a, b)) = self.tree.index(a.into()).zip(self.tree.index(b.into())) else { return false };
        if !(self.tree.is_leaf(a) && self.tree.is_leaf(b)) {
            return !pairs(&self.tree, &[(0, a)], &[(0, b)]).is_empty();
        }
        let (tree, mut is_hit) = (&self.tree, false);
        pieces(tree, a, &tree.to_world(a), &mut |piece| {
            pieces(tree, b, &tree.to_world(b), &mut |other| is_hit |= piece.overlaps(other))
        });
        is_hit && a != b
    }

    /// Each pair of a node of the first list and one of the second that overlap, as their places in the
    /// lists, sorted. Removed nodes are skipped, and no node overlaps itself.
    ///
    /// ```
    /// use halfcart::prelude::*;
    ///
    /// struct Enemy { id: Id<Shape>, health: u32 }
    ///
    /// let mut scene = Scene::new(320, 180);
    /// let bullets = [10.0, 100.0].map(|x| scene.add(Shape::circle(2.0).at(x, 50.0)));
    /// let mut enemies = [Enemy { id: scene.add(Shape::rect(20.0, 20.0).at(95.0, 45.0)), health: 3 }];
    ///
    /// for (bullet, enemy) in scene.overlaps(&bullets, enemies.iter().map(|enemy| enemy.id)) {
    ///     scene.remove(bullets[bullet]);
    ///     enemies[enemy].health -= 1;
    /// }
    /// assert!(enemies[0].health == 2 && !scene.contains(bullets[1]));
    /// ```
    pub fn overlaps<A: ?Sized, B: ?Sized>(
        &self,
        first: impl IntoIterator<Item = impl Borrow<Id<A>>>,
        second: impl IntoIterator<Item = impl Borrow<Id<B>>>,
    ) -> Vec<(usize, usize)> {
        let (first, second) = (self.members(first), self.members(second));
        let mut found = if second.len() <= first.len() {
            pairs(&self.tree, &first, &second)
        } else {
            pairs(&self.tree, &second, &first).into_iter().map(|(b, a)| (a, b)).collect()
        };
        found.sort();
        found.dedup();
        found
    }

    fn members<K: ?Sized>(&self, ids: impl IntoIterator<Item = impl Borrow<Id<K>>>) -> Vec<Member> {
        let ids = ids.into_iter();
        let mut members = Vec::with_capacity(ids.size_hint().0);
        members.extend(
            ids.enumerate().filter_map(|(place, id)| Some((place, self.tree.index(id.borrow().any())?))),
        );
        members
    }
}

/// A place in a list, and the index of the node there.
type Member = (usize, u32);

/// Indexes the `few` and looks up each of the `many`. Nodes of several pieces may be paired more than once.
fn pairs(tree: &Tree, many: &[Member], few: &[Member]) -> Vec<(usize, usize)> {
    let (mut targets, mut ancestors) = (Vec::with_capacity(few.len()), Ancestors::default());
    for &member in few {
        pieces(tree, member.1, &ancestors.place(tree, member.1), &mut |piece| {
            targets.push((member, piece.clone()))
        });
    }
    let mut extents: Vec<_> = targets.iter().map(|(_, piece)| piece.extent()).enumerate().collect();
    let mut found = Vec::with_capacity(many.len());
    let Some(index) = Index::new(&mut extents) else { return found };
    for &(place, node) in many {
        pieces(tree, node, &ancestors.place(tree, node), &mut |piece| {
            index.search(piece.extent(), &mut |number| {
                let ((other_place, other_node), other) = &targets[number];
                if node != *other_node && piece.overlaps(other) {
                    found.push((place, *other_place));
                }
            });
        });
    }
    found
}
