//! Each effect on a whole 1280 × 720 screen, on one thread, beside a plain copy of that many pixels.
//! A time is that of a whole frame in which the effect has changed: the hook, its new surface, and
//! compositing that onto the picture.

use divan::{Bencher, black_box};
use halfcart::prelude::*;

const WIDTH: u32 = 1280;
const HEIGHT: u32 = 720;

fn picture() -> Texture {
    let pixel = |i: u32| [(i % WIDTH / 5) as u8, (i / WIDTH / 3) as u8, (i % 7 * 40) as u8, 255];
    let rgba: Vec<u8> = (0..WIDTH * HEIGHT).flat_map(pixel).collect();
    Texture::from_rgba(WIDTH, HEIGHT, &rgba).unwrap()
}

/// `effect` gets 1 and 0.99 in turn, so that each frame has to run it.
fn frames<E: Effect>(bencher: Bencher, effect: impl Fn(f32) -> E) {
    let mut scene = Scene::new(WIDTH, HEIGHT);
    scene.set_threads(1);
    scene.add(Sprite::new(&picture()).anchor(0.0, 0.0));
    let (screen, mut nudges) = (scene.root(), [1.0, 0.99].into_iter().cycle());
    let mut frame = || {
        scene[screen].set_effect(effect(nudges.next().unwrap()));
        black_box(scene.render());
    };
    frame();
    bencher.bench_local(frame);
}

#[divan::bench]
fn copy_of_the_frame(bencher: Bencher) {
    let (from, mut to) = (picture().to_pixmap(), picture().to_pixmap());
    bencher.bench_local(|| black_box(to.data_mut()).copy_from_slice(black_box(from.data())));
}

/// What the renderer does around any hook.
#[divan::bench]
fn hook_that_only_copies(bencher: Bencher) {
    frames(bencher, |n| Hook::new(n, |_, _| {}));
}

#[divan::bench]
fn unchanged(bencher: Bencher) {
    frames(bencher, |_| Blur::new(9.0));
}

#[divan::bench(args = [0.5, 2.2, 4.5, 9.0, 50.0, 500.0])]
fn blur(bencher: Bencher, radius: f32) {
    frames(bencher, |n| Blur::new(radius * n));
}

#[divan::bench(args = [2.2, 4.5, 50.0, 500.0])]
fn glow(bencher: Bencher, radius: f32) {
    frames(bencher, |n| Glow::new(Color::CYAN, radius * n));
}

#[divan::bench(args = [2.2, 4.5, 50.0, 500.0])]
fn shadow(bencher: Bencher, radius: f32) {
    frames(bencher, |n| Shadow::new((4.5, 6.5), radius * n));
}

#[divan::bench(args = [1.0, 3.0, 12.0, 100.0])]
fn outline(bencher: Bencher, width: f32) {
    frames(bencher, |n| Outline::new(Color::CYAN, width * n));
}

#[divan::bench(args = [1.0, 0.5])]
fn glitch(bencher: Bencher, amount: f32) {
    frames(bencher, |n| Glitch::new(16).seed(n.to_bits()).amount(amount));
}

#[divan::bench(args = [2.0, 4.0, 8.0, 64.0])]
fn pixelate(bencher: Bencher, size: f32) {
    frames(bencher, |n| Pixelate::new(size * n));
}

#[divan::bench(consts = [4, 16], args = [0.0, 0.1])]
fn palette_swap<const COLORS: u8>(bencher: Bencher, tolerance: f32) {
    let pairs = (0..COLORS).map(|i| (Color::rgb(i * 15, i * 15, 40), Color::RED));
    frames(bencher, |n| PaletteSwap::new(pairs.clone()).tolerance(tolerance + n / 1000.0));
}

macro_rules! benches {
    ($($name:ident: $effect:expr;)*) => {$(
        #[divan::bench]
        fn $name(bencher: Bencher) {
            frames(bencher, $effect);
        }
    )*};
}

benches! {
    shine: |n| Shine::white(0.5 * n);
    sweep: |n| Sweep::new(0.5 * n).width(400.0);
    sweep_that_covers_all: |n| Sweep::new(0.5 * n).width(4000.0);
    slices: |n| Slices::new(40.0 * n);
    channel_split: |n| ChannelSplit::new((4.0 * n, 2.0));
    scanlines: |n| Scanlines::new(0.5 * n).offset(0.25);
    noise: |n| Noise::new(0.5 * n);
    dissolve: |n| Dissolve::new(0.5 * n).edge_color(Color::YELLOW);
    wave: |n| Wave::new(8.0 * n, 90.0);
    color_matrix: |n| ColorMatrix::new().hue(90.0 * n).contrast(1.2);
    color_matrix_with_alpha: |n| ColorMatrix::new().matrix([[0.3, 0.3, 0.3, 0.1 * n, 0.0]; 4]);
    mask_by_shape: |n| Mask::shape(Geometry::Circle { radius: 340.0 }).at(640.0 * n, 360.0);
}

#[divan::bench]
fn mask_by_texture(bencher: Bencher) {
    let texture = picture();
    frames(bencher, |n| Mask::texture(&texture).at((640.0 * n).round(), 360.0));
}
