use halfcart::prelude::*;

use super::{WILD, largest_difference, picture, picture_of, pixel, texture};

/// A 31 × 26 picture with ink of 9 × 6 at (1, 14), in which every texel differs.
fn original(x: u32, y: u32) -> [u8; 4] {
    let has_ink = (1..10).contains(&x) && (14..20).contains(&y);
    if has_ink { [(x * 25) as u8, (y * 40 % 256) as u8, 90, 255 - (x * y % 3 * 60) as u8] } else { [0; 4] }
}

/// That ink at (2, 3) of a magenta texture, upright or turned clockwise.
fn packed(is_rotated: bool, pivot: Vec2) -> Sheet {
    let (width, height) = if is_rotated { (6, 9) } else { (9, 6) };
    let atlas = texture(16, 16, |x, y| match (x.wrapping_sub(2), y.wrapping_sub(3)) {
        (x, y) if x >= width || y >= height => [255, 0, 255, 255],
        (x, y) if is_rotated => original(1 + y, 19 - x),
        (x, y) => original(1 + x, 14 + y),
    });
    let mut frame =
        SheetFrame::new([2.0, 3.0, width as f32, height as f32]).trimmed((1.0, 14.0), (31.0, 26.0));
    (frame.rotated, frame.pivot) = (is_rotated, pivot);
    Sheet::new(&atlas, [frame]).unwrap()
}

#[test]
fn trimmed_and_rotated_frames_match_the_loose_original_under_every_flip_and_anchor() {
    let loose = texture(31, 26, original);
    let poses = [(1.0, 0.0, 48.0), (1.0, 0.0, 48.3), (1.5, 0.0, 48.0), (1.25, 33.0, 47.6), (0.5, 90.0, 48.0)];
    for sheet in [false, true].map(|is_rotated| packed(is_rotated, Vec2::splat(0.5))) {
        for filter in [Filter::Nearest, Filter::Linear] {
            for flip in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
                for (x, y) in [(0.5, 0.5), (0.0, 0.0), (1.0, 0.25)] {
                    for (scale, angle, at) in poses {
                        let pose =
                            Group::new().scale_xy(flip.x * scale, flip.y * scale).rotation(angle).at(at, at);
                        let mut scene = Scene::new(96, 96);
                        let parent = scene.add(pose);
                        let sprite = scene.add_to(parent, Sprite::new(&loose).filter(filter).anchor(x, y));
                        let (expected, bounds) = (scene.render().clone(), scene.bounds(sprite));
                        scene.remove(sprite);
                        let frame =
                            scene.add_to(parent, AnimatedSprite::new(&sheet).filter(filter).anchor(x, y));
                        assert!(expected.pixels().iter().any(|pixel| pixel.alpha() > 0));
                        assert_eq!(scene.bounds(frame), bounds);
                        let difference = largest_difference(scene.render(), &expected);
                        assert_eq!(difference, 0, "{filter:?} {flip} ({x}, {y}) {scale} {angle} {at}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_pivot_sits_at_the_origin() {
    let sprite = AnimatedSprite::new(&packed(true, vec2(0.0, 1.0))).at(40.0, 40.0);
    let loose = Sprite::new(&texture(31, 26, original)).anchor(0.0, 1.0).at(40.0, 40.0);
    assert!(picture_of(sprite.clone()) == picture_of(loose));
    let mut scene = Scene::new(96, 96);
    let id = scene.add(sprite);
    assert_eq!([(70.0, 15.0), (39.0, 41.0)].map(|point| scene.pick(point)), [Some(id.any()), None]);
}

#[test]
fn a_packed_frame_glitches_with_its_texture_and_recovers() {
    let sheet = packed(true, Vec2::splat(0.5));
    let mut scene = Scene::new(48, 48);
    scene.add(AnimatedSprite::new(&sheet).at(24.5, 24.0));
    let clean = picture(&mut scene);
    sheet.texture().glitch(Glitch::new(4).seed(5));
    assert!(picture(&mut scene).data().as_chunks().0.contains(&[255, 0, 255, 255]));
    sheet.texture().restore();
    assert!(picture(&mut scene) == clean);
}

#[test]
fn replacing_a_sheet_reaches_its_sprites() {
    let colors = texture(4, 1, |x, _| [x as u8, 0, 0, 255]);
    let sheet = Sheet::grid(&colors, 1, 1).unwrap();
    let mut scene = Scene::new(1, 1);
    scene.add(AnimatedSprite::new(&sheet).showing(3).anchor(0.0, 0.0));
    assert_eq!(pixel(scene.render(), 0, 0)[0], 3);
    sheet.replace(&Sheet::new(&colors, [SheetFrame::new([1.0, 0.0, 1.0, 1.0]).name("only")]).unwrap());
    assert_eq!((pixel(scene.render(), 0, 0)[0], sheet.find("only"), sheet.find("")), (1, Some(0), None));
}

#[test]
fn a_frame_that_makes_no_sense_is_refused() {
    let atlas = texture(8, 8, |_, _| [255; 4]);
    let fault = |frame| Sheet::new(&atlas, [frame]).unwrap_err().to_string();
    let message = fault(SheetFrame::new([4.0, 0.0, 5.0, 8.0]).name("jump"));
    assert_eq!(message, "frame \"jump\" is 5 × 8 at (4, 0), which is outside the 8 × 8 texture");
    let whole = SheetFrame::new([0.0, 0.0, 8.0, 8.0]);
    assert!(fault(whole.clone().trimmed((1.0, 0.0), (8.0, 8.0))).contains("trimmed"));
    assert!(fault(whole.clone().pivot(f32::NAN, 0.0)).contains("pivot"));
    assert!(
        Sheet::new(&atlas, []).is_err()
            && Sheet::grid(&atlas, 0, 4).is_err()
            && Sheet::grid(&atlas, 9, 4).is_err()
    );
    for wild in WILD {
        let frames = [
            SheetFrame::new([0.0, 0.0, wild, 4.0]).rotated(),
            whole.clone().trimmed((0.0, 0.0), (wild, wild)),
        ];
        for sheet in frames.into_iter().filter_map(|frame| Sheet::new(&atlas, [frame]).ok()) {
            picture_of(AnimatedSprite::new(&sheet).anchor(0.0, 0.0));
        }
    }
}
