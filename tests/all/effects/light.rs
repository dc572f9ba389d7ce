use halfcart::prelude::*;

use super::model::*;

const AMBER: Color = Color::rgba(255, 180, 20, 200);

#[test]
fn a_sweep_lights_a_band_source_atop() {
    for (progress, angle, width, softness) in
        [(0.5, 0.0, 20.0, 0.0), (0.3, 35.0, 30.0, 0.5), (0.7, -120.0, 44.0, 1.0)]
    {
        let sweep =
            Sweep::new(progress).angle(angle).width(width).softness(softness).color(AMBER).amount(0.9);
        let (before, after) = before_and_after(&confetti(), sweep);
        let (sin, cos) = f64::from(angle).to_radians().sin_cos();
        let along = |x: f64, y: f64| x * cos + y * sin;
        let corners = [along(0.0, 0.0), along(61.0, 0.0), along(0.0, 45.0), along(61.0, 45.0)];
        let half = f64::from(width) / 2.0;
        let (start, end) =
            (corners.into_iter().fold(0.0, f64::min) - half, corners.into_iter().fold(0.0, f64::max) + half);
        let middle = start + (end - start) * f64::from(progress);
        let expected = before.with(|x, y| {
            let distance = (along(f64::from(x - LEFT) + 0.5, f64::from(y - TOP) + 0.5) - middle).abs();
            let t = ((half - distance) / (half * f64::from(softness)).max(1.0)).clamp(0.0, 1.0);
            atop(times(rgba(AMBER), 0.9 * t * t * (3.0 - 2.0 * t)), before.at(x, y))
        });
        after.assert_near(&expected, 1.5);
    }
}

#[test]
fn a_glow_is_the_strengthened_blur_of_the_silhouette_behind_it() {
    for (sigma, strength) in [(2.0, 1.0), (9.0, 2.0), (4.0, 3.5)] {
        let (before, after) = before_and_after(&confetti(), Glow::new(AMBER, sigma).strength(strength));
        let blurred = before.blurred(sigma.into());
        let halo = |x, y| times(rgba(AMBER), (blurred.at(x, y)[3] / 255.0 * f64::from(strength)).min(1.0));
        after.assert_near(&before.with(|x, y| over(before.at(x, y), halo(x, y))), 3.0 * f64::from(strength));
    }
}

#[test]
fn a_shadow_is_the_moved_blur_of_the_silhouette_behind_it() {
    for (dx, dy, sigma) in [(6.0, 9.0, 0.0), (-7.25, 3.5, 0.0), (5.0, -8.0, 2.0), (-3.0, -0.75, 9.0)] {
        let (before, after) = before_and_after(&confetti(), Shadow::new((dx, dy), sigma).color(AMBER));
        let blurred = if sigma > 0.0 { before.blurred(sigma.into()) } else { before.clone() };
        let shade =
            |x, y| blurred.sample(f64::from(x) - f64::from(dx), f64::from(y) - f64::from(dy))[3] / 255.0;
        after.assert_near(&before.with(|x, y| over(before.at(x, y), times(rgba(AMBER), shade(x, y)))), 3.0);
    }
}

#[test]
fn an_outline_covers_what_is_within_its_width() {
    // A dot, a thin diagonal and a block.
    let is_ink = |x: i32, y: i32| (x, y) == (55, 3) || (x == y && x < 25) || (x > 35 && y > 32);
    let art = texture(61, 45, |x, y| if is_ink(x, y) { [0, 0, 255, 255] } else { [0; 4] });
    for width in [0.5, 1.0, 2.0, 2.7, 3.0, 5.0, 11.5, 30.0] {
        let (before, after) = before_and_after(&art, Outline::new(Color::RED, width));
        let ink: Vec<_> = before.places().filter(|&(x, y)| before.at(x, y) != CLEAR).collect();
        let width = f64::from(width);
        // Up to 3 pixels it is exact. A wider one may be off by a pixel.
        let slack = if width <= 3.0 { 0.0 } else { 1.0 };
        for (x, y) in before.places() {
            let distance =
                f64::from(ink.iter().map(|(i, j)| (i - x).pow(2) + (j - y).pow(2)).min().unwrap()).sqrt();
            let alpha = |width: f64| (width + 1.0 - distance).clamp(0.0, 1.0) * 255.0;
            let found = after.at(x, y);
            assert!(
                (alpha(width - slack) - 1.0..=alpha(width + slack) + 1.0).contains(&found[3]),
                "{width}: {x}, {y}"
            );
            assert_eq!(found, if distance == 0.0 { before.at(x, y) } else { [found[3], 0.0, 0.0, found[3]] });
        }
    }
}

#[test]
fn lengths_grow_with_the_node() {
    let mut scene = Scene::new(120, 120);
    let block = Shape::rect(10.0, 10.0).at(60.0, 60.0).scale(4.0);
    scene.add(
        block.effect(Outline::new(Color::RED, 2.0)).effect(Shadow::new((3.0, 0.0), 0.0).color(Color::BLUE)),
    );
    let picture = Picture::of(&mut scene);
    let row = [79, 80, 87, 88, 99, 100].map(|x| picture.at(x, 60));
    let colors = [Color::WHITE, Color::RED, Color::RED, Color::BLUE, Color::BLUE, Color::TRANSPARENT];
    assert_eq!(row, colors.map(rgba));
}

#[test]
fn a_flash_fades_from_a_silhouette_and_leaves_nothing_behind() {
    let (mut scene, sprite) = stage(&confetti());
    scene[sprite].effects.push(Shine::new(Color::BLUE, 0.25));
    let before = Picture::of(&mut scene);
    scene.flash(sprite, Color::RED, 0.4);
    for amount in [1.0, 0.75, 0.5, 0.25] {
        let expected = before.with(|x, y| atop(times(rgba(Color::RED), amount), before.at(x, y)));
        Picture::of(&mut scene).assert_near(&expected, 2.0);
        scene.advance(0.1);
    }
    Picture::of(&mut scene).assert_near(&before, 0.0);
    assert_eq!((scene[sprite].effects.len(), scene.is_tweening(sprite)), (1, false));
}

#[test]
fn a_second_flash_starts_afresh_and_outlives_the_first() {
    let (mut scene, sprite) = stage(&texture(4, 4, |_, _| [0, 0, 0, 255]));
    scene.flash(sprite, Color::RED, 0.4);
    scene.advance(0.3);
    scene.flash(sprite, Color::GREEN, 0.4);
    scene.advance(0.2);
    assert!(distance(Picture::of(&mut scene).at(LEFT, TOP), [0.0, 127.5, 0.0, 255.0]) <= 1.0);
    scene.advance(0.2);
    assert!(scene[sprite].effects.is_empty());

    scene.flash(sprite, Color::RED, f32::NAN);
    scene.advance(0.01);
    assert!(scene[sprite].effects.is_empty());
    scene.remove(sprite);
    scene.flash(sprite, Color::RED, 0.4);
    assert!(!scene.is_tweening(sprite));
}
