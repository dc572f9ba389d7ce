//! Collision, the camera and nodes that move by themselves.

mod animation;
mod camera;
mod collision;
mod particles;
mod repeating;
mod sheets;
mod shooter;

use halfcart::prelude::*;

const TICK: f64 = 1.0 / 60.0;
const WILD: [f32; 8] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -1.0, 1e-30, 1e9, f32::MAX];

/// A texture whose straight colours come from a function of the texel.
fn texture(width: u32, height: u32, color: impl Fn(u32, u32) -> [u8; 4]) -> Texture {
    let texels: Vec<_> = (0..width * height).map(|index| color(index % width, index / width)).collect();
    Texture::from_rgba(width, height, texels.as_flattened()).unwrap()
}

fn pixel(picture: &Pixmap, x: u32, y: u32) -> [u8; 4] {
    picture.data().as_chunks().0[(y * picture.width() + x) as usize]
}

/// The picture, once it is known to be the same with every shortcut off.
#[track_caller]
fn picture(scene: &mut Scene) -> Pixmap {
    let plain = scene.render_plain();
    assert!(*scene.render() == plain, "the picture differs from the plain one");
    plain
}

fn picture_of(node: Node<impl Kind>) -> Pixmap {
    let mut scene = Scene::new(96, 96);
    scene.add(node);
    picture(&mut scene)
}

fn largest_difference(a: &Pixmap, b: &Pixmap) -> u8 {
    a.data().iter().zip(b.data()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

fn between(random: &mut Xorshift32, low: f32, high: f32) -> f32 {
    low + (high - low) * random.below(100_000) as f32 / 100_000.0
}
