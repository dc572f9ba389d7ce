//! Private surfaces change nothing that they should not.

use halfcart::prelude::*;

use crate::support::{distance, ink, patchwork, picture_of, pixel};

/// An effect that does nothing, but needs a surface in the node's own axes.
fn idle() -> Hook<()> {
    Hook::new((), |(), _| {})
}

/// The pixels that are neither clear nor solid, for each one with any ink.
pub fn softness(picture: &Pixmap) -> f32 {
    let count = |low, high| {
        picture.pixels().iter().filter(|pixel| (low..=high).contains(&pixel.alpha())).count() as f32
    };
    count(32, 223) / count(32, 255)
}

#[test]
fn a_shape_between_pixels_looks_the_same_with_a_surface() {
    for shape in [Shape::rect(29.6, 29.6), Shape::circle(14.8), Shape::heart(14.8)] {
        let shape = shape.anchor(0.0, 0.0).at(0.5, 3.0).stroke(Color::RED, 1.0);
        let plain = picture_of(40, 40, shape.clone());
        assert_eq!(distance(&plain, &picture_of(40, 40, shape.clone().cached())), 0);
        // tiny-skia's anti-aliasing varies a little with where the surface cuts a path.
        assert!(distance(&plain, &picture_of(40, 40, shape.effect(idle()))) <= 32);
    }
}

#[test]
fn a_cached_group_is_the_same_picture_under_any_transform() {
    let draw = |cache| {
        let mut scene = Scene::new(120, 120);
        let group = scene.add(Group::new().at(60.25, 59.5).rotation(21.0).scale(2.3));
        scene[group].cache = cache;
        scene.add_to(group, Sprite::new(&patchwork(12, 12)).filter(Filter::Nearest).at(-9.0, 0.0));
        scene.add_to(group, Shape::star(9.0, 5).at(10.0, 4.0));
        scene.render().clone()
    };
    assert!(distance(&draw(false), &draw(true)) <= 1);
}

#[test]
fn a_small_label_with_an_effect_is_as_sharp_enlarged_as_a_large_one() {
    for (scale, angle) in [(4.0, 0.0), (3.7, 0.0), (4.0, 12.0)] {
        let label = |size| Label::new("Sharp").size(size).at(120.0, 60.0).rotation(angle);
        let large = picture_of(240, 120, label(16.0 * scale));
        let enlarged = picture_of(240, 120, label(16.0).scale(scale).effect(idle()));
        assert!(
            softness(&enlarged) < softness(&large) * 1.1,
            "{scale}: {} and {}",
            softness(&enlarged),
            softness(&large)
        );
        assert!((ink(&enlarged) / ink(&large) - 1.0).abs() < 0.02);
    }
}

#[test]
fn a_nearest_sprite_stays_hard_edged_under_an_effect() {
    let sprite =
        Sprite::new(&patchwork(7, 5)).filter(Filter::Nearest).at(30.2, 30.4).scale(4.6).rotation(10.0);
    assert!(picture_of(60, 60, sprite.clone()) == picture_of(60, 60, sprite.effect(idle())));
}

#[test]
fn children_of_a_faded_cached_group_do_not_show_through_each_other() {
    let mut scene = Scene::new(30, 10);
    let group = scene.add(Group::new().opacity(0.5).cached());
    scene.add_to(group, Shape::rect(20.0, 10.0).fill(Color::RED).at(10.0, 5.0));
    scene.add_to(group, Shape::rect(20.0, 10.0).fill(Color::BLUE).at(20.0, 5.0));
    let picture = scene.render();
    assert_eq!(
        [5, 15, 25].map(|x| pixel(picture, x, 5)),
        [[128, 0, 0, 128], [0, 0, 128, 128], [0, 0, 128, 128]]
    );
}

#[test]
fn a_surface_grows_with_its_content() {
    let mut scene = Scene::new(100, 20);
    let group = scene.add(Group::new().effect(idle()));
    let child = scene.add_to(group, Shape::rect(10.0, 10.0).at(10.0, 10.0));
    scene.render();
    scene[child].scale.x = 30.0;
    assert_eq!(ink(scene.render()), 1000.0);
}

#[test]
fn an_effect_on_the_root_covers_the_background() {
    let mut scene = Scene::new(8, 8);
    scene.set_background(Color::BLACK);
    let root = scene.root();
    scene[root].set_effect(Shine::new(Color::GREEN, 1.0));
    assert!(scene.render().data().as_chunks().0.iter().all(|pixel| *pixel == [0, 255, 0, 255]));
}

#[test]
fn a_screen_wide_effect_under_other_nodes_is_right_as_it_starts_and_stops_changing() {
    let backgrounds = [Color::TRANSPARENT, Color::BLUE, Color::RED.with_alpha(0.4)];
    // The larger picture and chips leave no gap for the background.
    for (background, (side, chip)) in
        backgrounds.into_iter().flat_map(|color| [(color, (60, 8)), (color, (150, 10))])
    {
        let mut scene = Scene::new(90, 70);
        scene.set_background(background);
        let world =
            scene.add(Group::new().clip([0.0, 0.0, 90.0, 70.0]).effect(Glitch::new(chip).seed(1).rate(60.0)));
        scene.add_to(world, Sprite::new(&patchwork(side, side)).at(30.3, 30.0));
        let hud = scene.add(Shape::circle(9.0).opacity(0.8).at(10.0, 10.0));
        for frame in 0..24 {
            scene.advance(if frame % 8 < 5 { 1.0 / 60.0 } else { 0.0 });
            scene[hud].position.x += 3.0;
            scene[hud].blend = (frame == 19).then_some(Blend::DestinationIn);
            assert!(scene.render_plain() == *scene.render(), "frame {frame} on {background}");
        }
    }
}

#[test]
fn a_huge_cached_group_keeps_only_what_can_be_seen() {
    let mut scene = Scene::new(100, 100);
    let group = scene.add(Group::new().cached());
    scene.add_to(group, Shape::rect(1e6, 1e6).fill(Color::RED));
    scene.add_to(group, Shape::heart(1e5).fill(Color::BLUE));
    assert_eq!(pixel(scene.render(), 50, 50), [0, 0, 255, 255]);
    assert!(scene.stats().cache_bytes < 1 << 20);
}
