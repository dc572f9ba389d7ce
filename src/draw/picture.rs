//! Textures and surfaces as display items.

use std::sync::Arc;

use glam::{DMat2, IVec2, ivec2};

use super::painter::Painter;
use crate::base::{IRect, Rect, Transform, offset_by};
use crate::pixels::{Filter, Image, Texture};
use crate::raster::{Item, Source, Warp};

impl Painter<'_> {
    /// Draws a frame of a texture. `transform` maps the frame's own texels to pixels.
    #[inline]
    pub fn texture(&mut self, texture: &Texture, frame: IRect, transform: &Transform, filter: Filter) {
        let image = self.out.textures.image(texture, self.out.time);
        let shown = frame.intersection(image.area());
        let item = if shown == frame {
            self.image(image, frame, transform, filter)
        } else {
            let transform = offset_by(transform, (shown.corner() - frame.corner()).as_vec2());
            self.image(image, shown, &transform, filter)
        };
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
        if frame.is_empty() || !transform.translation.is_finite() {
            return None;
        }
        if transform.matrix2 != DMat2::IDENTITY {
            return self.warped(image, frame, transform, filter);
        }
        let [x, y] = transform.translation.to_array();
        let (corner, fraction) = match filter {
            // The first pixel whose centre is not before the edge, with `Warp`'s view of a tie.
            Filter::Nearest => (ivec2(IRect::ceil(x - 0.500_04), IRect::ceil(y - 0.500_04)), IVec2::ZERO),
            Filter::Linear => {
                let (x, y) = (x + 0.5 / 256.0, y + 0.5 / 256.0);
                let corner = ivec2(IRect::floor(x), IRect::floor(y));
                (
                    corner,
                    ivec2(
                        ((x - f64::from(corner.x)) * 256.0) as i32,
                        ((y - f64::from(corner.y)) * 256.0) as i32,
                    ),
                )
            }
        };
        let at = corner - frame.corner();
        let mut bounds = frame.translated(at.x, at.y);
        if fraction == IVec2::ZERO {
            return Some(Item::new(bounds, Source::Aligned { image, at }));
        }
        bounds.right += i32::from(fraction.x > 0);
        bounds.bottom += i32::from(fraction.y > 0);
        let frame = [frame.left as u16, frame.top as u16, frame.right as u16, frame.bottom as u16];
        Some(Item::new(
            bounds,
            Source::Shifted { image, at, frame, fraction: [fraction.x as u8, fraction.y as u8] },
        ))
    }

    fn warped(&self, image: Arc<Image>, frame: IRect, transform: &Transform, filter: Filter) -> Option<Item> {
        let extent = Rect::from_size((frame.width() as f32, frame.height() as f32)).extent(transform);
        let bounds = IRect::around(extent).intersection(self.clip.bounds);
        if bounds.is_empty() {
            return None;
        }
        let warp = Warp::new(image, frame, transform, filter, self.clip.bounds)?;
        Some(Item::new(bounds, Source::Warped(Box::new(warp))))
    }
}
