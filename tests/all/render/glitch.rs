use halfcart::prelude::*;
use halfcart::rand::Rng;

use super::surfaces::softness;
use crate::support::{distance, patchwork, picture_of, pixel};

fn timer(text: &str) -> Node<Label> {
    Label::new(text).at(80.0, 40.0).effect(Glitch::new(8))
}

/// Each chip of a glitched patchwork, as the colour at its centre.
fn chips(scene: &mut Scene, id: AnyId) -> Vec<[u8; 4]> {
    let centres =
        (0..16).map(|i| scene.local_to_screen(id, vec2((i % 4) as f32, (i / 4) as f32) * 8.0 - 11.5));
    let centres: Vec<_> = centres.collect();
    centres.iter().map(|at| pixel(scene.render(), at.x as u32, at.y as u32)).collect()
}

#[test]
fn with_no_seed_it_reshuffles_when_the_text_changes() {
    // The two texts share their first four characters, which the same shuffle would put in the same places.
    let [first, second] = ["TIME 1", "TIME 2"].map(|text| picture_of(160, 80, timer(text)));
    let same_seed = ["TIME 1", "TIME 2"]
        .map(|text| picture_of(160, 80, Label::new(text).at(80.0, 40.0).effect(Glitch::new(8).seed(5))));
    let changed = |a: &Pixmap, b: &Pixmap| a.pixels().iter().zip(b.pixels()).filter(|(a, b)| a != b).count();
    assert!(changed(&first, &second) > 2 * changed(&same_seed[0], &same_seed[1]));
    assert!(first == picture_of(160, 80, timer("TIME 1")), "and it is the same on every run");
}

#[test]
fn with_no_seed_it_keeps_its_shuffle_when_the_node_moves_turns_or_grows() {
    let mut scene = Scene::new(200, 200);
    let group = scene.add(Group::new().at(100.0, 100.0).effect(Glitch::new(8)));
    for i in 0..16 {
        let chip = Shape::rect(8.0, 8.0).fill(Color::rgb(i * 16, 255 - i * 16, 0));
        scene.add_to(group, chip.at(f32::from(i % 4) * 8.0 - 12.0, f32::from(i / 4) * 8.0 - 12.0));
    }
    let first = chips(&mut scene, group.any());
    for (x, rotation, scale) in
        [(93.0, 0.0, 1.0), (93.4, 0.0, 1.0), (90.0, 30.0, 1.0), (100.0, 0.0, 3.0), (99.0, 70.0, 2.6)]
    {
        (scene[group].position.x, scene[group].rotation, scene[group].scale) =
            (x, rotation, Vec2::splat(scale));
        assert_eq!(chips(&mut scene, group.any()), first, "at {x}, {rotation}°, × {scale}");
    }
}

#[test]
fn an_enlarged_glitched_label_stays_sharp() {
    let label = |size, chip| Label::new("TIME").size(size).at(120.0, 60.0).effect(Glitch::new(chip).seed(7));
    let (large, enlarged) =
        (picture_of(240, 120, label(64.0, 16)), picture_of(240, 120, label(16.0, 4).scale(4.0)));
    assert!(
        softness(&enlarged) < softness(&large) * 1.25,
        "{} and {}",
        softness(&enlarged),
        softness(&large)
    );
}

#[test]
fn a_texture_is_always_glitched_from_its_untouched_image_and_can_be_restored() {
    let (texture, twin) = (patchwork(32, 32), patchwork(32, 32));
    let mut scene = Scene::new(32, 32);
    scene.add(Sprite::new(&texture).at(16.0, 16.0));
    let untouched = scene.render().clone();

    texture.glitch(Glitch::new(4).seed(1));
    assert!(distance(scene.render(), &untouched) > 0);
    texture.glitch(Glitch::new(8).seed(2));
    twin.glitch(Glitch::new(8).seed(2));
    assert!(*scene.render() == picture_of(32, 32, Sprite::new(&twin).at(16.0, 16.0)));
    texture.restore();
    assert!(*scene.render() == untouched);
}

#[test]
fn the_generator_is_xorshift32_and_serves_rand() {
    let mut random = Xorshift32::new(0);
    assert_eq!(
        [random.next_u32(), random.next_u32(), random.next_u32()],
        [270_369, 67_634_689, 2_647_435_461]
    );
    assert!((0..100).all(|_| (3..7).contains(&random.random_range(3..7))));
}
