//! Adds glyphs to a label's coverage, choosing how to rasterise each.
//!
//! The choice depends only on the glyph and its transform, never on the region or the cache, so
//! neither can change a pixel.

use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::fill::{MAX_WINDOW, fill};
use super::mask::Mask;
use super::phases::{phase, phases};
use super::stamp::{Stamp, floor};
use super::stroke::stroke;
use crate::base::{Cache, IRect, Transform, hash_of};
use crate::text::fonts::Outline;

/// How far a polygon may stray from its curve, in pixels.
const TOLERANCE: f32 = 0.05;

/// Past this many pixels to an em, polygons get no finer: their own precision is the limit.
const MAX_DETAIL: f64 = (1 << 20) as f64;

/// A glyph larger or further away than this many pixels is not drawn.
const MAX_REACH: f64 = 1e14;

/// The largest em, and the longest side, of a glyph that is kept at all 16 offsets.
const MAX_PHASED_EM: f64 = 48.0;
const MAX_PHASED_SIDE: f64 = 96.0;

/// The coverage of one region, being filled.
#[derive(Debug)]
pub(in crate::text) struct Painter<'a> {
    pub region: IRect,
    pub coverage: &'a mut [u8],
    pub cache: &'a Cache,
    /// How often fontdue has run.
    pub rasterized: u64,
}

impl Painter<'_> {
    pub fn stamp_all<'s>(&mut self, stamps: impl Iterator<Item = Stamp<'s>>) {
        for stamp in stamps {
            let near = stamp.reach().intersection(self.region);
            if !near.is_empty() {
                self.stamp(&stamp, near);
            }
            // An absurdly wide stroke would fill the region again for every glyph of the text.
            if near == self.region && self.coverage.iter().all(|&cover| cover == 255) {
                return;
            }
        }
    }

    /// `near` is the part of the region that the glyph may draw on.
    fn stamp(&mut self, stamp: &Stamp, near: IRect) {
        let (min, max) = stamp.extent();
        let reachable = |point: DVec2| point.abs().cmplt(DVec2::splat(MAX_REACH)).all();
        if ![stamp.origin, min, max].into_iter().all(reachable) {
            return;
        }

        let quarters = stamp.quarters();
        let whole = dvec2((quarters[0] >> 2) as f64, (quarters[1] >> 2) as f64);
        let offset = ((quarters[0] & 3) as u8, (quarters[1] & 3) as u8);
        let shape =
            (stamp.face, stamp.glyph, stamp.radius.to_bits(), stamp.matrix.to_cols_array().map(f64::to_bits));
        let shape = hash_of(shape);
        let corner = dvec2(floor(min.x) as f64, floor(min.y) as f64);
        let side = (max - corner).max_element();

        if side <= MAX_PHASED_SIDE && is_steady(stamp) {
            let mask = self.mask(shape, stamp, -corner, |outline, transform| {
                phases(&fill(outline, transform, WINDOW, 4))
            });
            self.add(&mask, phase(offset), whole + corner);
        } else if side <= f64::from(MAX_WINDOW) {
            self.window(shape, stamp, whole, offset, corner);
        } else {
            let tile = |pixel: i32, origin: f64| floor((f64::from(pixel) - origin) / WINDOW.x);
            for row in tile(near.top, whole.y)..=tile(near.bottom - 1, whole.y) {
                for column in tile(near.left, whole.x)..=tile(near.right - 1, whole.x) {
                    self.window(shape, stamp, whole, offset, dvec2(column as f64, row as f64) * WINDOW);
                }
            }
        }
    }

    /// Adds the part of a glyph in the window whose top-left is `corner`, measured from the glyph's pixel.
    fn window(&mut self, shape: u64, stamp: &Stamp, whole: DVec2, offset: (u8, u8), corner: DVec2) {
        let key = hash_of((shape, offset, corner.to_array().map(f64::to_bits)));
        let shift = dvec2(offset.0.into(), offset.1.into()) / 4.0 - corner;
        let mask = self.mask(key, stamp, shift, |outline, transform| fill(outline, transform, WINDOW, 1));
        self.add(&mask, 0, whole + corner);
    }

    fn mask(
        &mut self,
        key: u64,
        stamp: &Stamp,
        shift: DVec2,
        make: impl Fn(&Outline, &Transform) -> Mask,
    ) -> Arc<Mask> {
        self.cache.get_or_make(key, || {
            self.rasterized += 1;
            let mask =
                make(&outline(stamp, self.cache), &Transform::from_mat2_translation(stamp.matrix, shift));
            let bytes = mask.bytes.capacity();
            (mask, bytes)
        })
    }

    fn add(&mut self, mask: &Mask, image: usize, at: DVec2) {
        mask.add_to(image, (IRect::floor(at.x), IRect::floor(at.y)), self.region, self.coverage);
    }
}

const WINDOW: DVec2 = DVec2::splat(MAX_WINDOW as f64);

/// Whether this looks like small text that will be drawn again at other offsets. A label that turns
/// or zooms is seldom upright at a round size, and is rasterised for its one offset only.
fn is_steady(stamp: &Stamp) -> bool {
    let em = stamp.matrix * f64::from(stamp.face.units_per_em);
    let is_round =
        |size: f64| size <= MAX_PHASED_EM && (4.0 * size - floor(4.0 * size + 0.5) as f64).abs() < 1e-4;
    !stamp.snap
        && em.x_axis.y == 0.0
        && em.y_axis.x == 0.0
        && is_round(em.x_axis.x.abs())
        && is_round(em.y_axis.y.abs())
}

/// The polygons to fill. They are kept for each doubling of size, so zooming seldom remakes them.
fn outline(stamp: &Stamp, cache: &Cache) -> Arc<Outline> {
    let Stamp { face, glyph, radius, matrix, .. } = *stamp;
    let em = matrix.x_axis.length().max(matrix.y_axis.length()) * f64::from(face.units_per_em);
    let detail = (em.clamp(16.0, MAX_DETAIL) as u32).next_power_of_two();
    let tolerance = TOLERANCE * face.units_per_em / detail as f32;
    let keep = |radius: f32, make: &dyn Fn() -> Outline| {
        cache.get_or_make(hash_of(("outline", face, glyph, detail, radius.to_bits())), || {
            let outline = make();
            let bytes = outline.bytes();
            (outline, bytes)
        })
    };
    let plain = || keep(0.0, &|| face.outline(glyph, tolerance));
    if radius > 0.0 { keep(radius, &|| stroke(&plain(), radius, tolerance)) } else { plain() }
}
