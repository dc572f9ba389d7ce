//! Any string and any number.

use halfcart::limits::{MAX_FONT_SIZE, MAX_TEXT_CHARS};
use halfcart::rand::RngExt;
use halfcart::{Color, Span, TextStyle, Xorshift32};

use super::*;

#[test]
fn text_is_never_read_as_markup() {
    let style = TextStyle { font: Font::pixel(), letter_spacing: 1.0, size: 12.0, ..TextStyle::default() };
    for text in ["<b>x</b>", "&amp;", "[color=red]", "\\n", "%s{0}", "**x**"] {
        let apart: f32 = text.chars().map(|character| style.measure(&character.to_string()).x + 1.0).sum();
        assert!((style.measure(text).x + 1.0 - apart).abs() <= 2.0, "{text}");
    }
}

#[test]
fn any_string_draws_within_its_box() {
    let blocks = [
        0..0x80,
        0..0x80,
        0x80..0x700,
        0x900..0x1200,
        0x2000..0x2070,
        0x3000..0x3100,
        0xfe00..0x10000,
        0..0x110000,
    ];
    let (mut random, font) = (Xorshift32::new(5), hebrew().fallback(&arabic()));
    for _ in 0..300 {
        let mut character = || {
            let block = blocks[random.random_range(0..blocks.len())].clone();
            char::from_u32(random.random_range(block))
        };
        let text: String = std::iter::once('x').chain((0..40).filter_map(|_| character())).collect();
        let picture =
            draw(label(&text).font(&font).size(12.0).max_width(100.0).tabular_digits(random.random()));
        assert!(picture.ink() > 0.0 && picture.columns().end < 140, "{text:?}");
    }
}

#[test]
fn text_past_the_limit_is_left_out() {
    let style = TextStyle::default();
    let longest = "é\n".repeat(MAX_TEXT_CHARS / 2);
    assert_eq!(style.measure(&longest.repeat(20)), style.measure(&longest));
    assert!(style.measure(&longest).y > style.measure(&longest[3..]).y);
    assert_eq!(label(&longest.repeat(2)).grapheme_count(), MAX_TEXT_CHARS);
}

#[test]
fn the_longest_texts_of_awkward_characters_draw() {
    for unit in [
        "W",
        " ",
        "\t",
        "「",
        "。",
        "\u{301}",
        "\u{200b}",
        "\u{202e}",
        "\u{2067}(",
        "א1",
        "aあ",
        "🇯",
        "\u{1100}",
        "ffi",
    ] {
        let text = format!("x{}", unit.repeat(MAX_TEXT_CHARS / unit.chars().count()));
        assert!(draw(label(&text).size(10.0).max_width(300.0)).ink() > 0.0, "{unit:?}");
    }
}

#[test]
fn a_size_past_the_limit_is_clamped() {
    let measure = |size| TextStyle { size, ..TextStyle::default() }.measure("x");
    assert_eq!([measure(1e9), measure(f32::INFINITY)], [measure(MAX_FONT_SIZE); 2]);
}

#[test]
fn absurd_numbers_give_a_finite_box_and_spoil_nothing_else() {
    type Setter = fn(Node<Label>, f32) -> Node<Label>;
    let setters: [Setter; 9] = [
        |node, value| node.size(value),
        |node, value| node.line_height(value),
        |node, value| node.max_width(value),
        |node, value| node.letter_spacing(value),
        |node, value| node.stroke(Color::RED, value),
        |node, value| node.span(Span::new(0..2).size(value)),
        |node, value| node.scale(value),
        |node, value| node.rotation(value),
        |node, value| node.at(value, 30.0),
    ];
    let values = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 1e9, 1e5, 1e-30, 0.0, -3.0, -1e9];
    let mut random = Xorshift32::new(6);
    for round in 0..600 {
        let font = [Font::default(), Font::pixel(), bitmap_fonts::blocks()][round % 3].clone();
        let mut node = label("AB\tgゲ\nB A").font(&font).stroke(Color::RED, 2.0);
        for _ in 0..2 {
            node = setters[random.random_range(0..setters.len())](
                node,
                values[random.random_range(0..values.len())],
            );
        }
        assert!(node.measure().is_finite() && node.measure().min_element() >= 0.0, "{node:?}");
        let mut scene = Scene::new(96, 64);
        scene.add(node);
        scene.add(label("■").size(40.0).fill(Color::GREEN).at(0.0, 0.0));
        assert_eq!(Picture::of(&mut scene).at(20, 24), GREEN);
    }
}
