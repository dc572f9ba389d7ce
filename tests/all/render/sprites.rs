use halfcart::prelude::*;

use crate::support::{Dice, distance, ink, patchwork, picture_of, pixel, texture};

#[test]
fn a_frame_of_an_unpadded_atlas_draws_as_the_loose_image() {
    let art = |x: u32, y: u32| {
        [(x * 20) as u8, (y * 25) as u8, 99, if (x + y).is_multiple_of(5) { 120 } else { 255 }]
    };
    let loose = texture(12, 9, art);
    let inside = |x, y| (7..19).contains(&x) && (5..14).contains(&y);
    let atlas = texture(30, 20, |x, y| if inside(x, y) { art(x - 7, y - 5) } else { [255, 0, 255, 255] });
    let mut dice = Dice::new(1);
    for round in 0..200 {
        let filter = dice.pick(&[Filter::Linear, Filter::Nearest]);
        let at = vec2(dice.between(20.0, 40.0), dice.between(20.0, 40.0));
        let (scale, angle) =
            if round % 4 == 0 { (1.0, 0.0) } else { (dice.between(0.2, 5.0), dice.between(0.0, 360.0)) };
        let draw = |sprite: Node<Sprite>| {
            picture_of(64, 64, sprite.filter(filter).at(at.x, at.y).scale(scale).rotation(angle))
        };
        assert!(
            draw(Sprite::new(&loose)) == draw(Sprite::new(&atlas).frame([7.0, 5.0, 12.0, 9.0])),
            "round {round}"
        );
    }
}

#[test]
fn rotated_white_art_on_white_stays_white() {
    let art = texture(16, 16, |x, y| if (x + y) % 3 == 0 { [0; 4] } else { [255, 255, 255, (x * 17) as u8] });
    let mut scene = Scene::new(64, 64);
    scene.set_background(Color::WHITE);
    scene.add(Sprite::new(&art).at(32.3, 31.6).rotation(33.0).scale(2.7));
    scene.add(Sprite::new(&art).at(12.3, 11.6).opacity(0.7));
    assert!(scene.render().data().iter().all(|&byte| byte == 255));
}

#[test]
fn nearest_tiles_meet_without_seam_or_overlap_under_any_transform() {
    let veil = texture(8, 8, |_, _| [255, 255, 255, 128]);
    let mut dice = Dice::new(2);
    for round in 0..60 {
        let mut scene = Scene::new(60, 60);
        let at = Vec2::splat(30.0 + (round % 16) as f32 / 16.0);
        let angle = dice.pick(&[0.0, 0.0, 45.0, 90.0, 17.3]);
        let floor =
            scene.add(Group::new().at(at.x, at.y).scale(dice.pick(&[1.0, 1.5, 3.0, 1.37])).rotation(angle));
        for i in 0..196 {
            let tile = Sprite::new(&veil).filter(Filter::Nearest);
            scene.add_to(floor, tile.at((i % 14 * 8 - 52) as f32, (i / 14 * 8 - 52) as f32));
        }
        assert!(scene.render().data().iter().all(|&byte| byte == 128), "round {round}");
    }
}

#[test]
fn linear_sampling_matches_a_calculation() {
    let art = patchwork(9, 7);
    let texels = art.to_pixmap();
    for (scale, corner) in [(1.0, vec2(3.3, 2.6)), (3.7, vec2(1.2, 0.4))] {
        let picture =
            picture_of(40, 30, Sprite::new(&art).anchor(0.0, 0.0).at(corner.x, corner.y).scale(scale));
        let end = corner + art.size() * scale;
        for (x, y) in (0..40 * 30).map(|i| (i % 40, i / 40)) {
            let at = vec2(x as f32, y as f32);
            let covered = ((at + 1.0).min(end) - at.max(corner)).max(Vec2::ZERO).element_product();
            let place = ((at + 0.5 - corner) / scale - 0.5).clamp(Vec2::ZERO, art.size() - 1.0);
            for channel in 0..4 {
                let texel = |dx: u32, dy: u32| {
                    f32::from(
                        pixel(&texels, (place.x as u32 + dx).min(8), (place.y as u32 + dy).min(6))[channel],
                    )
                };
                let row = |dy| texel(0, dy) + (texel(1, dy) - texel(0, dy)) * place.x.fract();
                let expected = (row(0) + (row(1) - row(0)) * place.y.fract()) * covered;
                assert!(
                    (f32::from(pixel(&picture, x, y)[channel]) - expected).abs() <= 2.0,
                    "{scale}: ({x}, {y})"
                );
            }
        }
    }
}

