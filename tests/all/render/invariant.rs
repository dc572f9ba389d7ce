//! Whatever the edits, the cached, culled, incremental, threaded SIMD frame is the plain frame.

use halfcart::prelude::*;

use crate::support::{Dice, patchwork, texture};

#[derive(Clone, PartialEq)]
struct Stamp(Texture, Color);

impl Draw for Stamp {
    fn size(&self) -> Vec2 {
        vec2(30.0, 22.0)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.draw_texture_part(&self.0, Rect::from_size(self.0.size()), Rect::from_size(self.size()));
        canvas.fill_circle((8.0, 8.0), 6.0, self.1);
    }
}

struct Editor {
    scene: Scene,
    dice: Dice,
    textures: Vec<Texture>,
    nodes: Vec<AnyId>,
}

impl Editor {
    fn new(seed: u32, width: u32, height: u32) -> Self {
        let disc = |x: u32, y: u32| vec2(x as f32 - 19.5, y as f32 - 19.5).length();
        let textures = vec![
            patchwork(48, 70),
            patchwork(width + 20, height + 9),
            texture(40, 40, |x, y| [200, (x * 6) as u8, 90, if disc(x, y) < 18.0 { 255 } else { 0 }]),
            texture(40, 40, |x, y| [30, 250, (y * 6) as u8, ((18.0 - disc(x, y)) * 70.0) as u8]),
            texture(35, 35, |x, y| [(x * 7) as u8, (y * 7) as u8, 255, 255]),
            texture(33, 37, |x, y| [255, 255, 0, if (x / 5 + y / 3) % 4 == 0 { 90 } else { 255 }]),
        ];
        let mut editor =
            Self { scene: Scene::new(width, height), dice: Dice::new(seed), textures, nodes: Vec::new() };
        editor.scene.set_threads(2);
        editor
    }

    fn point(&mut self) -> Vec2 {
        let size = self.scene.size();
        let point = vec2(self.dice.between(-0.3, 1.1), self.dice.between(-0.3, 1.1)) * size;
        if self.dice.one_in(2) { point.round() } else { point }
    }

    fn paint(&mut self) -> Paint {
        match self.dice.below(8) {
            0 => Paint::None,
            1 => Gradient::linear(
                (-20.0, 0.0),
                (20.0, 9.0),
                [(0.0, self.dice.color()), (1.0, self.dice.color())],
            )
            .into(),
            _ => self.dice.color().into(),
        }
    }

    fn shape(&mut self) -> Node<Shape> {
        let dice = &mut self.dice;
        let (radius, size) =
            (dice.between(0.3, 45.0), vec2(dice.between(0.2, 120.0), dice.between(0.2, 90.0)));
        let geometry = match dice.below(7) {
            0 => Geometry::Rect { size: size.round(), radius: 0.0 },
            1 => Geometry::Rect { size, radius: dice.pick(&[0.0, 1.0, 9.0, 99.0]) },
            2 => Geometry::Circle { radius },
            3 => Geometry::Polygon { radius, sides: 3 + dice.below(9) },
            4 => Geometry::Star { radius, points: 2 + dice.below(30), inner: dice.between(0.1, 1.0) },
            5 => Geometry::Heart { radius },
            _ => Geometry::Ellipse { size },
        };
        let (width, stroke) = (dice.pick(&[0.0, 0.5, 2.0, 7.0]), self.paint());
        Shape::new(geometry).fill(self.paint()).stroke(stroke, width)
    }

