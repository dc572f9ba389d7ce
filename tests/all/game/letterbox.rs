use halfcart::Letterbox;
use halfcart::prelude::*;

use super::{answers, watching};

#[test]
fn the_picture_is_centred_between_bars() {
    assert_eq!(Letterbox::new((320, 180), (1000, 360)).area(), Rect::new(180.0, 0.0, 640.0, 360.0));
    assert_eq!(Letterbox::new((320, 180), (160, 500)).area(), Rect::new(0.0, 205.0, 160.0, 90.0));
    for size in [(0, 0), (1, u32::MAX), (u32::MAX, u32::MAX)] {
        assert!(Letterbox::new(size, (640, 360)).to_screen((1.0, 1.0)).is_finite());
        assert!(Letterbox::new((640, 360), size).to_window((1.0, 1.0)).is_finite());
    }
}

#[test]
fn world_to_window_and_back_is_within_half_a_pixel_and_picks_the_node() {
    let mut rng = Random::new(1);
    for _ in 0..200 {
        let letterbox = Letterbox::new((320, 180), (rng.range(20..4000), rng.range(20..3000)));
        let mut scene = Scene::new(320, 180);
        scene.camera.position = rng.direction() * 5000.0;
        scene.camera.zoom = rng.range(0.25..8.0);
        let world = scene.screen_to_world(vec2(rng.range(5.0..315.0), rng.range(5.0..175.0)));
        let node = scene.add(Shape::rect(1.0, 1.0).at(world.x, world.y));
        let screen = letterbox.to_screen(letterbox.to_window(scene.world_to_screen(world)));
        assert!(scene.screen_to_world(screen).distance(world) < 0.5);
        let mut player = watching(scene, move |frame| frame.clicked(node));
        assert_eq!(answers::<bool>(player.click_at(screen), 1), [true]);
    }
}
