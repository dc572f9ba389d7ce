//! A gallery of the built-in effects, each on a sprite, a label and a group, with a slider.
//!
//! With `--pictures FOLDER` it draws the pictures of `docs/effects.md` instead.

#[path = "../common/mod.rs"]
mod common;
mod exhibits;

use common::{CARD, DIM, GOLD, INK, SKY, art};
use exhibits::{EXHIBITS, Exhibit, FLASH, Knobs};
use halfcart::prelude::*;

const TRACK: f32 = 104.0;

fn main() -> Result {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [flag, folder] if flag == "--pictures" => draw_pictures(folder.as_ref()),
        _ => App::new("Effects").start(gallery),
    }
}

/// A slider that swings by itself until it is first held.
struct Slider {
    grip: Id<Shape>,
    bar: Id<Gauge>,
    knob: Id<Shape>,
    held_at: Option<f32>,
}

impl Slider {
    fn add(scene: &mut Scene, card: Id<Shape>, name: &str) -> Self {
        let grip = scene.add_to(card, Shape::rect(TRACK + 20.0, 28.0).fill(CARD).at(30.0, 81.0));
        scene.add_to(card, Label::new(name).size(12.0).fill(DIM).anchor(0.0, 0.5).at(-86.0, 80.0));
        let bar = scene.add_to(grip, Gauge::new(TRACK, 4.0).color(SKY));
        Self { grip, bar, knob: scene.add_to(grip, Shape::circle(7.0).fill(INK)), held_at: None }
    }

    fn update(&mut self, scene: &mut Scene, frame: &Frame, swing: f32) -> f32 {
        if frame.held(self.grip) {
            self.held_at =
                Some((scene.screen_to_local(self.grip, frame.pointer()).x / TRACK + 0.5).clamp(0.0, 1.0));
        }
        let level = self.held_at.unwrap_or(swing);
        scene[self.bar].value = level;
        scene[self.knob].position.x = (level - 0.5) * TRACK;
        level
    }
}

struct Booth {
    exhibit: &'static Exhibit,
    card: Id<Shape>,
    subjects: [AnyId; 3],
    slider: Slider,
}

fn gallery(_: &mut Frame) -> Result<Screen> {
    let hint =
        "Drag a slider.  Click a card to put its effect on the whole screen, and again to take it off.";
    let (mut scene, robot) = (common::page(1280, 720, "Effects", hint), art::robot(4)?);
    let mut booths = Vec::new();
    for (index, exhibit) in EXHIBITS.iter().enumerate() {
        let area = common::cell(&scene, 6, 3, index);
        let card = common::card(&mut scene, area, exhibit.name);
        let subjects =
            add_subjects(&mut scene, card.any(), &robot, [(-44.0, -24.0), (0.0, 38.0), (44.0, -24.0)]);
        booths.push(Booth { exhibit, card, subjects, slider: Slider::add(&mut scene, card, exhibit.knob) });
    }

    let (screen, mut on_screen) = (scene.root(), None);
    Ok(Screen::new(scene, move |scene, frame| {
        if frame.pressed(Key::MouseLeft) && !booths.iter().any(|booth| frame.hovered(booth.slider.grip)) {
            on_screen = booths.iter().position(|booth| on_screen.is_none() && frame.hovered(booth.card));
            scene[screen].effects.clear();
        }
        for (index, booth) in booths.iter_mut().enumerate() {
            let level =
                booth.slider.update(scene, frame, 0.55 + 0.4 * (frame.time * 1.3 + index as f32 * 0.1).sin());
            for id in booth.subjects.into_iter().chain((on_screen == Some(index)).then_some(screen)) {
                show(scene, id, booth.exhibit, level, frame.time);
                if booth.exhibit.name == FLASH && frame.every(1.0) {
                    scene.flash(id, Color::RED, level);
                }
            }
        }
    }))
}

/// Adds a sprite, a label and a group at three places.
fn add_subjects(scene: &mut Scene, parent: AnyId, robot: &Texture, places: [(f32, f32); 3]) -> [AnyId; 3] {
    let [sprite, label, group] = places;
    [
        scene.add_to(parent, Sprite::new(robot).at(sprite.0, sprite.1)).any(),
        scene.add_to(parent, Label::new("BONUS 得点").size(26.0).fill(GOLD).at(label.0, label.1)).any(),
        art::medal(scene, parent, group.0, group.1).any(),
    ]
}

fn show(scene: &mut Scene, id: AnyId, exhibit: &Exhibit, level: f32, time: f32) {
    let area = scene[id].local_box().unwrap_or(Rect::from_center(Vec2::ZERO, (56.0, 64.0)));
    let area = if id == scene.root() { Rect::from_size(scene.size()) } else { area };
    (exhibit.show)(&mut scene[id], Knobs { level, time, area });
}

fn draw_pictures(folder: &std::path::Path) -> Result {
    let robot = art::robot(4)?;
    for exhibit in &EXHIBITS {
        let mut scene = Scene::new(340, 92);
        scene.set_background(CARD);
        let screen = scene.root();
        for id in add_subjects(&mut scene, screen, &robot, [(48.0, 46.0), (172.0, 46.0), (294.0, 46.0)]) {
            show(&mut scene, id, exhibit, 0.5, 0.0);
            if exhibit.name == FLASH {
                scene.flash(id, Color::RED, 1.0);
            }
        }
        scene.advance(0.3);
        save_png(scene.render(), folder.join(exhibit.name.to_lowercase().replace(' ', "-") + ".png"))?;
    }
    Ok(())
}
