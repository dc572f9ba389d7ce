//! The glitch in both its forms: on a texture, for every sprite that shows it, and as a hook on one node.

mod common;

use common::{DIM, GOLD, MINT, NIGHT, PINK, art};
use halfcart::prelude::*;

fn main() -> Result {
    let mut scene =
        common::page(960, 540, "Glitch", "Click or press Space to push the cartridge in, and out again.");
    let note = |text: &str, y| Label::new(text).size(13.0).fill(DIM).at(0.0, y);
    let pixel = |text: &str, size| Label::new(text).font(&Font::pixel()).size(size);

    let area = common::cell(&scene, 2, 1, 0);
    let left = common::card(&mut scene, area, "On a texture:  sheet.glitch(Glitch::new(4))");
    let sheet = art::sheet()?;
    scene.add_to(left, Shape::round_rect(212.0, 212.0, 8.0).fill(NIGHT).at(0.0, -72.0));
    scene.add_to(left, Sprite::new(&sheet).filter(Filter::Nearest).scale(6.0).at(0.0, -72.0));
    scene.add_to(left, note("The whole sheet is scrambled,", 52.0));
    for index in 0..4 {
        let figure = art::figure(&sheet, index).scale(5.0).at(index as f32 * 100.0 - 150.0, 136.0);
        let figure = scene.add_to(left, figure);
        let hop = Tween::new().by(Prop::Y(-14.0), 0.4).ease(Ease::OutQuad).delay(index as f32 * -0.2);
        scene.tween(figure, hop.ping_pong());
    }
    scene.add_to(left, note("so each sprite shows scraps of the others.", 198.0));

    let area = common::cell(&scene, 2, 1, 1);
    let right = common::card(&mut scene, area, "As a hook:  label.effect(Glitch::new(12))");
    let timer = scene.add_to(right, pixel("", 60.0).fill(MINT).at(0.0, -130.0));
    scene.add_to(right, note("With no seed, it reshuffles when the text changes.", -82.0));
    let title =
        scene.add_to(right, pixel("GAME OVER", 60.0).fill(common::downward(48.0, GOLD, PINK)).at(0.0, -12.0));
    scene.add_to(right, note("With a rate, it reshuffles by itself.", 42.0));
    let medals = scene.add_to(right, Group::new().at(0.0, 126.0).scale(1.5));
    for x in [-72.0, 0.0, 72.0] {
        art::medal(&mut scene, medals, x, 0.0);
    }
    scene.add_to(right, note("With an amount, a picture decays and recovers.", 198.0));

    let mut is_loose = false;
    App::new("Glitch").run(scene, move |scene, frame| {
        if frame.tick == 30 || frame.pressed([Key::Space, Key::MouseLeft]) {
            is_loose = !is_loose;
            scene[timer].toggle_effect(Glitch::new(12));
            scene[title].toggle_effect(Glitch::new(12).rate(8.0).amount(0.3));
            scene[medals].toggle_effect(Glitch::new(8).amount(0.0));
            let seed = frame.rng.range(1..u32::MAX);
            if is_loose { sheet.glitch(Glitch::new(4).seed(seed)) } else { sheet.restore() }
        }
        scene[timer].text = format!("タイム {:04.1}", frame.time % 100.0);
        if let Some(glitch) = scene[medals].effects.get_mut::<Glitch>() {
            glitch.amount = 0.5 - 0.5 * frame.time.cos();
        }
    })
}
