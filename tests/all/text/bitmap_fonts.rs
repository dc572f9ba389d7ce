//! Fonts in BMFont's text format.

use halfcart::{Color, Error, Filter, Gradient, Result, Span, TextStyle, Texture};

use super::*;

/// A is white and B is red, on one page; é is blue, on another. All are 4 × 6 blocks.
const BLOCKS: &str = r#"info face="Block Capitals" size=-10 bold=0 charset="" unicode=1 padding=0,0,0,0
common lineHeight=12 base=9 scaleW=8 scaleH=6 pages=2 packed=0
page id=0 file="blocks 0.png"
page id=1 file="blocks 1.png"
chars count=5
char id=-1   x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=9 page=0 chnl=15
char id=32   x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15 letter=" "
char id=66   x=4 y=0 width=4 height=6 xoffset=0 yoffset=5 xadvance=5 page=0 chnl=15 letter="""
char id=65   x=0 y=0 width=4 height=6 xoffset=1 yoffset=3 xadvance=7 page=0 chnl=15
char id=233  x=0 y=0 width=4 height=6 xoffset=0 yoffset=3 xadvance=6 page=1 chnl=15
kernings count=1
kerning first=65 second=66 amount=-1
"#;

fn page(name: &str) -> Result<Texture> {
    let [left, right] = match name {
        "blocks 0.png" => [WHITE, RED],
        "blocks 1.png" => [BLUE, GREEN],
        _ => return Err(Error::new("no such page").in_file(name)),
    };
    Texture::from_rgba(8, 6, [[[left; 4], [right; 4]]; 6].as_flattened().as_flattened().as_flattened())
}

pub(super) fn blocks() -> Font {
    Font::from_bmfont(BLOCKS.as_bytes(), page).unwrap()
}

fn native(text: &str, font: &Font) -> Node<Label> {
    label(text).font(font).size(font.native_size().unwrap())
}

/// 4 × 6 blocks, measured from the label's corner and enlarged.
fn expected(blocks: &[(u32, u32, [u8; 4])], times: u32) -> Picture {
    let mut pixmap = Pixmap::new(480, 320).unwrap();
    for &(left, top, color) in blocks {
        for (x, y) in (0..4 * times).flat_map(|x| (0..6 * times).map(move |y| (x, y))) {
            pixmap.data_mut().as_chunks_mut().0
                [((20 + top * times + y) * 480 + 20 + left * times + x) as usize] = color;
        }
    }
    Picture(pixmap)
}

#[test]
fn glyphs_keep_their_offsets_kerning_pages_and_colors() {
    let layout = [(1, 3, WHITE), (6, 5, RED), (14, 3, BLUE), (0, 17, RED), (6, 15, WHITE)];
    let font = blocks();
    assert_eq!(draw(native("AB é\nBA", &font)), expected(&layout, 1));
    assert_eq!(draw(native("AB e\u{301}\nBA", &font).at(20.3, 19.6)), expected(&layout, 1));
    assert_eq!(draw(native("AB é\nBA", &font).size(30.0)), expected(&layout, 3));
    assert_eq!(draw(native("AB é\nBA", &font).scale(4.0)), expected(&layout, 4));
    assert_eq!(draw(native("AB é BA", &font).max_width(24.0)), expected(&layout, 1));
    assert_eq!(draw(native("AB é", &font).reveal(2)), expected(&layout[..2], 1));
}

#[test]
fn the_fill_tints_the_glyphs() {
    let node = || native("AB é", &blocks());
    let tinted = expected(&[(1, 3, [255, 255, 0, 255]), (6, 5, RED), (14, 3, [0, 0, 0, 255])], 1);
    assert_eq!(draw(node().fill(Color::YELLOW)), tinted);
    let gradient = Gradient::linear((0.0, 0.0), (9.0, 0.0), [(0.0, Color::YELLOW), (1.0, Color::YELLOW)]);
    assert_eq!(draw(node().fill(gradient)), tinted);
    let spanned = node().span(Span::new(0..1).color(Color::GREEN));
    assert_eq!(draw(spanned), expected(&[(1, 3, GREEN), (6, 5, RED), (14, 3, BLUE)], 1));
}

#[test]
fn a_stroke_surrounds_the_glyph() {
    let picture = draw(native("A", &blocks()).stroke(Color::GREEN, 4.0));
    assert_eq!((picture.columns(), picture.rows(), picture.columns_of(WHITE)), (19..27, 21..31, 21..25));
    assert_eq!(picture.at(19, 25), GREEN);
}

#[test]
fn any_size_angle_and_filter_keeps_the_area_and_shows_no_neighbor() {
    for filter in [Filter::Nearest, Filter::Linear] {
        for (scale, angle) in [(0.7, 0.0), (2.3, 0.0), (5.0, 33.0), (-6.0, 90.0)] {
            let picture =
                draw(native("A", &blocks()).filter(filter).at(100.3, 100.0).scale(scale).rotation(angle));
            assert!(
                (picture.ink() / (24.0 * scale * scale) - 1.0).abs() < 0.03,
                "{filter:?} {scale}: {picture:?}"
            );
            assert!(picture.pixels().all(|(_, _, [r, g, b, a])| [r, g, b] == [a; 3]));
        }
    }
}

#[test]
fn missing_characters_come_from_the_bundled_fonts() {
    let width = |font, text| TextStyle { font, size: 10.0, ..TextStyle::default() }.measure(text).x;
    assert!((width(blocks(), "BZ") - 5.0 - width(Font::default(), "Z")).abs() < 1e-4);
    let picture = draw(native("BZ", &blocks()).size(60.0));
    assert!(picture.columns_of(RED).end < picture.columns_of(WHITE).start);
}

#[test]
fn an_opaque_gray_page_is_coverage() {
    let gray = |_: &str| {
        Texture::from_rgba(8, 6, [[[0, 0, 0, 255], [128, 128, 128, 255]]; 24].as_flattened().as_flattened())
    };
    let picture = draw(native("A", &Font::from_bmfont(BLOCKS.as_bytes(), gray).unwrap()));
    assert_eq!([picture.at(21, 23), picture.at(22, 23)], [[0; 4], [128; 4]]);
}

#[test]
fn a_file_loads_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("pages")).unwrap();
    for name in ["blocks 0.png", "blocks 1.png"] {
        halfcart::save_png(&page(name).unwrap().to_pixmap(), folder.path().join("pages").join(name)).unwrap();
    }
    let text = BLOCKS.replace("file=\"", "file=\"pages\\");
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}\r\n{}", text.replace('\n', " \r\n"));
    let path = folder.path().join("ブロック.FNT");
    for bytes in [
        utf16,
        windows.into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace(" x", "\tx").into_bytes(),
    ] {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(draw(native("AB é", &Font::load(&path).unwrap())), draw(native("AB é", &blocks())));
    }

    std::fs::remove_file(folder.path().join("pages/blocks 1.png")).unwrap();
    let error = Font::load(&path).unwrap_err();
    assert!(error.file() == Some(&path) && error.to_string().contains("blocks 1.png: "), "{error}");
}

#[test]
fn a_faulty_description_is_an_error_with_the_cause() {
    for (text, cause) in [
        (String::new(), "no `common` line"),
        ("BMF\u{3}\u{1}".into(), "binary format"),
        ("<?xml version=\"1.0\"?><font/>".into(), "XML format"),
        (BLOCKS.replace("packed=0", "packed=1"), "line 2: glyphs packed"),
        (BLOCKS.replace("charset=\"\" unicode=1", "charset=\"HANGUL\" unicode=0"), "numbered in HANGUL"),
        (BLOCKS.replace("xadvance=7", "xadvance=wide"), "line 9: `xadvance` must be a number"),
        (BLOCKS.replace("xadvance=7", "xadvance=NaN"), "line 9: `xadvance` must be a number"),
        (BLOCKS.replace("xadvance=7", ""), "line 9: `char` has no `xadvance`"),
        (BLOCKS.replace("x=4", "x=-4"), "line 8: `x` must be a whole number"),
        (BLOCKS.replace("x=4", "x=5"), "'B' lies outside blocks 0.png, which is 8 × 6"),
        (BLOCKS.replace("page=1", "page=2"), "'é' is on page 2"),
        (BLOCKS.replace("blocks 1", "gone"), "gone.png: no such page"),
        (BLOCKS[..BLOCKS.find("char id=233").unwrap()].into(), "announces 5 characters but has 4"),
        (BLOCKS[..BLOCKS.find("kerning first").unwrap()].into(), "announces 1 kerning pairs but has 0"),
    ] {
        let error = Font::from_bmfont(text.as_bytes(), page).expect_err(cause).to_string();
        assert!(error.contains(cause), "{error}, not {cause}");
    }
}
