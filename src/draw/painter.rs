//! Collects display items under a transform, opacity, blend and clip.

use glam::{DVec2, IVec2, Vec2, ivec2};

use super::clip::Clip;
use super::resources::Resources;
use crate::base::{Color, IRect, Owner, Rect, Transform};
use crate::pixels::{Blend, Watch};
use crate::raster::{Entry, Item, Shade, Source};

/// A surface larger than this covers only what can be seen.
const CROP_ABOVE: u64 = 256 * 256;
/// Cropping to a coarse grid lets a surface scroll for a while before it is drawn again.
const CROP_GRID: i32 = 128;

/// The part of the drawing state that is inherited by value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pen {
    pub transform: Transform,
    pub opacity: f32,
    pub blend: Blend,
    /// How many surfaces with effects this drawing lies within.
    pub nesting: u8,
}

impl Pen {
    pub fn new(transform: Transform) -> Self {
        Self { transform, opacity: 1.0, blend: Blend::SourceOver, nesting: 0 }
    }
}

/// The entries recorded so far, and what they depend on.
#[derive(Default)]
pub(crate) struct Output {
    pub entries: Vec<Entry>,
    pub textures: Watch,
    pub time: f64,
    /// How far the camera is from where it starts.
    pub scroll: Vec2,
    /// The centre of the screen.
    pub view_center: Vec2,
    /// Whether the entries depend on the time or the camera, and so cannot be kept for the next frame.
    pub volatile: bool,
}

pub(crate) struct Painter<'a> {
    pub out: &'a mut Output,
    pub resources: &'a Resources,
    pub clip: &'a Clip,
    pub pen: Pen,
    /// Identifies whoever is drawing, for the surfaces that it keeps.
    pub owner: Owner,
}

/// A surface that lines up with the pixels and moves with them: its pixel (x, y) lands on `at + (x, y)`.
pub(crate) struct Placement {
    pub at: IVec2,
    /// From local space to the surface.
    pub transform: Transform,
    pub region: IRect,
}

impl Placement {
    pub fn bounds(&self) -> IRect {
        self.region.translated(self.at.x, self.at.y)
    }
}

