//! A sprite sheet of four figures, and a medal made of shapes.

use halfcart::prelude::*;

use super::{GOLD, PINK, SKY, downward};

/// The side of a figure, in texels.
pub const SIDE: u32 = 16;
/// The robot's armour, light and dark.
pub const ARMOR: [Color; 2] = [SKY, Color::hex(0x3566d6)];

/// The left half of a robot, a crab, a ghost and a potion. The right half is its mirror image.
const FIGURES: [&str; SIDE as usize] = [
    ".......r .#..#... ........ ......##",
    ".......# #r##r#.. .....### .....#oo",
    "...##### #r##r#.. ....#www .....#oo",
    "..#bbbbb #rrrr### ...#wwww ....####",
    ".##b#### .#RR##w# ..#wwwww ....#www",
    "#y#b#mm# ..#R##w# ..#ww##w .....#ss",
    "#y#b#mm# ..#R##r# .#www##w ....#sss",
    ".##b#### ..###### .#wrrwww ...#ssss",
    "..#BBBBB .#rrrrrr .#wwwww# ..#mwmmm",
    "...##### #rwrrrrr .#wwwww# .#mwmmmm",
    ".##bbbbb #rrrr#rr .#wwwwww .#mwmmmm",
    "#w#bbbyy #rrrrr## .#swwwww .#mmmmmm",
    "#s#BBbyy .#RRRRRR .#sswwww .#Mmmmmm",
    ".##BBBBB #o###### .#ssssss ..#MMMMM",
    "..#sss## #o#o#o#. .#s##ss# ...#MMMM",
    "..#####. .#.#.#.. ..#..##. ....####",
];

fn ink(letter: u8) -> Color {
    match letter {
        b'#' => Color::hex(0x0b0d1f),
        b'b' => ARMOR[0],
        b'B' => ARMOR[1],
        b'r' => PINK,
        b'R' => Color::hex(0xc73a68),
        b'm' => super::MINT,
        b'M' => Color::hex(0x25a58f),
        b'y' => GOLD,
        b'o' => Color::hex(0xd68a3c),
        b'w' => Color::WHITE,
        b's' => Color::hex(0xa9b4dc),
        _ => Color::TRANSPARENT,
    }
}

/// The four figures, two by two.
pub fn sheet() -> Result<Texture> {
    let texel = |index: u32| {
        let (x, y) = (index % (2 * SIDE), index / (2 * SIDE));
        let (figure, column) = (x / SIDE + y / SIDE * 2, (x % SIDE).min(SIDE - 1 - x % SIDE));
        let color = ink(FIGURES[(y % SIDE) as usize].as_bytes()[(figure * 9 + column) as usize]);
        [color.r, color.g, color.b, color.a]
    };
    Texture::from_rgba(2 * SIDE, 2 * SIDE, &(0..4 * SIDE * SIDE).flat_map(texel).collect::<Vec<_>>())
}

/// One of the sheet's figures, with hard pixels.
pub fn figure(sheet: &Texture, index: u32) -> Node<Sprite> {
    let frame = [index % 2 * SIDE, index / 2 % 2 * SIDE, SIDE, SIDE].map(|texels| texels as f32);
    Sprite::new(sheet).frame(frame).filter(Filter::Nearest)
}

/// The robot as a texture of its own, enlarged, so that an effect's pixels are finer than the art's.
pub fn robot(zoom: u32) -> Result<Texture> {
    let mut scene = Scene::new(SIDE * zoom, SIDE * zoom);
    scene.add(figure(&sheet()?, 0).anchor(0.0, 0.0).scale(zoom as f32));
    Texture::from_pixmap(scene.render())
}

/// Adds a group of shapes, some 64 pixels high.
pub fn medal(scene: &mut Scene, parent: impl Into<AnyId>, x: f32, y: f32) -> Id<Group> {
    let medal = scene.add_to(parent, Group::new().at(x, y));
    for side in [-1.0, 1.0] {
        let ribbon =
            Path::through([(2.0, 0.0), (18.0, 0.0), (24.0, 28.0), (15.0, 24.0), (9.0, 32.0)]).close();
        scene.add_to(medal, Shape::path(ribbon).fill(SKY).scale_xy(side, 1.0));
    }
    let rosette = Geometry::Star { radius: 27.0, points: 14, inner: 0.84 };
    scene.add_to(medal, Shape::new(rosette).fill(GOLD).at(0.0, -6.0));
    let face = Shape::circle(19.0).fill(downward(42.0, PINK, Color::hex(0x9b3fd1)));
    scene.add_to(medal, face.at(0.0, -6.0));
    scene.add_to(medal, Shape::star(14.0, 5).at(0.0, -5.0));
    medal
}
