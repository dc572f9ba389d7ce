//! Who is whose child, in what order, and what has been touched.
//!
//! A node's children are kept in runs of a few dozen. A run is the unit that is culled, kept from frame
//! to frame and marked as touched, so the cost of a change does not grow with the number of siblings.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::id::{AnyId, Id};
use crate::base::{Rect, next_serial};
use crate::nodes::{AnyNode, Kind, Node};

pub(crate) const ROOT: u32 = 0;
const RUN_LENGTH: usize = 32;
const NO_RUN: u32 = u32::MAX;

#[derive(Default)]
struct Slot {
    node: Option<Box<dyn AnyNode>>,
    /// That of the node's handle, or 0 while the slot is free.
    serial: u64,
    /// When it joined its parent, which orders siblings of equal z.
    joined: u64,
    /// The z by which it was last sorted.
    z: i32,
    /// The run that it is in.
    run: u32,
    /// The runs of its children.
    runs: Vec<u32>,
}

/// Consecutive siblings.
#[derive(Default)]
pub(crate) struct Run {
    parent: u32,
    /// When it was opened, which orders it among its parent's runs.
    opened: u64,
    pub children: Vec<u32>,
    /// The epoch in which anything in or under it was last open to change.
    pub touched: u64,
    /// Whether it is in [`Tree::edited`].
    edited: bool,
    pub(super) reach: OnceCell<RunReach>,
}

/// Where a subtree draws, in its parent's space.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reach {
    pub rect: Rect,
    /// Whether it can also change pixels outside `rect`.
    pub unbounded: bool,
    /// Whether `rect` may miss a little of it, so that it must not be culled.
    pub rough: bool,
    /// Whether any of it is sampled smoothly.
    pub smooth: bool,
}

pub(crate) struct RunReach {
    pub all: Reach,
    pub each: Box<[Reach]>,
}

pub(crate) struct Tree {
    slots: Vec<Slot>,
    runs: Vec<Run>,
    free_slots: Vec<u32>,
    free_runs: Vec<u32>,
    /// Runs in which a node may have a new z, or have started to run.
    edited: Vec<u32>,
    running: BTreeSet<AnyId>,
    epoch: u64,
    joins: u64,
    removals: u64,
}

impl Tree {
    pub fn new(root: Node<impl Kind>) -> Self {
        let root = Slot { node: Some(Box::new(root)), serial: next_serial(), run: NO_RUN, ..Slot::default() };
        Self {
            slots: vec![root],
            runs: Vec::new(),
            free_slots: Vec::new(),
            free_runs: Vec::new(),
            edited: Vec::new(),
            running: BTreeSet::new(),
            epoch: 1,
            joins: 0,
            removals: 0,
        }
    }

