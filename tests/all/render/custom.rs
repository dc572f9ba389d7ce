//! Users' own nodes and effects.

use std::cell::Cell;

use halfcart::prelude::*;

use crate::support::{ink, patchwork, pixel};

thread_local! {
    static RUNS: Cell<u32> = const { Cell::new(0) };
}

/// How many times a user's code ran for the next frame.
fn runs(scene: &mut Scene) -> u32 {
    scene.render();
    RUNS.take()
}

#[derive(Clone, PartialEq)]
struct Bar(f32);

impl Draw for Bar {
    fn size(&self) -> Vec2 {
        vec2(self.0, 4.0)
    }

    fn draw(&self, canvas: &mut Canvas) {
        RUNS.set(RUNS.get() + 1);
        canvas.fill_rect(Rect::from_size(self.size()), Color::WHITE);
    }
}

#[derive(Clone, PartialEq)]
struct Frame {
    width: f32,
    rate: f32,
}

impl Effect for Frame {
    fn postrender(&self, canvas: &mut Canvas) {
        RUNS.set(RUNS.get() + 1);
        canvas.set_blend(Blend::DestinationOver);
        canvas.fill_rect(canvas.bounds(), Color::rgb(canvas.step() as u8, 0, 0));
    }

    fn margin(&self) -> f32 {
        self.width
    }

    fn rate(&self) -> f32 {
        self.rate
    }
}

#[test]
fn a_custom_node_is_drawn_again_only_when_it_differs() {
    let mut scene = Scene::new(100, 40);
    let bar = scene.add(Node::new(Bar(20.0)).at(30.0, 20.0));
    assert_eq!(runs(&mut scene), 1);
    scene[bar].0 = 20.0;
    scene[bar].position.x += 5.0;
    scene[bar].opacity = 0.5;
    assert_eq!(runs(&mut scene), 0);
    (scene[bar].0, scene[bar].opacity) = (30.0, 1.0);
    assert_eq!((runs(&mut scene), ink(scene.render())), (1, 120.0));
    assert_eq!(scene.pick((22.0, 20.0)), Some(bar.any()));
}

#[test]
fn a_custom_effect_runs_again_only_when_it_its_node_or_its_step_changes() {
    let mut scene = Scene::new(100, 40);
    let node = scene.add(Shape::rect(10.0, 10.0).at(30.0, 20.0).effect(Frame { width: 2.0, rate: 0.0 }));
    assert_eq!((runs(&mut scene), ink(scene.render())), (1, 196.0));
    scene[node].position.x += 5.0;
    scene[node].set_effect(Shine::white(0.5));
    scene.advance(1.0);
    assert_eq!(runs(&mut scene), 0);
    scene[node].fill = Color::BLUE.into();
    assert_eq!(runs(&mut scene), 1);

    scene[node].effects.remove::<Shine>();
    scene[node].set_effect(Frame { width: 2.0, rate: 10.0 });
    assert_eq!(runs(&mut scene), 1);
    scene.advance(0.05);
    assert_eq!(runs(&mut scene), 0);
    scene.advance(0.05);
    assert_eq!((runs(&mut scene), pixel(scene.render(), 28, 20)), (1, [11, 0, 0, 255]));
}

#[test]
fn an_effect_on_the_whole_screen_runs_again_only_when_it_or_the_picture_changes() {
    let mut scene = Scene::new(40, 20);
    let (root, node) = (scene.root(), scene.add(Shape::rect(10.0, 10.0).at(10.0, 10.0)));
    scene[root].set_effect(Frame { width: 2.0, rate: 0.0 });
    assert_eq!((runs(&mut scene), runs(&mut scene), scene.stats().pixels_painted), (1, 0, 0));
    scene[node].position.x = 30.0;
    assert_eq!((runs(&mut scene), pixel(scene.render(), 10, 10)), (1, [0, 0, 0, 255]));
    scene[root].effects.clear();
    assert_eq!(ink(scene.render()), 100.0);
}

#[test]
fn effects_run_in_order() {
    let fill = |color| Hook::new(color, |&color, canvas| canvas.fill(color));
    let mut scene = Scene::new(4, 4);
    scene.add(Shape::rect(8.0, 8.0).effect(fill(Color::RED)).effect(fill(Color::BLUE.with_alpha(0.5))));
    assert_eq!(pixel(scene.render(), 1, 1), [127, 0, 128, 255]);
}

#[test]
fn a_hook_that_draws_a_texture_follows_its_changes() {
    let art = patchwork(16, 16);
    let mut scene = Scene::new(16, 16);
    let hook = Hook::new(art.clone(), |art, canvas| canvas.draw_texture(art, (0.0, 0.0)));
    scene.add(Shape::rect(16.0, 16.0).anchor(0.0, 0.0).effect(hook));
    assert!(*scene.render() == art.to_pixmap());
    art.glitch(Glitch::new(4));
    assert!(*scene.render() != art.to_pixmap());
}
