use glam::{DVec2, UVec2, Vec2, uvec2};

use crate::base::limits::MAX_SIDE;
use crate::base::{IRect, Rect, Transform, hash_of};
use crate::draw::Painter;
use crate::nodes::kind::Content;
use crate::nodes::node::Node;
use crate::pixels::{Filter, Image, Texture};

/// How many texels one patch shows across, besides a tile to scroll by.
const MAX_PATCH: u32 = 2560;
/// How many patches are drawn across. Only a view that shrinks the texture some forty times needs so many.
const MAX_PATCHES: u32 = 64;

/// A node kind that fills a box with a repeating texture. It costs only what can be seen of it, so the box
/// can be as large as a level.
///
/// ```
/// use halfcart::prelude::*;
///
/// # let clouds = Texture::from_rgba(1, 1, &[255; 4])?;
/// let sky = TilingSprite::new(&clouds, 640.0, 120.0).velocity(-20.0, 0.0).at(320.0, 60.0);
/// # Ok::<(), halfcart::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TilingSprite {
    /// The picture.
    pub texture: Texture,
    /// The part that repeats, in whole texels, or `None` for all.
    pub frame: Option<Rect>,
    /// The width and height of the box.
    pub size: Vec2,
    /// Where one tile's corner is, from the corner of the box.
    pub offset: Vec2,
    /// How fast the offset changes, in texels a second. The offset then wraps to stay within a tile.
    pub velocity: Vec2,
    /// Smooth by default.
    pub filter: Filter,
}

impl TilingSprite {
    /// A box filled with a texture, from its top-left corner.
    pub fn new(texture: &Texture, width: f32, height: f32) -> Node<Self> {
        let (texture, size, filter) = (texture.clone(), Vec2::new(width, height), Filter::Linear);
        Node::new(Self { texture, frame: None, size, offset: Vec2::ZERO, velocity: Vec2::ZERO, filter })
    }

    fn tile(&self) -> IRect {
        let all = self.texture.area();
        self.frame.map_or(all, |frame| IRect::from(frame).intersection(all))
    }

    /// Covers `area` with patches: pictures of many tiles. Tiles drawn one by one would each have a soft
    /// edge, and so show seams.
    fn cover(&self, area: Rect, first_tile: DVec2, painter: &mut Painter) {
        let source = painter.out.textures.image(&self.texture, painter.out.time);
        let tile = self.tile().intersection(source.area());
        let tile_size = uvec2(tile.width(), tile.height());
        // A coarse step lets a view zoom or turn for a while on one patch.
        let seen = (area.size() / 128.0).ceil().min(Vec2::splat((MAX_PATCH / 128) as f32)).as_uvec2() * 128;
        let size = (tile_size + seen).min(UVec2::splat(MAX_SIDE));
        let patch = painter.resources.surfaces.get_or_make(hash_of(("patch", &source, tile, size)), || {
            let patch = repeated(&source, tile, size);
            let bytes = patch.bytes();
            (patch, bytes)
        });

        let start =
            area.min().as_dvec2() - (area.min().as_dvec2() - first_tile).rem_euclid(tile_size.as_dvec2());
        let needed = area.max().as_dvec2() - start;
        let step = UVec2::select(needed.cmple(size.as_dvec2()), size, size / tile_size * tile_size);
        let count = (needed / step.as_dvec2()).ceil().as_uvec2().min(UVec2::splat(MAX_PATCHES));
        for place in (0..count.y).flat_map(|row| (0..count.x).map(move |column| uvec2(column, row))) {
            let transform =
                painter.pen.transform * Transform::from_translation(start + (place * step).as_dvec2());
            let item = painter.image(patch.clone(), IRect::sized(step.x, step.y), &transform, self.filter);
            painter.put(item);
        }
    }
}

fn repeated(source: &Image, tile: IRect, size: UVec2) -> Image {
    let mut patch = Image::new(size.x, size.y);
    for (row, y) in patch.pixels_mut().chunks_mut(size.x as usize).zip((tile.top..tile.bottom).cycle()) {
        let texels = &source.padded()[source.index(tile.left, y)..];
        row.chunks_mut(tile.width() as usize).for_each(|run| run.copy_from_slice(&texels[..run.len()]));
    }
    patch
}

impl Node<TilingSprite> {
    /// Repeats only this part of the texture.
    #[must_use]
    pub fn frame(mut self, frame: impl Into<Rect>) -> Self {
        self.kind.frame = Some(frame.into());
        self
    }

    /// Scrolls the tiles within the box, in texels a second.
    #[must_use]
    pub fn velocity(mut self, x: f32, y: f32) -> Self {
        self.kind.velocity = Vec2::new(x, y);
        self
    }

    /// Sets the filter.
    #[must_use]
    pub fn filter(mut self, filter: Filter) -> Self {
        self.kind.filter = filter;
        self
    }
}

impl Content for TilingSprite {
    fn box_size(&self) -> Option<Vec2> {
        Some(self.size.max(Vec2::ZERO))
    }

    fn record(&self, anchor: Vec2, painter: &mut Painter) {
        let ink = self.ink(anchor);
        let clip = painter.clip.within_rect(ink, &painter.pen.transform, painter.resources);
        let mut inside = Painter { clip: &clip, ..painter.with(painter.pen) };
        // The filter reads a texel beyond what is seen.
        let area = inside.visible().inflated(2.0);
        if clip.bounds.is_empty() || area.is_empty() || self.tile().is_empty() {
            return painter.put(None);
        }
        self.cover(area, ink.min().as_dvec2() + self.offset.as_dvec2(), &mut inside);
    }

    fn sampling(&self) -> Option<Filter> {
        Some(self.filter)
    }

    fn is_running(&self) -> bool {
        self.velocity != Vec2::ZERO
    }

    fn advance(&mut self, seconds: f64, _: &Transform) {
        let moved = self.offset.as_dvec2() + self.velocity.as_dvec2() * seconds;
        let wrapped = moved.rem_euclid(Rect::from(self.tile()).size().as_dvec2());
        if wrapped.is_finite() {
            self.offset = wrapped.as_vec2();
        }
    }
}
