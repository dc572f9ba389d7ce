use halfcart::prelude::*;

use super::{answers, pixel, watching};

/// A group with two overlapping squares, from x = 10 to 50 and, above it, from 30 to 70.
fn squares() -> (Scene, [AnyId; 3]) {
    let mut scene = Scene::new(100, 100);
    let group = scene.add(Group::new());
    let [low, high] = [30.0, 50.0].map(|x| scene.add_to(group, Shape::rect(40.0, 40.0).at(x, 50.0)));
    (scene, [group.any(), low.any(), high.any()])
}

#[test]
fn a_click_holds_for_the_topmost_node_and_its_ancestors() {
    let (scene, nodes) = squares();
    let mut player = watching(scene, move |frame| nodes.map(|node| frame.clicked(node)));
    player.click_at((40.0, 50.0)).click_at((20.0, 50.0)).click_at((90.0, 50.0));
    let expected = [[true, false, true], [true, true, false], [false; 3], [false; 3]];
    assert_eq!(answers::<[bool; 3]>(&mut player, 4), expected);
}

#[test]
fn hover_press_hold_release_and_click_follow_the_button() {
    let (scene, [_, low, _]) = squares();
    let mut player = watching(scene, move |frame| {
        let states = [
            frame.hovered(low),
            frame.pressed(low),
            frame.held(low),
            frame.released(low),
            frame.clicked(low),
        ];
        "oPHRC".chars().zip(states).filter(|&(_, holds)| holds).map(|(letter, _)| letter).collect::<String>()
    });
    let next = |player: &mut Player| answers::<String>(player, 1).remove(0);
    let (on, off) = ((20.0, 50.0), (90.0, 50.0));
    assert_eq!(next(&mut player), "");
    assert_eq!(next(player.move_pointer(on)), "o");
    assert_eq!(next(player.press(Key::MouseLeft)), "oPH");
    assert_eq!(next(player.release(Key::MouseLeft)), "oRC");
    assert_eq!(next(player.tap(Key::MouseRight)), "o");

    assert_eq!(next(player.press(Key::MouseLeft)), "oPH");
    assert_eq!(next(player.move_pointer(off)), "H");
    assert_eq!(next(player.release(Key::MouseLeft)), "R", "released elsewhere");
    assert_eq!(next(player.press(Key::MouseLeft)), "");
    assert_eq!(next(player.move_pointer(on).release(Key::MouseLeft)), "o", "pressed elsewhere");
    assert_eq!(next(player.press(Key::MouseLeft)), "oPH");
    assert_eq!(next(player.send(Event::FocusLost)), "oR", "losing focus is no click");
}

#[test]
fn nothing_is_picked_in_the_letterbox_bars() {
    let mut scene = Scene::new(100, 100);
    let wide = scene.add(Shape::rect(400.0, 400.0));
    let mut player = watching(scene, move |frame| frame.clicked(wide));
    assert_eq!(answers::<bool>(player.click_at((-1.0, 50.0)).click_at((1.0, 50.0)), 2), [false, true]);
}

#[test]
fn a_held_node_may_be_removed() {
    let (scene, [group, low, _]) = squares();
    let mut player = watching(scene, move |frame| (frame.dragged(low).is_some(), frame.clicked(low)));
    assert_eq!(
        answers::<(bool, bool)>(player.move_pointer((20.0, 50.0)).press(Key::MouseLeft), 1),
        [(true, false)]
    );
    player.scene_mut().remove(group);
    assert_eq!(answers::<(bool, bool)>(player.release(Key::MouseLeft), 1), [(false, false)]);
}

#[test]
fn a_dragged_node_stays_under_the_pointer_through_any_transform_and_a_moving_camera() {
    let mut rng = Random::new(4);
    for round in 0..40 {
        let mut scene = Scene::new(200, 200);
        scene.camera.zoom = rng.range(0.7..1.5);
        let parent = scene.add(Group::new().at(100.0, 100.0));
        scene[parent].rotation = rng.range(0.0..360.0);
        scene[parent].scale = vec2(rng.range(-2.0..-1.0), rng.range(1.0..2.0));
        scene[parent].fixed = round % 4 == 0;
        let piece = scene.add_to(parent, Shape::rect(6.0, 6.0).fill(Color::RED));
        let mut player = Player::from_scene(scene, move |scene, frame| {
            scene[piece].position += frame.dragged(piece).unwrap_or_default();
        });
        player.move_pointer((100.0, 100.0)).press(Key::MouseLeft).step().unwrap();
        for _ in 0..5 {
            let (x, y) = (rng.range(10..190), rng.range(10..190));
            player.scene_mut().camera.position += rng.direction() * 9.0;
            player.move_pointer((x as f32, y as f32)).step().unwrap();
            assert_eq!(pixel(&mut player, x, y), Color::RED, "round {round}");
        }
    }
}

#[test]
fn clicks_agree_with_the_picture_under_rotation_mirroring_clips_and_zoom() {
    let mut rng = Random::new(5);
    let mut scene = Scene::new(120, 120);
    scene.camera.zoom = 1.5;
    let outer = scene.add(Group::new().at(60.0, 60.0));
    (scene[outer].rotation, scene[outer].scale) = (25.0, vec2(-1.0, 0.8));
    scene[outer].clip = Some(Rect::new(-30.0, -30.0, 50.0, 60.0));
    let colors = [Color::RED, Color::GREEN];
    let bars = colors.map(|color| scene.add_to(outer, Shape::rect(90.0, 24.0).fill(color)));
    scene[bars[1]].rotation = 70.0;
    let mut player = watching(scene, move |frame| bars.iter().position(|&bar| frame.clicked(bar)));
    let mut hits = 0;
    for _ in 0..500 {
        let (x, y) = (rng.range(0..120), rng.range(0..120));
        let clicked = answers::<Option<usize>>(player.click_at((x as f32 + 0.5, y as f32 + 0.5)), 1)[0];
        let shown = pixel(&mut player, x, y);
        if shown == Color::TRANSPARENT || colors.contains(&shown) {
            assert_eq!(clicked.map_or(Color::TRANSPARENT, |index| colors[index]), shown, "at {x}, {y}");
            hits += usize::from(clicked.is_some());
        }
    }
    assert!(hits > 50);
}
