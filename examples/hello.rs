//! A title that shines, and a timer that glitches when you click it.

use halfcart::prelude::*;

fn main() -> Result {
    let mut scene = Scene::new(640, 360);
    scene.set_background(Color::hex(0x181a33));
    let logo =
        scene.add(Label::new("Hello, halfcart").size(72.0).fill(Color::hex(0xff5c8a)).at(320.0, 130.0));
    let timer = scene.add(Label::new("").size(48.0).at(320.0, 250.0));

    App::new("Hello").run(scene, move |scene, frame| {
        scene[logo].set_effect(Shine::white(1.0 - frame.time.fract()));
        scene[timer].text = format!("タイム {:.1}", frame.time);
        if frame.clicked(timer) {
            scene[timer].toggle_effect(Glitch::new(16));
        }
    })
}
