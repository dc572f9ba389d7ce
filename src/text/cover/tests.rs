//! What the public API cannot show: work counters, and independence from the cache and the region.

use glam::dvec2;
use rand::RngExt;
use tiny_skia::{FillRule, LineJoin, Mask, PathBuilder, Stroke};

use super::*;
use crate::base::{Xorshift32, placement, vec2};
use crate::text::TextStyle;

fn layout(text: &str, size: f32) -> Layout {
    Layout::new(text, &TextStyle { size, ..TextStyle::default() }, &[])
}

fn pass(transform: Transform, stroke: Option<f32>) -> Pass {
    Pass { transform, stroke, snap: false, reveal: usize::MAX }
}

fn cover(layout: &Layout, pass: &Pass, region: IRect, cache: &Cache) -> (Vec<u8>, u64) {
    let mut coverage = vec![0; region.area() as usize];
    let rasterised = layout.cover(pass, region, cache, &mut coverage);
    (coverage, rasterised)
}

/// The first glyph drawn by tiny-skia at four times the size, and averaged down.
fn reference(layout: &Layout, pass: &Pass, side: usize) -> Vec<u8> {
    let glyph = &layout.glyphs()[0];
    let scale = glyph.size / layout.face(glyph).units_per_em;
    let mut builder = PathBuilder::new();
    for polygon in layout.face(glyph).outline(glyph.id, 0.02).polygons() {
        builder.move_to(polygon[0].x * scale, polygon[0].y * scale);
        polygon.iter().for_each(|point| builder.line_to(point.x * scale, point.y * scale));
        builder.close();
    }
    let mut path = builder.finish().unwrap();
    if let Some(width) = pass.stroke {
        path = path.stroke(&Stroke { width, line_join: LineJoin::Round, ..Stroke::default() }, 64.0).unwrap();
    }
    let origin = (pass.transform.transform_point2(glyph.origin.as_dvec2()) * 4.0 + 0.501).floor().as_vec2();
    let [a, b, c, d] = (pass.transform.matrix2 * 4.0).as_mat2().to_cols_array();
    let mut fine = Mask::new(4 * side as u32, 4 * side as u32).unwrap();
    fine.fill_path(
        &path,
        FillRule::Winding,
        true,
        tiny_skia::Transform::from_row(a, b, c, d, origin.x, origin.y),
    );
    let sample = |pixel: usize, at: usize| {
        u32::from(fine.data()[(pixel / side * 4 + at / 4) * 4 * side + pixel % side * 4 + at % 4])
    };
    (0..side * side).map(|pixel| ((0..16).map(|at| sample(pixel, at)).sum::<u32>() / 16) as u8).collect()
}

#[test]
fn fills_and_strokes_agree_with_tiny_skia() {
    let mut random = Xorshift32::new(1);
    let characters: Vec<char> = "agRS8&@é★♥ゲあ鬱龍게꿻".chars().collect();
    for round in 0..300 {
        let text = characters[round % characters.len()].to_string();
        let size = [12.0, 24.0, 33.3, 48.0, 150.0, 400.0][random.random_range(0..6_usize)];
        let layout = layout(&text, size);
        let side = (size * 1.6) as usize;
        let angle = if random.random() { 0.0 } else { random.random_range(0.0..360.0) };
        let middle = vec2(random.random(), random.random()) + side as f32 / 2.0;
        let mirror = vec2(if round % 5 == 0 { -1.0 } else { 1.0 }, 1.0);
        let transform =
            placement(middle, angle, mirror) * Transform::from_translation(-layout.size().as_dvec2() / 2.0);
        let pass = pass(transform, random.random::<bool>().then(|| size * random.random_range(0.02..0.3)));

        let (ours, _) = cover(&layout, &pass, IRect::sized(side as u32, side as u32), &Cache::new(0));
        let theirs = reference(&layout, &pass, side);
        let errors = || ours.iter().zip(&theirs).map(|(&a, &b)| i32::from(a) - i32::from(b));
        let ink: i32 = theirs.iter().map(|&byte| i32::from(byte)).sum();
        let case = format!("{text} at {size}, {pass:?}");
        assert!(errors().all(|error| error >= -32), "ink is missing from {case}");
        assert!(errors().map(i32::abs).sum::<i32>() * 16 < ink, "{case}");
        // At a notch, where a stroke's edge crosses itself, the two coverages of that pixel add up.
        let notches = if pass.stroke.is_some() { 16 } else { 0 };
        assert!(errors().filter(|&error| error > 32).count() <= notches, "too much ink in {case}");
    }
}

