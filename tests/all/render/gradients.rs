use halfcart::prelude::*;

use crate::support::{Dice, picture, picture_of, pixel};

/// The premultiplied colour at a place, worked out stop by stop.
fn color_at(stops: &[(f32, Color)], place: f32) -> [f32; 4] {
    let next = stops.iter().position(|stop| stop.0 > place).unwrap_or(stops.len());
    let (before, after) = (stops[next.saturating_sub(1)], stops[next.min(stops.len() - 1)]);
    let share = if after.0 > before.0 { (place - before.0) / (after.0 - before.0) } else { 0.0 };
    let [from, to] = [before.1, after.1].map(|color| <[u8; 4]>::from(color).map(f32::from));
    let [red, green, blue, alpha] = [0, 1, 2, 3].map(|i| from[i] + (to[i] - from[i]) * share);
    [red * alpha / 255.0, green * alpha / 255.0, blue * alpha / 255.0, alpha]
}

#[test]
fn gradients_of_any_stops_match_a_calculation() {
    let mut dice = Dice::new(6);
    for round in 0..40 {
        let mut stops: Vec<_> = (0..=dice.below(30))
            .map(|i| ((i as f32 + dice.between(0.0, 0.5)) / 30.0, dice.color()))
            .collect();
        stops.push((1.0, dice.color()));
        let (from, to) =
            (vec2(dice.between(0.0, 30.0), 9.0), vec2(dice.between(40.0, 90.0), dice.between(-30.0, 50.0)));
        let is_radial = round % 2 == 1;
        let gradient = if is_radial {
            Gradient::radial(from, from.distance(to), stops.clone())
        } else {
            Gradient::linear(from, to, stops.clone())
        };
        let mut scene = Scene::new(77, 20);
        scene.add(Shape::rect(77.0, 20.0).anchor(0.0, 0.0).fill(gradient));
        let drawn = picture(&mut scene);
        for (x, y) in (0..77 * 20).map(|i| (i % 77, i / 77)) {
            let (offset, course) = (vec2(x as f32, y as f32) + 0.5 - from, to - from);
            let place = if is_radial {
                offset.length() / course.length()
            } else {
                offset.dot(course) / course.length_squared()
            };
            for (actual, expected) in pixel(&drawn, x, y).into_iter().zip(color_at(&stops, place)) {
                assert!((f32::from(actual) - expected).abs() < 0.55, "round {round} at ({x}, {y})");
            }
        }
    }
}

#[test]
fn a_hard_stop_falls_on_its_pixel_in_a_very_long_gradient() {
    let stripes =
        Gradient::linear((-29_990.0, 0.0), (70_010.0, 0.0), [(0.3, Color::RED), (0.3, Color::BLUE)]);
    let drawn = picture_of(20, 1, Shape::rect(20.0, 1.0).anchor(0.0, 0.0).fill(stripes));
    assert_eq!(
        [pixel(&drawn, 9, 0), pixel(&drawn, 10, 0)],
        [Color::RED, Color::BLUE].map(Color::premultiplied)
    );
}

#[test]
fn no_stops_draw_nothing_and_no_length_draws_the_last_color() {
    let fill = |gradient: Gradient| pixel(&picture_of(4, 4, Shape::rect(9.0, 9.0).fill(gradient)), 1, 1);
    let stops = [(0.0, Color::RED), (1.0, Color::BLUE)];
    assert_eq!(fill(Gradient::linear((0.0, 0.0), (4.0, 0.0), [])), [0; 4]);
    assert_eq!(fill(Gradient::linear((2.0, 2.0), (2.0, 2.0), stops)), Color::BLUE.premultiplied());
    assert_eq!(fill(Gradient::radial((2.0, 2.0), 0.0, stops)), Color::BLUE.premultiplied());
}
