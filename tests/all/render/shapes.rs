use std::f32::consts::PI;

use halfcart::prelude::*;

use crate::support::{Dice, distance, ink, picture_of, pixel};

#[test]
fn each_shape_covers_its_area() {
    let triangle = Path::through([(0.0, 0.0), (40.0, 0.0), (0.0, 30.0)]).close();
    let shapes = [
        (Shape::rect(30.5, 20.25), 30.5 * 20.25),
        (Shape::round_rect(40.0, 30.0, 10.0), 1200.0 - (4.0 - PI) * 100.0),
        (Shape::circle(20.0), PI * 400.0),
        (Shape::ellipse(60.0, 20.0), PI * 300.0),
        (Shape::polygon(30.0, 6), 1.5 * 3_f32.sqrt() * 900.0),
        (Shape::star(40.0, 5), 5.0 * 40.0 * 15.2 * (PI / 5.0).sin()),
        (Shape::line((-20.0, 0.0), (20.0, 30.0)).stroke(Color::WHITE, 4.0), 200.0),
        (Shape::line((-30.0, 0.0), (30.0, 0.0)).stroke(Color::WHITE, 4.0).dash([6.0, 4.0]), 144.0),
        (
            Shape::line((-10.0, 0.0), (10.0, 0.0)).stroke(Color::WHITE, 10.0).cap(LineCap::Round),
            200.0 + PI * 25.0,
        ),
        (Shape::rect(30.0, 30.0).fill(Paint::None).stroke(Color::WHITE, 4.0), 480.0),
        (
            Shape::rect(30.0, 30.0).fill(Paint::None).stroke(Color::WHITE, 8.0).join(LineJoin::Bevel),
            960.0 - 32.0,
        ),
        (Shape::path(triangle), 600.0),
    ];
    for (index, (shape, area)) in shapes.into_iter().enumerate() {
        let drawn = ink(&picture_of(120, 120, shape.at(60.0, 60.0).rotation(25.0)));
        assert!((drawn / area - 1.0).abs() < 0.02, "shape {index}: {drawn}, not {area}");
    }
}

#[test]
fn a_heart_has_a_notch_above_and_a_point_below() {
    let picture = picture_of(100, 100, Shape::heart(40.0).at(50.0, 50.0));
    let alpha = |(x, y)| pixel(&picture, x, y)[3];
    assert_eq!([(30, 25), (50, 20), (70, 25), (50, 80), (25, 80)].map(alpha), [255, 0, 255, 255, 0]);
}

/// A gradient of one colour sends the same outline through tiny-skia.
#[test]
fn shapes_drawn_by_formula_match_their_paths() {
    let mut dice = Dice::new(3);
    for round in 0..400 {
        let radius = dice.between(3.0, 40.0);
        let geometry = match round % 4 {
            0 => Geometry::Rect {
                size: vec2(radius, dice.between(3.0, 60.0)),
                radius: dice.pick(&[0.0, 1.0, 5.0]),
            },
            1 => Geometry::Circle { radius },
            2 => Geometry::Polygon { radius, sides: 3 + dice.below(10) },
            _ => Geometry::Star { radius, points: 3 + dice.below(8), inner: dice.between(0.2, 0.95) },
        };
        let shape = Shape::new(geometry).at(dice.between(60.0, 61.0), 60.0).rotation(dice.between(0.0, 90.0));
        let shape = shape.stroke(Color::RED, dice.pick(&[0.0, 1.5, 4.0]));
        let as_path =
            shape.clone().fill(Gradient::radial((0.0, 0.0), 9.0, [(0.0, Color::WHITE), (1.0, Color::WHITE)]));
        let (formula, path) = (picture_of(120, 120, shape.clone()), picture_of(120, 120, as_path));
        assert!(distance(&formula, &path) <= 110, "{}: {:?}", distance(&formula, &path), shape.kind);
        assert!((ink(&formula) - ink(&path)).abs() < 3.0 + ink(&path) * 0.02, "{:?}", shape.kind);
    }
}

#[test]
fn a_thin_stroke_that_crosses_the_edge_is_not_displaced() {
    let line = Shape::line((-300.0, -90.0), (300.0, 150.0)).stroke(Color::WHITE, 0.9);
    let picture = picture_of(60, 60, line);
    for x in [0, 20, 59] {
        let weights = (0..60).map(|y| (y as f32 + 0.5, f32::from(pixel(&picture, x, y)[3])));
        let (moment, total) =
            weights.fold((0.0, 0.0), |(moment, total), (y, alpha)| (moment + y * alpha, total + alpha));
        assert!((moment / total - (30.0 + 0.4 * (x as f32 + 0.5))).abs() < 0.2, "column {x}");
    }
}

