//! Labels as nodes: strokes, sharpness, changes and the glyph cache.

use halfcart::{Canvas, Color, Span};

use super::*;

#[test]
fn no_ink_is_lost_to_a_wide_stroke_or_an_overhang() {
    let font = italic();
    for align in [Align::Left, Align::Center, Align::Right] {
        let node =
            || Label::new("jAf\nff").font(&font).size(64.0).line_height(0.5).align(align).at(240.0, 160.0);
        let (plain, stroked) = (draw(node()), draw(node().stroke(Color::RED, 8.0)));
        assert!(plain.columns().len() as f32 > node().measure().x + 8.0, "the glyphs overhang");
        for (inner, outer) in [(plain.columns(), stroked.columns()), (plain.rows(), stroked.rows())] {
            assert!(inner.start.abs_diff(outer.start + 4) <= 1 && outer.end.abs_diff(inner.end + 4) <= 1);
        }
        // Blank lines and a wide box leave room on every side.
        let mut roomy = node().stroke(Color::RED, 8.0).max_width(300.0);
        roomy.text = "\n\njAf\nff\n\n".into();
        for picture in [stroked, draw(node().stroke(Color::RED, 8.0).cached())] {
            assert!((picture.ink() / draw(roomy.clone()).ink() - 1.0).abs() < 0.005, "{align:?}");
        }
    }
}

#[test]
fn a_stroke_lies_under_the_fill() {
    let (plain, stroked) = (draw(label("WAVE")), draw(label("WAVE").stroke(Color::RED, 10.0)));
    assert!(plain.pixels().filter(|pixel| pixel.2 == WHITE).all(|(x, y, _)| stroked.at(x, y) == WHITE));
    assert!(stroked.ink() > 2.0 * plain.ink());
}

#[test]
fn a_property_shows_in_the_frame_in_which_it_is_set() {
    let changes: [fn(&mut Label); 14] = [
        |label| label.text = "11 other\ntext".into(),
        |label| label.size = 40.0,
        |label| label.font = Font::pixel(),
        |label| label.align = Align::Right,
        |label| label.line_height = 2.0,
        |label| label.max_width = Some(130.0),
        |label| label.letter_spacing = 2.0,
        |label| label.tabular_digits = true,
        |label| label.fill = Color::RED.into(),
        |label| label.stroke = Color::BLUE.into(),
        |label| label.stroke_width = 5.0,
        |label| label.spans.push(Span::new(0..1).color(Color::GREEN)),
        |label| label.filter = Some(halfcart::Filter::Linear),
        |label| label.reveal = Some(4),
    ];
    let (mut scene, mut node) = (Scene::new(480, 320), label("first"));
    let id = scene.add(node.clone());
    for (index, change) in changes.into_iter().enumerate() {
        let before = Picture::of(&mut scene);
        change(&mut scene[id]);
        change(&mut node);
        let after = Picture::of(&mut scene);
        assert_ne!(after, before, "change {index}");
        assert_eq!(after, draw(node.clone()), "change {index}");
    }
}

#[test]
fn an_enlarged_label_is_as_sharp_as_a_large_one() {
    for (size, scale) in [(4.0, 8.0), (16.0, 4.0), (10.0, 32.0)] {
        let enlarged = draw(label("Sゲ").size(size).line_height(1.0).scale(scale));
        assert!(enlarged.ink() > 100.0);
        assert!(enlarged.distance(&draw(label("Sゲ").size(size * scale).line_height(1.0))) <= 2, "{scale}×");
    }
}

#[test]
fn a_label_moves_in_quarter_pixels() {
    let center = |x: f32| {
        let picture = draw(label("l").at(x, 20.0));
        picture.pixels().map(|(x, _, pixel)| x as f32 * f32::from(pixel[3]) / 255.0).sum::<f32>()
            / picture.ink()
    };
    for quarter in [0.25, 0.5, 0.75, 1.0] {
        assert!((center(20.0 + quarter) - center(20.0) - quarter).abs() < 0.08, "{quarter}");
    }
}

#[test]
fn a_canvas_draws_a_label_as_a_scene_does() {
    let node = label("Canvas ゲ게\ntext").stroke(Color::RED, 3.0);
    let mut pixmap = Pixmap::new(480, 320).unwrap();
    let mut canvas = Canvas::new(&mut pixmap);
    canvas.stroke_text(&node.text, (20.0, 20.0), &node.style, Color::RED, 3.0);
    canvas.fill_text(&node.text, (20.0, 20.0), &node.style, Color::WHITE);
    assert!(Picture(pixmap).distance(&draw(node)) <= 1);
}

#[test]
fn the_glyph_cache_keeps_to_its_budget() {
    // Other tests share the cache, which is harmless: its size never changes a picture.
    const BUDGET: usize = 200_000;
    let node = |size: u8| label("Sphinx of black quartz").size(size.into()).stroke(Color::RED, 2.0);
    let expected = draw(node(30));
    halfcart::set_glyph_cache_budget(BUDGET);
    for size in 10..40 {
        draw(node(size));
        assert!((1..=BUDGET).contains(&halfcart::glyph_cache_bytes()));
    }
    assert_eq!(draw(node(30)), expected);
    halfcart::set_glyph_cache_budget(32 << 20);
}

#[test]
fn a_faded_label_fades_as_one_with_its_stroke_and_spans() {
    let picture =
        draw(label("HH").stroke(Color::BLUE, 8.0).span(Span::new(1..2).color(Color::RED)).opacity(0.5));
    assert!(picture.pixels().all(|(_, _, pixel)| pixel[3] <= 128));
    assert!(!picture.columns_of([128, 0, 0, 128]).is_empty() && !picture.columns_of([128; 4]).is_empty());
}

#[test]
fn a_cached_label_is_the_same_picture() {
    for font in [Font::default(), Font::pixel(), bitmap_fonts::blocks()] {
        for x in [20.0, 20.25, 20.5, 20.75] {
            let node = || {
                label("BAgj_\nÅ")
                    .font(&font)
                    .size(24.0)
                    .line_height(0.6)
                    .span(Span::new(1..2).color(Color::RED))
            };
            let picture = draw(node().at(x, x));
            assert!(picture.distance(&draw(node().at(x, x).cached())) <= 1, "{font:?} at {x}");
        }
    }
}

#[cfg(feature = "cjk-fonts")]
#[test]
fn a_japanese_label_rasterises_only_the_glyphs_that_it_shows() {
    // No other test uses this size, so none of the glyphs is in the shared cache.
    let text: String = "ねこねこ\n\n\n".chars().chain('가'..='힣').collect();
    let mut scene = Scene::new(200, 60);
    let id = scene.add(label(&text).size(21.25).max_width(160.0).at(0.0, -4.0).line_height(4.0));
    assert!(Picture::of(&mut scene).ink() > 100.0);
    assert_eq!(scene.stats().glyphs_rasterized, 2);
    scene[id].position.x += 3.0;
    scene.render();
    assert_eq!(scene.stats().glyphs_rasterized, 0);
}
