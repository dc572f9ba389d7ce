use halfcart::prelude::*;

use crate::support::{Dice, pixel, texture};

#[test]
fn picking_agrees_with_the_picture_even_before_the_first_frame() {
    let mut hits = 0;
    for seed in 0..40 {
        let (mut scene, mut dice) = (Scene::new(80, 80), Dice::new(seed));
        let mut nodes = vec![scene.add(Group::new().at(40.0, 40.0)).any()];
        for number in 1..10 {
            let (parent, color) = (dice.pick(&nodes), Color::rgb(number * 25, 0, 0));
            let id = match dice.below(4) {
                0 => scene.add_to(parent, Sprite::new(&texture(20, 12, |_, _| color.premultiplied()))).any(),
                1 => scene.add_to(parent, Shape::star(18.0, 5).fill(color)).any(),
                2 => scene.add_to(parent, Shape::circle(12.0).fill(Paint::None).stroke(color, 6.0)).any(),
                _ => scene.add_to(parent, Shape::heart(14.0).fill(color).anchor(0.2, 0.9)).any(),
            };
            let node = &mut scene[id];
            node.position = vec2(dice.between(-20.0, 20.0), dice.between(-20.0, 20.0));
            (node.rotation, node.z) = (dice.between(0.0, 360.0), dice.below(3) as i32);
            node.scale = vec2(dice.pick(&[-1.0, 1.0, 1.4]), dice.pick(&[-1.0, 0.8]));
            node.clip = dice.one_in(4).then_some(Rect::new(-10.0, -15.0, 30.0, 22.0));
            node.visible = !dice.one_in(9);
            nodes.push(id);
        }
        (scene.camera.zoom, scene.camera.rotation) = (dice.between(0.7, 2.0), dice.between(-30.0, 30.0));

        let places = (0..26 * 26).map(|i| (1 + i % 26 * 3, 1 + i / 26 * 3));
        let picks: Vec<_> =
            places.map(|(x, y)| (x, y, scene.pick((x as f32 + 0.5, y as f32 + 0.5)))).collect();
        let picture = scene.render();
        for (x, y, picked) in picks {
            let shown = pixel(picture, x, y);
            if (0..9).all(|i| pixel(picture, x + i % 3 - 1, y + i / 3 - 1) == shown) {
                let expected = (shown[3] == 255).then(|| nodes[usize::from(shown[0] / 25)]);
                assert_eq!(picked, expected, "seed {seed} at ({x}, {y})");
                hits += usize::from(picked.is_some());
            }
        }
    }
    assert!(hits > 1000);
}

#[test]
fn the_pointer_passes_through_what_is_not_pickable() {
    let mut scene = Scene::new(20, 20);
    let below = scene.add(Shape::rect(40.0, 40.0));
    let veil = scene.add(Group::new().pickable(false));
    scene.add_to(veil, Shape::rect(40.0, 40.0));
    assert_eq!(scene.pick((5.0, 5.0)), Some(below.any()));
}

#[test]
fn fixed_and_parallax_nodes_are_picked_where_they_are_drawn() {
    let mut scene = Scene::new(100, 20);
    let button = scene.add(Shape::rect(10.0, 10.0).at(10.0, 10.0).fixed());
    let hill = scene.add(Shape::rect(10.0, 10.0).at(300.0, 10.0).parallax(0.5, 1.0));
    scene.camera.position.x += 500.0;
    assert_eq!(
        [10.0, 30.0, 50.0].map(|x| scene.pick((x, 10.0))),
        [Some(button.any()), None, Some(hill.any())]
    );
    assert_eq!([10, 30, 50].map(|x| pixel(scene.render(), x, 10)[3]), [255, 0, 255]);
}
