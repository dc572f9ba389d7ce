//! The look and the art that several examples share.
#![allow(dead_code, reason = "each example uses a part")]

pub mod art;

use halfcart::prelude::*;

pub const NIGHT: Color = Color::hex(0x10132a);
pub const CARD: Color = Color::hex(0x262c52);
pub const INK: Color = Color::hex(0xe8ecf8);
pub const DIM: Color = Color::hex(0x8f99bd);
pub const GOLD: Color = Color::hex(0xffd166);
pub const PINK: Color = Color::hex(0xff6b8b);
pub const MINT: Color = Color::hex(0x5fe3c0);
pub const SKY: Color = Color::hex(0x5aa9ff);

/// A dark scene with a title at its top left, and a hint at its top right.
pub fn page(width: u32, height: u32, title: &str, hint: &str) -> Scene {
    let mut scene = Scene::new(width, height);
    scene.set_background(NIGHT);
    scene.add(Label::new(title).font(&Font::pixel()).size(36.0).fill(GOLD).anchor(0.0, 0.5).at(24.0, 36.0));
    scene.add(Label::new(hint).size(15.0).fill(DIM).anchor(1.0, 0.5).at(width as f32 - 24.0, 38.0));
    scene
}

/// Adds a panel with a caption at its top, and returns it. Its origin is its centre.
pub fn card(scene: &mut Scene, area: Rect, caption: &str) -> Id<Shape> {
    let center = area.center();
    let card = scene.add(Shape::round_rect(area.width, area.height, 10.0).fill(CARD).at(center.x, center.y));
    scene.add_to(card, Label::new(caption).size(14.0).fill(INK).at(0.0, 18.0 - area.height / 2.0));
    card
}

/// The place of a card in a grid that fills the page below its title.
pub fn cell(scene: &Scene, columns: usize, rows: usize, index: usize) -> Rect {
    let (corner, gap) = (vec2(24.0, 72.0), 12.0);
    let pitch = (scene.size() - corner - 24.0 + gap) / vec2(columns as f32, rows as f32);
    // Even, so that a card's centre is on a whole pixel.
    let pitch = (pitch / 2.0).round() * 2.0;
    let place = vec2((index % columns) as f32, (index / columns) as f32);
    Rect::from_size(pitch - gap).translated(corner + pitch * place)
}

/// A gradient from top to bottom, over a height centred on the origin.
pub fn downward(height: f32, top: Color, bottom: Color) -> Gradient {
    Gradient::linear((0.0, -height / 2.0), (0.0, height / 2.0), [(0.0, top), (1.0, bottom)])
}
