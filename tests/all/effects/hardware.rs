use std::collections::BTreeSet;

use halfcart::prelude::*;

use super::model::*;

fn grey() -> Texture {
    texture(61, 45, |_, _| [128, 128, 128, 255])
}

/// Something of each of the sprite's pixels.
fn texels<T>(picture: &Picture, of: impl Fn(Rgba) -> T) -> Vec<T> {
    (0..61 * 45).map(|i| of(picture.at(LEFT + i % 61, TOP + i / 61))).collect()
}

fn assert_made_of_squares(picture: &Picture, side: i32) {
    let corner = |at: i32, origin: i32| at - (at - origin).rem_euclid(side);
    for (x, y) in (0..61 * 45).map(|i| (LEFT + i % 61, TOP + i / 61)) {
        assert_eq!(picture.at(x, y), picture.at(corner(x, LEFT), corner(y, TOP)));
    }
}

#[test]
fn a_channel_split_moves_red_and_blue_opposite_ways() {
    for (dx, dy) in [(3, 0), (-7, 4), (0, -2)] {
        let (before, after) = before_and_after(&confetti(), ChannelSplit::new((dx as f32, dy as f32)));
        let expected = before.with(|x, y| {
            let (red, green, blue) = (before.at(x - dx, y - dy), before.at(x, y), before.at(x + dx, y + dy));
            [red[0], green[1], blue[2], red[3].max(green[3]).max(blue[3])]
        });
        after.assert_near(&expected, 0.0);
    }
}

#[test]
fn scanlines_shade_each_row_by_how_much_of_it_they_cover() {
    let navy = Color::rgba(0, 20, 90, 220);
    for (spacing, thickness, offset) in [(2.0, 0.5, 0.0), (4.0, 0.25, 1.0), (3.7, 0.4, -0.6)] {
        let lines = Scanlines::new(0.8).spacing(spacing).thickness(thickness).offset(offset).color(navy);
        let (before, after) = before_and_after(&confetti(), lines);
        let is_line = |y: f32| (y - offset).rem_euclid(spacing) < spacing * thickness;
        let cover =
            |y: i32| (0..1000).filter(|&i| is_line((y - TOP) as f32 + (i as f32 + 0.5) / 1000.0)).count();
        let covers: Vec<f64> = (0..HEIGHT).map(|y| cover(y) as f64 / 1000.0).collect();
        after.assert_near(
            &before.with(|x, y| atop(times(rgba(navy), 0.8 * covers[y as usize]), before.at(x, y))),
            1.5,
        );
    }
}

#[test]
fn scanlines_line_up_with_the_texels_of_a_centred_sprite_of_odd_size() {
    let mut scene = Scene::new(61, 45);
    scene.add(Sprite::new(&grey()).at(30.5, 22.5).effect(Scanlines::new(1.0)));
    let picture = Picture::of(&mut scene);
    assert!((0..44).all(|y| (picture.at(9, y)[0] - picture.at(9, y + 1)[0]).abs() == 128.0));
}

#[test]
fn pixelate_averages_each_square() {
    for size in [2, 7, 16, 40] {
        let (before, after) = before_and_after(&confetti(), Pixelate::new(size as f32));
        let expected = before.with(|x, y| {
            let (left, top) = (x - (x - LEFT).rem_euclid(size), y - (y - TOP).rem_euclid(size));
            let sum = (0..size * size).map(|i| before.at(left + i % size, top + i / size)).fold(CLEAR, plus);
            times(sum, 1.0 / f64::from(size * size))
        });
        after.assert_near(&expected, 0.51);
    }
}

#[test]
fn a_wave_slides_each_row_by_a_sine() {
    let (mut scene, sprite) = stage(&confetti());
    let before = Picture::of(&mut scene);
    scene[sprite].effects.push(Wave::new(6.5, 23.0).phase(40.0).speed(-90.0));
    for time in [0.0, 0.5, 2.25] {
        scene.advance_to(time);
        let angle = |y: i32| (360.0 * (f64::from(y - TOP) + 0.5) / 23.0 + 40.0 - 90.0 * time).to_radians();
        let expected = before.with(|x, y| before.sample(f64::from(x) - 6.5 * angle(y).sin(), y.into()));
        Picture::of(&mut scene).assert_near(&expected, 1.5);
    }
}

#[test]
fn slices_push_whole_rows_by_the_stated_share_and_distance() {
    let mut scene = Scene::new(60, 4000);
    let art = texture(20, 4000, |x, y| [x as u8, y as u8, 1, 255]);
    let sprite = scene.add(Sprite::new(&art).anchor(0.0, 0.0).at(20.0, 0.0));
    let before = Picture::of(&mut scene);
    scene[sprite].effects.push(Slices::new(15.0).height(5.0).amount(0.7));
    let after = Picture::of(&mut scene);
    let push = |y| (-15..=15).find(|by| (0..60).all(|x| after.at(x, y) == before.at(x - by, y)));
    let pushes: Vec<i32> = (0..4000).map(|y| push(y).expect("each row is the old one, moved")).collect();

    assert_eq!(pushes.iter().collect::<BTreeSet<_>>().len(), 31);
    // One in 30 of the moves rounds to nothing.
    let moved = pushes.iter().filter(|&&by| by != 0).count() as f64;
    assert!((moved / 4000.0 - 0.7 * 29.0 / 30.0).abs() < 0.05, "{moved}");
    let slices = pushes.chunk_by(|a, b| a == b).filter(|rows| rows[0] != 0).count() as f64;
    assert!((moved / slices - 5.0).abs() < 0.5, "{slices}");
}

