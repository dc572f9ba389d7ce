//! The shine lights up a node and nothing behind it: as a pulse, as a band, and as a hit flash.

mod common;

use common::{GOLD, MINT, NIGHT, PINK, SKY, art};
use halfcart::prelude::*;

fn main() -> Result {
    let mut scene = common::page(960, 540, "Shine", "Click a monster to hit it.");
    let sheet = art::sheet()?;

    let area = common::cell(&scene, 1, 2, 0);
    let banner = common::card(&mut scene, area, "Sweep:  a band crosses the logo, and the stripes stay dark");
    for index in -8..=8 {
        let stripe = Shape::line((-30.0, 84.0), (30.0, -64.0)).stroke(NIGHT.with_alpha(0.5), 16.0);
        scene.add_to(banner, stripe.cap(LineCap::Round).at(index as f32 * 48.0, 0.0));
    }
    let logo =
        Label::new("TREASURE").font(&Font::pixel()).size(120.0).fill(common::downward(90.0, GOLD, PINK));
    let logo =
        scene.add_to(banner, logo.stroke(NIGHT, 10.0).at(0.0, 16.0).effect(Sweep::new(0.0).width(120.0)));
    let sweep = Tween::new().effect(|sweep: &mut Sweep| &mut sweep.progress, 1.0, 1.2).ease(Ease::InOutSine);
    scene.tween(logo, sweep.wait(0.6).forever());

    let area = common::cell(&scene, 2, 2, 2);
    let pulses = common::card(&mut scene, area, "Shine:  any colour, on any node");
    for (index, color) in [Color::WHITE, MINT, SKY].into_iter().enumerate() {
        let medal = art::medal(&mut scene, pulses, index as f32 * 136.0 - 136.0, 14.0);
        scene[medal].scale = Vec2::splat(2.0);
        scene[medal].set_effect(Shine::new(color, 1.0));
        let fade = Tween::new().effect(|shine: &mut Shine| &mut shine.amount, 0.0, 1.0).ease(Ease::OutQuad);
        scene.tween(medal, fade.delay(index as f32 / -3.0).forever());
    }

    let area = common::cell(&scene, 2, 2, 3);
    let arena = common::card(&mut scene, area, "scene.flash(monster, Color::WHITE, 0.4)");
    let monsters = [0, 1, 2].map(|index| {
        scene.add_to(arena, art::figure(&sheet, index).scale(7.0).at(index as f32 * 136.0 - 136.0, 14.0))
    });

    App::new("Shine").run(scene, move |scene, frame| {
        let stray_shot = frame.every(1.5).then(|| frame.rng.range(0..monsters.len()));
        for (index, monster) in monsters.into_iter().enumerate() {
            if frame.clicked(monster) || stray_shot == Some(index) {
                scene.flash(monster, Color::WHITE, 0.4);
                scene[monster].scale = vec2(8.0, 6.0);
                scene.tween(monster, Tween::new().to(Prop::Scale(7.0), 0.4).ease(Ease::OutElastic));
            }
        }
    })
}
