//! The effects on show.

use halfcart::prelude::*;

use crate::common::art::ARMOR;
use crate::common::{GOLD, MINT, PINK};

/// What decides how an effect looks just now.
#[derive(Clone, Copy)]
pub struct Knobs {
    /// The slider, from 0 to 1.
    pub level: f32,
    pub time: f32,
    /// The node's own box, or the screen's.
    pub area: Rect,
}

pub struct Exhibit {
    pub name: &'static str,
    /// What the slider sets.
    pub knob: &'static str,
    pub show: fn(&mut Node, Knobs),
}

pub const FLASH: &str = "Flash";

const fn exhibit(name: &'static str, knob: &'static str, show: fn(&mut Node, Knobs)) -> Exhibit {
    Exhibit { name, knob, show }
}

pub const EXHIBITS: [Exhibit; 18] = [
    exhibit("Shine", "amount", |node, k| node.set_effect(Shine::white(k.level))),
    exhibit("Sweep", "width", |node, k| {
        let width = k.area.width * (0.1 + 0.5 * k.level);
        node.set_effect(Sweep::new((k.time / 1.2 + 0.5).fract()).width(width));
    }),
    exhibit("Glow", "radius", |node, k| node.set_effect(Glow::new(MINT, 8.0 * k.level))),
    exhibit("Shadow", "offset", |node, k| {
        let offset = Vec2::from_angle(k.time + 0.9) * 12.0 * k.level;
        node.set_effect(Shadow::new(offset, 3.0 * k.level).color(Color::BLACK));
    }),
    exhibit("Outline", "width", |node, k| node.set_effect(Outline::new(PINK, 4.0 * k.level))),
    // A flash is one call and not a setting, so the gallery makes it.
    exhibit(FLASH, "seconds", |_, _| {}),
    exhibit("Glitch", "amount", |node, k| node.set_effect(Glitch::new(8).amount(k.level))),
    exhibit("Slices", "offset", |node, k| {
        node.set_effect(Slices::new(14.0 * k.level).height(5.0).rate(10.0))
    }),
    exhibit("Channel split", "offset", |node, k| node.set_effect(ChannelSplit::new((6.0 * k.level, 0.0)))),
    exhibit("Scanlines", "amount", |node, k| {
        node.set_effect(Scanlines::new(k.level).spacing(4.0).offset(k.time * 8.0));
    }),
    exhibit("Noise", "amount", |node, k| node.set_effect(Noise::new(0.7 * k.level).size(2.0).rate(20.0))),
    exhibit("Pixelate", "size", |node, k| node.set_effect(Pixelate::new((10.0 * k.level).round()))),
    exhibit("Dissolve", "amount", |node, k| node.set_effect(Dissolve::new(k.level).edge_color(Color::WHITE))),
    exhibit("Wave", "amplitude", |node, k| node.set_effect(Wave::new(6.0 * k.level, 32.0).speed(360.0))),
    exhibit("Color matrix", "hue", |node, k| node.set_effect(ColorMatrix::new().hue(300.0 * k.level))),
    exhibit("Palette swap", "amount", |node, k| {
        let swaps = [(ARMOR[0], PINK), (ARMOR[1], Color::hex(0xc73a68)), (GOLD, MINT)];
        node.set_effect(PaletteSwap::new(swaps).tolerance(0.05).amount(1.6 * k.level));
    }),
    exhibit("Blur", "radius", |node, k| node.set_effect(Blur::new(5.0 * k.level))),
    exhibit("Mask", "scale", |node, k| {
        let (center, scale) = (k.area.center(), k.area.width / 64.0 * (0.2 + k.level));
        let star = Mask::shape(Shape::star(48.0, 5)).at(center.x, center.y);
        node.set_effect(star.rotation(k.time * 45.0).scale(scale));
    }),
];
