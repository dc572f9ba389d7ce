//! Paths and labels as display items: layers of coverage, each with a paint.
//!
//! Coverage is cached apart from flat colours, so it is a quarter of the size and survives a change of them.
//! A small figure that turns or zooms is drawn once, finer than the screen, and then sampled like a sprite.

use std::sync::Arc;

use glam::{DMat2, DVec2, IVec2};

use super::gradient::Gradient;
use super::paint::Paint;
use super::painter::{Painter, Placement};
use crate::base::limits::MAX_SIDE;
use crate::base::{IRect, Rect, Transform, hash_of, transform_key};
use crate::pixels::{Filter, Image, Mask};
use crate::raster::{Entry, Item, List, Source, Stencil};

/// Shapes and labels are placed to a quarter of a pixel.
pub(super) const STEPS: f64 = 4.0;
/// Sampling a surface this much finer than the screen blurs no more than drawing straight does.
const OVERSAMPLING: f64 = 1.75;
/// Sampling costs by area and rasterising by outline, so a surface larger than this saves nothing.
const MAX_SAMPLED_PIXELS: u64 = 512 * 512;
/// A figure larger than this keeps only its latest surface while it turns, zooms or changes, or it would flood the cache.
const MAX_HOARDED_PIXELS: u64 = 256 * 256;

pub(super) struct Figure<'a, F> {
    /// A hash of all that decides the coverage in local space.
    pub key: u64,
    /// The box around the coverage, and how many pixels beyond it that may reach.
    pub ink: Rect,
    pub margin: f64,
    /// Whether it is made of whole pixels, which sampling would blur.
    pub is_hard: bool,
    /// One for each layer, lowest first.
    pub paints: &'a [&'a Paint],
    pub cover: F,
}

/// Writes a layer's coverage of a region into zeroed bytes, given the transform to pixels.
pub(super) trait Cover: Fn(usize, &Transform, IRect, &mut [u8]) {}

impl<F: Fn(usize, &Transform, IRect, &mut [u8])> Cover for F {}

impl<F: Cover> Figure<'_, F> {
    fn key_at(&self, place: &Placement) -> u64 {
        hash_of((self.key, transform_key(&place.transform), place.region))
    }

    /// The surface to sample under a transform, if that is better than drawing straight. Its scale changes
    /// only with each half doubling, so one serves every angle and many zooms.
    #[inline]
    fn finer_place(&self, matrix: DMat2) -> Option<Placement> {
        if self.is_hard || is_steady(matrix) {
            return None;
        }
        let zoom = DVec2::new(matrix.x_axis.length(), matrix.y_axis.length());
        let scale = zoom.map(|zoom| OVERSAMPLING * libm::exp2((2.0 * libm::log2(zoom) - 0.6).ceil() / 2.0));
        let transform = Transform::from_scale(scale);
        let (min, max) = self.ink.extent(&transform);
        // A transparent rim spares the sampler its soft edges.
        let region = IRect::around((min - self.margin, max + self.margin)).inflated(2);
        let is_square = matrix.determinant().abs() > 0.95 * zoom.element_product();
        let fits = region.area() <= MAX_SAMPLED_PIXELS
            && min.abs().max(max.abs()).max_element() < f64::from(MAX_SIDE / 4);
        (is_square && fits).then_some(Placement { at: IVec2::ZERO, transform, region })
    }

    fn layer(&self, index: usize, place: &Placement) -> Mask {
        let mut mask = Mask::covering(place.region);
        (self.cover)(index, &place.transform, place.region, mask.pixels_mut());
        mask
    }
}

