//! NaN, infinite, zero and huge values through the public API. A debug build also catches overflow.

use halfcart::prelude::*;

use crate::support::{Dice, patchwork, pixel};

const ODD: [f32; 14] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    0.0,
    -0.0,
    -1.0,
    1e-30,
    1e-3,
    7e4,
    3e9,
    -3e9,
    1e20,
    f32::MAX,
    f32::MIN,
];

fn number(dice: &mut Dice) -> f32 {
    if dice.one_in(4) { dice.pick(&ODD) } else { dice.between(0.1, 20.0) }
}

fn point(dice: &mut Dice) -> Vec2 {
    vec2(number(dice), number(dice))
}

fn rect(dice: &mut Dice) -> Rect {
    Rect::new(number(dice), number(dice), number(dice), number(dice))
}

fn paint(dice: &mut Dice) -> Paint {
    let stops = [(number(dice), dice.color()), (number(dice) / 20.0, dice.color())];
    match dice.below(5) {
        0 => Gradient::linear(point(dice), point(dice), stops).into(),
        1 => Gradient::radial(point(dice), number(dice), stops).into(),
        _ => dice.color().into(),
    }
}

fn path(dice: &mut Dice) -> Path {
    Path::new()
        .line_to(point(dice))
        .cubic_to(point(dice), point(dice), point(dice))
        .quad_to(point(dice), point(dice))
}

fn shape(dice: &mut Dice) -> Node<Shape> {
    let (size, radius, count) = (point(dice), number(dice), dice.pick(&[0, 1, 2, 5, 70]));
    let geometries = [
        Geometry::Rect { size, radius },
        Geometry::Circle { radius },
        Geometry::Ellipse { size },
        Geometry::Polygon { radius, sides: count },
        Geometry::Star { radius, points: count, inner: size.x / 20.0 },
        Geometry::Heart { radius },
        Geometry::Line { from: size, to: point(dice) },
        Geometry::Path(path(dice)),
    ];
    let shape = Shape::new(dice.pick(&geometries)).fill(paint(dice)).stroke(paint(dice), number(dice));
    if dice.one_in(4) { shape.dash(point(dice).to_array()).cap(LineCap::Round) } else { shape }
}

fn disturb(node: &mut Node, dice: &mut Dice) {
    match dice.below(10) {
        0 => node.position = point(dice),
        1 => node.scale = point(dice),
        2 => node.scale = Vec2::splat(number(dice)),
        3 => node.rotation = number(dice),
        4 => node.anchor = point(dice),
        5 => node.opacity = number(dice),
        6 => node.clip = Some(rect(dice)),
        7 => node.cache = true,
        8 => node.set_effect(Shine::white(number(dice))),
        // A huge node with a glitch takes the largest surface that there is, so few get one.
        _ if dice.one_in(30) => {
            node.set_effect(Glitch::new(dice.pick(&[0, 3, u32::MAX])).gaps(u32::MAX).rate(number(dice)))
        }
        _ => node.parallax = point(dice),
    }
}

#[test]
fn odd_nodes_neither_panic_nor_disturb_the_rest() {
    let art = patchwork(9, 9);
    for seed in 0..1200 {
        let (dice, mut scene) = (&mut Dice::new(seed), Scene::new(33, 21));
        let group = scene.add(Group::new());
        let node = match seed % 4 {
            0 => scene.add_to(group, Sprite::new(&art).frame(rect(dice))).any(),
            1 => scene
                .add_to(group, Label::new("ab").size(number(dice)).stroke(paint(dice), number(dice)))
                .any(),
            _ => scene.add_to(group, shape(dice)).any(),
        };
        for id in [node, node, group.any()] {
            disturb(&mut scene[id], dice);
        }
        if dice.one_in(8) {
            (scene.camera.position, scene.camera.zoom) = (point(dice), number(dice));
        }
        scene.add(Shape::rect(2.0, 2.0).at(1.0, 1.0).fill(Color::GREEN).fixed());
        scene.tween(
            node,
            Tween::new().by(Prop::X(number(dice)), number(dice)).delay(number(dice)).ping_pong(),
        );
        for _ in 0..2 {
            assert_eq!(pixel(scene.render(), 0, 0), [0, 255, 0, 255], "seed {seed}");
            scene.pick(point(dice));
            scene.bounds(node);
            scene.advance(number(dice).into());
        }
    }
}

#[test]
fn odd_canvas_calls_stay_within_the_clip() {
    let art = patchwork(9, 9);
    for seed in 0..1200 {
        let (dice, mut pixmap) = (&mut Dice::new(seed), Pixmap::new(33, 21).unwrap());
        let mut canvas = Canvas::new(&mut pixmap);
        canvas.clip_rect([1.0, 0.0, 99.0, 99.0]);
        canvas.set_blend(dice.pick(&Blend::ALL));
        for _ in 0..4 {
            match dice.below(9) {
                0 => canvas.transform([(); 6].map(|()| number(dice) / 10.0)),
                1 => canvas.translate(point(dice)),
                2 => canvas.rotate(number(dice)),
                3 => canvas.clip_rect(rect(dice)),
                4 => canvas.clip_path(&path(dice)),
                5 => canvas.draw_texture_part(&art, rect(dice), rect(dice)),
                6 => canvas.fill_text("x", point(dice), &TextStyle::default(), paint(dice)),
                7 => canvas.stroke_rect(rect(dice), paint(dice), number(dice)),
                _ => canvas.draw_shape(&shape(dice), point(dice)),
            }
        }
        assert!((0..21).all(|y| pixel(&pixmap, 0, y) == [0; 4]), "seed {seed}");
    }
}

#[test]
fn an_absurd_scene_size_is_brought_within_the_limits() {
    assert_eq!(Scene::new(0, 0).render().data(), [0; 4]);
    assert_eq!(Scene::new(u32::MAX, u32::MAX).size(), vec2(16_384.0, 4096.0));
}

#[test]
fn a_very_deep_tree_does_not_overflow_the_stack() {
    let mut scene = Scene::new(8, 8);
    let top = scene.add(Group::new());
    let parent = (0..50_000).fold(top, |parent, _| scene.add_to(parent, Group::new()));
    let leaf = scene.add_to(parent, Shape::rect(4.0, 4.0));
    scene.render();
    scene[top].cache = true;
    scene[leaf].position = vec2(6.0, 6.0);
    assert_eq!(pixel(scene.render(), 6, 6), [255; 4]);
    assert_eq!(scene.pick((6.0, 6.0)), Some(leaf.any()));
    scene.remove(top);
    assert_eq!((scene.node_count(), pixel(scene.render(), 6, 6)), (0, [0; 4]));
}
