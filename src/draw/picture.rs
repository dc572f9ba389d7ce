//! Textures and surfaces as display items.

use std::sync::Arc;

use glam::{DMat2, DVec2, ivec2};

use super::painter::Painter;
use crate::base::{IRect, Rect, Transform, offset_by};
use crate::pixels::{Filter, Image, Texture};
use crate::raster::{Item, Source, Warp};

impl Painter<'_> {
    /// Draws a frame of a texture. `transform` maps the frame's own texels to pixels.
    #[inline(always)]
    pub fn texture(&mut self, texture: &Texture, frame: IRect, transform: &Transform, filter: Filter) {
        let image = self.out.textures.image(texture, self.out.time);
        let shown = frame.intersection(image.area());
        if shown == frame {
            self.with_image(
                image,
                frame,
                transform,
                filter,
                #[inline(always)]
                |painter, item| painter.put(item),
            );
        } else {
            self.overhanging(image, frame, transform, filter);
        }
    }

    #[cold]
    fn overhanging(&mut self, image: Arc<Image>, frame: IRect, transform: &Transform, filter: Filter) {
        let shown = frame.intersection(image.area());
        let transform = offset_by(transform, (shown.corner() - frame.corner()).as_vec2());
        let item = self.image(image, shown, &transform, filter);
        self.put(item);
    }

    /// The item for a frame that lies within its image.
    #[inline]
    pub fn image(
        &mut self,
        image: Arc<Image>,
        frame: IRect,
        transform: &Transform,
        filter: Filter,
    ) -> Option<Item> {
        self.with_image(image, frame, transform, filter, |_, item| item)
    }

    /// Handing the item on, rather than returning it, lets each kind be built in its final place.
    #[inline(always)]
    fn with_image<R>(
        &mut self,
        image: Arc<Image>,
        frame: IRect,
        transform: &Transform,
        filter: Filter,
        then: impl FnOnce(&mut Self, Option<Item>) -> R,
    ) -> R {
        let is_near = transform.translation.abs().cmplt(DVec2::splat(IRect::REACH.into())).all();
        if frame.is_empty() || !is_near || transform.matrix2 != DMat2::IDENTITY {
            let item = self.warped(image, frame, transform, filter);
            return then(self, item);
        }
        let [x, y] = transform.translation.to_array().map(to_fixed);
        let [x, y] = match filter {
            // The first pixel whose centre is not before the edge, with `Warp`'s view of a tie.
            Filter::Nearest => [(x + 0x7ffc) & !0xffff, (y + 0x7ffc) & !0xffff],
            Filter::Linear => [x + 0x80, y + 0x80],
        };
        let (at, fraction) =
            (ivec2((x >> 16) as i32, (y >> 16) as i32) - frame.corner(), [(x >> 8) as u8, (y >> 8) as u8]);
        let mut bounds = frame.translated(at.x, at.y);
        if fraction == [0, 0] {
            return then(self, Some(Item::new(bounds, Source::Aligned { image, at })));
        }
        bounds.right += i32::from(fraction[0] > 0);
        bounds.bottom += i32::from(fraction[1] > 0);
        let frame = [frame.left as u16, frame.top as u16, frame.right as u16, frame.bottom as u16];
        then(self, Some(Item::new(bounds, Source::Shifted { image, at, frame, fraction })))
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

/// Rounds to 16 fractional bits, by adding a number so large that only those are left below the point.
#[inline(always)]
fn to_fixed(value: f64) -> i64 {
    const SHIFT: f64 = (3_u64 << 35) as f64;
    (value + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i64
}
