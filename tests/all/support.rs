//! What many tests need: pixels, their differences, seeded chance and small art.

use halfcart::prelude::*;

pub const WILD: [f32; 8] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -1.0, 1e-30, 1e9, f32::MAX];

/// Premultiplied red, green, blue and alpha.
pub fn pixel(picture: &Pixmap, x: u32, y: u32) -> [u8; 4] {
    picture.data().as_chunks().0[(y * picture.width() + x) as usize]
}

/// The largest difference in any channel.
pub fn distance(a: &Pixmap, b: &Pixmap) -> u8 {
    assert_eq!((a.width(), a.height()), (b.width(), b.height()));
    a.data().iter().zip(b.data()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

/// The total alpha, in whole pixels.
pub fn ink(picture: &Pixmap) -> f32 {
    picture.pixels().iter().map(|pixel| f32::from(pixel.alpha()) / 255.0).sum()
}

/// The picture, once it is known to be the same with every shortcut off.
#[track_caller]
pub fn picture(scene: &mut Scene) -> Pixmap {
    let plain = scene.render_plain();
    assert!(*scene.render() == plain, "the picture differs from the plain one");
    plain
}

/// The picture of one node on a transparent scene.
pub fn picture_of(width: u32, height: u32, node: Node<impl Kind>) -> Pixmap {
    let mut scene = Scene::new(width, height);
    scene.add(node);
    scene.render().clone()
}

/// A texture from a function of x and y that gives straight RGBA.
pub fn texture(width: u32, height: u32, color: impl Fn(u32, u32) -> [u8; 4]) -> Texture {
    let bytes: Vec<u8> = (0..width * height).flat_map(|i| color(i % width, i / width)).collect();
    Texture::from_rgba(width, height, &bytes).unwrap()
}

/// An opaque texture in which neighbouring texels differ.
pub fn patchwork(width: u32, height: u32) -> Texture {
    texture(width, height, |x, y| {
        [(x * 37 + y * 11) as u8, (y * 53 + x * 7) as u8, ((x ^ y) * 29) as u8, 255]
    })
}

pub struct Dice(pub Xorshift32);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(Xorshift32::new(seed.wrapping_add(1).wrapping_mul(0x9e37_79b9)))
    }

    pub fn below(&mut self, count: u32) -> u32 {
        self.0.below(count)
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.below(count) == 0
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1 << 20) as f32 / (1 << 20) as f32
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize].clone()
    }

    /// Mostly opaque.
    pub fn color(&mut self) -> Color {
        let alpha = if self.one_in(3) { self.below(256) as u8 } else { 255 };
        Color { a: alpha, ..Color::hex(self.below(1 << 24)) }
    }
}