impl Painter<'_> {
    /// The scene's time, for a node that changes with it.
    pub fn time(&mut self) -> f64 {
        self.out.volatile = true;
        self.out.time
    }

    /// How far the camera is from where it starts, for a node with its own parallax.
    pub fn scroll(&mut self) -> Vec2 {
        self.out.volatile = true;
        self.out.scroll
    }

    /// The box around the part of local space that can be seen.
    pub fn visible(&self) -> Rect {
        Rect::from(self.clip.bounds.inflated(1)).transformed(&self.pen.transform.inverse())
    }

    /// Whether an item with these bounds is drawn as it is: with no fading, blend or soft clip.
    #[inline]
    pub fn is_plain_within(&self, bounds: IRect) -> bool {
        (self.pen.opacity, self.pen.blend) == (1.0, Blend::SourceOver) && self.clip.mask_for(bounds).is_none()
    }

    /// This painter with another pen.
    pub fn with(&mut self, pen: Pen) -> Painter<'_> {
        Painter { out: self.out, resources: self.resources, clip: self.clip, pen, owner: self.owner }
    }

    /// Adds an item with the pen's opacity and blend, within the clip. `None` is an item that cannot be
    /// seen, which matters under the blends that clear what is not covered.
    #[inline]
    pub fn put(&mut self, item: Option<Item>) {
        match item {
            Some(Item { bounds, source, shade, .. }) => self.put_with(bounds, shade, || source),
            None => self.put_with(IRect::default(), Shade::NONE, || Source::Color([0; 4])),
        }
    }

    /// As [`Self::put`]. Making the source last builds it in the list, where copying it would stall the processor.
    #[inline(always)]
    pub(super) fn put_with(&mut self, bounds: IRect, shade: Shade, source: impl FnOnce() -> Source) {
        let (opacity, blend) = ((self.pen.opacity * 255.0 + 0.5) as u8, self.pen.blend);
        let bounds = if opacity > 0 { bounds.intersection(self.clip.bounds) } else { IRect::default() };
        if !bounds.is_empty() {
            self.push(bounds, shade.faded(opacity), blend, source);
        }
        if blend.is_unbounded() {
            self.clear_around(bounds);
        }
    }

    #[inline(always)]
    fn push(&mut self, bounds: IRect, shade: Shade, blend: Blend, source: impl FnOnce() -> Source) {
        self.out.entries.extend(std::iter::once_with(|| Entry::Gap));
        if let Some(place @ Entry::Gap) = self.out.entries.last_mut() {
            let mask = self.clip.mask_for(bounds);
            // A gap owns nothing, and not dropping it keeps the new item in registers.
            std::mem::forget(std::mem::replace(
                place,
                Entry::Item(Item { bounds, shade, blend, mask, source: source() }),
            ));
        }
    }

    #[cold]
    fn clear_around(&mut self, hole: IRect) {
        let all = self.clip.bounds;
        let hole = if hole.is_empty() { IRect { bottom: all.top, ..all } } else { hole };
        let sides = [
            IRect { bottom: hole.top, ..all },
            IRect { top: hole.bottom, ..all },
            IRect { left: all.left, right: hole.left, ..hole },
            IRect { left: hole.right, right: all.right, ..hole },
        ];
        for side in sides.into_iter().filter(|side| !side.is_empty()) {
            self.push(side, Shade::NONE, Blend::Copy, || Source::Color([0; 4]));
        }
    }

    /// Adds an item after filling it source-atop with each of `shines`.
    #[inline]
    pub fn put_shining(&mut self, mut item: Option<Item>, shines: impl Iterator<Item = Color>) {
        if let Some(item) = &mut item {
            item.shade = shines.fold(item.shade, |shade, color| shade.atop(color));
        }
        self.put(item);
    }

    /// What `draw` paints, as if on a private surface: one item, to fade and blend as one. A single
    /// item needs no surface for that.
    pub fn merged(&mut self, draw: impl FnOnce(&mut Painter)) -> Option<Item> {
        let (start, clip, pen) =
            (self.out.entries.len(), self.clip.bounds.into(), Pen::new(self.pen.transform));
        draw(&mut Painter { clip: &clip, ..self.with(pen) });
        match self.out.entries.len() - start {
            0 => None,
            1 => self.out.entries.pop().and_then(Entry::into_item),
            _ => {
                let entries = self.out.entries.split_off(start);
                let area = entries.iter().map(Entry::bounds).fold(IRect::default(), IRect::union);
                let image = self.resources.composite(self.owner, entries, area);
                Some(Item::new(area, Source::Aligned { image, at: area.corner() }))
            }
        }
    }

    /// Places a surface for `ink`, with the local origin on a grid of `steps` to a pixel and `margin`
    /// pixels to spare. `None` if none of it can be seen.
    pub fn place(&self, ink: Rect, steps: f64, margin: f64) -> Option<Placement> {
        let origin = snapped(self.pen.transform.translation, steps);
        let at = ivec2(IRect::floor(origin.x), IRect::floor(origin.y));
        let transform = Transform { translation: origin - at.as_dvec2(), ..self.pen.transform };
        let (min, max) = ink.extent(&transform);
        let (region, visible) =
            (IRect::around((min - margin, max + margin)), self.clip.bounds.translated(-at.x, -at.y));
        if ink.is_empty() || !transform.is_finite() || region.intersection(visible).is_empty() {
            return None;
        }
        Some(Placement { at, transform, region: cropped(region, visible) })
    }
}

/// The nearest point on a grid of `steps` to a pixel.
#[inline]
pub(crate) fn snapped(point: DVec2, steps: f64) -> DVec2 {
    (point * steps + 0.5).floor() / steps
}

/// As much of a region as is worth drawing.
pub(crate) fn cropped(region: IRect, visible: IRect) -> IRect {
    if region.area() <= CROP_ABOVE {
        return region;
    }
    let (down, up) = (|edge: i32| edge & -CROP_GRID, |edge: i32| (edge + CROP_GRID - 1) & -CROP_GRID);
    region.intersection(IRect::new(
        down(visible.left),
        down(visible.top),
        up(visible.right),
        up(visible.bottom),
    ))
}