    fn add(&mut self) {
        let parent = self.any_node().filter(|_| self.dice.one_in(2)).unwrap_or(self.scene.root());
        let texture = self.dice.pick(&self.textures);
        let filter = self.dice.pick(&[Filter::Linear, Filter::Nearest]);
        let id = match self.dice.below(10) {
            0 => self.scene.add_to(parent, Group::new()).any(),
            1 => {
                let label = Label::new("Wave 7").size(self.dice.between(8.0, 40.0)).fill(self.paint());
                let label = label.stroke(self.paint(), 3.0);
                self.scene.add_to(parent, label).any()
            }
            2 => self.scene.add_to(parent, Node::new(Stamp(texture, self.dice.color()))).any(),
            3 => {
                let frame = [3.0, 5.0, self.dice.pick(&[21.0, 14.0, 5.0]), 30.0];
                self.scene.add_to(parent, Sprite::new(&texture).filter(filter).frame(frame)).any()
            }
            4 if self.dice.one_in(3) => self.floor(parent, &texture),
            4..=6 => self.scene.add_to(parent, Sprite::new(&texture).filter(filter)).any(),
            _ => {
                let shape = self.shape();
                self.scene.add_to(parent, shape).any()
            }
        };
        let share = if parent == self.scene.root() { 1.0 } else { 0.25 };
        self.scene[id].position = self.point() * share;
        self.nodes.push(id);
        for _ in 0..self.dice.below(3) {
            self.change(id);
        }
    }

    /// Tiles with gaps. Only the first is edited later, so that the rest stay still.
    fn floor(&mut self, parent: AnyId, sheet: &Texture) -> AnyId {
        let (floor, side) = (self.scene.add_to(parent, Group::new()), self.dice.pick(&[3.0, 8.0, 17.0]));
        for place in 0..45 {
            let corner = vec2(self.dice.below(16) as f32, self.dice.below(16) as f32);
            let tile = Sprite::new(sheet).filter(Filter::Nearest).frame([corner.x, corner.y, side, side]);
            if !self.dice.one_in(8) {
                let tile = tile.anchor(0.0, 0.0).at((place % 9) as f32 * side, (place / 9) as f32 * side);
                let tile = self.scene.add_to(floor, tile);
                self.nodes.extend((place == 0).then_some(tile.any()));
            }
        }
        floor.any()
    }

    fn any_node(&mut self) -> Option<AnyId> {
        self.nodes.retain(|&id| self.scene.contains(id));
        (!self.nodes.is_empty()).then(|| self.dice.pick(&self.nodes))
    }

    fn change(&mut self, id: AnyId) {
        let (point, paint) = (self.point(), self.paint());
        let (scene, dice) = (&mut self.scene, &mut self.dice);
        let node = &mut scene[id];
        match dice.below(20) {
            0 => node.position = point,
            1 => node.position += vec2(dice.between(-2.0, 2.0), dice.between(-2.0, 2.0)),
            2 => node.position.x += 3.0,
            3 | 4 => node.rotation = dice.pick(&[0.0, 90.0, 180.0, point.x]),
            5 => node.scale = Vec2::splat(dice.pick(&[1.0, 2.0, 0.5, 1.3, 3.1])),
            6 => node.scale = vec2(dice.pick(&[-1.0, 0.2, 1.7]), dice.pick(&[1.0, 2.5])),
            7 => node.opacity = dice.pick(&[1.0, 0.6, 0.0]),
            8 => node.visible = !dice.one_in(3),
            9 => node.z = dice.below(3) as i32 - 1,
            10 => node.blend = dice.pick(&[None, Some(Blend::Lighter), Some(Blend::Multiply)]),
            11 => node.blend = Some(dice.pick(&Blend::ALL)).filter(|_| dice.one_in(2)),
            12 => {
                node.clip =
                    Some(Rect::from_size((60.0, 40.0)).translated(point * -0.1)).filter(|_| !dice.one_in(3))
            }
            13 => node.cache = !node.cache,
            14 => node.set_effect(Shine::new(dice.color(), dice.between(0.0, 1.0))),
            15 => node.toggle_effect(Glitch::new(1 + dice.below(12)).rate(dice.pick(&[0.0, 20.0]))),
            16 if node.effects.len() < 3 => {
                crate::effects::random::add_random(&mut node.effects, &mut dice.0)
            }
            17 => (node.fixed, node.parallax) = (dice.one_in(3), Vec2::splat(dice.pick(&[1.0, 0.5]))),
            18 => node.effects.clear(),
            _ => {
                if let Some(label) = scene.downcast::<Label>(id) {
                    scene[label].text = dice.below(5000).to_string();
                } else if let Some(shape) = scene.downcast::<Shape>(id) {
                    scene[shape].fill = paint;
                }
            }
        }
    }

