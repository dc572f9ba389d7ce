//! What holds for every effect.

use halfcart::prelude::*;

use super::model::{Picture, before_and_after, confetti, stage, texture};
use super::random::{KINDS, add, add_random};

fn moderate(effects: &mut Effects, kind: u32, seed: u32) {
    let mut random = Xorshift32::new(seed * 7919 + kind * 104_729 + 1_000_003);
    add(effects, kind, seed, |low, high| low + (high - low) * random.below(101) as f32 / 100.0);
}

/// A sprite, a label, a turned group, enlarged pixel art, a shrunken shape, and the screen.
fn subjects() -> (Scene, [AnyId; 6]) {
    let (mut scene, art) = (Scene::new(203, 121), confetti());
    let group = scene.add(Group::new().at(160.0, 35.0).rotation(25.0).scale(1.3));
    scene.add_to(group, Shape::star(18.0, 5));
    scene.add_to(group, Shape::circle(8.0).fill(Color::RED).at(9.0, 9.0));
    let ids = [
        scene.add(Sprite::new(&art).at(40.5, 30.5)).any(),
        scene.add(Label::new("Hit").at(100.25, 30.0)).any(),
        group.any(),
        scene
            .add(
                Sprite::new(&art)
                    .frame([0.0, 0.0, 21.0, 15.0])
                    .filter(Filter::Nearest)
                    .scale(3.0)
                    .at(40.0, 90.0),
            )
            .any(),
        scene.add(Shape::heart(40.0).scale(0.3).at(140.0, 90.0)).any(),
        scene.root(),
    ];
    (scene, ids)
}

#[test]
fn each_works_on_any_node_and_gives_the_same_bytes_without_simd() {
    for (kind, subject) in (0..KINDS).flat_map(|kind| (0..6).map(move |subject| (kind, subject))) {
        let (mut scene, ids) = subjects();
        let before = scene.render().clone();
        moderate(&mut scene[ids[subject]].effects, kind, subject as u32 * 4);
        scene.advance(0.4);
        let after = scene.render().clone();
        assert!(after != before, "kind {kind} left subject {subject} alone");
        assert!(after == scene.render_plain(), "kind {kind} on subject {subject}");
        let is_premultiplied = |[r, g, b, a]: &[u8; 4]| r.max(g).max(b) <= a;
        assert!(after.data().as_chunks().0.iter().all(is_premultiplied), "kind {kind} on subject {subject}");
    }
}

#[test]
fn random_stacks_give_the_same_pixels_on_every_run() {
    for seed in 1..=12 {
        let build = || {
            let ((mut scene, ids), mut random) = (subjects(), Xorshift32::new(seed * 999_983));
            for _ in 0..8 {
                add_random(&mut scene[ids[random.below(6) as usize]].effects, &mut random);
            }
            scene
        };
        let (mut played, mut jumped) = (build(), build());
        for time in [0.1, 0.25, 0.5] {
            played.advance_to(time);
            played.render();
        }
        jumped.advance_to(0.5);
        assert!(*played.render() == jumped.render_plain(), "seed {seed}");
    }
}

#[test]
fn an_unchanged_effect_costs_nothing_and_a_moved_one_does_not_run_again() {
    for kind in 0..KINDS {
        let (mut scene, sprite) = stage(&confetti());
        moderate(&mut scene[sprite].effects, kind, 0);
        scene.render();
        scene[sprite].effects = scene[sprite].effects.clone();
        scene.advance(1.0);
        scene.render();
        assert_eq!((scene.stats().surfaces_drawn, scene.stats().pixels_painted), (0, 0), "kind {kind}");
        scene[sprite].position.x += 3.0;
        scene.render();
        assert_eq!(scene.stats().surfaces_drawn, 0, "kind {kind}");
    }
}

#[test]
fn they_run_in_order() {
    let outline = Outline::new(Color::RED, 2.0);
    let edge = |add: &dyn Fn(&mut Effects)| {
        let (mut scene, sprite) = stage(&texture(8, 8, |_, _| [255; 4]));
        add(&mut scene[sprite].effects);
        Picture::of(&mut scene).at(super::model::LEFT - 1, super::model::TOP + 4)
    };
    let invert = ColorMatrix::new().invert(1.0);
    let outline_first = edge(&|effects| {
        effects.push(outline);
        effects.push(invert);
    });
    let outline_last = edge(&|effects| {
        effects.push(invert);
        effects.push(outline);
    });
    assert_eq!((outline_first, outline_last), ([0.0, 255.0, 255.0, 255.0], [255.0, 0.0, 0.0, 255.0]));
}

