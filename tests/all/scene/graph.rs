use halfcart::prelude::*;

use crate::support::{Dice, pixel};

fn square(color: Color) -> Node<Shape> {
    Shape::rect(10.0, 10.0).fill(color).at(5.0, 5.0)
}

#[test]
fn a_removed_node_is_never_mistaken_for_the_next_in_its_slot() {
    let mut scene = Scene::new(10, 10);
    let parent = scene.add(square(Color::RED));
    let child = scene.add_to(parent, square(Color::RED));
    scene.remove(parent);
    let fresh = [scene.add(square(Color::BLUE)), scene.add(square(Color::BLUE))];
    scene.remove(parent);
    assert!(scene.get(parent).is_none() && scene.get(child).is_none() && !scene.contains(child));
    assert!(fresh.iter().all(|&id| scene.contains(id)));
}

#[test]
#[should_panic(expected = "has been removed, or belongs to another scene")]
fn another_scene_does_not_accept_a_handle() {
    let (mut first, mut second) = (Scene::new(1, 1), Scene::new(1, 1));
    second.add(Group::new());
    second[first.add(Group::new())].rotation = 1.0;
}

#[test]
#[should_panic(expected = "its own subtree")]
fn a_node_cannot_become_its_own_descendant() {
    let mut scene = Scene::new(1, 1);
    let parent = scene.add(Group::new());
    let child = scene.add_to(parent, Group::new());
    scene.set_parent(parent, child);
}

#[test]
fn z_orders_siblings_and_equals_keep_their_order() {
    let mut scene = Scene::new(10, 10);
    let [red, green, blue] = [Color::RED, Color::GREEN, Color::BLUE].map(|color| scene.add(square(color)));
    let top = |scene: &mut Scene| Color::from(pixel(scene.render(), 5, 5));
    assert_eq!(top(&mut scene), Color::BLUE);
    scene[red].z = 1;
    assert_eq!(top(&mut scene), Color::RED);
    scene[red].z = 0;
    scene[blue].z = -1;
    assert_eq!(top(&mut scene), Color::GREEN);
    assert_eq!(scene.children(scene.root()), [blue, red, green]);
    scene.set_parent(red, scene.root());
    assert_eq!(top(&mut scene), Color::RED);
}

#[test]
fn the_picture_follows_the_order_through_random_edits() {
    let (mut scene, mut dice, mut model) = (Scene::new(10, 10), Dice::new(5), Vec::new());
    for round in 0..2000 {
        let place = dice.below(model.len() as u32) as usize;
        match dice.below(4) {
            0 if !model.is_empty() => scene.remove(model.remove(place)),
            1 if !model.is_empty() => scene[model[place]].z = dice.below(5) as i32,
            _ => model.push(scene.add(square(Color::hex(round)).z(dice.below(5) as i32))),
        }
        if let Some(&front) = model.iter().max_by_key(|&&id| scene[id].z).filter(|_| dice.one_in(3)) {
            let shown = Color::from(pixel(scene.render(), 5, 5));
            assert_eq!(scene[front].fill, shown.into(), "round {round}");
        }
    }
}

#[test]
fn nodes_are_found_by_name_and_kind() {
    let mut scene = Scene::new(1, 1);
    let group = scene.add(Group::new().name("hud"));
    let label = scene.add_to(group, Label::new("0").name("hud"));
    assert_eq!(scene.find::<Label>("hud"), Some(label));
    assert_eq!(scene.find::<dyn Kind>("hud"), Some(group.any()));
    assert_eq!((scene.find::<Sprite>("hud"), scene.find::<Label>("other")), (None, None));
    assert_eq!((scene.parent(label), scene.downcast::<Label>(group)), (Some(group.any()), None));
}

#[test]
fn bounds_and_points_follow_the_transforms() {
    let mut scene = Scene::new(200, 100);
    let arm = scene.add(Group::new().at(100.0, 50.0).rotation(90.0).scale(2.0));
    let hand = scene.add_to(arm, Shape::rect(10.0, 4.0).anchor(0.0, 0.0).at(5.0, 0.0));
    assert_eq!(scene.local_to_world(hand, (10.0, 0.0)), vec2(100.0, 80.0));
    assert_eq!(scene.world_to_local(hand, (92.0, 60.0)), vec2(0.0, 4.0));
    assert_eq!(scene.bounds(arm), Rect::new(92.0, 60.0, 8.0, 20.0));

    scene[hand].position.x = 0.0;
    scene.camera.zoom = 2.0;
    assert_eq!(scene.screen_bounds(arm), Rect::new(84.0, 50.0, 16.0, 40.0));
    assert_eq!(scene.screen_to_world(scene.world_to_screen((7.0, 9.0))), vec2(7.0, 9.0));
}

#[test]
fn a_scene_can_be_sent_to_another_thread() {
    let mut scene = Scene::new(10, 10);
    scene.add(square(Color::RED));
    assert_eq!(std::thread::spawn(move || pixel(scene.render(), 5, 5)).join().unwrap(), [255, 0, 0, 255]);
}

#[test]
fn an_effect_is_set_on_the_root_and_removed() {
    let mut scene = Scene::new(20, 10);
    scene.add(square(Color::RED).position(vec2(15.0, 5.0)));
    scene.root_mut().set_effect(Shine::white(1.0));
    assert_eq!(pixel(scene.render(), 15, 5), [255; 4]);
    assert!(scene.root_mut().remove_effect::<Shine>() && !scene.root_mut().remove_effect::<Shine>());
    assert_eq!(pixel(scene.render(), 15, 5), [255, 0, 0, 255]);
}