#[test]
fn a_long_thin_rotated_beam_keeps_its_area() {
    let beam = Sprite::new(&patchwork(1000, 1000)).at(300.0, 300.0).scale_xy(0.01, 0.6).rotation(45.0);
    assert!((ink(&picture_of(600, 600, beam)) / 6000.0 - 1.0).abs() < 0.02);
}

#[test]
fn shine_runs_from_nothing_to_a_silhouette_and_touches_nothing_else() {
    let art = texture(8, 8, |x, y| [200, (y * 30) as u8, 10, (x * 36) as u8]);
    let draw = |shine: Option<f32>| {
        let mut scene = Scene::new(24, 8);
        let lit = scene.add(Sprite::new(&art).at(4.0, 4.0));
        scene.add(Sprite::new(&art).at(12.0, 4.0));
        scene.add(Shape::rect(8.0, 8.0).fill(Color::BLUE).at(20.0, 4.0).z(-1));
        shine.into_iter().for_each(|amount| scene[lit].set_effect(Shine::white(amount)));
        scene.render().clone()
    };
    let (plain, white) = (draw(None), draw(Some(1.0)));
    assert_eq!(distance(&plain, &draw(Some(0.0))), 0);
    for (x, y) in (0..24 * 8).map(|i| (i % 24, i / 24)) {
        let before = pixel(&plain, x, y);
        assert_eq!(pixel(&white, x, y), if x < 8 { [before[3]; 4] } else { before });
    }
}

#[test]
fn a_shine_is_the_same_as_a_hook_and_folded_into_the_blit() {
    let art = texture(16, 16, |x, y| [200, (y * 16) as u8, 10, (x * 17) as u8]);
    let sprite = || Sprite::new(&art).at(8.0, 8.0).effect(Shine::new(Color::CYAN, 0.4));
    let as_hook = sprite().effect(Hook::new((), |(), _| {}));
    assert!(distance(&picture_of(16, 16, sprite()), &picture_of(16, 16, as_hook)) <= 1);
}

#[test]
fn what_lies_behind_holes_in_an_enlarged_sprite_still_shows() {
    let mut dice = Dice::new(3);
    for round in 0..300 {
        let (width, height) = (5 + dice.below(14), 5 + dice.below(14));
        let [left, top] = [width / 2, height / 2].map(|middle| middle - dice.below(2));
        let (columns, rows) = (left..left + 1 + dice.below(6), top..top + 1 + dice.below(3));
        let is_hole = |x, y| columns.contains(&x) && rows.contains(&y);
        let art = texture(width, height, |x, y| [255, 255, 0, if is_hole(x, y) { 90 } else { 255 }]);
        let mut scene = Scene::new(128, 128);
        scene.add(Sprite::new(&texture(128, 128, |_, _| [0, 0, 255, 200])).at(64.0, 64.0));
        let sprite = Sprite::new(&art).filter(dice.pick(&[Filter::Nearest, Filter::Linear]));
        scene.add(sprite.at(64.0, 64.0).scale(dice.pick(&[5.0, 16.0])).rotation(dice.pick(&[0.0, 30.0])));
        assert!(scene.render_plain() == *scene.render(), "round {round}");
    }
}
