//! Paths and labels as display items: layers of coverage, each with a paint.
//!
//! Coverage is cached apart from flat colours, so it is a quarter of the size and survives a change of them.

use std::sync::Arc;

use super::paint::Paint;
use super::painter::{Painter, Placement};
use crate::base::{IRect, Rect, Transform, hash_of, transform_key};
use crate::pixels::{Image, Mask};
use crate::raster::{ClipMask, Entry, Item, List, Source, Stencil};

/// Shapes and labels are placed to a quarter of a pixel.
pub(super) const STEPS: f64 = 4.0;

pub(super) struct Figure<'a, F> {
    /// A hash of all that decides the coverage in local space.
    pub key: u64,
    /// The box around the coverage, and how many pixels beyond it that may reach.
    pub ink: Rect,
    pub margin: f64,
    /// One for each layer, lowest first.
    pub paints: &'a [&'a Paint],
    /// Writes a layer's coverage of a region into zeroed bytes, given the transform to pixels.
    pub cover: F,
}

impl<F: Fn(usize, &Transform, IRect, &mut [u8])> Figure<'_, F> {
    fn layer(&self, index: usize, place: &Placement) -> Mask {
        let mut mask = Mask::covering(place.region);
        (self.cover)(index, &place.transform, place.region, mask.pixels_mut());
        mask
    }
}

impl Painter<'_> {
    pub(super) fn figure(
        &self,
        figure: &Figure<impl Fn(usize, &Transform, IRect, &mut [u8])>,
    ) -> Option<Item> {
        let place = self.place(figure.ink, STEPS, figure.margin)?;
        let key = hash_of((figure.key, transform_key(&place.transform), place.region));
        let (bounds, surfaces) = (place.bounds(), &self.resources.surfaces);
        let colors = match figure.paints {
            [] => return None,
            [only] => only.flat().map(|only| [only, [0; 4]]),
            [lower, upper] => lower.flat().zip(upper.flat()).map(<[_; 2]>::from),
            _ => None,
        };
        let Some(colors) = colors else {
            let image = surfaces.get_or_make(hash_of((key, figure.paints)), || {
                let image = self.bake(figure, &place);
                let bytes = image.bytes();
                (image, bytes)
            });
            return Some(Item::new(bounds, Source::Aligned { image, at: bounds.corner() }));
        };
        let stencil = surfaces.get_or_make(key, || {
            self.resources.counters.surfaces.add(1);
            let (lower, upper) =
                (figure.layer(0, &place), (figure.paints.len() > 1).then(|| figure.layer(1, &place)));
            let bytes = lower.bytes() * figure.paints.len();
            (Stencil { lower, upper }, bytes)
        });
        Some(Item::new(bounds, Source::Stencil { stencil, at: bounds.corner(), colors }))
    }

    /// Paints every layer on one surface.
    fn bake(
        &self,
        figure: &Figure<impl Fn(usize, &Transform, IRect, &mut [u8])>,
        place: &Placement,
    ) -> Image {
        let (area, at) = (place.region, place.region.corner());
        let layer = |(index, paint): (usize, &&Paint)| {
            let coverage = figure.layer(index, place);
            Entry::Item(match paint {
                Paint::Gradient(gradient) => {
                    let image = Arc::new(gradient.image(&place.transform, area));
                    let mask = Some(Arc::new(ClipMask { bounds: area, coverage }));
                    Item { mask, ..Item::new(area, Source::Aligned { image, at }) }
                }
                flat => {
                    let stencil = Arc::new(Stencil { lower: coverage, upper: None });
                    Item::new(
                        area,
                        Source::Stencil { stencil, at, colors: [flat.flat().unwrap_or_default(); 2] },
                    )
                }
            })
        };
        self.resources.paint(area, &List::new(figure.paints.iter().enumerate().map(layer).collect()))
    }
}
