//! A chain of nodes far deeper than a stack. At this depth a quadratic step would take hours.

use halfcart::prelude::*;

use crate::support::{ink, picture, pixel};

const DEPTH: usize = 200_000;

fn chain<K: Kind>(scene: &mut Scene, depth: usize, link: impl Fn() -> Node<K>) -> Vec<Id<K>> {
    let mut parent = scene.root();
    let add = |_| {
        let id = scene.add_to(parent, link());
        parent = id.any();
        id
    };
    (0..depth).map(add).collect()
}

fn square() -> Node<Shape> {
    Shape::rect(4.0, 4.0).at(4.0, 4.0).name("square")
}

#[test]
fn it_is_drawn_measured_searched_and_removed() {
    let mut scene = Scene::new(8, 8);
    let links = chain(&mut scene, DEPTH, Group::new);
    let leaf = scene.add_to(links[DEPTH - 1], square());
    assert_eq!(ink(&picture(&mut scene)), 16.0);
    scene[leaf].position.x += 2.0;
    assert_eq!(pixel(scene.render(), 7, 4), [255; 4]);
    assert_eq!([scene.bounds(links[0]), scene.screen_bounds(leaf)], [Rect::new(4.0, 2.0, 4.0, 4.0); 2]);
    assert_eq!((scene.pick((6.0, 4.0)), scene.find("square")), (Some(leaf.any()), Some(leaf)));
    assert_eq!(scene.descendants(links[0]).count(), DEPTH);
    assert_eq!(format!("{scene:?}"), "Scene(8 × 8, 200001 nodes)");
    assert!(format!("{:?}", &scene[links[0].any()]).contains("Group"));
    scene.remove(links[1]);
    assert_eq!((scene.node_count(), ink(scene.render())), (1, 0.0));
}

#[test]
fn it_is_built_by_reparenting_from_either_end_and_dropped() {
    for from_the_top in [true, false] {
        let mut scene = Scene::new(8, 8);
        let links: Vec<_> = (0..DEPTH).map(|_| scene.add(Group::new())).collect();
        for step in 1..DEPTH {
            let child = if from_the_top { step } else { DEPTH - step };
            scene.set_parent(links[child], links[child - 1]);
        }
        scene.add_to(links[DEPTH - 1], square());
        assert_eq!(scene.children(scene.root()), [links[0]]);
        assert_eq!(ink(scene.render()), 16.0);
    }
}

#[test]
#[should_panic(expected = "its own subtree")]
fn its_top_cannot_move_under_its_bottom() {
    let mut scene = Scene::new(8, 8);
    let links = chain(&mut scene, DEPTH, Group::new);
    scene.set_parent(links[0], links[DEPTH - 1]);
}

#[test]
fn every_link_tweens_runs_and_stops() {
    let mut scene = Scene::new(8, 8);
    let links = chain(&mut scene, DEPTH, || Emitter::circles(1.0).rate(1.0).life(9.0..9.0));
    links.iter().for_each(|&id| scene.tween(id, Tween::new().by(Prop::X(2.0), 2.0)));
    scene.follow(links[DEPTH - 1]);
    scene.advance(1.0);
    assert!(links.iter().all(|&id| scene.is_tweening(id) && scene[id].particle_count() == 1));
    links.iter().step_by(2).for_each(|&id| scene.stop_tweens(id));
    scene.advance(1.0);
    assert_eq!(scene.camera.position.x, DEPTH as f32 * 1.5);
}

#[test]
fn every_link_collides() {
    let mut scene = Scene::new(8, 8);
    let links = chain(&mut scene, DEPTH, || Shape::rect(1.0, 1.0).at(2.0, 0.0));
    let probe = scene.add(Shape::rect(1.0, 1.0).at(2.0 * DEPTH as f32, 0.0));
    assert_eq!(scene.overlaps(&links, [probe]), [(DEPTH - 1, 0)]);

    let groups = chain(&mut scene, DEPTH, Group::new);
    scene.add_to(groups[DEPTH - 1], Shape::rect(1.0, 1.0).at(2.0, 0.0));
    assert!(scene.collides(groups[0], links[0]));
}

#[test]
fn every_link_has_a_surface_or_a_clip() {
    let links: [fn() -> Node<Group>; 3] = [
        || Group::new().cached(),
        || Group::new().clip([0.0, 0.0, 7.5, 7.5]),
        || Group::new().effect(Glitch::new(4)),
    ];
    for link in links {
        let mut scene = Scene::new(8, 8);
        let links = chain(&mut scene, DEPTH / 10, link);
        scene.add_to(links[links.len() - 1], square());
        assert_eq!(ink(scene.render()), 16.0);
        scene.remove(links[0]);
        assert_eq!(ink(scene.render()), 0.0);
    }
}

#[test]
fn a_click_reaches_its_top() -> Result {
    let mut scene = Scene::new(8, 8);
    let links = chain(&mut scene, DEPTH, Group::new);
    let (top, leaf) = (links[0], scene.add_to(links[DEPTH - 1], Button::new("")));
    let mut player = Player::from_scene(scene, move |scene, frame| {
        if frame.clicked(top) {
            scene.remove(leaf);
        }
    });
    player.click(leaf).run(0.05)?;
    assert!(!player.scene().contains(leaf));
    Ok(())
}
