//! The tiling sprite and the nine-slice sprite.

use halfcart::prelude::*;

use super::{WILD, largest_difference, picture, picture_of, pixel, texture};

fn coded(x: u32, y: u32) -> [u8; 4] {
    [(x * 20) as u8, (y * 20) as u8, 0, 255]
}

#[test]
fn tiles_repeat_from_the_offset_and_stop_at_the_box() {
    let tiles = TilingSprite::new(&texture(9, 9, coded), 40.0, 30.0).frame([1.0, 2.0, 5.0, 3.0]);
    let mut scene = Scene::new(64, 64);
    let id = scene.add(tiles.velocity(-7.0, 4.0).anchor(0.0, 0.0).at(10.0, 10.0));
    scene.render();
    scene.advance(1.0);
    assert_eq!(scene[id].offset, vec2(3.0, 1.0));
    let shown = picture(&mut scene);
    for (x, y) in (0..64).flat_map(|y| (0..64).map(move |x| (x, y))) {
        let is_inside = (10..50).contains(&x) && (10..40).contains(&y);
        let expected = if is_inside { coded(1 + (x + 2) % 5, 2 + (y + 1) % 3) } else { [0; 4] };
        assert_eq!(pixel(&shown, x, y), expected, "({x}, {y})");
    }
}

#[test]
fn a_huge_tiling_sprite_shows_no_seams_as_the_camera_creeps() {
    let green = texture(5, 7, |_, _| [0, 200, 0, 255]);
    for filter in [Filter::Nearest, Filter::Linear] {
        let mut scene = Scene::new(150, 40);
        scene.set_background(Color::MAGENTA);
        scene.add(TilingSprite::new(&green, 1e6, 1e6).filter(filter));
        for (zoom, rotation) in [(1.0, 0.0), (1.5, 0.0), (3.0, 0.0), (0.3, 20.0)] {
            for step in 0..16 {
                let camera = &mut scene.camera;
                (camera.zoom, camera.rotation) = (zoom, rotation);
                camera.position = Vec2::splat(90_000.0 + step as f32 / 16.0);
                assert!(scene.render().data().as_chunks().0.iter().all(|&pixel| pixel == [0, 200, 0, 255]));
            }
        }
        scene.camera.zoom = 0.01;
        assert!(scene.render().pixels().iter().all(|pixel| pixel.green() > 100));
    }
}

#[test]
fn a_filtered_tiling_blends_across_the_tile_edge() {
    let mut stripes = TilingSprite::new(&texture(2, 1, |x, _| [x as u8 * 200, 0, 0, 255]), 96.0, 96.0);
    stripes.offset.x = 0.5;
    assert!(picture_of(stripes.at(48.0, 48.0)).pixels().iter().all(|pixel| pixel.red() == 100));
}

/// The source column of each of the first `count` pixels, and the same for rows.
fn sources(panel: Node<NineSlice>, count: u32) -> [Vec<u8>; 2] {
    let shown = picture_of(panel.filter(Filter::Nearest).anchor(0.0, 0.0));
    assert_eq!((pixel(&shown, count - 1, 0)[3], pixel(&shown, count, 0)[3]), (255, 0));
    [0, 1].map(|axis| (0..count).map(|i| pixel(&shown, i, i)[axis] / 20).collect())
}

#[test]
fn corners_keep_their_size_while_the_middle_stretches_or_repeats() {
    let panel = |size| NineSlice::new(&texture(6, 6, coded), size, size);
    assert_eq!(sources(panel(10.0), 10)[0], [0, 1, 2, 2, 2, 3, 3, 3, 4, 5]);
    let uneven = sources(panel(10.0).borders(1, 3, 2, 0).tiled(), 10);
    assert_eq!(uneven, [[0, 1, 2, 3, 1, 2, 3, 1, 4, 5], [0, 1, 2, 3, 4, 5, 3, 4, 5, 3]]);
    assert_eq!(sources(panel(5.0).frame([2.0, 2.0, 3.0, 3.0]), 5)[1], [2, 3, 3, 3, 4]);
    assert_eq!(sources(panel(2.0), 2)[0], [1, 5]);
}

#[test]
fn a_nine_slice_at_its_own_size_is_the_sprite() {
    let art = texture(12, 9, coded);
    let sprite = picture_of(Sprite::new(&art).rotation(20.0).scale(3.0).at(48.0, 48.0));
    let panel = picture_of(NineSlice::new(&art, 12.0, 9.0).rotation(20.0).scale(3.0).at(48.0, 48.0));
    assert_eq!(largest_difference(&sprite, &panel), 0);
}

#[test]
fn slices_leave_no_seams_at_any_angle() {
    let panel = NineSlice::new(&texture(9, 9, |_, _| [255; 4]), 30.4, 21.7).border(4).opacity(0.5);
    let shown = picture_of(panel.rotation(17.0).scale(2.3).at(48.3, 48.6));
    let inner = Shape::rect(29.0, 20.4).rotation(17.0).scale(2.3).at(48.3, 48.6);
    let covered = shown
        .pixels()
        .iter()
        .zip(picture_of(inner).pixels().to_vec())
        .filter(|(_, inner)| inner.alpha() == 255);
    assert!(covered.map(|(pixel, _)| pixel.alpha()).all(|alpha| alpha == 128));
}

#[test]
fn wild_sizes_draw_what_the_plain_renderer_does() {
    let art = texture(6, 6, coded);
    for wild in WILD {
        let mut scene = Scene::new(32, 32);
        scene.add(TilingSprite::new(&art, wild, 20.0).velocity(wild, 1.0));
        scene.add(TilingSprite::new(&art, 20.0, 20.0).frame([0.0, 0.0, wild, 3.0]).velocity(1.0, 1.0));
        scene.add(TilingSprite::new(&art, 20.0, 20.0).scale(wild));
        let tiles = scene.add(TilingSprite::new(&art, 20.0, 20.0));
        scene[tiles].offset.x = wild;
        scene.add(NineSlice::new(&art, wild, 20.0).border(wild as u32));
        scene.add(NineSlice::new(&art, 20.0, 20.0).frame([wild, 0.0, 3.0, 3.0]).tiled());
        scene.advance(0.1);
        picture(&mut scene);
    }
}