    fn edit(&mut self) {
        let (Some(id), Some(other)) = (self.any_node(), self.any_node()) else { return self.add() };
        let (scene, dice) = (&mut self.scene, &mut self.dice);
        match dice.below(40) {
            0..=4 => self.add(),
            5 | 6 => scene.remove(id),
            7 | 8 if id != other && scene.descendants(id).all(|below| below != other) => {
                scene.set_parent(id, other)
            }
            9 => scene.set_parent(id, scene.root()),
            10 => dice
                .pick(&self.textures)
                .glitch(Glitch::new(4).seed(dice.below(9)).rate(dice.pick(&[0.0, 10.0]))),
            11 => self.textures.iter().for_each(Texture::restore),
            12 => scene.set_background(dice.color()),
            13 | 14 => {
                scene.camera.position += vec2(dice.between(-20.0, 20.0), dice.between(-9.0, 9.0)).round()
            }
            15 => {
                (scene.camera.zoom, scene.camera.rotation) =
                    dice.pick(&[(1.0, 0.0), (1.0, 0.0), (2.0, 0.0), (0.7, 20.0)])
            }
            16 => scene.tween(id, Tween::new().by(Prop::X(40.0), 0.2).ping_pong().repeat(2)),
            17 => drop(scene.pick(scene.size() / 2.0)),
            18 => {
                let root = scene.root();
                match dice.below(3) {
                    0 => scene[root].toggle_effect(Glitch::new(9).seed(3)),
                    1 => crate::effects::random::add_random(&mut scene[root].effects, &mut dice.0),
                    _ => scene[root].effects.clear(),
                }
            }
            _ => self.change(id),
        }
    }
}

fn check(seed: u32, (width, height): (u32, u32), nodes: u32, frames: u32) {
    let mut editor = Editor::new(seed, width, height);
    if seed.is_multiple_of(3) {
        editor.scene.set_cache_budget(editor.dice.pick(&[0, 20_000]));
    }
    (0..nodes).for_each(|_| editor.add());
    for frame in 0..frames {
        (0..editor.dice.below(4)).for_each(|_| editor.edit());
        editor.scene.advance(1.0 / 30.0);
        let fast = editor.scene.render().clone();
        let plain = editor.scene.render_plain();
        let differs = fast.pixels().iter().zip(plain.pixels()).position(|(fast, plain)| fast != plain);
        let place = differs.map(|index| (index as u32 % width, index as u32 / width));
        assert_eq!(place, None, "seed {seed}, frame {frame}");
    }
}

/// `HALFCART_TEST_SEEDS` makes the search longer.
fn seeds(usual: u32) -> std::ops::Range<u32> {
    0..usual * std::env::var("HALFCART_TEST_SEEDS").map_or(1, |factor| factor.parse().unwrap())
}

#[test]
fn small_scenes_match_the_plain_frame() {
    seeds(150).for_each(|seed| check(seed, (97 + seed % 16, 75), 6, 25));
}

#[test]
fn crowded_scenes_match_the_plain_frame() {
    seeds(20).for_each(|seed| check(1000 + seed, (160, 100), 150, 12));
}

#[test]
fn scenes_large_enough_for_threads_and_cropping_match_the_plain_frame() {
    seeds(3).for_each(|seed| check(2000 + seed, (700, 420), 30, 6));
}

#[test]
fn a_small_shape_between_two_changes_is_not_painted_twice() {
    for x in 20..100 {
        let mut scene = Scene::new(128, 32);
        scene.add(Shape::circle(7.0).at(x as f32 + 0.3, 16.0).fill(Color::WHITE));
        let posts = [8.0, 88.0].map(|x| scene.add(Shape::heart(6.0).at(x, 16.0)));
        scene.render();
        posts.into_iter().for_each(|post| scene[post].position.y += 1.0);
        assert!(scene.render().clone() == scene.render_plain(), "at x = {x}");
    }
}
