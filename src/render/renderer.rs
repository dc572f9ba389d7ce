use tiny_skia::Pixmap;

use super::recorder::{Memo, Recorder};
use crate::base::{IRect, Rect, Transform, next_serial};
use crate::draw::{Output, Pen, Resources, Stats};
use crate::raster::{Damage, List, Target};
use crate::tree::{Camera, ROOT, Tree};

/// Identifies a picture: it changes whenever the pixels may have, and no two pictures share one.
pub(crate) type Revision = u64;

/// What to draw.
#[derive(Clone, Copy)]
pub(crate) struct Shot<'a> {
    pub camera: &'a Camera,
    pub time: f64,
}

/// A picture, and what it takes to bring it up to date cheaply.
pub(crate) struct Renderer {
    pub resources: Resources,
    area: IRect,
    /// The last frame and its display list.
    shown: Option<(Pixmap, List)>,
    out: Output,
    memos: Vec<Option<Memo>>,
    damage: Damage,
    stats: Stats,
    revision: Revision,
}

impl Renderer {
    pub fn new(area: IRect, resources: Resources) -> Self {
        let (out, damage, stats) = Default::default();
        Self { resources, area, shown: None, out, memos: Vec::new(), damage, stats, revision: next_serial() }
    }

    pub fn render(&mut self, tree: &mut Tree, Shot { camera, time }: Shot) -> (&Pixmap, Revision) {
        self.out.textures.forget_dropped();
        if self.out.textures.is_stale(time) {
            self.out = Output::default();
            tree.touch_all();
        }
        tree.settle();
        (self.out.time, self.out.scroll) = (time, camera.scroll());
        self.out.view_center = Rect::from(self.area).center();
        let (resources, area) = (&self.resources, self.area);
        let memos = resources.compositor.cull.then_some(&mut self.memos);
        let mut recorder = Recorder { tree, camera, resources, out: &mut self.out, memos, visited: 0 };
        recorder.node(ROOT, tree.node(ROOT), &Pen::new(Transform::IDENTITY), &area.into());
        resources.counters.nodes.add(recorder.visited);
        tree.next_epoch();

        let list = List::new(std::mem::take(&mut self.out.entries));
        let mut pixmap;
        (pixmap, self.damage) = match self.shown.take() {
            Some((pixmap, old)) => (pixmap, Damage::between(&old, &list, area)),
            None => (
                Pixmap::new(area.width(), area.height()).expect("the size is within the limits"),
                Damage::all(area),
            ),
        };
        let target = Target { pixels: pixmap.data_mut().as_chunks_mut().0, area };
        resources.counters.pixels.add(resources.compositor.repaint(target, &list, &self.damage));
        self.stats = resources.take_stats();
        if !self.damage.is_empty() {
            self.revision = next_serial();
        }
        (&self.shown.insert((pixmap, list)).0, self.revision)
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
