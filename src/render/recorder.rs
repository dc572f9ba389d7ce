//! Walks the tree in paint order and lists what to draw.

use std::sync::{Arc, Weak};

use glam::Vec2;

use super::layer::{self, LastHook, Subtree};
use super::mosaic;
use super::spill::Draft;
use crate::base::{IRect, Owner, Rect, Transform, deeper};
use crate::draw::{Clip, Output, Painter, Pen, Resources};
use crate::nodes::Node;
use crate::raster::{Entry, List};
use crate::tree::{Camera, ROOT, Run, Tree};

/// How many pixels past its bounds a node may draw, through rounding and anti-aliasing.
const SPILL: i32 = 4;

/// What a run last recorded, and under what. The list lives only while some frame or surface shows it.
pub(super) struct Memo {
    list: Weak<List>,
    epoch: u64,
    pen: Pen,
    clip: Clip,
}

pub(super) struct Recorder<'a> {
    pub tree: &'a Tree,
    pub camera: &'a Camera,
    pub resources: &'a Resources,
    pub out: &'a mut Output,
    /// By run. Without them, nothing is reused or culled.
    pub memos: Option<&'a mut Vec<Option<Memo>>>,
    pub visited: u64,
    pub last_hook: Option<LastHook>,
    pub seeds: foldhash::HashMap<u32, u32>,
    pub draft: Draft,
    /// Whether the last frame spilled.
    pub was_crowded: bool,
}

impl Recorder<'_> {
    /// Records a node and its subtree under its parent's pen and clip.
    #[inline(always)]
    pub fn node(&mut self, index: u32, node: &Node, parent: &Pen, clip: &Clip) {
        self.visited += 1;
        if !node.visible {
            return;
        }
        let pen = Pen {
            transform: node.placed_in(&parent.transform),
            opacity: parent.opacity * node.opacity.clamp(0.0, 1.0),
            blend: node.blend.unwrap_or(parent.blend),
            nesting: parent.nesting,
        };
        if node.is_layer() {
            layer::record(self, index, pen, clip);
        } else {
            self.content(index, node, pen, clip);
        }
    }

    /// Records a node's own content and then its children, within its clip.
    #[inline(always)]
    fn content(&mut self, index: u32, node: &Node, pen: Pen, clip: &Clip) {
        if node.clip.is_none() && self.tree.is_leaf(index) {
            node.kind.record(node.anchor, &mut self.painter(index, pen, clip));
        } else {
            self.branch(index, node, pen, clip);
        }
    }

    fn branch(&mut self, index: u32, node: &Node, pen: Pen, clip: &Clip) {
        let narrowed = node.clip.map(|rect| clip.within_rect(rect, &pen.transform, self.resources));
        let clip = narrowed.as_ref().unwrap_or(clip);
        if clip.bounds.is_empty() {
            return;
        }
        node.kind.record(node.anchor, &mut self.painter(index, pen, clip));
        if !self.tree.is_leaf(index) {
            deeper(|| self.children(index, &pen, clip));
        }
    }

    fn children(&mut self, parent: u32, pen: &Pen, clip: &Clip) {
        let screen = (parent == ROOT).then_some(pen);
        let pen = &screen.map_or(*pen, |screen| through(screen, self.camera.view(Vec2::ONE)));
        // Under these blends even a child that cannot be seen clears the clip.
        let visible =
            (self.memos.is_some() && !pen.blend.is_unbounded()).then(|| visible_area(pen, clip)).flatten();
        let tree = self.tree;
        self.out.entries.reserve(tree.runs(parent).len());
        for (index, run) in tree.runs(parent) {
            // Bounds are worth working out only for nodes that are likely to keep them. At first, that is all.
            let cull = visible.filter(|_| run.touched < tree.epoch() || tree.epoch() == 1);
            let entry = match self.recall(index, run, pen, clip) {
                Some(list) => Entry::List(list),
                None if cull.is_some_and(|visible| !tree.reach(run).all.touches(visible)) => Entry::Gap,
                None => Entry::List(self.run(index, run, cull, (screen, pen), clip)),
            };
            self.out.entries.push(entry);
        }
    }

    #[inline]
    fn recall(&self, index: u32, run: &Run, pen: &Pen, clip: &Clip) -> Option<Arc<List>> {
        let memo = self.memos.as_ref()?.get(index as usize)?.as_ref()?;
        (run.touched <= memo.epoch && memo.pen == *pen && memo.clip == *clip).then(|| memo.list.upgrade())?
    }

    /// `screen` is the root's own pen, if these are its children.
    fn run(
        &mut self,
        index: u32,
        run: &Run,
        visible: Option<Rect>,
        (screen, pen): (Option<&Pen>, &Pen),
        clip: &Clip,
    ) -> Arc<List> {
        let tree = self.tree;
        let was_volatile = std::mem::take(&mut self.out.volatile);
        let entries = self.capture(|recorder| {
            if visible.is_some()
                && mosaic::record(tree, run, &mut recorder.painter(run.children[0], *pen, clip))
            {
                return;
            }
            recorder.out.entries.reserve_exact(run.children.len());
            let reach = visible.map(|visible| (visible, &tree.reach(run).each));
            for (place, &child) in run.children.iter().enumerate() {
                if reach.is_some_and(|(visible, each)| !each[place].touches(visible)) {
                    continue;
                }
                let node = tree.node(child);
                let own = screen
                    .filter(|_| node.has_own_view())
                    .map(|screen| through(screen, recorder.camera.view_for(node)));
                recorder.out.volatile |= own.is_some();
                recorder.node(child, node, own.as_ref().unwrap_or(pen), clip);
                if recorder.draft.is_full(recorder.resources) {
                    recorder.spill();
                }
            }
        });
        let list = Arc::new(List::new(entries));
        if let Some(memos) = &mut self.memos {
            memos.resize_with(memos.len().max(index as usize + 1), || None);
            let memo =
                || Memo { list: Arc::downgrade(&list), epoch: tree.epoch(), pen: *pen, clip: clip.clone() };
            memos[index as usize] = (!self.out.volatile).then(memo);
        }
        self.out.volatile |= was_volatile;
        list
    }

    /// The entries that `record` adds, apart from those so far.
    #[inline]
    fn capture(&mut self, record: impl FnOnce(&mut Self)) -> Vec<Entry> {
        self.draft.open.push(std::mem::take(&mut self.out.entries));
        record(self);
        std::mem::replace(&mut self.out.entries, self.draft.open.pop().unwrap_or_default())
    }

    #[cold]
    fn spill(&mut self) {
        // A deferred hook has yet to paint what lies behind these entries.
        if self.last_hook.is_none() {
            self.draft.spill(&mut self.out.entries, self.resources);
            self.out.volatile = true;
        }
    }
}

