//! Textures and surfaces as display items.

use std::sync::Arc;

use glam::{DMat2, DVec2, IVec2, ivec2};

use super::painter::Painter;
use crate::base::{IRect, Rect, Transform, offset_by};
use crate::pixels::{Filter, Image, Texture};
use crate::raster::{Item, Shade, Source, Warp};

impl Painter<'_> {
    /// Draws a frame of a texture. `transform` maps the frame's own texels to pixels.
    #[inline(always)]
    pub fn texture(&mut self, texture: &Texture, frame: IRect, transform: &Transform, filter: Filter) {
        let image = self.out.textures.image(texture, self.out.time);
        match Offset::of(frame, transform, filter).filter(|_| frame.intersection(image.area()) == frame) {
            Some(offset) if offset.is_whole() => {
                self.put_with(offset.bounds(), Shade::NONE, move || offset.aligned(image))
            }
            Some(offset) => self.put_with(offset.bounds(), Shade::NONE, move || offset.shifted(image)),
            None => self.any_frame(image, frame, transform, filter),
        }
    }

    /// Draws a frame that may overhang its image, under any transform.
    fn any_frame(&mut self, image: Arc<Image>, frame: IRect, transform: &Transform, filter: Filter) {
        let shown = frame.intersection(image.area());
        let transform = offset_by(transform, (shown.corner() - frame.corner()).as_vec2());
        let item = self.image(image, shown, &transform, filter);
        self.put(item);
    }

    /// The item for a frame that lies within its image.
    #[inline]
    pub fn image(
        &self,
        image: Arc<Image>,
        frame: IRect,
        transform: &Transform,
        filter: Filter,
    ) -> Option<Item> {
        let Some(offset) = Offset::of(frame, transform, filter) else {
            return self.warped(image, frame, transform, filter);
        };
        Some(Item::new(
            offset.bounds(),
            if offset.is_whole() { offset.aligned(image) } else { offset.shifted(image) },
        ))
    }

    fn warped(&self, image: Arc<Image>, frame: IRect, transform: &Transform, filter: Filter) -> Option<Item> {
        let extent = Rect::from_size((frame.width() as f32, frame.height() as f32)).extent(transform);
        let bounds = IRect::around(extent).intersection(self.clip.bounds);
        if frame.is_empty() || bounds.is_empty() {
            return None;
        }
        let warp = Warp::new(image, frame, transform, filter, self.clip.bounds)?;
        Some(Item::new(bounds, Source::Warped(Box::new(warp))))
    }
}

/// The pixel on which a hard-edged picture's corner lands under a transform that only moves it.
#[inline]
pub(crate) fn nearest_pixel(transform: &Transform) -> Option<IVec2> {
    Offset::of(IRect::sized(1, 1), transform, Filter::Nearest).map(|offset| offset.at)
}

/// Where a frame lands that is only moved.
#[derive(Clone, Copy)]
struct Offset {
    frame: IRect,
    /// The pixel that the image's corner is in, and how many 128ths past its start.
    at: IVec2,
    fraction: [u8; 2],
}

impl Offset {
    #[inline(always)]
    fn of(frame: IRect, transform: &Transform, filter: Filter) -> Option<Self> {
        let is_near = transform.translation.abs().cmplt(DVec2::splat(IRect::REACH.into())).all();
        if frame.is_empty() || !is_near || transform.matrix2 != DMat2::IDENTITY {
            return None;
        }
        let [x, y] = transform.translation.to_array().map(to_fixed);
        let [x, y] = match filter {
            // The first pixel whose centre is not before the edge, with `Warp`'s view of a tie.
            Filter::Nearest => [(x + 0x7ffc) & !0xffff, (y + 0x7ffc) & !0xffff],
            Filter::Linear => [x + 0x100, y + 0x100],
        };
        let at = ivec2((x >> 16) as i32, (y >> 16) as i32) - frame.corner();
        Some(Self { frame, at, fraction: [(x >> 8) as u8 / 2, (y >> 8) as u8 / 2] })
    }

    #[inline(always)]
    fn is_whole(self) -> bool {
        self.fraction == [0, 0]
    }

    #[inline(always)]
    fn bounds(self) -> IRect {
        let (frame, [x, y]) = (self.frame.translated(self.at.x, self.at.y), self.fraction);
        IRect { right: frame.right + i32::from(x > 0), bottom: frame.bottom + i32::from(y > 0), ..frame }
    }

    #[inline(always)]
    fn aligned(self, image: Arc<Image>) -> Source {
        Source::Aligned { image, at: self.at }
    }

    #[inline(always)]
    fn shifted(self, image: Arc<Image>) -> Source {
        let Self { frame: IRect { left, top, right, bottom }, at, fraction } = self;
        Source::Shifted { image, at, frame: [left as u16, top as u16, right as u16, bottom as u16], fraction }
    }
}

/// Rounds to 16 fractional bits, by adding a number so large that only those are left below the point.
#[inline(always)]
fn to_fixed(value: f64) -> i64 {
    const SHIFT: f64 = (3_u64 << 35) as f64;
    (value + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i64
}
