use halfcart::prelude::*;

use super::{TICK, WILD, picture, pixel, texture};

fn scene_with_hero() -> (Scene, Id<Shape>) {
    let mut scene = Scene::new(200, 100);
    let hero = scene.add(Shape::rect(8.0, 8.0).at(500.0, 500.0));
    scene.follow(hero);
    (scene, hero)
}

#[test]
fn following_starts_at_once_and_ends_with_the_target() {
    let (mut scene, hero) = scene_with_hero();
    assert_eq!(pixel(scene.render(), 100, 50), [255; 4]);
    scene.camera.offset = vec2(30.0, 0.0);
    scene.tween(hero, Tween::new().by(Prop::Y(100.0), 1.0));
    scene.advance(0.5);
    assert_eq!(scene.camera.position, vec2(530.0, 550.0));
    scene.remove(hero);
    scene.advance(0.5);
    assert_eq!((scene.camera.position, scene.camera.target), (vec2(530.0, 550.0), None));
}

#[test]
fn lag_is_the_same_at_any_tick_rate_and_comes_to_rest() {
    for ticks in [1, 30, 144] {
        let (mut scene, hero) = scene_with_hero();
        scene.camera.lag = 0.5;
        scene[hero].position.x += 100.0;
        (0..ticks).for_each(|_| scene.advance(0.5 / f64::from(ticks)));
        assert!((scene.camera.position.x - 563.21).abs() < 0.01);
        scene.advance(6.0);
        assert_eq!(scene.camera.position.x, 600.0);
    }
}

#[test]
fn the_dead_zone_is_measured_on_the_screen() {
    let (mut scene, hero) = scene_with_hero();
    (scene.camera.dead_zone, scene.camera.zoom) = (vec2(80.0, 40.0), 2.0);
    scene[hero].position += vec2(19.0, -25.0);
    scene.advance(TICK);
    assert_eq!(scene.camera.position, vec2(500.0, 485.0));
}

#[test]
fn the_view_keeps_within_its_bounds_at_any_zoom_and_angle() {
    let level = Rect::new(0.0, 0.0, 1000.0, 600.0);
    for (zoom, rotation) in [(1.0, 0.0), (0.5, 0.0), (3.0, 30.0)] {
        for position in [vec2(-900.0, 20.0), vec2(5000.0, 5000.0)] {
            let mut scene = Scene::new(200, 100);
            let camera = &mut scene.camera;
            (camera.bounds, camera.zoom, camera.rotation, camera.position) =
                (Some(level), zoom, rotation, position);
            let corners =
                [(0.0, 0.0), (200.0, 0.0), (0.0, 100.0), (200.0, 100.0)].map(|at| scene.screen_to_world(at));
            assert!(corners.iter().all(|&corner| level.inflated(0.001).contains(corner)));
            assert!(corners.iter().any(|&corner| !level.inflated(-0.001).contains(corner)));
        }
    }
}

#[test]
fn bounds_smaller_than_the_view_are_centred() {
    let (mut scene, _) = scene_with_hero();
    scene.camera.bounds = Some(Rect::new(0.0, 0.0, 50.0, 1000.0));
    assert_eq!(scene.camera.visible_area(), Rect::new(-75.0, 450.0, 200.0, 100.0));
}

#[test]
fn zooms_and_pans_glide_and_land_exactly() {
    let (mut scene, _) = scene_with_hero();
    scene.camera.zoom_to(9.0, 1.0);
    scene.camera.pan_to((700.0, 300.0), 1.0);
    scene.advance(0.5);
    assert_eq!((scene.camera.zoom, scene.camera.position), (3.0, vec2(600.0, 400.0)));
    (0..30).for_each(|_| scene.advance(TICK));
    assert_eq!((scene.camera.zoom, scene.camera.position), (9.0, vec2(700.0, 300.0)));
    (scene.camera.zoom, scene.camera.position) = (1.0, Vec2::ZERO);
    scene.advance(TICK);
    assert_eq!((scene.camera.zoom, scene.camera.position), (1.0, Vec2::ZERO));
}

#[test]
fn zooming_at_a_point_keeps_it_in_place() {
    let mut scene = Scene::new(200, 100);
    scene.camera.rotation = 25.0;
    let before = scene.screen_to_world((170.0, 20.0));
    scene.camera.zoom_at((170.0, 20.0), 2.5);
    assert!(scene.camera.zoom == 2.5 && scene.screen_to_world((170.0, 20.0)).distance(before) < 1e-3);
}

