use halfcart::prelude::*;

use crate::support::{Dice, pixel, texture};

/// The Porter-Duff factors of the source and of what is below.
fn factors(blend: Blend, source: f32, below: f32) -> Option<(f32, f32)> {
    Some(match blend {
        Blend::SourceOver => (1.0, 1.0 - source),
        Blend::SourceIn => (below, 0.0),
        Blend::SourceOut => (1.0 - below, 0.0),
        Blend::SourceAtop => (below, 1.0 - source),
        Blend::DestinationOver => (1.0 - below, 1.0),
        Blend::DestinationIn => (0.0, source),
        Blend::DestinationOut => (0.0, 1.0 - source),
        Blend::DestinationAtop => (1.0 - below, source),
        Blend::Lighter => (1.0, 1.0),
        Blend::Copy => (1.0, 0.0),
        Blend::Xor => (1.0 - below, 1.0 - source),
        _ => return None,
    })
}

#[test]
fn porter_duff_modes_are_exactly_rounded_inside_and_outside_the_node() {
    let mut dice = Dice::new(4);
    let mut noise = |side: u32| {
        let colors: Vec<_> = (0..side * side).map(|_| dice.color()).collect();
        texture(side, side, |x, y| colors[(y * side + x) as usize].premultiplied())
    };
    let (lower, upper) = (noise(40), noise(24));
    let (below, source) = (lower.to_pixmap(), upper.to_pixmap());
    for blend in Blend::ALL.into_iter().filter(|&blend| factors(blend, 0.0, 0.0).is_some()) {
        let mut scene = Scene::new(40, 40);
        scene.add(Sprite::new(&lower).anchor(0.0, 0.0));
        scene.add(Sprite::new(&upper).anchor(0.0, 0.0).blend(blend));
        let picture = scene.render();
        for (x, y) in (0..1600).map(|i| (i % 40, i / 40)) {
            let s = if x < 24 && y < 24 { pixel(&source, x, y) } else { [0; 4] }.map(f32::from);
            let d = pixel(&below, x, y).map(f32::from);
            let (of_source, of_below) = factors(blend, s[3] / 255.0, d[3] / 255.0).unwrap();
            let expected = [0, 1, 2, 3].map(|i| (s[i] * of_source + d[i] * of_below).round() as u8);
            assert_eq!(pixel(picture, x, y), expected, "{blend:?} at ({x}, {y})");
        }
    }
}

/// The W3C's formula for one straight channel.
fn mixed(blend: Blend, new: f32, old: f32) -> Option<f32> {
    let hard = |light: f32, base: f32| {
        if light <= 0.5 { 2.0 * light * base } else { 1.0 - 2.0 * (1.0 - light) * (1.0 - base) }
    };
    Some(match blend {
        Blend::Multiply => new * old,
        Blend::Darken => new.min(old),
        Blend::Lighten => new.max(old),
        Blend::Difference => (new - old).abs(),
        Blend::Exclusion => new + old - 2.0 * new * old,
        Blend::HardLight => hard(new, old),
        Blend::Overlay => hard(old, new),
        _ => return None,
    })
}

#[test]
fn modes_that_need_no_division_are_exactly_rounded() {
    let mut dice = Dice::new(5);
    let [lower, upper] = [(); 2].map(|()| {
        let colors: Vec<_> = (0..1600).map(|_| dice.color()).collect();
        texture(40, 40, |x, y| colors[(y * 40 + x) as usize].into())
    });
    let (below, source) = (lower.to_pixmap(), upper.to_pixmap());
    for blend in Blend::ALL.into_iter().filter(|&blend| mixed(blend, 0.0, 0.0).is_some()) {
        let mut picture = below.clone();
        let mut canvas = Canvas::new(&mut picture);
        canvas.set_blend(blend);
        canvas.draw_texture(&upper, (0.0, 0.0));
        for (x, y) in (0..1600).map(|i| (i % 40, i / 40)) {
            let [s, d] =
                [&source, &below].map(|pixels| pixel(pixels, x, y).map(|byte| f32::from(byte) / 255.0));
            for (i, actual) in pixel(&picture, x, y).into_iter().enumerate() {
                let both = if i == 3 {
                    1.0
                } else {
                    mixed(blend, s[i] / s[3].max(1e-9), d[i] / d[3].max(1e-9)).unwrap()
                };
                let expected = s[i] * (1.0 - d[3]) + d[i] * (1.0 - s[3]) + s[3] * d[3] * both;
                assert!((f32::from(actual) - 255.0 * expected).abs() < 0.501, "{blend:?} at ({x}, {y})");
            }
        }
    }
}

#[test]
fn a_clearing_blend_clears_its_clip_even_from_off_screen() {
    let mut scene = Scene::new(20, 10);
    scene.set_background(Color::RED);
    let group = scene.add(Group::new().clip([0.0, 0.0, 10.0, 10.0]));
    scene.add_to(group, Shape::circle(3.0).at(-500.0, 0.0).blend(Blend::DestinationIn));
    for _ in 0..2 {
        let picture = scene.render();
        assert_eq!([pixel(picture, 5, 5), pixel(picture, 15, 5)], [[0; 4], [255, 0, 0, 255]]);
        scene.camera.position.y += 0.001;
        scene[group].position.y += 0.001;
    }
}
