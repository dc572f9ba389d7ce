use glam::{Vec2, Vec4};

use crate::base::limits::{MAX_PIXELS, MAX_SIDE};
use crate::base::{IRect, Rect, Transform, hash_of, offset_by};
use crate::draw::Painter;
use crate::nodes::kind::Content;
use crate::nodes::node::Node;
use crate::pixels::{Filter, Image, Texture};

/// A node kind that fits a picture to any size without distorting its corners, for panels and buttons.
///
/// ```
/// use halfcart::prelude::*;
///
/// # let panel = Texture::from_rgba(24, 24, &[255; 2304])?;
/// let dialog = NineSlice::new(&panel, 300.0, 80.0).border(8).tiled().filter(Filter::Nearest);
/// # Ok::<(), halfcart::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NineSlice {
    /// The picture.
    pub texture: Texture,
    /// The part that is used, in whole texels, or `None` for all.
    pub frame: Option<Rect>,
    /// The width and height of the box. Borders that do not fit in it shrink in proportion.
    pub size: Vec2,
    /// How many texels keep their size at the left, top, right and bottom, or `None` for a third of the picture.
    pub borders: Option<[u32; 4]>,
    /// Whether the edges and the middle repeat. By default they stretch.
    pub tiled: bool,
    /// Smooth by default.
    pub filter: Filter,
}

impl NineSlice {
    /// A box of this size, with the texture cut into thirds each way.
    pub fn new(texture: &Texture, width: f32, height: f32) -> Node<Self> {
        let (texture, size, filter) = (texture.clone(), Vec2::new(width, height), Filter::Linear);
        Node::new(Self { texture, frame: None, size, borders: None, tiled: false, filter })
    }

    /// The nine slices as one picture, which no transform can open a seam in.
    fn assemble(&self, source: &Image, frame: IRect, [width, height]: [u32; 2]) -> Image {
        let thirds = [frame.width() / 3, frame.height() / 3];
        let [left, top, right, bottom] = self.borders.unwrap_or([thirds[0], thirds[1], thirds[0], thirds[1]]);
        let columns = self.taps(frame.width(), [left, right], width);
        let rows = self.taps(frame.height(), [top, bottom], height);
        let texel = |x: u32, y: u32| {
            let texel = source.padded()[source.index(frame.left + x as i32, frame.top + y as i32)];
            Vec4::from(texel.map(f32::from))
        };
        let mut image = Image::new(width, height);
        for (pixels, row) in image.pixels_mut().chunks_mut(width as usize).zip(&rows) {
            for (pixel, column) in pixels.iter_mut().zip(&columns) {
                let across = |y| texel(column.first, y).lerp(texel(column.second, y), column.share);
                *pixel =
                    (across(row.first).lerp(across(row.second), row.share) + 0.5).to_array().map(|c| c as u8);
            }
        }
        image
    }

    /// Along one axis, what each of `length` pixels takes from the `texels` of the frame.
    fn taps(&self, texels: u32, [before, after]: [u32; 2], length: u32) -> Vec<Tap> {
        // The middle keeps at least one texel, so that there is something to stretch.
        let before = before.min(texels - 1);
        let after = after.min(texels - 1 - before);
        let middle = texels - before - after;
        let (head, tail) = match length.checked_sub(before + after) {
            Some(_) => (before, after),
            None => (length * before / (before + after), length - length * before / (before + after)),
        };
        let stretched = |start: u32, texels: u32, length: u32| {
            (0..length).map(move |pixel| {
                let at = (pixel as f32 + 0.5) * texels as f32 / length as f32;
                let at = if self.filter == Filter::Nearest { at.floor() } else { at - 0.5 };
                let (at, last) = (at.clamp(0.0, (texels - 1) as f32), start + texels - 1);
                Tap { first: start + at as u32, second: (start + at as u32 + 1).min(last), share: at.fract() }
            })
        };
        let (mut taps, span): (Vec<_>, _) = (stretched(0, before, head).collect(), length - head - tail);
        let stretch_to = if self.tiled { middle } else { span };
        taps.extend(stretched(before, middle, stretch_to).cycle().take(span as usize));
        taps.extend(stretched(before + middle, after, tail));
        taps
    }
}

/// A point `share` of the way from one texel to another.
struct Tap {
    first: u32,
    second: u32,
    share: f32,
}

impl Node<NineSlice> {
    /// Keeps this many texels at their size on every side.
    #[must_use]
    pub fn border(self, texels: u32) -> Self {
        self.borders(texels, texels, texels, texels)
    }

    /// Keeps this many texels at their size on each side.
    #[must_use]
    pub fn borders(mut self, left: u32, top: u32, right: u32, bottom: u32) -> Self {
        self.kind.borders = Some([left, top, right, bottom]);
        self
    }

    /// Repeats the edges and the middle.
    #[must_use]
    pub fn tiled(mut self) -> Self {
        self.kind.tiled = true;
        self
    }

    /// Uses only this part of the texture.
    #[must_use]
    pub fn frame(mut self, frame: impl Into<Rect>) -> Self {
        self.kind.frame = Some(frame.into());
        self
    }

    /// Sets the filter.
    #[must_use]
    pub fn filter(mut self, filter: Filter) -> Self {
        self.kind.filter = filter;
        self
    }
}

impl Content for NineSlice {
    fn box_size(&self) -> Option<Vec2> {
        Some(self.size.max(Vec2::ZERO))
    }

    fn record(&self, anchor: Vec2, painter: &mut Painter) {
        let (ink, source) = (self.ink(anchor), painter.out.textures.image(&self.texture, painter.out.time));
        let frame = self.frame.map_or(source.area(), |frame| IRect::from(frame).intersection(source.area()));
        if frame.is_empty() || !ink.size().is_finite() || !ink.overlaps(painter.visible().inflated(1.0)) {
            return painter.put(None);
        }
        // Past these limits the whole picture stretches, corners too.
        let width = (ink.width.round() as u32).clamp(1, MAX_SIDE);
        let height = (ink.height.round() as u32).clamp(1, MAX_SIDE.min((MAX_PIXELS / 8) as u32 / width));
        let key =
            hash_of(("nine slices", &source, frame, self.borders, self.tiled, self.filter, width, height));
        let image = painter.resources.surfaces.get_or_make(key, || {
            let image = self.assemble(&source, frame, [width, height]);
            let bytes = image.bytes();
            (image, bytes)
        });
        let area = image.area();
        let fit = Transform::from_scale(ink.size().as_dvec2() / Rect::from(area).size().as_dvec2());
        let item =
            painter.image(image, area, &(offset_by(&painter.pen.transform, ink.min()) * fit), self.filter);
        painter.put(item);
    }

    fn sampling(&self) -> Option<Filter> {
        Some(self.filter)
    }

    fn texel_corner(&self, anchor: Vec2) -> Option<Vec2> {
        Some(self.ink(anchor).min())
    }
}