    /// How many nodes there are, not counting the root.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free_slots.len() - 1
    }

    /// The index of a handle's node, if it is still here.
    #[inline]
    pub fn index(&self, id: AnyId) -> Option<u32> {
        self.slots.get(id.index as usize).is_some_and(|slot| slot.serial == id.serial).then_some(id.index)
    }

    #[inline]
    pub fn id(&self, index: u32) -> AnyId {
        Id::new(index, self.slots[index as usize].serial)
    }

    #[inline]
    pub fn stored(&self, index: u32) -> &dyn AnyNode {
        self.slots[index as usize].node.as_deref().expect("the index is of a live node")
    }

    #[inline]
    pub fn node(&self, index: u32) -> &Node {
        self.stored(index).node()
    }

    /// A node, open to any change.
    #[inline]
    pub fn edit(&mut self, index: u32) -> &mut dyn AnyNode {
        self.mark_edited(self.slots[index as usize].run);
        self.animate(index)
    }

    /// A node, open to changes that leave its z alone and do not start it running.
    #[inline(always)]
    pub fn animate(&mut self, index: u32) -> &mut dyn AnyNode {
        self.touch(self.slots[index as usize].run);
        self.slots[index as usize].node.as_deref_mut().expect("the index is of a live node")
    }

    #[inline]
    fn mark_edited(&mut self, run: u32) {
        if self.runs.get_mut(run as usize).is_some_and(|run| !std::mem::replace(&mut run.edited, true)) {
            self.edited.push(run);
        }
    }

    #[inline]
    fn touch(&mut self, mut index: u32) {
        while let Some(run) = self.runs.get_mut(index as usize) {
            if run.touched == self.epoch && run.reach.get().is_none() {
                break;
            }
            (run.touched, run.reach) = (self.epoch, OnceCell::new());
            index = self.slots[run.parent as usize].run;
        }
    }

    /// Marks everything as changed, because something that the nodes share has.
    pub fn touch_all(&mut self) {
        for run in &mut self.runs {
            (run.touched, run.reach) = (self.epoch, OnceCell::new());
        }
    }

    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    /// Lets later changes be told from those so far.
    pub fn next_epoch(&mut self) {
        self.epoch += 1;
    }

    #[inline]
    pub fn parent(&self, index: u32) -> Option<u32> {
        self.runs.get(self.slots[index as usize].run as usize).map(|run| run.parent)
    }

    /// The node, its parent, and so on up to the root.
    pub fn lineage(&self, index: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(index), |&index| self.parent(index))
    }

    /// Whether `index` is `top` or lies below it.
    pub fn is_within(&self, index: u32, top: u32) -> bool {
        // The way up to `top` is no longer than its subtree is large, so the shorter walk settles it.
        let below = |index| self.runs(index).flat_map(|(_, run)| &run.children);
        let mut pending = vec![below(top)];
        let mut has_another = || {
            while let Some(siblings) = pending.last_mut() {
                if let Some(&child) = siblings.next() {
                    pending.push(below(child));
                    return true;
                }
                pending.pop();
            }
            false
        };
        self.lineage(index).find(|&above| above == top || !has_another()) == Some(top)
    }

    /// The runs of a node's children, each with its own index. They are in paint order once settled.
    #[inline]
    pub fn runs(&self, index: u32) -> impl ExactSizeIterator<Item = (u32, &Run)> + DoubleEndedIterator {
        self.slots[index as usize].runs.iter().map(|&run| (run, &self.runs[run as usize]))
    }

    #[inline]
    pub fn is_leaf(&self, index: u32) -> bool {
        self.slots[index as usize].runs.is_empty()
    }

    /// What orders a node among its siblings. The second part is the same on every run.
    pub fn rank(&self, index: u32) -> (i32, u64) {
        (self.node(index).z, self.slots[index as usize].joined)
    }

    /// A node's children in paint order.
    pub fn children(&self, index: u32) -> Vec<u32> {
        let mut children: Vec<u32> = self.runs(index).flat_map(|(_, run)| &run.children).copied().collect();
        children.sort_by_cached_key(|&child| self.rank(child));
        children
    }

    /// A node and all below it, in paint order.
    pub fn subtree(&self, index: u32) -> impl Iterator<Item = u32> {
        let mut pending = vec![index];
        std::iter::from_fn(move || {
            pending.pop().inspect(|&index| pending.extend(self.children(index).iter().rev()))
        })
    }

    pub fn insert(&mut self, parent: u32, node: Box<dyn AnyNode>) -> u32 {
        let index = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.slots.len() as u32 - 1
        });
        self.slots[index as usize] = Slot { node: Some(node), serial: next_serial(), ..Slot::default() };
        self.attach(index, parent);
        index
    }

    /// Moves a node in front of its equals under `parent`, which must not be in its own subtree.
    pub fn reparent(&mut self, index: u32, parent: u32) {
        self.detach(index);
        self.attach(index, parent);
    }

    /// Removes a node with its subtree. The root loses only its children.
    pub fn remove(&mut self, index: u32) {
        if index == ROOT {
            return self.children(ROOT).into_iter().rev().for_each(|child| self.remove(child));
        }
        self.detach(index);
        self.removals += 1;
        let mut pending = vec![index];
        while let Some(index) = pending.pop() {
            for run in std::mem::take(&mut self.slots[index as usize]).runs {
                pending.append(&mut self.runs[run as usize].children);
                self.free_runs.push(run);
            }
            self.free_slots.push(index);
        }
    }

    /// How often anything has been removed.
    pub fn removals(&self) -> u64 {
        self.removals
    }

    fn attach(&mut self, index: u32, parent: u32) {
        // It takes the last sibling's z for now, so that `settle` sorts only if its own differs.
        let last = self.runs(parent).next_back().and_then(|(_, run)| run.children.last());
        let z = last.map_or_else(|| self.node(index).z, |&last| self.slots[last as usize].z);
        self.joins += 1;
        let slot = &mut self.slots[index as usize];
        (slot.joined, slot.z) = (self.joins, z);
        self.append(index, parent);
        self.edit(index);
    }

    fn append(&mut self, index: u32, parent: u32) {
        let open = self.slots[parent as usize].runs.last().copied();
        let run =
            open.filter(|&run| self.runs[run as usize].children.len() < RUN_LENGTH).unwrap_or_else(|| {
                let run = self.free_runs.pop().unwrap_or_else(|| {
                    self.runs.push(Run::default());
                    self.runs.len() as u32 - 1
                });
                let fresh = &mut self.runs[run as usize];
                (fresh.parent, fresh.opened, fresh.touched) = (parent, self.joins, 0);
                self.slots[parent as usize].runs.push(run);
                run
            });
        self.runs[run as usize].children.push(index);
        self.slots[index as usize].run = run;
        self.touch(run);
    }

    fn detach(&mut self, index: u32) {
        let place = self.slots[index as usize].run;
        self.touch(place);
        let run = &mut self.runs[place as usize];
        run.children.retain(|&child| child != index);
        if run.children.is_empty() {
            let (siblings, opened) = (&mut self.slots[run.parent as usize].runs, run.opened);
            siblings.remove(siblings.partition_point(|&other| self.runs[other as usize].opened < opened));
            self.free_runs.push(place);
        }
    }

    /// Takes in the edits so far: sorts siblings whose z has changed, and notes which nodes run.
    pub fn settle(&mut self) {
        let mut unsorted = BTreeSet::new();
        while let Some(run) = self.edited.pop() {
            self.runs[run as usize].edited = false;
            let run = &self.runs[run as usize];
            for &child in &run.children {
                let slot = &self.slots[child as usize];
                let Some(node) = slot.node.as_deref().map(AnyNode::node) else { continue };
                if node.z != slot.z {
                    unsorted.insert(run.parent);
                }
                if node.kind.is_running() {
                    self.running.insert(Id::new(child, slot.serial));
                }
            }
        }
        unsorted.into_iter().for_each(|parent| self.sort(parent));
    }

    /// Deals a node's children back into its runs in order. Runs that keep their members stay untouched.
    fn sort(&mut self, parent: u32) {
        let mut sorted = self.children(parent).into_iter();
        for run in self.slots[parent as usize].runs.clone() {
            for place in 0..self.runs[run as usize].children.len() {
                let child = sorted.next().expect("sorting keeps the count");
                let z = self.node(child).z;
                let slot = &mut self.slots[child as usize];
                (slot.z, slot.run) = (z, run);
                if std::mem::replace(&mut self.runs[run as usize].children[place], child) != child {
                    self.touch(run);
                }
            }
        }
    }

    /// The nodes that want to be advanced, oldest first.
    pub fn running(&mut self) -> Vec<u32> {
        self.settle();
        let mut running = std::mem::take(&mut self.running);
        running.retain(|&id| self.index(id).is_some_and(|index| self.node(index).kind.is_running()));
        self.running = running;
        self.running.iter().map(|id| id.index).collect()
    }
}