#[test]
fn neither_the_cache_nor_the_region_changes_a_pixel() {
    let mut random = Xorshift32::new(2);
    let (warm, whole) = (Cache::new(1 << 20), IRect::new(-40, -30, 300, 290));
    for round in 0..200 {
        let layout = layout("Wag 8\nゲ게", [14.0, 40.0, 90.0][round % 3]);
        let position = vec2(random.random_range(-60.0..60.0), random.random_range(-60.0..60.0));
        let (angle, zoom) = [(0.0, 1.0), (0.0, 1.37), (20.0, 1.0), (5.0, 6.0)][round % 4];
        let mut pass =
            pass(placement(position, angle, vec2(zoom, zoom)), random.random::<bool>().then_some(3.0));
        pass.snap = round % 7 == 0;
        let (left, top) = (random.random_range(-40..200), random.random_range(-30..200));
        let part =
            IRect::new(left, top, left + random.random_range(1..100), top + random.random_range(1..90));

        let (all, _) = cover(&layout, &pass, whole, &Cache::new(0));
        let row =
            |y: i32| &all[((y - whole.top) * 340 + left - whole.left) as usize..][..part.width() as usize];
        let expected: Vec<u8> = (part.top..part.bottom).flat_map(row).copied().collect();
        assert!(cover(&layout, &pass, part, &warm).0 == expected, "{pass:?} in {part:?}");
    }
}

#[test]
fn a_glyph_is_rasterised_once_for_all_offsets() {
    let (layout, cache) = (layout("banana", 24.0), Cache::new(1 << 20));
    let work = |step: i32| {
        let offset = dvec2(f64::from(step % 4), f64::from(step / 4)) / 4.0;
        cover(&layout, &pass(Transform::from_translation(offset), None), IRect::sized(200, 50), &cache).1
    };
    assert_eq!((0..16).map(work).sum::<u64>(), 3);
}

#[test]
fn only_the_glyphs_in_the_region_are_rasterised() {
    let text: String = ('А'..='я').collect();
    let (_, work) = cover(
        &layout(&text, 20.0),
        &pass(Transform::IDENTITY, None),
        IRect::sized(30, 30),
        &Cache::new(1 << 20),
    );
    assert_eq!(work, 3);
}

#[test]
fn a_glyph_zoomed_a_million_times_keeps_its_edge() {
    let layout = layout("I", 100.0);
    let bottom_left = dvec2(layout.ink().x.into(), layout.ink().max().y.into());
    let transform = Transform::from_scale(dvec2(1e6, 1e6)) * Transform::from_translation(-bottom_left);
    let cache = Cache::new(1 << 20);
    let (coverage, work) = cover(&layout, &pass(transform, None), IRect::new(-100, -100, 100, 100), &cache);
    let at = |x: i32, y: i32| coverage[((y + 100) * 200 + x + 100) as usize];
    assert_eq!([at(50, -50), at(-50, -50), at(50, 50), at(-50, 50)], [255, 0, 0, 0]);
    assert!(work <= 4);
}

#[test]
fn work_stops_once_a_huge_stroke_has_filled_the_region() {
    let layout = layout(&"wide ".repeat(1_000), 20.0);
    let (coverage, work) =
        cover(&layout, &pass(Transform::IDENTITY, Some(1e6)), IRect::sized(64, 64), &Cache::new(0));
    assert!(coverage.iter().all(|&cover| cover == 255) && work <= 4);
}
