//! The bundled fonts, users' fonts, and faulty font files.

use halfcart::rand::RngExt;
use halfcart::{TextStyle, Xorshift32};

use super::*;

const SANS: &[u8] = include_bytes!("../../../fonts/sans.ttf");
const CFF: &[u8] = include_bytes!("../../../fonts/signs.otf");

fn lacking(characters: impl IntoIterator<Item = char>) -> String {
    characters.into_iter().filter(|&character| !Font::default().has_char(character)).collect()
}

#[test]
fn european_scripts_and_game_symbols_are_bundled() {
    let letters = (' '..='~').chain('\u{a0}'..='ž').chain('α'..='ω').chain('Ѐ'..='џ').chain('Ạ'..='ỹ');
    assert_eq!(lacking(letters.chain("★☆▶◀▲▼♥♦♣♠←↑→↓×÷♪✓☠⚔∞●■…—€™".chars())), "");
}

#[cfg(feature = "cjk-fonts")]
#[test]
fn kana_both_kanji_levels_and_all_hangul_are_bundled() {
    let jis_rows = (1..=8).chain(16..=84).flat_map(|row| (1..=94).map(move |cell| [0xa0 + row, 0xa0 + cell]));
    let decode = |bytes: [u8; 2]| {
        encoding_rs::EUC_JP.decode_without_bom_handling_and_without_replacement(&bytes)?.chars().next()
    };
    let jis: Vec<char> = jis_rows.filter_map(decode).collect();
    assert_eq!(jis.len(), 6_879);
    assert_eq!(
        lacking(jis.into_iter().chain('가'..='힣').chain('ㄱ'..='ㅣ').chain('ｦ'..='ﾟ').chain(['〜'])),
        ""
    );
}

#[test]
fn the_pixel_font_is_crisp_at_whole_multiples_wherever_it_is() {
    let text =
        if cfg!(feature = "cjk-fonts") { "Hi, Ωж★12\nゲーム鬱 게임" } else { "Hi, Ωж★12" };
    let pixel = |size| Label::new(text).font(&Font::pixel()).size(size).at(240.3, 160.6);
    let unit = Font::pixel().native_size().unwrap();
    let dots = draw(pixel(unit)).ink();
    for (label, times) in [(pixel(unit), 1.0), (pixel(3.0 * unit), 3.0), (pixel(2.0 * unit).scale(2.0), 4.0)]
    {
        let picture = draw(label);
        assert!(picture.pixels().all(|(_, _, pixel)| pixel == WHITE), "blurred at {times}×");
        assert_eq!(picture.ink(), dots * times * times);
    }
}

#[test]
fn each_format_loads_by_path_as_from_bytes() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes, text) in
        [("a font.ttf", SANS, "Aa"), ("記号.OTF", CFF, "★♪"), ("three.ttc", THREE_FONTS, "שלום")]
    {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        let loaded = draw(label(text).font(&Font::load(&path).unwrap()));
        assert!(loaded.ink() > 100.0);
        assert_eq!(loaded, draw(label(text).font(&Font::from_bytes(bytes).unwrap())));
    }
    let third = Font::load_indexed(folder.path().join("three.ttc"), 2).unwrap();
    assert_eq!(draw(label("fj").font(&third)), draw(label("fj").font(&italic())));
    assert_ne!(draw(label("fj").font(&third)), draw(label("fj")));
}

#[test]
fn each_character_comes_from_the_first_font_that_has_it() {
    let width = |font: &Font, text| TextStyle { font: font.clone(), ..TextStyle::default() }.measure(text).x;
    let list = italic().fallback(&hebrew());
    assert_eq!(width(&list, "A"), width(&italic(), "A"));
    assert_eq!(width(&list, "שלום"), width(&hebrew(), "שלום"));
    assert_eq!(width(&list, "Z★"), width(&Font::default(), "Z★"));
    assert_ne!(width(&list, "A"), width(&Font::default(), "A"));
    assert!(list.has_char('ש') && !italic().has_char('ש'));
}

#[test]
fn a_character_that_no_font_has_shows_a_box() {
    let expected = draw(label("\u{10ffff}"));
    assert!(expected.ink() > 50.0);
    for text in ["ש", "😀", "\u{e000}", "\0"] {
        assert_eq!(draw(label(text)), expected, "{text:?}");
    }
    // So does a mark on a letter from a font whose own sign is blank.
    let ink = |text| draw(label(text).font(&italic())).ink();
    assert!(ink("A\u{5b8}") > ink("A") + 50.0);
}

#[test]
fn a_syllable_that_a_font_maps_to_a_blank_comes_from_the_next_font() {
    assert!(draw(label("똠").font(&italic())).ink() > 50.0);
}

#[test]
fn clones_are_equal_and_other_fonts_are_not() {
    let font = italic();
    assert_eq!((&font, Font::default(), Font::pixel()), (&font.clone(), Font::default(), Font::pixel()));
    assert!(font != italic() && font != font.fallback(&Font::pixel()) && Font::pixel() != Font::default());
}

#[test]
fn a_faulty_file_is_an_error_with_its_name_and_the_cause() {
    let renamed = |tag: &[u8; 4]| {
        let mut bytes = SANS.to_vec();
        bytes[SANS.windows(4).position(|window| window == tag).unwrap() + 3] += 1;
        bytes
    };
    let mut scrambled = SANS.to_vec();
    scrambled[40_000..100_000].fill(0x7f);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("title.ttf");
    for (bytes, index, cause) in [
        (Vec::new(), 0, "not a TTF, OTF or TTC font"),
        (b"<html>Not found</html>".to_vec(), 0, "not a TTF, OTF or TTC font"),
        (b"wOF2 and so on, and so forth".to_vec(), 0, "WOFF"),
        (SANS[..SANS.len() / 2].to_vec(), 0, "the file ends inside"),
        (CFF[..CFF.len() - 100].to_vec(), 0, "the file ends inside"),
        (renamed(b"cmap"), 0, "`cmap`"),
        (renamed(b"glyf"), 0, "no readable outlines"),
        (scrambled, 0, "cannot be read"),
        (SANS.to_vec(), 1, "no font at index 1: the file holds 1"),
        (THREE_FONTS.to_vec(), 3, "no font at index 3: the file holds 3"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        let error = Font::load_indexed(&path, index).expect_err(cause);
        assert!(error.file() == Some(&path) && error.to_string().contains(cause), "{error}, not {cause}");
    }
    assert!(Font::load("no such font.ttf").unwrap_err().to_string().starts_with("no such font.ttf: "));
}

#[test]
fn a_randomly_damaged_font_is_refused_or_drawn() {
    let mut random = Xorshift32::new(3);
    let mut drawn = 0;
    for round in 0..400 {
        let mut bytes = [THREE_FONTS, CFF][round % 2].to_vec();
        for _ in 0..8 {
            let at = random.random_range(0..bytes.len());
            bytes[at] = random.random();
        }
        let index = if round % 2 == 0 { round as u32 % 3 } else { 0 };
        if let Ok(font) = Font::from_bytes_indexed(bytes, index) {
            let text =
                label("Zfj 01 שלום سلام ★♪←∞").font(&font).max_width(200.0).stroke(halfcart::Color::RED, 2.0);
            drawn += u32::from(draw(text).ink() > 0.0);
        }
    }
    assert!((100..400).contains(&drawn), "{drawn} of 400 were drawn");
}
