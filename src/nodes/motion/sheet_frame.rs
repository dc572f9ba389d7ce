use glam::{IVec2, Vec2, ivec2};

use crate::base::{Error, IRect, Rect, Result, hash_of, offset_by};
use crate::draw::Painter;
use crate::pixels::{Filter, Image, Texture};

/// How much of a frame's trimmed margin is put back. A filter reads no further than this from the ink.
const MARGIN: i32 = 8;

/// One picture of a [`Sheet`](crate::Sheet), and what a packer did to it. Lengths are whole texels.
///
/// ```
/// use halfcart::prelude::*;
///
/// // A 32 × 32 picture whose ink, 20 × 28 at (6, 4), lies on its side at (64, 0) of the texture.
/// let frame = SheetFrame::new([64.0, 0.0, 28.0, 20.0]).rotated().trimmed((6.0, 4.0), (32.0, 32.0));
/// assert_eq!(frame.size(), vec2(32.0, 32.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetFrame {
    /// The part of the texture that holds it. If it is rotated, the width and height are as they lie there.
    pub region: Rect,
    /// Whether the packer turned it a quarter turn clockwise.
    pub rotated: bool,
    /// If it was trimmed, the box of the original picture, measured from the corner of the part that is kept.
    pub untrimmed: Option<Rect>,
    /// The point of the original picture that sits at the node's origin, from (0, 0) to (1, 1). The
    /// centre by default. The node's anchor moves it by as much as the anchor is off centre.
    pub pivot: Vec2,
    /// How long it shows in an [`Animation`](crate::Animation) that sets no times. 0.1 by default.
    pub seconds: f32,
    /// For [`Sheet::find`](crate::Sheet::find).
    pub name: String,
}

impl SheetFrame {
    /// A part of the texture, as it is.
    pub fn new(region: impl Into<Rect>) -> Self {
        let (region, pivot) = (region.into(), Vec2::splat(0.5));
        Self { region, rotated: false, untrimmed: None, pivot, seconds: 0.1, name: String::new() }
    }

    /// Says that the packer turned it a quarter turn clockwise.
    #[must_use]
    pub fn rotated(self) -> Self {
        Self { rotated: true, ..self }
    }

    /// Says that it was cut at `offset` from an original of this `size`.
    #[must_use]
    pub fn trimmed(self, offset: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self { untrimmed: Some(Rect::from_size(size).translated(-offset.into())), ..self }
    }

    /// Sets the pivot.
    #[must_use]
    pub fn pivot(self, x: f32, y: f32) -> Self {
        Self { pivot: Vec2::new(x, y), ..self }
    }

    /// Sets how long it shows.
    #[must_use]
    pub fn seconds(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }

    /// Sets the name.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The size of the original picture.
    pub fn size(&self) -> Vec2 {
        Rect::from(self.original()).size()
    }

    /// The part that is kept, upright and at the origin.
    fn kept(&self) -> IRect {
        let region = IRect::from(self.region);
        let (width, height) = (region.width(), region.height());
        if self.rotated { IRect::sized(height, width) } else { IRect::sized(width, height) }
    }

    fn original(&self) -> IRect {
        self.untrimmed.map_or_else(|| self.kept(), IRect::from)
    }

    pub(super) fn check(&self, texture: &Texture) -> Result {
        let Rect { x, y, width, height } = self.region;
        let is_within = |inner: Rect, outer: Rect| {
            (inner.size().cmpge(Vec2::ZERO) & inner.min().cmpge(outer.min()) & inner.max().cmple(outer.max()))
                .all()
        };
        let fault = if !is_within(self.region, texture.area().into()) {
            let [across, down] = texture.size().to_array();
            format!("is {width} × {height} at ({x}, {y}), which is outside the {across} × {down} texture")
        } else if self.untrimmed.is_some_and(|original| !is_within(self.kept().into(), original)) {
            "does not fit in the picture that it was trimmed from".into()
        } else if !self.pivot.is_finite() {
            "has a pivot that is not finite".into()
        } else {
            return Ok(());
        };
        Err(Error::new(fault))
    }

    /// The box of the original picture in a node's local space.
    pub(super) fn placed(&self, anchor: Vec2) -> Rect {
        let size = self.size();
        Rect::from_size(size).translated(-(anchor + (self.pivot - 0.5)) * size)
    }

    pub(super) fn record(&self, texture: &Texture, anchor: Vec2, filter: Filter, painter: &mut Painter) {
        let (region, kept, original) = (IRect::from(self.region), self.kept(), self.original());
        let transform = offset_by(&painter.pen.transform, self.placed(anchor).min());
        if !self.rotated && original == kept {
            return painter.texture(texture, region, &transform, filter);
        }
        // Sampled where it lies, its edges would be clamped where the original's fade into their margin.
        let source = painter.out.textures.image(texture, painter.out.time);
        let area = kept.inflated(MARGIN).intersection(original);
        let key = hash_of(("unpacked frame", &source, region, self.rotated, area));
        let image = painter.resources.surfaces.get_or_make(key, || {
            let image = self.unpack(&source, area);
            let bytes = image.bytes();
            (image, bytes)
        });
        let transform = offset_by(&transform, (area.corner() - original.corner()).as_vec2());
        let frame = image.area();
        let item = painter.image(image, frame, &transform, filter);
        painter.put(item);
    }

    /// The original's pixels within `area`.
    fn unpack(&self, source: &Image, area: IRect) -> Image {
        let (region, kept) = (IRect::from(self.region), self.kept());
        let mut image = Image::covering(area);
        let (width, pixels) = (image.width() as usize, image.pixels_mut());
        for (x, y) in (0..kept.bottom).flat_map(|y| (0..kept.right).map(move |x| (x, y))) {
            let from =
                region.corner() + if self.rotated { ivec2(kept.bottom - 1 - y, x) } else { ivec2(x, y) };
            // The texture may have been replaced by a smaller one.
            if from.cmplt(IVec2::new(source.width() as i32, source.height() as i32)).all() {
                let to = (y - area.top) as usize * width + (x - area.left) as usize;
                pixels[to] = source.padded()[source.index(from.x, from.y)];
            }
        }
        image
    }
}
