//! The 26 blend modes of the HTML canvas. In each, a rainbow disc is blended onto a sunset.

mod common;

use common::{GOLD, NIGHT, PINK, downward};
use halfcart::prelude::*;

fn main() -> Result {
    let mut scene =
        common::page(1056, 624, "Blend modes", "The disc is the source, and the sunset the destination.");
    let hues = (0..=6).map(|step| (step as f32 / 6.0, Color::hsl(step as f32 * 50.0, 0.85, 0.55)));
    let rainbow = Gradient::linear((-28.0, 0.0), (28.0, 0.0), hues);

    let mut discs = Vec::new();
    for (index, mode) in Blend::ALL.into_iter().enumerate() {
        let area = common::cell(&scene, 7, 4, index);
        let card = common::card(&mut scene, area, &format!("{mode:?}"));
        // On a surface of its own, a mode that erases reaches no further than this group.
        let stage = scene.add_to(card, Group::new().cached().at(0.0, 12.0));
        let sunset = scene.add_to(stage, Shape::rect(68.0, 64.0).at(-16.0, -8.0));
        scene[sunset].fill = downward(56.0, Color::hex(0x4350d6), PINK).into();
        scene.add_to(sunset, Shape::circle(13.0).fill(GOLD).at(10.0, 4.0));
        let hills = [
            (-34.0, 32.0),
            (-34.0, 14.0),
            (-16.0, 2.0),
            (6.0, 20.0),
            (22.0, 12.0),
            (34.0, 20.0),
            (34.0, 32.0),
        ];
        scene.add_to(sunset, Shape::path(Path::through(hills)).fill(NIGHT));
        discs.push(scene.add_to(stage, Shape::circle(28.0).fill(rainbow.clone()).blend(mode)));
    }

    App::new("Blend modes").run(scene, move |scene, frame| {
        for &disc in &discs {
            scene[disc].position = vec2(14.0, 8.0) + Vec2::from_angle(frame.time * 1.5) * vec2(14.0, 6.0);
            scene[disc].rotation = frame.time * 30.0;
        }
    })
}
