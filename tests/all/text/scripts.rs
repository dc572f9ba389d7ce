//! Shaping: kerning, marks, Hangul and right-to-left text.

use halfcart::{Color, Span, TextStyle};

use super::*;

fn width(text: &str, font: &Font) -> f32 {
    TextStyle { font: font.clone(), ..TextStyle::default() }.measure(text).x
}

#[test]
fn pairs_are_kerned() {
    let width = |text| width(text, &Font::default());
    assert!(width("AV") < width("A") + width("V") - 1.0);
}

#[test]
fn decomposed_text_draws_as_composed() {
    let european = [("é ệ й", "e\u{301} e\u{323}\u{302} и\u{306}")];
    let asian = [
        ("がパ", "か\u{3099}ハ\u{309a}"),
        ("한글 게", "\u{1112}\u{1161}\u{11ab}그\u{11af} \u{1100}\u{1166}"),
    ];
    for (composed, decomposed) in european.iter().chain(asian.iter().filter(|_| cfg!(feature = "cjk-fonts")))
    {
        for font in [Font::default(), Font::pixel()] {
            assert_eq!(draw(label(decomposed).font(&font)), draw(label(composed).font(&font)), "{composed}");
        }
    }
}

#[test]
fn a_mark_with_no_composed_form_sits_on_its_letter() {
    let (plain, marked) = (draw(label("q")), draw(label("q\u{301}")));
    assert_eq!(marked.columns(), plain.columns());
    assert!(marked.rows().start + 4 < plain.rows().start);
}

#[test]
fn invisible_characters_draw_nothing() {
    for font in [Font::default(), Font::pixel()] {
        assert_eq!(
            draw(label("\u{feff}H\u{200b}i\u{2060} ♥\u{fe0f}").font(&font)),
            draw(label("Hi ♥").font(&font))
        );
    }
}

/// The parts of `text`, in the order that they show from left to right.
fn visual_order<'a>(text: &str, font: &Font, parts: [&'a str; 3]) -> [&'a str; 3] {
    let mut node = label(text).font(font);
    for (part, color) in parts.into_iter().zip([Color::RED, Color::GREEN, Color::BLUE]) {
        node = node.span(Span::over(text, part).color(color));
    }
    let picture = draw(node);
    let mut order = [0, 1, 2];
    order.sort_by_key(|&index| picture.columns_of([RED, GREEN, BLUE][index]).start);
    order.map(|index| parts[index])
}

#[test]
fn right_to_left_text_is_reordered() {
    assert_eq!(visual_order("אבג", &hebrew(), ["א", "ב", "ג"]), ["ג", "ב", "א"]);
    assert_eq!(visual_order("Hi אב", &hebrew(), ["Hi", "א", "ב"]), ["Hi", "ב", "א"]);
    assert_eq!(visual_order("אב 47", &hebrew(), ["אב", "4", "7"]), ["4", "7", "אב"]);
    assert_eq!(visual_order("אב Hi!", &hebrew(), ["אב", "Hi", "!"]), ["!", "Hi", "אב"]);
}

#[test]
fn right_to_left_text_wraps_from_its_first_word() {
    let font = hebrew();
    let node = |text| label(text).font(&font).max_width(90.0);
    assert_eq!(draw(node("שלום אבג")), draw(node("שלום\nאבג")));
}

#[test]
fn brackets_are_mirrored_in_right_to_left_text() {
    // U+202D forces left-to-right order.
    let font = hebrew();
    assert_eq!(draw(label("א(ב)").font(&font)), draw(label("\u{202d}(ב)א").font(&font)));
}

#[test]
fn arabic_letters_join() {
    let font = arabic();
    assert!(width("ببب", &font) < 2.0 * width("ب", &font));
    for spacing in [0.0, 6.0] {
        let picture = draw(label("بسبت").font(&font).size(60.0).letter_spacing(spacing));
        let solid: Vec<u32> = picture.pixels().filter(|pixel| pixel.2 == WHITE).map(|(x, _, _)| x).collect();
        assert!(picture.columns_of(WHITE).all(|x| solid.contains(&x)), "a seam with spacing {spacing}");
    }
}
