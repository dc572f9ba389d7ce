//! Rasterises polygons with fontdue.
//!
//! fontdue takes only whole fonts, and flattens every glyph when it opens one. So each glyph is
//! handed over alone, as a TrueType font in memory, already transformed and flattened. That also
//! bounds what reaches fontdue's unchecked writes: small whole numbers, times a power of two.

use glam::DVec2;

use super::mask::Mask;
use crate::base::{IRect, Transform};
use crate::text::fonts::Outline;

/// The longest side of what is rasterised at once, in pixels.
pub(super) const MAX_WINDOW: i32 = 256;

/// Font units to a pixel, and to an em of the one-glyph font.
const UNITS: i32 = 64;

/// Coverage of the part of an outline that `transform` puts between (0, 0) and `window`, enlarged
/// `zoom` times.
pub(super) fn fill(outline: &Outline, transform: &Transform, window: DVec2, zoom: i32) -> Mask {
    let (mut points, mut ends, mut polygon) = (Vec::new(), Vec::new(), Vec::new());
    for source in outline.polygons() {
        polygon.clear();
        polygon.extend(source.iter().map(|point| transform.transform_point2(point.as_dvec2())));
        if !polygon.iter().all(|point| point.cmpge(DVec2::ZERO).all() && point.cmple(window).all()) {
            for axis in 0..2 {
                polygon = clip(&polygon, |point| point[axis]);
                polygon = clip(&polygon, |point| window[axis] - point[axis]);
            }
        }
        if polygon.len() > 2 {
            let units = |value: f64| ((value * f64::from(UNITS) + 0.5) as i32).clamp(0, MAX_WINDOW * UNITS);
            let flipped = |point: &DVec2| [units(point.x), MAX_WINDOW * UNITS - units(point.y)];
            points.extend(polygon.iter().map(|point| flipped(point).map(|value| value as i16)));
            ends.push(points.len() - 1);
        }
    }
    // TrueType counts a glyph's points in 16 bits.
    if points.is_empty() || points.len() > usize::from(u16::MAX) {
        return Mask::default();
    }
    let settings = fontdue::FontSettings { load_substitutions: false, ..Default::default() };
    let font = fontdue::Font::from_bytes(one_glyph_font(&points, &ends), settings);
    let (metrics, bytes) = font.expect("the one-glyph font is sound").rasterize_indexed(0, zoom as f32);
    let bottom = MAX_WINDOW * zoom - metrics.ymin;
    let (right, top) = (metrics.xmin + metrics.width as i32, bottom - metrics.height as i32);
    // fontdue's bytes are allocated with another alignment than they are freed with, so never grow them.
    Mask::new(IRect::new(metrics.xmin, top, right, bottom), bytes.as_slice().into())
}

/// The part of a polygon where `depth` is not negative, with the same winding.
fn clip(polygon: &[DVec2], depth: impl Fn(DVec2) -> f64) -> Vec<DVec2> {
    let mut kept = Vec::new();
    let Some(&(mut from)) = polygon.last() else { return kept };
    for &to in polygon {
        let (before, after) = (depth(from), depth(to));
        if (before >= 0.0) != (after >= 0.0) {
            kept.push(from + (to - from) * (before / (before - after)));
        }
        if after >= 0.0 {
            kept.push(to);
        }
        from = to;
    }
    kept
}

fn one_glyph_font(points: &[[i16; 2]], ends: &[usize]) -> Vec<u8> {
    const DIRECTORY: usize = 12 + 5 * 16;
    const HEAD: usize = DIRECTORY;
    const HHEA: usize = HEAD + 54;
    const LOCA: usize = HHEA + 36;
    const MAXP: usize = LOCA + 8;
    const GLYF: usize = MAXP + 6;
    const ON_CURVE: u8 = 1;

    // After the glyph's 10-byte header: where contours end, no instructions, flags, then x and y steps.
    let mut font = Vec::with_capacity(GLYF + 12 + 2 * ends.len() + 5 * points.len());
    font.resize(GLYF + 10, 0);
    font.extend(ends.iter().flat_map(|&end| (end as u16).to_be_bytes()));
    font.extend([0, 0]);
    font.resize(font.len() + points.len(), ON_CURVE);
    for axis in 0..2 {
        let mut last = 0;
        font.extend(
            points
                .iter()
                .flat_map(|point| (point[axis] - std::mem::replace(&mut last, point[axis])).to_be_bytes()),
        );
    }

    let length = font.len();
    let mut put = |at: usize, bytes: &[u8]| font[at..at + bytes.len()].copy_from_slice(bytes);
    put(0, &[0, 1, 0, 0, 0, 5]); // TrueType, with five tables.
    let tables = [
        (b"glyf", GLYF..length),
        (b"head", HEAD..HHEA),
        (b"hhea", HHEA..LOCA),
        (b"loca", LOCA..MAXP),
        (b"maxp", MAXP..GLYF),
    ];
    for (record, (tag, range)) in (12..).step_by(16).zip(tables) {
        put(record, tag);
        put(record + 8, &(range.start as u32).to_be_bytes());
        put(record + 12, &(range.len() as u32).to_be_bytes());
    }
    put(HEAD + 18, &(UNITS as u16).to_be_bytes());
    put(HEAD + 50, &[0, 1]); // `loca` holds 32-bit offsets.
    put(LOCA + 4, &((length - GLYF) as u32).to_be_bytes());
    put(MAXP, &[0, 0, 0x50, 0, 0, 1]); // Version 0.5, with one glyph.
    put(GLYF, &(ends.len() as u16).to_be_bytes());
    font
}
