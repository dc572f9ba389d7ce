//! Built-in effects with random settings, for property tests.

use halfcart::prelude::*;

/// How many kinds [`add`] knows.
pub const KINDS: u32 = 19;

/// Adds any one built-in effect, with moderate settings.
pub fn add_random(effects: &mut Effects, random: &mut Xorshift32) {
    let (kind, seed) = (random.below(KINDS), random.below(1000));
    add(effects, kind, seed, |low, high| low + (high - low) * random.below(1001) as f32 / 1000.0);
}

/// Adds one kind of effect. `number` gives each of its numbers, from the ends of a moderate range.
pub fn add(effects: &mut Effects, kind: u32, seed: u32, mut number: impl FnMut(f32, f32) -> f32) {
    let n = &mut number;
    let color = Color::hsl(seed as f32, 0.9, 0.6).with_alpha([1.0, 0.7][seed as usize % 2]);
    let rate = if seed % 3 == 1 { n(5.0, 30.0) } else { 0.0 };
    match kind {
        0 => effects.push(Shine::new(color, n(0.2, 1.0))),
        1 => {
            let sweep = Sweep::new(n(0.4, 0.6)).angle(n(0.0, 360.0)).width(n(8.0, 40.0));
            effects.push(sweep.softness(n(0.0, 1.0)).amount(n(0.5, 1.0)).color(color));
        }
        2 => effects.push(Glow::new(color, n(0.5, 7.0)).strength(n(1.0, 4.0))),
        3 => effects.push(Shadow::new((n(-8.0, 8.0), n(1.0, 8.0)), n(0.0, 5.0)).color(color)),
        4 => effects.push(Outline::new(color, n(0.5, 9.0))),
        5 => effects.push(Glitch::new(n(3.0, 12.0) as u32).gaps(seed % 4).rate(rate).amount(n(0.3, 1.3))),
        6 => effects
            .push(Slices::new(n(4.0, 12.0)).height(n(1.0, 5.0)).amount(n(0.6, 1.0)).seed(seed).rate(rate)),
        7 => effects.push(ChannelSplit::new((n(1.0, 6.0), n(-4.0, 4.0)))),
        8 => {
            let lines = Scanlines::new(n(0.3, 1.0)).spacing(n(2.0, 7.0)).thickness(n(0.2, 0.8));
            effects.push(lines.offset(n(-5.0, 5.0)).color(color));
        }
        9 => effects.push(Noise::new(n(0.2, 1.0)).size(n(1.0, 4.0)).seed(seed).rate(rate)),
        10 => effects.push(Pixelate::new(n(2.0, 9.0))),
        11 => {
            let dissolve = Dissolve::new(n(0.2, 0.8)).size(n(1.0, 5.0)).edge(n(0.0, 0.3));
            effects.push(dissolve.edge_color(color).seed(seed));
        }
        12 => effects.push(Wave::new(n(1.0, 7.0), n(6.0, 40.0)).phase(n(0.0, 360.0)).speed(rate * 10.0)),
        13 => {
            let matrix =
                ColorMatrix::new().brightness(n(0.5, 1.5)).contrast(n(0.5, 1.5)).saturation(n(0.0, 2.0));
            effects.push(
                matrix.hue(n(0.0, 360.0)).grayscale(n(0.0, 0.5)).sepia(n(0.0, 0.5)).invert(n(0.0, 1.0)),
            );
        }
        14 => effects.push(ColorMatrix::new().matrix([(); 4].map(|()| [(); 5].map(|()| n(-0.2, 0.6))))),
        15 => {
            let swap = PaletteSwap::new([(Color::WHITE, color), (Color::RED, Color::TRANSPARENT)]);
            effects.push(swap.tolerance(n(0.2, 0.6)).amount(n(0.5, 1.3)));
        }
        16 => effects.push(Blur::new(n(0.5, 7.0))),
        17 | 18 => {
            let mask = if kind == 17 {
                Mask::texture(&super::model::confetti())
            } else {
                Mask::shape(Shape::heart(14.0))
            };
            let mask = mask.at(n(-5.0, 5.0), n(-5.0, 5.0)).rotation(n(0.0, 360.0)).scale(n(0.5, 1.2));
            effects.push(mask.invert(seed % 4 == 3));
        }
        _ => panic!("there is no kind {kind}"),
    }
}