#[test]
fn noise_is_even_grey_and_unrelated_between_neighbours() {
    let (_, after) = before_and_after(&grey(), Noise::new(0.4));
    assert!(texels(&after, |[r, g, b, a]| r == g && g == b && a == 255.0).iter().all(|&is_grey| is_grey));
    let steps = texels(&after, |pixel| (pixel[0] - 128.0) / (0.4 * 255.0));
    assert!(steps.iter().all(|step| step.abs() <= 1.01));
    let count = steps.len() as f64;
    let product = |lag: usize| steps.iter().zip(&steps[lag..]).map(|(a, b)| a * b).sum::<f64>() / count;
    // Uniform from −1 to 1 has a mean of 0 and a variance of 1/3.
    assert!((steps.iter().sum::<f64>() / count).abs() < 0.04 && (product(0) - 1.0 / 3.0).abs() < 0.02);
    assert!([1, 2, 60, 61, 62].into_iter().all(|lag| product(lag).abs() < 0.025));
}

#[test]
fn noise_has_grains_and_scales_with_alpha() {
    let noise = Noise::new(0.3).size(3.0);
    let (_, on_grey) = before_and_after(&grey(), noise);
    assert_made_of_squares(&on_grey, 3);
    let (before, after) = before_and_after(&confetti(), noise);
    let expected = before.with(|x, y| {
        let [r, g, b, a] = before.at(x, y);
        let change = |channel: f64| (channel + (on_grey.at(x, y)[0] - 128.0) * a / 255.0).clamp(0.0, a);
        [change(r), change(g), change(b), a]
    });
    after.assert_near(&expected, 0.51);
}

#[test]
fn noise_and_slices_take_the_next_seed_at_their_rate() {
    fn check<E: Effect>(effect: impl Fn(u32, f32) -> E) {
        let at = |time, seed, rate| {
            let (mut scene, sprite) = stage(&confetti());
            scene[sprite].effects.push(effect(seed, rate));
            scene.advance(time);
            Picture::of(&mut scene)
        };
        assert!(at(0.09, 5, 10.0) == at(9.0, 5, 0.0) && at(0.3, 5, 10.0) == at(0.0, 8, 0.0));
        assert!(at(0.0, 5, 0.0) != at(0.0, 6, 0.0));
    }
    check(|seed, rate| Noise::new(0.5).seed(seed).rate(rate));
    check(|seed, rate| Slices::new(9.0).seed(seed).rate(rate));
}

#[test]
fn a_dissolve_takes_its_share_and_lights_the_squares_that_go_next() {
    let picture = |amount| {
        before_and_after(&grey(), Dissolve::new(amount).size(1.0).edge(0.2).edge_color(Color::RED)).1
    };
    for amount in [0.2, 0.4, 0.6, 0.8] {
        let (now, next) =
            (texels(&picture(amount), |pixel| pixel), texels(&picture(amount + 0.2), |pixel| pixel));
        let gone = now.iter().filter(|&&pixel| pixel == CLEAR).count() as f32 / now.len() as f32;
        assert!((gone - amount).abs() < 0.03, "{gone} at {amount}");
        for (now, next) in now.into_iter().zip(next) {
            let expected =
                if next == CLEAR { [CLEAR, rgba(Color::RED)] } else { [[128.0, 128.0, 128.0, 255.0]; 2] };
            assert!(expected.contains(&now));
        }
    }
    assert!(picture(1.0).pixels.iter().all(|&pixel| pixel == CLEAR));
    assert_made_of_squares(&before_and_after(&grey(), Dissolve::new(0.5).size(4.0)).1, 4);
}

#[test]
fn patterns_are_in_local_pixels() {
    #[track_caller]
    fn check(effect: impl Effect) {
        let (_, small) = before_and_after(&confetti(), effect.clone());
        let mut scene = Scene::new(WIDTH as u32 * 3, HEIGHT as u32 * 3);
        let sprite = Sprite::new(&confetti()).filter(Filter::Nearest).anchor(0.0, 0.0).scale(3.0);
        scene.add(sprite.at(LEFT as f32 * 3.0, TOP as f32 * 3.0).effect(effect));
        let large = Picture::of(&mut scene);
        large.assert_near(&large.with(|x, y| small.at(x / 3, y / 3)), 1.0);
    }
    check(Scanlines::new(0.6).spacing(4.0));
    check(Noise::new(0.5).size(2.0));
    check(Dissolve::new(0.5));
    check(Pixelate::new(5.0));
    check(ChannelSplit::new((2.0, -1.0)));
    check(Glitch::new(8).seed(3).amount(0.5));
}