#[test]
fn thin_rectangles_at_fractional_places_have_their_area() {
    for (width, x) in
        (0..=20).flat_map(|width| (0..8).map(move |x| (width as f32 / 10.0, 4.0 + x as f32 / 8.0)))
    {
        let drawn = ink(&picture_of(10, 12, Shape::rect(width, 10.0).at(x, 6.0)));
        assert!((drawn - width * 10.0).abs() < 0.1, "{width} at {x}: {drawn}");
    }
}

#[test]
fn huge_shapes_are_drawn_where_they_cross_the_picture() {
    let half_plane = Path::through([(-1e9, 20.0), (1e9, 20.0), (0.0, 1e9)]).close();
    assert_eq!(ink(&picture_of(40, 40, Shape::path(half_plane))), 800.0);
    assert_eq!(ink(&picture_of(40, 40, Shape::circle(3e9))), 1600.0);
    assert_eq!(ink(&picture_of(40, 40, Shape::heart(1.0).scale(1e12))), 1600.0);
    let line = ink(&picture_of(
        40,
        40,
        Shape::line((-1e7, 0.0), (1e7, 0.0)).stroke(Color::WHITE, 10.0).at(0.0, 20.0),
    ));
    assert!((line - 400.0).abs() < 20.0, "{line}");
}

#[test]
fn bad_path_data_is_an_error() {
    for data in ["M 0 0 L", "L 1 1", "M 0 0 X", "M 1e30 0", "M 0 0 A 1e300 1 0 0 0 5 5"] {
        assert!(Path::from_svg(data).is_err(), "{data}");
    }
}

#[test]
fn a_path_that_is_sampled_as_it_turns_and_zooms_is_as_sharp_as_one_drawn_straight() {
    let mut dice = Dice::new(8);
    for round in 0..50 {
        let (angle, scale) = (dice.between(1.0, 89.0), dice.between(0.5, 3.0));
        let corners = [vec2(-12.0, -9.0), vec2(13.0, -4.0), vec2(2.0, 1.0), vec2(-3.0, 14.0)];
        let placed = corners.map(|corner| Vec2::from_angle(angle.to_radians()).rotate(corner) * scale);
        let shape = |corners: [Vec2; 4]| Shape::path(Path::through(corners).close()).at(50.0, 50.0);
        let sampled = picture_of(100, 100, shape(corners).rotation(angle).scale(scale));
        let straight = picture_of(100, 100, shape(placed));
        // A blurred edge has more pixels that are neither in nor out.
        let softness = |picture: &Pixmap| {
            picture
                .pixels()
                .iter()
                .map(|pixel| f32::from(pixel.alpha()) * f32::from(255 - pixel.alpha()))
                .sum::<f32>()
        };
        assert!((ink(&sampled) / ink(&straight) - 1.0).abs() < 0.03, "round {round}");
        assert!(softness(&sampled) < 1.3 * softness(&straight), "round {round}");
    }
}

#[test]
fn a_straight_line_by_formula_matches_one_drawn_as_a_path() {
    let mut dice = Dice::new(9);
    for round in 0..90 {
        let from = vec2(dice.between(10.0, 25.0), dice.between(10.0, 70.0));
        let to = if round % 5 == 0 {
            from + vec2(40.0, 0.0)
        } else {
            vec2(dice.between(40.0, 70.0), dice.between(10.0, 70.0))
        };
        let (cap, width) =
            (dice.pick(&[LineCap::Butt, LineCap::Round, LineCap::Square]), dice.between(2.0, 12.0));
        let mut scene = Scene::new(80, 80);
        scene.add(Shape::line(from, to).stroke(Color::WHITE, width).cap(cap));
        let by_formula = scene.render().clone();
        assert_eq!(scene.stats().surfaces_drawn, 0);
        let bent = Shape::path(Path::through([from, from.midpoint(to), to])).fill(Paint::None);
        let as_path = picture_of(80, 80, bent.stroke(Color::WHITE, width).cap(cap));
        let ends = match cap {
            LineCap::Butt => 0.0,
            LineCap::Round => PI / 4.0,
            LineCap::Square => 1.0,
        };
        let area = width * (from.distance(to) + ends * width);
        assert!((ink(&by_formula) / area - 1.0).abs() < 0.01, "round {round}");
        // tiny-skia's coverage moves in quarters of a pixel.
        assert!(distance(&by_formula, &as_path) <= 64, "round {round}");
    }
}
