//! Tabular digits, letter spacing, spans and the typewriter reveal.

use halfcart::{Color, Span, TextStyle};

use super::*;

#[test]
fn tabular_digits_keep_a_timer_still() {
    let proportional = TextStyle { font: Font::pixel(), ..TextStyle::default() };
    assert_ne!(proportional.measure("11"), proportional.measure("00"));
    for font in [Font::default(), Font::pixel(), italic()] {
        let style = TextStyle { font: font.clone(), tabular_digits: true, ..TextStyle::default() };
        let digits = if font == Font::default() || font == Font::pixel() { 0..10 } else { 0..2 };
        for (a, b) in digits.clone().flat_map(|a| digits.clone().map(move |b| (a, b))) {
            assert_eq!(style.measure(&format!("T{a}{b}.{a}A")), style.measure("T00.0A"));
        }
    }
}

#[test]
fn letter_spacing_goes_between_graphemes() {
    let width = |text, letter_spacing| TextStyle { letter_spacing, ..TextStyle::default() }.measure(text).x;
    for (text, gaps) in [("H", 0.0), ("HHH", 2.0), ("q\u{301}q\u{301}", 1.0), ("H H", 2.0)] {
        for spacing in [5.0, -2.0] {
            assert!((width(text, spacing) - width(text, 0.0) - gaps * spacing).abs() < 1e-3, "{text}");
        }
    }
    // Ligatures come apart.
    assert!((width("ffi", 10.0) - width("ffi", 5.0) - 10.0).abs() < 1e-3);
}

#[test]
fn a_colored_span_changes_only_the_color() {
    let text = "AVA TAR";
    let (plain, colored) =
        (draw(label(text)), draw(label(text).span(Span::over(text, "TAR").color(Color::RED))));
    assert!(colored.columns_of(WHITE).end < colored.columns_of(RED).start);
    let alphas =
        |picture: &Picture| picture.pixels().map(|(x, y, pixel)| (x, y, pixel[3])).collect::<Vec<_>>();
    assert!(alphas(&plain) == alphas(&colored));
}

#[test]
fn a_color_may_end_inside_a_ligature() {
    let picture = draw(label("fi").size(80.0).span(Span::new(0..1).color(Color::RED)));
    assert!(
        !picture.columns_of(RED).is_empty()
            && picture.columns_of(WHITE).start > picture.columns_of(RED).start
    );
}

#[test]
fn a_span_over_everything_equals_the_labels_own_style() {
    let (font, text) = (italic(), "fjA\n\nA");
    let spanned = label(text).span(Span::new(0..usize::MAX).size(50.0).font(&font).color(Color::GREEN));
    assert_eq!(draw(spanned), draw(label(text).size(50.0).font(&font).fill(Color::GREEN)));
}

#[test]
fn a_large_span_shares_the_baseline_and_raises_only_its_line() {
    let node = || label("HH\nH").size(20.0).span(Span::new(1..2).size(60.0).color(Color::RED));
    assert!((node().measure().y - 1.2 * (60.0 + 20.0)).abs() < 1e-3);
    assert_eq!(draw(node().reveal(1)).rows().end, draw(node().reveal(2)).rows().end);
}

#[test]
fn later_spans_win_one_property_at_a_time() {
    let layered = label("HHH")
        .span(Span::new(0..3).color(Color::RED).size(50.0))
        .span(Span::new(1..2).color(Color::BLUE));
    let spans = [Color::RED, Color::BLUE, Color::RED].into_iter().zip(0..);
    let flat = spans
        .fold(label("HHH").size(50.0), |node, (color, at)| node.span(Span::new(at..at + 1).color(color)));
    assert_eq!(draw(layered), draw(flat));
}

#[test]
fn any_range_is_a_valid_span() {
    let red = |start, end| draw(label("ЖЖ").span(Span::new(start..end).color(Color::RED)));
    assert_eq!(red(1, 3), red(2, 4));
    for (start, end) in [(3, 1), (9, 99), (1, 2)] {
        assert_eq!(red(start, end), draw(label("ЖЖ")));
    }
    assert!(Span::over("ЖЖ", "x").range.is_empty());
}

#[test]
fn span_colors_lie_over_the_stroke_and_a_gradient_fills_the_rest() {
    let fill =
        halfcart::Gradient::linear((0.0, 0.0), (0.0, 40.0), [(0.0, Color::GREEN), (1.0, Color::GREEN)]);
    let picture =
        draw(label("HH").fill(fill).stroke(Color::BLUE, 12.0).span(Span::new(1..2).color(Color::RED)));
    let plain = draw(label("HH")).columns_of(WHITE);
    assert_eq!(picture.columns_of(GREEN).start..picture.columns_of(RED).end, plain);
    assert!(picture.columns_of(BLUE).end >= plain.end + 5);
}

#[test]
fn revealing_adds_ink_and_never_moves_any() {
    let mut scene = Scene::new(200, 160);
    let id =
        scene.add(Label::new("a long\r\ncentred message ゲ게").size(24.0).max_width(150.0).at(100.0, 80.0));
    let (whole, size) = (Picture::of(&mut scene), scene[id].measure());
    let mut ink = 0.0;
    for count in 0..=scene[id].grapheme_count() {
        scene[id].reveal = Some(count);
        let picture = Picture::of(&mut scene);
        assert!(picture.pixels().all(|(x, y, pixel)| pixel[3] <= whole.at(x, y)[3]), "at {count}");
        assert!(picture.ink() >= ink && scene[id].measure() == size);
        assert_eq!(picture == whole, scene[id].is_revealed());
        ink = picture.ink();
    }
    assert_eq!(ink, whole.ink());
}

#[test]
fn a_reveal_counts_graphemes() {
    let text = "q\u{301}\r\n\u{1112}\u{1161}\u{11ab}x";
    assert_eq!(label(text).grapheme_count(), 4);
    for (count, shown) in
        [(0, ""), (1, "q\u{301}"), (2, "q\u{301}"), (3, "q\u{301}\n\u{1112}\u{1161}\u{11ab}"), (99, text)]
    {
        let stroked = |text| label(text).stroke(Color::RED, 3.0);
        assert_eq!(draw(stroked(text).reveal(count)), draw(stroked(shown)), "{count}");
    }
}