#[test]
fn a_cropped_surface_shows_what_a_whole_one_does() {
    let mut random = Xorshift32::new(5);
    let art = texture(1500, 1100, |_, _| [random.below(256) as u8, 255, 200, 255]);
    for kind in 0..KINDS {
        let view = |is_whole: bool| {
            let mut scene = Scene::new(90, 70);
            let sprite = scene.add(Sprite::new(&art).at(52.0, 31.0));
            moderate(&mut scene[sprite].effects, kind, 0);
            if is_whole {
                // It states no reach, so nothing is cropped.
                scene[sprite].effects.push(Hook::new((), |(), _| {}));
            }
            Picture::of(&mut scene)
        };
        let (distance, place) = view(false).distance(&view(true));
        assert!(distance <= 1.0, "kind {kind} is off by {distance} at {place:?}");
    }
}

#[test]
fn the_screen_keeps_opaque_edges() {
    fn check(effect: impl Effect) {
        let mut scene = Scene::new(83, 47);
        scene.set_background(Color::rgb(200, 100, 50));
        let (before, screen) = (Picture::of(&mut scene), scene.root());
        scene[screen].effects.push(effect);
        Picture::of(&mut scene).assert_near(&before, 0.0);
    }
    check(Blur::new(2.0));
    check(Blur::new(30.0));
    check(Wave::new(6.0, 20.0));
    check(Slices::new(10.0).amount(1.0));
    check(ChannelSplit::new((4.0, -3.0)));
    check(Pixelate::new(9.0));
}

#[test]
fn at_zero_each_changes_nothing() {
    #[track_caller]
    fn check(effect: impl Effect) {
        let (before, after) = before_and_after(&confetti(), effect);
        after.assert_near(&before, 0.0);
    }
    check(Sweep::new(0.0));
    check(Sweep::new(1.0).softness(0.0));
    check(Glow::new(Color::RED, 4.0).strength(0.0));
    check(Outline::new(Color::RED, 0.0));
    check(Glitch::new(8).gaps(1).amount(0.0));
    check(Slices::new(0.0));
    check(ChannelSplit::new((0.0, 0.0)));
    check(Scanlines::new(0.0));
    check(Noise::new(0.0));
    check(Pixelate::new(0.0));
    check(Dissolve::new(0.0).edge_color(Color::RED));
    check(Wave::new(0.0, 10.0));
    check(ColorMatrix::new());
    check(PaletteSwap::new([(Color::RED, Color::BLUE)]).tolerance(1.0).amount(0.0));
    check(Blur::new(0.0));
    // A value out of range counts as the nearest in range, and NaN as 0.
    check(Blur::new(-3.0));
    check(Blur::new(f32::NAN));
    check(Sweep::new(7.0));
}

#[test]
fn an_absurd_length_counts_as_the_longest() {
    let [longest, absurd] =
        [500.0, f32::INFINITY].map(|width| before_and_after(&confetti(), Wave::new(width, 4000.0)).1);
    absurd.assert_near(&longest, 0.0);
    assert!(longest.pixels.iter().any(|pixel| pixel[3] > 0.0));
}

#[test]
fn wild_numbers_neither_panic_nor_exhaust_memory() {
    let wild = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0, 1e-30];
    for (kind, (place, value)) in
        (0..KINDS).flat_map(|kind| wild.into_iter().enumerate().map(move |one| (kind, one)))
    {
        let mut scene = Scene::new(24, 16);
        let dot = scene.add(Shape::rect([1.0, 9.0][place % 2], 1.0).at(8.0, 8.0));
        add(&mut scene[dot].effects, kind, 1, |_, _| value);
        scene.advance(1.0);
        scene.render();
        assert!(scene.stats().cache_bytes < 64 << 20, "kind {kind} at {value}");
    }
}

#[test]
fn tiny_and_huge_scales_are_safe() {
    for (kind, scale) in (0..KINDS).flat_map(|kind| [1e-6, 0.02, 1e4].map(|scale| (kind, scale))) {
        let mut scene = Scene::new(24, 16);
        let dot = scene.add(Shape::circle(6.0).at(8.0, 8.0).scale(scale));
        moderate(&mut scene[dot].effects, kind, 0);
        scene.render();
        assert!(scene.stats().cache_bytes < 256 << 20, "kind {kind} at {scale}");
    }
}
