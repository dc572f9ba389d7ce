use halfcart::prelude::*;

use super::{WILD, between, texture};

fn collide(a: Node<impl Kind>, b: Node<impl Kind>) -> bool {
    let mut scene = Scene::new(1, 1);
    let (a, b) = (scene.add(a), scene.add(b));
    let is_hit = scene.collides(a, b);
    assert_eq!((scene.collides(b, a), scene.overlaps([a], [b]).len()), (is_hit, usize::from(is_hit)));
    is_hit
}

fn covers(node: Node<impl Kind>, x: f32, y: f32) -> bool {
    collide(node, Shape::circle(0.01).at(x, y))
}

#[test]
fn shapes_that_only_touch_do_not_overlap() {
    for (gap, expected) in [(0.0, false), (-0.01, true)] {
        assert_eq!(collide(Shape::rect(10.0, 10.0), Shape::rect(10.0, 4.0).at(10.0 + gap, 0.0)), expected);
        assert_eq!(collide(Shape::circle(2.0), Shape::circle(3.0).at(3.0 + gap, 4.0)), expected);
        assert_eq!(collide(Shape::rect(10.0, 10.0), Shape::circle(5.0).at(8.0 + gap, 9.0)), expected);
        assert_eq!(
            collide(Shape::rect(4.0, 8.0).rotation(90.0), Shape::polygon(5.0, 4).at(9.0 + gap, 0.0)),
            expected
        );
    }
}

#[test]
fn each_shape_collides_with_its_outline_and_not_its_box() {
    let shapes = [
        Shape::circle(10.0),
        Shape::ellipse(20.0, 18.0),
        Shape::polygon(10.0, 3),
        Shape::star(10.0, 5),
        Shape::heart(10.0),
        Shape::rect(14.0, 14.0).rotation(45.0),
        Shape::line((-10.0, 10.0), (10.0, -10.0)),
        Shape::path(Path::through([(-10.0, -10.0), (10.0, -9.0), (-9.0, 10.0)])),
    ];
    for shape in shapes {
        assert!(covers(shape.clone(), 0.0, 0.0) && !covers(shape.clone(), 8.5, 8.5), "{shape:?}");
    }
}

#[test]
fn a_sprite_collides_with_its_anchored_box_unless_it_has_a_hitbox() {
    let sprite = Sprite::new(&texture(20, 10, |_, _| [255; 4])).anchor(0.0, 0.0).visible(false);
    assert!(covers(sprite.clone(), 19.0, 9.0) && !covers(sprite.clone(), -1.0, 5.0));
    let small = sprite.hitbox(Hitbox::circle(2.0).at(5.0, 5.0)).scale(2.0);
    assert!(covers(small.clone(), 13.0, 10.0) && !covers(small, 15.0, 10.0));
}

#[test]
fn a_pivot_moves_the_box_that_collides() {
    let frame = SheetFrame::new([0.0, 0.0, 10.0, 10.0]).pivot(0.5, 1.0);
    let sprite = AnimatedSprite::new(&Sheet::new(&texture(10, 10, |_, _| [255; 4]), [frame]).unwrap());
    assert!(covers(sprite.clone(), 0.0, -9.0) && !covers(sprite, 0.0, 1.0));
}

#[test]
fn a_polygon_is_the_hull_of_points_in_any_order() {
    let points = [(9.0, 9.0), (0.0, 0.0), (3.0, 3.0), (0.0, 9.0), (-0.0, 4.0), (9.0, 9.0), (f32::NAN, 1.0)];
    let wedge = Group::new().hitbox(Hitbox::polygon(points));
    assert!(covers(wedge.clone(), 1.0, 7.0) && !covers(wedge.clone(), 7.0, 1.0));
    assert!(covers(wedge.scale_xy(-1.0, 1.0), -1.0, 7.0));
}

#[test]
fn a_group_collides_through_its_children_and_only_once() {
    let mut scene = Scene::new(1, 1);
    let dumbbell = scene.add(Group::new().at(100.0, 0.0).rotation(90.0));
    for x in [-20.0, 20.0] {
        scene.add_to(dumbbell, Shape::circle(5.0).at(x, 0.0));
    }
    let probes = [Shape::circle(1.0), Shape::rect(2.0, 50.0)].map(|probe| scene.add(probe.at(100.0, 0.0)));
    assert_eq!(scene.overlaps([dumbbell], probes), [(0, 1)]);
    assert!(scene.collides(probes[1], dumbbell) && !scene.collides(dumbbell, dumbbell));
}

#[test]
fn removed_nodes_are_skipped_and_the_others_keep_their_places() {
    let mut scene = Scene::new(1, 1);
    let balls = [(); 3].map(|()| scene.add(Shape::circle(5.0)));
    scene.remove(balls[1]);
    scene.add(Shape::circle(5.0));
    assert_eq!(scene.overlaps(balls, balls), [(0, 2), (2, 0)]);
    assert!(!scene.collides(balls[0], balls[1]));
    assert_eq!(scene.overlaps(balls, &balls[..0]), []);
}

