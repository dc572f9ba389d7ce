//! The JSON that Aseprite and TexturePacker export.

use super::*;

pub(super) fn frames_played(sheet: &Sheet, name: &str, count: usize) -> Vec<usize> {
    let mut sprite = AnimatedSprite::new(sheet).playing(name).unwrap();
    Vec::from_iter((0..count).map(|tenth| {
        sprite.seek(tenth as f64 / 10.0 + 0.05);
        sprite.frame()
    }))
}

#[test]
fn trimmed_and_rotated_frames_match_the_loose_original_under_every_flip_and_anchor() {
    let folder = Folder::new();
    // The ink is 5 × 3 at (2, 4) of a 10 × 8 picture. The atlas has it upright at (0, 0), and turned at (5, 0).
    let loose =
        texture(
            10,
            8,
            |x, y| if (2..7).contains(&x) && (4..7).contains(&y) { texel(x - 2, y - 4) } else { [0; 4] },
        );
    folder.save_picture(
        "art/atlas.png",
        &texture(8, 5, |x, y| if x < 5 { texel(x, y) } else { texel(y, 7 - x) }),
    );
    let frame = |name, x, rotated| {
        format!(
            r#"{{ "filename": "{name}", "frame": {{"x": {x}, "y": 0, "w": 5, "h": 3}}, "rotated": {rotated}, "trimmed": true,
            "spriteSourceSize": {{"x": 2, "y": 4, "w": 5, "h": 3}}, "sourceSize": {{"w": 10, "h": 8}}, "pivot": {{"x": 0.5, "y": 0.75}} }}"#
        )
    };
    let (upright, turned) = (frame("z", 0, false), frame("a", 5, true));
    for frames in [format!("[{upright}, {turned}]"), format!(r#"{{ "z": {upright}, "a": {turned} }}"#)] {
        let json = format!(
            r#"{{ "frames": {frames}, "animations": {{ "spin": ["a", "z"] }}, "meta": {{ "image": "art/atlas.png" }} }}"#
        );
        let sheet =
            Sheet::load(folder.save("atlas.json", "\u{feff}".to_owned() + &json.replace('\n', "\r\n")))
                .unwrap();
        assert_eq!((sheet.find("a"), frames_played(&sheet, "spin", 3)), (Some(1), vec![1, 0, 1]));
        for case in 0..24 {
            let ([x, y], anchor) =
                ([1, 2].map(|bit| if case & bit == 0 { 1.0 } else { -1.0 }), (case / 8) as f32 / 2.0);
            let packed = AnimatedSprite::new(&sheet).showing(case / 4 % 2).anchor(anchor, anchor);
            let original = Sprite::new(&loose).anchor(anchor, anchor + 0.25);
            assert!(
                picture_of(packed.scale_xy(x, y).at(16.0, 16.0))
                    == picture_of(original.scale_xy(x, y).at(16.0, 16.0)),
                "{case}"
            );
        }
    }
}

#[test]
fn tags_keep_their_durations_directions_and_repeats() {
    let frames = [100, 200, 100]
        .map(|time| format!(r#"{{ "frame": {{"x": 0, "y": 0, "w": 4, "h": 4}}, "duration": {time} }}"#));
    for (rest, expected) in [
        (r#""forward""#, [0, 1, 1, 2, 0, 1, 1, 2]),
        (r#""reverse", "repeat": "1""#, [2, 1, 1, 0, 0, 0, 0, 0]),
        (r#""pingpong""#, [0, 1, 1, 2, 1, 1, 0, 1]),
        (r#""pingpong", "repeat": "1""#, [0, 1, 1, 2, 2, 2, 2, 2]),
        (r#""pingpong_reverse", "repeat": "2""#, [2, 1, 1, 0, 1, 1, 2, 2]),
    ] {
        let tag = format!(r#"{{ "name": "go", "from": 0, "to": 2, "direction": {rest} }}"#);
        let json = format!(r#"{{ "frames": [{}], "meta": {{ "frameTags": [{tag}] }} }}"#, frames.join(","));
        assert_eq!(
            frames_played(&Sheet::from_json(&json, &texture(4, 4, texel)).unwrap(), "go", 8),
            expected,
            "{rest}"
        );
    }
}

#[test]
fn faults_in_json_name_the_file_and_the_cause() {
    let folder = Folder::new();
    let load = |x: &str, image: &str| {
        let frames = format!(r#"{{ "hat": {{ "frame": {{"x": {x}, "y": 0, "w": 4, "h": 4}} }} }}"#);
        Sheet::load(
            folder
                .save("tiles.json", format!(r#"{{ "frames": {frames}, "meta": {{ "image": "{image}" }} }}"#)),
        )
    };
    assert!(load("12", "").is_ok() && load("12", r"C:\\Art\\tiles.png").is_ok());
    assert_fails(load("13", "tiles.png"), &["tiles.json", "hat", "outside"]);
    assert_fails(load("0", "gone.png"), &["tiles.json", "gone.png"]);
    assert_fails(load("null", "tiles.png"), &["tiles.json", "hat", "frame.x"]);
    assert_fails(load("", "tiles.png"), &["tiles.json", "invalid JSON", "line 1"]);
    assert_fails(Sheet::load(folder.save("other.json", "{}")), &["other.json", "frames"]);
}

#[test]
fn frames_of_one_name_keep_their_places_for_the_tags() {
    let frames = [0, 1, 2].map(|x| format!(r#""hero": {{ "frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}} }}"#));
    let tags = r#"[{ "name": "go", "from": 1, "to": 2 }]"#;
    let json = format!(r#"{{ "frames": {{ {} }}, "meta": {{ "frameTags": {tags} }} }}"#, frames.join(","));
    let sheet = Sheet::from_json(&json, &texture(4, 4, texel)).unwrap();
    assert_eq!((sheet.find("hero"), frames_played(&sheet, "go", 3)), (Some(0), vec![1, 2, 1]));
}