impl Painter<'_> {
    pub(super) fn figure(&self, figure: &Figure<impl Cover>) -> Option<Item> {
        let place = self.place(figure.ink, STEPS, figure.margin).filter(|_| !figure.paints.is_empty())?;
        match figure.finer_place(self.pen.transform.matrix2) {
            Some(finer) => self.sampled(figure, &finer),
            None => Some(self.placed(figure, &place)),
        }
    }

    fn sampled(&self, figure: &Figure<impl Cover>, finer: &Placement) -> Option<Item> {
        let image = self.resources.surfaces.get_or_make(
            hash_of(("finer", figure.key_at(finer), figure.paints)),
            || {
                let image = self
                    .resources
                    .paint(finer.region, &List::new(vec![Entry::Item(self.placed(figure, finer))]));
                let bytes = image.bytes();
                (image, bytes)
            },
        );
        let corner = Transform::from_translation(finer.region.corner().as_dvec2());
        let (frame, transform) = (image.area(), self.pen.transform * finer.transform.inverse() * corner);
        self.image(image, frame, &transform, Filter::Linear)
    }

    fn placed(&self, figure: &Figure<impl Cover>, place: &Placement) -> Item {
        let bounds = place.bounds();
        let colors = match figure.paints {
            [only] => only.flat().map(|only| [only, [0; 4]]),
            [lower, upper] => lower.flat().zip(upper.flat()).map(<[_; 2]>::from),
            _ => None,
        };
        let Some(colors) = colors else {
            let image = self.kept(figure, place, hash_of(figure.paints), || {
                let image = self.bake(figure, place);
                let bytes = image.bytes();
                (image, bytes)
            });
            return Item::new(bounds, Source::Aligned { image, at: bounds.corner() });
        };
        let stencil = self.kept(figure, place, 0, || {
            self.resources.counters.surfaces.add(1);
            let (lower, upper) =
                (figure.layer(0, place), (figure.paints.len() > 1).then(|| figure.layer(1, place)));
            let bytes = lower.bytes() * figure.paints.len();
            (Stencil { lower, upper }, bytes)
        });
        Item::new(bounds, Source::Stencil { stencil, at: bounds.corner(), colors })
    }

    /// Finds a surface or makes it, and caches it. One that is unlikely to be wanted again replaces the last such.
    /// `paints` is a hash of those that are baked into it.
    #[inline]
    fn kept<T: Send + Sync + 'static>(
        &self,
        figure: &Figure<impl Cover>,
        place: &Placement,
        paints: u64,
        make: impl FnOnce() -> (T, usize),
    ) -> Arc<T> {
        let (resources, key) = (self.resources, figure.key_at(place) ^ paints);
        if place.region.area() <= MAX_HOARDED_PIXELS {
            return resources.surfaces.get_or_make(key, make);
        }
        // All of a canvas's figures have one owner, so only their outlines tell them apart.
        let owner = self.owner.part(("figure", (self.owner.serial == 0).then_some(figure.key)));
        let look = hash_of((figure.key, paints, place.transform.matrix2.to_cols_array().map(f64::to_bits)));
        if !resources.keeps_changing(owner, look) {
            return resources.surfaces.get_or_make(key, make);
        }
        resources.surfaces.get(key).unwrap_or_else(|| {
            let (surface, bytes) = make();
            let surface = Arc::new(surface);
            resources.surfaces.insert_for(owner, hash_of(("latest", owner)), surface.clone(), bytes);
            surface
        })
    }

    /// Paints every layer on one surface.
    fn bake(&self, figure: &Figure<impl Cover>, place: &Placement) -> Image {
        let (area, at) = (place.region, place.region.corner());
        let graded = |index: usize, gradient: &Gradient| {
            gradient.image(
                self.resources.compositor.level,
                &place.transform,
                area,
                Some(&figure.layer(index, place)),
            )
        };
        if let [Paint::Gradient(gradient)] = figure.paints {
            self.resources.counters.surfaces.add(1);
            return graded(0, gradient);
        }
        let layer = |(index, paint): (usize, &&Paint)| {
            let source = match paint {
                Paint::Gradient(gradient) => Source::Aligned { image: Arc::new(graded(index, gradient)), at },
                flat => {
                    let stencil = Arc::new(Stencil { lower: figure.layer(index, place), upper: None });
                    Source::Stencil { stencil, at, colors: [flat.flat().unwrap_or_default(); 2] }
                }
            };
            Entry::Item(Item::new(area, source))
        };
        self.resources.paint(area, &List::new(figure.paints.iter().enumerate().map(layer).collect()))
    }
}

/// Whether a transform looks typed rather than tweened: square to the screen, at a round scale.
#[inline]
fn is_steady(matrix: DMat2) -> bool {
    let [a, b, c, d] = matrix.to_cols_array();
    let is_round = |scale: f64| (40.0 * scale - f64::from(IRect::floor(40.0 * scale + 0.5))).abs() < 1e-3;
    matrix == DMat2::IDENTITY
        || ((b, c) == (0.0, 0.0) || (a, d) == (0.0, 0.0)) && is_round(a + b) && is_round(c + d)
}
