//! The sprite sheet: three rows of four cells, a letter to a pixel.

use halfcart::prelude::*;

pub const CELL: f32 = 12.0;

const SHEET: [&str; 36] = [
    "............ ......k...k. ............ ............",
    "......k...k. .....kok.kok ............ ....kkkk....",
    ".....kok.kok .k...koookok ............ ...kggggk...",
    "k....koooook kok..kokokok ....kkkk.... ..kgwggggk..",
    "ok...kokokok kok..koowwok ..kkggggkk.. ..kgwggggk..",
    "ok...koowwok kokkkkkooook .kgwwgggggk. ..kggkgkgk..",
    "kokkkkkoook. .koyoyoookk. kgwggkggkggk ..kggkgkgk..",
    ".koyoyoook.. .koooooook.. kggggkggkggk ..kggggggk..",
    ".koooooook.. .koooowwok.. kggggggggggk ..kGggggGk..",
    ".koooowwok.. ..kokkkok... kGGggggggGGk ...kGGGGk...",
    "kookkkkkook. ..kok.kok... .kGGGGGGGGk. ....kkkk....",
    ".kk.....kk.. ...k...k.... ..kkkkkkkk.. ............",
    "....kkkk.... ............ ....kkkk.... .....kk.....",
    "..kkwwwwkk.. ....kkkk.... ..kkyyyykk.. ....kyyk....",
    ".kwwwwwwwwk. ..kkwwwwkk.. .kyywwyyyok. ...kywyok...",
    ".kwwwkwwkwk. .kwwwwwwwwk. .kywyyoyyok. ...kywyok...",
    ".kwwwkwwkwk. .kwwwkwwkwk. kyywyyoyyyok ...kywyok...",
    ".kwwpwwwwpk. .kwwwkwwkwk. kyyyyyoyyyok ...kyyyok...",
    ".kwwwwkkwwk. .kwwpwwwwpk. kyyyyyoyyyok ...kyyyok...",
    ".kbwwwwwwwk. .kwwwwkkwwk. kyyyyyoyyyok ...kyyyok...",
    ".kbwwwwwwwk. .kbwwwwwwwk. .kyyyyoyyok. ...kyyyok...",
    "kbbbwbbwbbk. .kbbwwwwwbk. .kyyyyyyook. ...kyyook...",
    "kbkkbkkbkk.. .kbkbbkbbbk. ..kkooookk.. ....kook....",
    ".k..k..k.... ..k.kk.kkk.. ....kkkk.... .....kk.....",
    "gggggggggggg dddddddddddd ............ ............",
    "gggGggggGggg ddDDdddddddd ............ ............",
    "GgGGGgGGGGgG ddddddddeedd ............ ............",
    "GGDGGGGDDGGG ddddddddDDdd ....p....... ....kkkk....",
    "DDdDDGDddDDD dddddddddddd ...pyp...... ..kkppwpkk..",
    "dddddDdddddd ddddeedddddd ....p....w.. .kpwwpppppk.",
    "dddddddddddd ddddDDdddddd ....G...wyw. .kpwwpppwpk.",
    "ddeedddddddd dddddddddddd ..g.G....w.. kppppppppppk",
    "ddDDddddeedd dDdddddddDDd ...gG.g..G.. .kkkkwwkkkk.",
    "ddddddddDDdd dddddddddddd ....Gg..gG.. ....kwbk....",
    "dddddddddddd ddddddDddddd .g..G....G.g ..g.kwbk.g..",
    "dddddDdddddd dddddddddddd .Gg.G..g.GgG .gG.kwbk.Gg.",
];

/// The column and row of a cell. The next cell to the right is the second frame of those that move.
pub type Cell = (u32, u32);

pub const CAT: Cell = (0, 0);
pub const SLIME: Cell = (2, 0);
pub const GHOST: Cell = (0, 1);
pub const COIN: Cell = (2, 1);
pub const GRASS: Cell = (0, 2);
pub const SOIL: Cell = (1, 2);
pub const FLOWERS: Cell = (2, 2);
pub const MUSHROOM: Cell = (3, 2);

pub fn area((column, row): Cell) -> Rect {
    Rect::new(column as f32 * CELL, row as f32 * CELL, CELL, CELL)
}

pub fn sheet() -> Result<Texture> {
    let letters = SHEET.iter().flat_map(|row| row.chars()).filter(|&letter| letter != ' ');
    let rgba: Vec<u8> = letters.map(color).flat_map(|Color { r, g, b, a }| [r, g, b, a]).collect();
    Texture::from_rgba(48, 36, &rgba)
}

fn color(letter: char) -> Color {
    Color::hex(match letter {
        'k' => 0x1b1033,
        'w' => 0xfff6ec,
        'b' => 0xb4b8e8,
        'o' => 0xf59342,
        'y' => 0xffdb5e,
        'p' => 0xff6b9d,
        'g' => 0x5fe0a8,
        'G' => 0x24a08c,
        'e' => 0x6b4a86,
        'd' => 0x45295f,
        'D' => 0x2f1b48,
        _ => return Color::TRANSPARENT,
    })
}