fn add_random_shape(scene: &mut Scene, random: &mut Xorshift32, field: f32) -> Id<Shape> {
    let kind = random.below(5);
    let [rotation, stretch] = [(); 2].map(|()| random.below(2) as f32);
    let mut draw = |low, high| between(random, low, high);
    let (a, b) = (draw(4.0, 14.0), draw(4.0, 14.0));
    let shape = match kind {
        0 => Shape::circle(a),
        1 => Shape::ellipse(2.0 * a, b),
        2 => Shape::polygon(a, b as u32 - 1),
        _ => Shape::rect(2.0 * a, b),
    };
    let parent = Group::new().at(draw(0.0, field), draw(0.0, field));
    let parent = scene.add(parent.scale_xy(1.0 - stretch * draw(1.6, 2.5), 1.0));
    scene.add_to(parent, shape.rotation(rotation * draw(0.0, 360.0)).anchor(draw(0.3, 0.7), 0.5))
}

#[test]
fn collision_agrees_with_what_is_drawn() {
    let (mut random, mut seen) = (Xorshift32::new(77), [0; 2]);
    for case in 0..300 {
        let mut scene = Scene::new(400, 400);
        (scene.camera.position, scene.camera.zoom) = (vec2(15.0, 15.0), 4.0);
        let ids = [(); 2].map(|()| add_random_shape(&mut scene, &mut random, 30.0));
        let shared_alpha = |scene: &mut Scene, stroke: f32| {
            let [a, b] = [0, 1].map(|shown| {
                (scene[ids[shown]].visible, scene[ids[1 - shown]].visible) = (true, false);
                (scene[ids[shown]].stroke, scene[ids[shown]].stroke_width) = (Color::WHITE.into(), stroke);
                scene.render().clone()
            });
            a.pixels().iter().zip(b.pixels()).map(|(a, b)| a.alpha().min(b.alpha())).max().unwrap()
        };
        let is_hit = scene.collides(ids[0], ids[1]);
        seen[usize::from(is_hit)] += 1;
        // A thin stroke makes the slightest overlap show.
        let agrees =
            if is_hit { shared_alpha(&mut scene, 0.8) > 128 } else { shared_alpha(&mut scene, 0.0) < 200 };
        assert!(agrees, "case {case}: {is_hit}");
    }
    assert!(seen[0] > 80 && seen[1] > 80, "{seen:?}");
}

#[test]
fn the_broad_phase_finds_exactly_the_pairs_that_collide() {
    let mut random = Xorshift32::new(3);
    for (counts, field) in [([40, 30], 100.0), ([300, 700], 600.0), ([600, 280], 1500.0), ([60, 60], 0.0)] {
        let mut scene = Scene::new(1, 1);
        let [mut a, mut b] = counts.map(|count| {
            Vec::from_iter((0..count).map(|_| add_random_shape(&mut scene, &mut random, field)))
        });
        for list in [&mut a, &mut b] {
            list.push(scene.add(Shape::rect(1e5, 9.0).at(0.0, field / 2.0)));
            list.push(scene.add(Shape::circle(5.0).at(field * 1e4, -field * 1e4)));
        }
        let every_pair = (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j)));
        let expected: Vec<_> = every_pair.filter(|&(i, j)| scene.collides(a[i], b[j])).collect();
        assert!(expected.len() > 20);
        assert_eq!(scene.overlaps(&a, &b), expected);
    }
}

#[test]
fn shapes_with_no_area_or_no_place_collide_with_nothing() {
    let ball = || Shape::circle(50.0);
    for empty in [0.0, f32::NAN] {
        assert!(!collide(ball(), Shape::rect(empty, 5.0)) && !collide(ball(), Shape::circle(empty)));
        assert!(!collide(ball(), ball().scale(empty)) && !collide(ball(), Shape::polygon(empty, 5)));
    }
    assert!(!collide(ball(), Shape::polygon(5.0, 5).at(f32::NAN, 0.0)) && !collide(ball(), Group::new()));
    assert!(!collide(ball(), Group::new().hitbox(Hitbox::polygon([(0.0, 0.0), (1.0, 1.0), (2.0, 2.0)]))));
}

#[test]
fn wild_nodes_do_not_hide_a_real_hit() {
    let mut scene = Scene::new(1, 1);
    let mut ids = vec![scene.add(Shape::circle(5.0)), scene.add(Shape::rect(4.0, 4.0).at(6.0, 0.0))];
    for wild in WILD {
        let shapes =
            [Shape::rect(wild, 3.0), Shape::ellipse(3.0, wild), Shape::heart(wild), Shape::star(wild, 9)];
        for shape in shapes {
            ids.extend(
                [shape.clone().scale(wild), shape.clone().rotation(wild), shape.at(wild, 0.0)]
                    .map(|s| scene.add(s)),
            );
        }
    }
    assert_eq!(scene.overlaps(&ids, &ids)[0], (0, 1));
}
