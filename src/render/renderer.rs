use tiny_skia::Pixmap;

use super::layer::LastHook;
use super::recorder::{Memo, Recorder};
use super::spill::Draft;
use crate::base::{IRect, Rect, Transform, next_serial};
use crate::draw::{Canvas, Output, Pen, Resources, Stats};
use crate::pixels::Blend;
use crate::raster::{Damage, Entry, List, Target};
use crate::tree::{Camera, Id, ROOT, Tree};

/// Identifies a picture: it changes whenever the pixels may have, and no two pictures share one.
pub(crate) type Revision = u64;

/// What to draw.
#[derive(Clone, Copy)]
pub(crate) struct Shot<'a> {
    pub camera: &'a Camera,
    pub time: f64,
}

/// What a picture was made from.
enum Content {
    Listed(List),
    /// The key of a [`LastHook`].
    Hooked(u64),
}

/// A picture, and what it takes to bring it up to date cheaply.
pub(crate) struct Renderer {
    pub resources: Resources,
    area: IRect,
    shown: Option<(Pixmap, Content)>,
    out: Output,
    memos: Vec<Option<Memo>>,
    damage: Damage,
    stats: Stats,
    revision: Revision,
    /// Whether the last frame spilled.
    is_crowded: bool,
    /// The tree's count, as of the last frame.
    removals: u64,
}

impl Renderer {
    pub fn new(area: IRect, resources: Resources) -> Self {
        let (out, damage, stats) = Default::default();
        Self {
            resources,
            area,
            shown: None,
            out,
            memos: Vec::new(),
            damage,
            stats,
            revision: next_serial(),
            is_crowded: false,
            removals: 0,
        }
    }

    pub fn render(&mut self, tree: &mut Tree, shot: Shot) -> (&Pixmap, Revision) {
        let (mut pixmap, mut last) = self.shown.take().map_or_else(
            || {
                (
                    Pixmap::new(self.area.width(), self.area.height())
                        .expect("the size is within the limits"),
                    None,
                )
            },
            |(pixmap, content)| (pixmap, Some(content)),
        );
        if std::mem::replace(&mut self.removals, tree.removals()) != self.removals {
            self.resources.surfaces.forget(|owner| tree.index(Id::new(owner.index, owner.serial)).is_none());
        }
        self.out.textures.forget_dropped();
        if self.out.textures.is_stale(shot.time) {
            self.out = Output::default();
            tree.touch_all();
            last.take_if(|content| matches!(content, Content::Hooked(_)));
        }
        let content = match self.record(tree, shot) {
            Some(hook) => self.run_last_hook(tree, &hook, &mut pixmap, last),
            None => self.repaint(&mut pixmap, last),
        };
        self.stats = self.resources.take_stats();
        if !self.damage.is_empty() {
            self.revision = next_serial();
        }
        (&self.shown.insert((pixmap, content)).0, self.revision)
    }

    fn record(&mut self, tree: &mut Tree, Shot { camera, time }: Shot) -> Option<LastHook> {
        tree.settle();
        (self.out.time, self.out.scroll) = (time, camera.scroll());
        self.out.view_center = Rect::from(self.area).center();
        let (resources, out) = (&self.resources, &mut self.out);
        let memos = resources.compositor.cull.then_some(&mut self.memos);
        let mut recorder = Recorder {
            tree,
            camera,
            resources,
            out,
            memos,
            visited: 0,
            last_hook: None,
            seeds: Default::default(),
            draft: Draft::of_picture(self.area, resources),
            was_crowded: self.is_crowded,
        };
        recorder.node(ROOT, tree.node(ROOT), &Pen::new(Transform::IDENTITY), &self.area.into());
        let Recorder { visited, last_hook, draft, .. } = recorder;
        self.is_crowded = draft.is_crowded(resources);
        draft.finish(&mut self.out.entries);
        resources.counters.nodes.add(visited);
        tree.next_epoch();
        last_hook
    }

    fn repaint(&mut self, pixmap: &mut Pixmap, last: Option<Content>) -> Content {
        let (area, list) = (self.area, List::new(std::mem::take(&mut self.out.entries)));
        self.damage = match last {
            Some(Content::Listed(old)) => Damage::between(&old, &list, area),
            _ => Damage::all(area),
        };
        let target = Target { pixels: pixmap.data_mut().as_chunks_mut().0, area };
        self.resources.counters.pixels.add(self.resources.compositor.repaint(target, &list, &self.damage));
        Content::Listed(list)
    }

    fn run_last_hook(
        &mut self,
        tree: &Tree,
        hook: &LastHook,
        pixmap: &mut Pixmap,
        last: Option<Content>,
    ) -> Content {
        self.damage = Damage::default();
        if hook.node != ROOT || !matches!(last, Some(Content::Hooked(key)) if key == hook.key) {
            let (effects, _) = tree.node(hook.node).effects.split();
            let run = |canvas: &mut Canvas| effects.last().into_iter().for_each(|effect| effect.run(canvas));
            let (used, is_opaque) = Canvas::paint_on(
                pixmap.as_mut(),
                Some(&hook.input),
                hook.surface,
                (&self.resources, self.out.time),
                run,
            );
            self.out.textures.include(&used);
            self.resources.counters.surfaces.add(1);
            let painted = self.area.area() + self.surround(pixmap, is_opaque);
            self.resources.counters.pixels.add(painted);
            self.damage = Damage::all(self.area);
        }
        Content::Hooked(hook.key)
    }

    /// Puts the background behind a picture, and the other entries in front of it.
    fn surround(&mut self, pixmap: &mut Pixmap, is_opaque: bool) -> u64 {
        let mut entries = std::mem::take(&mut self.out.entries);
        match entries.first_mut() {
            Some(background @ Entry::Item(_)) if is_opaque => *background = Entry::Gap,
            Some(Entry::Item(background)) => background.blend = Blend::DestinationOver,
            _ => {}
        }
        let target = Target { pixels: pixmap.data_mut().as_chunks_mut().0, area: self.area };
        self.resources.compositor.draw_list(target, &List::new(entries))
    }

    pub fn area(&self) -> IRect {
        self.area
    }

    pub fn damage(&self) -> &Damage {
        &self.damage
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }
}