#[test]
fn a_shake_dies_away_repeats_and_spares_fixed_nodes() {
    let shake = || {
        let (mut scene, hero) = scene_with_hero();
        let score = scene.add(Shape::rect(4.0, 4.0).at(10.0, 10.0).fixed());
        scene.camera.shake(12.0, 0.5);
        scene.camera.shake(1.0, 5.0);
        Vec::from_iter((0..40).map(|_| {
            scene.advance(TICK);
            assert_eq!(pixel(&picture(&mut scene), 10, 10), [255; 4]);
            assert_eq!(
                (scene.pick((10.0, 10.0)), scene.camera.position),
                (Some(score.any()), vec2(500.0, 500.0))
            );
            scene.local_to_screen(hero, Vec2::ZERO) - vec2(100.0, 50.0)
        }))
    };
    let offsets = shake();
    assert_eq!(offsets, shake());
    for (tick, offset) in offsets.iter().enumerate() {
        assert!((offset.length() - 12.0 * (1.0 - (tick + 1) as f32 / 30.0).max(0.0)).abs() < 0.71);
    }
    assert!(offsets[..15].windows(2).all(|pair| pair[0].distance(pair[1]) > 4.0));
}

#[test]
fn a_distant_layer_scrolls_by_its_parallax() {
    let (mut scene, hero) = scene_with_hero();
    let hills = scene.add(Group::new().parallax(0.25, 0.0));
    let before = scene.local_to_screen(hills, Vec2::ZERO);
    scene[hero].position += vec2(80.0, 80.0);
    scene.advance(TICK);
    assert_eq!(scene.local_to_screen(hills, Vec2::ZERO) - before, vec2(-20.0, 0.0));
}

/// How many times the picture changes while a followed sprite walks at 0.37 px a tick, once the camera is
/// up to speed.
fn changes_while_following(zoom: f32, lag: f32, filter: Filter) -> usize {
    let mut scene = Scene::new(48, 48);
    let ferry = scene.add(Group::new().at(4000.3, 77.7));
    let art = texture(7, 7, |x, y| [x as u8 * 40, y as u8 * 40, 0, 255]);
    let hero = scene.add_to(ferry, Sprite::new(&art).filter(filter));
    (scene.camera.zoom, scene.camera.lag) = (zoom, lag);
    scene.follow(hero);
    let mut player = Player::from_scene(scene, move |scene, frame| {
        // With no lag, not even an uneven pace may show.
        scene[hero].position.x += if lag == 0.0 && frame.tick % 7 == 0 { 1.9 } else { 0.37 };
    });
    player.run(if lag > 0.0 { 2.0 } else { 0.0 }).unwrap();
    let pictures = Vec::from_iter((0..200).map(|_| player.step().map(|()| player.render().clone()).unwrap()));
    assert!(pictures[199].pixels().iter().any(|pixel| pixel.alpha() > 0));
    pictures.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

#[test]
fn a_followed_target_does_not_jitter() {
    for zoom in [1.0, 1.5, 3.0] {
        assert_eq!(changes_while_following(zoom, 0.0, Filter::Nearest), 0, "zoom {zoom}");
        assert_eq!(changes_while_following(zoom, 0.0, Filter::Linear), 0, "zoom {zoom}");
        assert_eq!(changes_while_following(zoom, 0.1, Filter::Nearest), 0, "zoom {zoom}");
    }
}

#[test]
fn the_camera_recovers_from_wild_numbers() {
    for wild in WILD {
        let (mut scene, hero) = scene_with_hero();
        let camera = &mut scene.camera;
        camera.zoom_at((wild, 0.0), wild);
        camera.zoom_to(wild, wild);
        camera.shake(wild, wild);
        camera.pan_to((wild, wild), wild);
        (camera.lag, camera.dead_zone, camera.offset) = (wild, Vec2::splat(wild), Vec2::splat(wild));
        camera.bounds = Some([wild; 4].into());
        scene[hero].position.x = wild;
        scene.follow(hero);
        scene.advance(TICK);
        scene.render();

        let camera = &mut scene.camera;
        (camera.lag, camera.dead_zone, camera.offset, camera.bounds) = (0.0, Vec2::ZERO, Vec2::ZERO, None);
        camera.zoom_to(1.0, 0.0);
        scene[hero].position.x = 7.0;
        scene.advance(TICK);
        assert_eq!(scene.camera.position, vec2(7.0, 500.0), "{wild}");
    }
}
