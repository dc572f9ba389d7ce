//! Every kind of shape, with solid and gradient paints, strokes, joins and dashes.

mod common;

use common::{GOLD, INK, MINT, PINK, SKY, downward};
use halfcart::prelude::*;

fn main() -> Result {
    let mut scene = common::page(960, 540, "Shapes", "Point at one. They stay sharp at any scale and angle.");
    let violet = Color::hex(0x9b5cff);
    let pearl = Gradient::radial(
        (-14.0, -16.0),
        62.0,
        [(0.0, Color::WHITE), (0.3, MINT), (1.0, Color::hex(0x14607a))],
    );
    let hues = (0..=6).map(|step| (step as f32 / 6.0, Color::hsl(step as f32 * 50.0, 0.9, 0.66)));
    let rainbow = Gradient::linear((-70.0, 0.0), (70.0, 0.0), hues);
    let zigzag = Path::through([(-64.0, 24.0), (-32.0, -24.0), (0.0, 24.0), (32.0, -24.0), (64.0, 24.0)]);
    let curl = Path::new().move_to((-66.0, 20.0)).cubic_to((110.0, 10.0), (-10.0, -110.0), (-8.0, 0.0));
    let curl = curl.quad_to((-6.0, 44.0), (66.0, 20.0));
    let drop = Path::from_svg(
        "M0-46C12-24 32-8 32 12A32 32 0 0 1-32 12C-32-8-12-24 0-46ZM-20 12A20 20 0 0 0 0 32A34 34 0 0 1-20 12Z",
    )?;
    let shapes = [
        ("rect", Shape::rect(104.0, 68.0).fill(SKY)),
        ("round_rect, with a stroke", Shape::round_rect(112.0, 68.0, 20.0).fill(violet).stroke(INK, 4.0)),
        ("circle, radial gradient", Shape::circle(42.0).fill(pearl)),
        ("ellipse, linear gradient", Shape::ellipse(136.0, 72.0).fill(rainbow.clone())),
        ("polygon", Shape::polygon(42.0, 6).fill(MINT.with_alpha(0.25)).stroke(MINT, 5.0)),
        ("star", Shape::star(46.0, 5).fill(downward(80.0, GOLD, Color::hex(0xff8a3d)))),
        ("heart", Shape::heart(42.0).fill(downward(80.0, PINK, Color::hex(0xd1245f)))),
        (
            "line, with round caps",
            Shape::line((-56.0, 24.0), (56.0, -24.0)).stroke(GOLD, 14.0).cap(LineCap::Round),
        ),
        (
            "dashes",
            Shape::circle(38.0).fill(Paint::None).stroke(SKY, 6.0).dash([13.9, 10.0]).cap(LineCap::Round),
        ),
        ("path through points", Shape::path(zigzag).fill(Paint::None).stroke(PINK, 9.0)),
        ("path of curves", Shape::path(curl).fill(Paint::None).stroke(rainbow, 8.0).cap(LineCap::Round)),
        ("path from SVG", Shape::path(drop).fill(downward(90.0, MINT, Color::hex(0x3566d6)))),
    ];

    let mut shown = Vec::new();
    for (index, (caption, shape)) in shapes.into_iter().enumerate() {
        let area = common::cell(&scene, 4, 3, index);
        let card = common::card(&mut scene, area, caption);
        let shape = scene.add_to(card, shape.at(0.0, 13.0).rotation(-6.0));
        let sway = Tween::new().to(Prop::Rotation(6.0), 1.6).ease(Ease::InOutSine);
        scene.tween(shape, sway.delay(index as f32 * -0.3).ping_pong());
        shown.push((card, shape));
    }

    App::new("Shapes").run(scene, move |scene, frame| {
        for &(card, shape) in &shown {
            let (is_hovered, node) = (frame.hovered(card), &mut scene[shape]);
            node.scale = node.scale.lerp(Vec2::splat(if is_hovered { 1.3 } else { 1.0 }), 0.2);
            node.line.dash_offset = frame.time * -30.0;
        }
    })
}
