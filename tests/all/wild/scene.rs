//! Nodes, effects, tweens, the camera and collision. Whatever they are given, the rest of the scene is unharmed.

use halfcart::prelude::*;

use super::for_seeds;
use super::kinds::{add_effect, add_node};
use crate::support::{Dice, picture, pixel};

/// A scene with a mark in front, and a wild node in a group.
fn stage(dice: &mut Dice) -> (Scene, [AnyId; 2]) {
    let mut scene = Scene::new(33, 21);
    scene.add(Shape::rect(2.0, 2.0).at(1.0, 1.0).fill(Color::GREEN).fixed().z(i32::MAX));
    let group = scene.add(Group::new().at(9.0, 9.0)).any();
    let node = add_node(&mut scene, group, dice);
    (scene, [group, node])
}

#[track_caller]
fn assert_sound(scene: &mut Scene) {
    let picture = picture(scene);
    assert_eq!(pixel(&picture, 0, 0), [0, 255, 0, 255]);
    assert!(
        picture.data().as_chunks().0.iter().all(|[r, g, b, a]| r.max(g).max(b) <= a),
        "not premultiplied"
    );
}

fn disturb(node: &mut Node, dice: &mut Dice) {
    match dice.below(11) {
        0 => node.position = dice.point(),
        1 => node.scale = dice.point() / 8.0,
        2 => node.scale = Vec2::splat(dice.number() / 8.0),
        3 => node.rotation = dice.number(),
        4 => node.anchor = dice.point() / 20.0,
        5 => node.opacity = dice.share(),
        6 => node.clip = Some(dice.rect().translated((-9.0, -9.0))),
        7 => node.cache = true,
        8 => node.blend = Some(dice.pick(&Blend::ALL)),
        9 => node.z = (dice.whole() as i32).min(9),
        _ => node.parallax = dice.point() / 20.0,
    }
}

fn disturb_camera(camera: &mut Camera, target: AnyId, dice: &mut Dice) {
    match dice.below(8) {
        0 => camera.position = dice.point(),
        1 => (camera.zoom, camera.rotation) = (dice.number() / 8.0, dice.number()),
        2 => camera.bounds = Some(dice.rect()),
        3 => {
            (camera.target, camera.lag, camera.offset, camera.dead_zone) =
                (Some(target), dice.share(), dice.point(), dice.point())
        }
        4 => camera.pan_to(dice.point(), dice.number()),
        5 => camera.zoom_to(dice.number(), dice.number()),
        6 => camera.zoom_at(dice.point(), dice.number()),
        _ => camera.shake(dice.number(), dice.number()),
    }
}

#[test]
fn nodes_of_every_kind_under_any_camera() {
    for_seeds(1500, |dice| {
        let (mut scene, ids @ [_, node]) = stage(dice);
        for _ in 0..3 {
            disturb(&mut scene[dice.pick(&ids)], dice);
            if dice.one_in(3) {
                disturb_camera(&mut scene.camera, node, dice);
            }
            scene.advance(dice.share().into());
            assert_sound(&mut scene);
            assert!(scene.pick(dice.point()).is_none_or(|id| scene.contains(id)));
            let point =
                scene.local_to_screen(node, scene.world_to_local(node, scene.screen_bounds(node).min()));
            scene.world_to_screen(scene.screen_to_world(scene.screen_to_local(node, point)));
        }
    });
}

#[test]
fn stacks_of_effects_on_every_kind() {
    for_seeds(150, |dice| {
        let (mut scene, [group, node]) = stage(dice);
        disturb(&mut scene[node], dice);
        // The clip keeps a huge node from taking the largest surface that there is.
        scene[group].clip = Some(Rect::new(-8.0, -8.0, 24.0, 17.0));
        (scene[group].rotation, scene[group].position) = (dice.pick(&[0.0, 0.0, 30.0]), dice.point());
        for _ in 0..2 {
            add_effect(&mut scene[group].effects, dice);
            scene.advance(dice.share().into());
            assert_sound(&mut scene);
        }
    });
}

#[test]
fn tweens_of_any_length_end_when_stopped() {
    for_seeds(1500, |dice| {
        let (mut scene, [group, _]) = stage(dice);
        let mut tween = Tween::new().delay(dice.share());
        for _ in 0..dice.below(5) {
            let ([x, y], seconds) = (dice.point().to_array(), dice.share());
            let prop =
                dice.pick(&[Prop::Position(x, y), Prop::Rotation(x), Prop::ScaleXy(x, y), Prop::Opacity(x)]);
            tween = match dice.below(7) {
                0 => tween.to(prop, seconds).ease(dice.pick(&Ease::ALL)),
                1 => tween.and().by(prop, seconds).ease(dice.pick(&Ease::ALL)),
                2 => tween.field(|node: &mut Node| &mut node.z, (dice.whole() as i32).min(9), seconds),
                3 => tween.wait(seconds),
                4 => tween.repeat(dice.whole()),
                5 => tween.ping_pong(),
                _ => tween.call(|node| node.visible ^= true).forever(),
            };
        }
        scene.tween(group, tween);
        scene.flash(group, dice.color(), dice.share());
        for _ in 0..3 {
            let before = scene.time();
            scene.advance(if dice.one_in(20) { f64::MAX / 2.0 } else { dice.share().into() });
            assert!(scene.time() >= before && scene.time().is_finite());
        }
        assert_sound(&mut scene);
        scene.stop_tweens(group);
        assert!(!scene.is_tweening(group));
    });
}

#[test]
fn wild_bodies_hide_no_real_hit() {
    for_seeds(1000, |dice| {
        let mut scene = Scene::new(1, 1);
        let mut ids =
            vec![scene.add(Shape::circle(3.0)).any(), scene.add(Shape::star(3.0, 5).at(2.0, 0.0)).any()];
        for _ in 0..5 {
            let root = scene.root();
            let id = add_node(&mut scene, root, dice);
            disturb(&mut scene[id], dice);
            let hitbox = match dice.below(6) {
                0 => Some(Hitbox::circle(dice.number())),
                1 => Some(dice.rect().into()),
                2 => Some(Hitbox::polygon([(); 4].map(|()| dice.point()))),
                _ => None,
            };
            scene[id].hitbox = hitbox.map(|hitbox| hitbox.at(dice.share(), dice.share()));
            ids.push(id);
        }
        let pairs = scene.overlaps(&ids, &ids);
        assert!(pairs.contains(&(0, 1)) && pairs.contains(&(1, 0)));
        assert!(pairs.iter().all(|&(a, b)| scene.collides(ids[a], ids[b])));
    });
}

#[test]
fn a_grid_arranges_anything() {
    for_seeds(300, |dice| {
        let (mut scene, [group, _]) = stage(dice);
        (0..3).for_each(|_| _ = add_node(&mut scene, group, dice));
        Grid::new(dice.count(), dice.number()).arrange(&mut scene, group);
        assert_sound(&mut scene);
    });
}

#[test]
fn a_clip_that_shares_only_a_pixel_with_the_content_is_not_culled() {
    let mut scene = Scene::new(40, 40);
    scene.add(Shape::rect(4.5, 4.0).anchor(0.0, 0.0).clip([4.6, 0.0, 30.0, 4.0]).at(20.0, 20.0));
    scene.render();
    scene.camera.position.x += 1.0;
    assert!(pixel(&picture(&mut scene), 23, 21)[3] > 0);
}
