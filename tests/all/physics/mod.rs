//! Collision, the camera and nodes that move by themselves.

mod animation;
mod camera;
mod collision;
mod particles;
mod repeating;
mod sheets;
mod shooter;

use halfcart::prelude::*;

use crate::support::{WILD, picture, pixel, texture};

const TICK: f64 = 1.0 / 60.0;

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
