//! Line breaks, tabs and measuring.

use halfcart::rand::RngExt;
use halfcart::{TextStyle, Xorshift32, vec2};

use super::*;

fn style(max_width: Option<f32>) -> TextStyle {
    TextStyle { size: 20.0, line_height: 1.5, max_width, ..TextStyle::default() }
}

fn width(text: &str) -> f32 {
    style(None).measure(text).x
}

/// Checks that `text` wraps at `max_width` into exactly these lines.
#[track_caller]
fn assert_wraps(text: &str, max_width: f32, lines: &[&str]) {
    for align in [Align::Left, Align::Right] {
        let node = |text| label(text).size(20.0).max_width(max_width).align(align);
        assert!(lines.iter().all(|line| width(line) <= max_width || line.chars().count() == 1));
        assert_eq!(draw(node(text)), draw(node(&lines.join("\n"))), "{lines:?}");
    }
}

#[test]
fn latin_wraps_at_spaces_and_hyphens_and_drops_the_spaces() {
    assert_wraps("the quick   brown fox", 100.0, &["the quick", "brown fox"]);
    assert_wraps("a half-inserted cart", 90.0, &["a half-", "inserted", "cart"]);
    assert_wraps("gain 10\u{a0}HP", 80.0, &["gain", "10\u{a0}HP"]);
}

#[test]
fn a_word_wider_than_the_box_breaks_between_characters() {
    assert_wraps("a 00000000 b", width("000 "), &["a", "000", "000", "00", "b"]);
    assert_wraps("abc", 0.0, &["a", "b", "c"]);
    assert_eq!(style(Some(1.0)).measure("q\u{301}q\u{301}").y, 60.0);
}

#[cfg(feature = "cjk-fonts")]
#[test]
fn japanese_keeps_punctuation_with_its_neighbour() {
    assert_wraps("ねこがおどろいた", 80.0, &["ねこがお", "どろいた"]);
    assert_wraps("おどろく。ねこ", 80.0, &["おどろ", "く。ねこ"]);
    assert_wraps("ねこが「にゃあ」と、鳴く", 80.0, &["ねこが", "「にゃ", "あ」と、", "鳴く"]);
    assert_wraps("これはSTARTボタン", 100.0, &["これは", "STARTボタ", "ン"]);
    assert_wraps("ABCDEFG。", width("ABCDEFG") + 1.0, &["ABCDEF", "G。"]);
}

#[cfg(feature = "cjk-fonts")]
#[test]
fn korean_wraps_at_spaces() {
    assert_wraps("게임을 시작합니다", 120.0, &["게임을", "시작합니다"]);
    assert_wraps("코인 100개를 HP가", 95.0, &["코인", "100개를", "HP가"]);
    assert_wraps("시작합니다", 60.0, &["시작합", "니다"]);
}

#[cfg(feature = "cjk-fonts")]
#[test]
fn mixed_text_fits_keeps_words_whole_and_obeys_the_japanese_rules() {
    let pieces = ["ねこ", "画面が", "た。", "は、", "「半挿し」", "「あ」", "GAME ", "over ", "게임을 "];
    let mut random = Xorshift32::new(4);
    for _ in 0..60 {
        let text: String = (0..8).map(|_| pieces[random.random_range(0..pieces.len())]).collect();
        let text = text.trim_end();
        let max_width = random.random_range(90.0..200.0);
        let node = || label(text).size(20.0).line_height(1.5).max_width(max_width);
        assert!(draw(node()).columns().end as f32 <= 21.0 + max_width, "{text} in {max_width}");

        // Revealing a character shows which line it is on.
        let (mut scene, mut before) = (Scene::new(240, 320), None);
        let id = scene.add(node());
        for (count, character) in (1..).zip(text.chars()) {
            scene[id].reveal = Some(count);
            let line = (Picture::of(&mut scene).rows().end - 21) / 30;
            if let Some((last, _)) =
                before.replace((character, line)).filter(|&(_, last_line)| last_line != line)
            {
                let splits = |is: fn(&char) -> bool| is(&last) && is(&character);
                let in_word = splits(char::is_ascii_alphabetic) || splits(|c| ('가'..='힣').contains(c));
                assert!(
                    !in_word && last != '「' && !"。、」".contains(character),
                    "{last}|{character} in {text}"
                );
            }
        }
    }
}

#[test]
fn text_fits_the_width_that_was_measured_for_it() {
    for text in ["AVATAR To. Wave", "office 1/3 (fine)", "ゲーム 게임 game"] {
        assert_eq!(style(Some(width(text))).measure(text).y, 30.0);
        assert_eq!(style(Some(width(text) - 0.1)).measure(text).y, 60.0);
    }
}

#[test]
fn every_kind_of_line_end_is_one_break() {
    for end in ["\r\n", "\r", "\u{2028}", "\u{85}"] {
        assert_eq!(draw(label(&["a", "b", "", "c"].join(end))), draw(label("a\nb\n\nc")), "{end:?}");
    }
}

#[test]
fn tabs_line_columns_up() {
    let stop = 8.0 * width(" ");
    for (text, stops) in [("\tX", 1.0), ("HP\tX", 1.0), ("i\t\tX", 2.0), ("Magic\tX", 2.0)] {
        assert!((width(text) - stops * stop - width("X")).abs() < 0.01, "{text:?}");
    }
    assert_eq!(draw(label("\t")).ink(), 0.0);
}

#[test]
fn the_box_is_the_widest_line_by_the_line_count() {
    // A digit of the bundled font is 0.572 em wide.
    assert!(style(None).measure("0\n000\n00").abs_diff_eq(vec2(3.0 * 0.572 * 20.0, 90.0), 1e-4));
    assert_eq!(style(None).measure(""), vec2(0.0, 30.0));
    assert_eq!(style(None).measure("\n"), vec2(0.0, 60.0));
    assert_eq!(style(Some(300.0)).measure("0"), vec2(300.0, 30.0));
}