impl<'a> Subtree<'a> for Recorder<'a> {
    fn tree(&self) -> &'a Tree {
        self.tree
    }

    #[inline]
    fn painter<'b>(&'b mut self, index: u32, pen: Pen, clip: &'b Clip) -> Painter<'b> {
        Painter {
            out: self.out,
            resources: self.resources,
            clip,
            pen,
            owner: Owner::new(index, self.tree.id(index).serial),
        }
    }

    fn may_defer(&self, index: u32) -> bool {
        let root = self.tree.node(ROOT);
        let is_plain = !root.is_layer()
            && root.clip.is_none()
            && root.blend.is_none()
            && root.transform() == Transform::IDENTITY;
        let is_backmost = || self.tree.runs(ROOT).next().is_some_and(|(_, run)| run.children[0] == index);
        self.memos.is_some() && (index == ROOT || is_plain && !self.was_crowded && is_backmost())
    }

    fn defer(&mut self, hook: LastHook) {
        self.last_hook = Some(hook);
    }

    fn entries(&mut self, index: u32, pen: Pen, area: IRect, remember: bool) -> Vec<Entry> {
        let parked = if remember { None } else { self.memos.take() };
        let draft = self.draft.inner(area, self.resources);
        let (outer_draft, outer_entries) =
            (std::mem::replace(&mut self.draft, draft), std::mem::take(&mut self.out.entries));
        self.content(index, self.tree.node(index), pen, &area.into());
        // The cache keeps a surface's list beside its pixels.
        if self.draft.is_crowded(self.resources) && !self.tree.is_leaf(index) {
            self.draft.spill(&mut self.out.entries, self.resources);
        }
        std::mem::replace(&mut self.draft, outer_draft).finish(&mut self.out.entries);
        self.memos = self.memos.take().or(parked);
        std::mem::replace(&mut self.out.entries, outer_entries)
    }

    fn seeds(&mut self) -> &mut foldhash::HashMap<u32, u32> {
        &mut self.seeds
    }
}

fn through(pen: &Pen, view: Transform) -> Pen {
    Pen { transform: pen.transform * view, ..*pen }
}

/// The part of local space that can be seen, with room for the rounding of single-precision bounds.
fn visible_area(pen: &Pen, clip: &Clip) -> Option<Rect> {
    let area = Rect::from(clip.bounds.inflated(SPILL)).transformed(&pen.transform.inverse());
    let area = area.inflated(area.min().abs().max(area.max().abs()).max_element() * 1e-5);
    (area.min().is_finite() && area.max().is_finite()).then_some(area)
}
