//! Sheets as Aseprite and TexturePacker save them.

use super::*;

fn frames_played(sheet: &Sheet, name: &str, count: usize) -> Vec<usize> {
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
    assert_fails(Sheet::load(folder.save("other.json", "{}")), &["other.json", "frames"]);
}

/// A frame of 4 × 1. Each layer is its flags, type and depth, and each cel its layer, x, opacity, z-index and red.
fn aseprite(layers: &[[u16; 3]], cels: &[(u16, u16, u8, u8, u8)]) -> Vec<u8> {
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let chunk = |kind, body: Vec<u8>| [words(&[body.len() as u16 + 6, 0, kind]), body].concat();
    let layers = layers
        .iter()
        .map(|&[flags, kind, depth]| chunk(0x2004, words(&[flags, kind, depth, 0, 0, 0, 255, 0, 0, 0, 0])));
    let cels = cels.iter().map(|&(layer, x, opacity, z, red)| {
        chunk(
            0x2005,
            [words(&[layer, x, 0]), vec![opacity, 0, 0, z], words(&[0, 0, 0, 1, 1]), vec![red, 0, 0, 255]]
                .concat(),
        )
    });
    let chunks = Vec::from_iter(layers.chain(cels));
    let length = chunks.concat().len() as u16 + 16;
    let mut header = words(&[length + 128, 0, 0xa5e0, 1, 4, 1, 32, 1]);
    header.resize(128, 0);
    [header, words(&[length, 0, 0xf1fa, chunks.len() as u16, 100, 0, 0, 0]), chunks.concat()].concat()
}

#[test]
fn aseprite_layers_are_flattened_as_aseprite_shows_them() {
    let [plain, hidden_group, member, reference] = [[1, 0, 0], [0, 1, 0], [1, 0, 1], [65, 0, 0]];
    let cels =
        [(0, 0, 255, 9, 10), (4, 0, 255, 0, 20), (2, 1, 255, 0, 30), (3, 2, 255, 0, 40), (5, 3, 51, 0, 255)];
    let sheet =
        Sheet::from_aseprite(&aseprite(&[plain, hidden_group, member, reference, plain, plain], &cels))
            .unwrap();
    assert_eq!(
        sheet.texture().to_pixmap().data(),
        [[10, 0, 0, 255], [0; 4], [0; 4], [51, 0, 0, 51]].as_flattened()
    );
    assert_fails(Sheet::from_aseprite(&aseprite(&[[1, 2, 0]], &[])), &["tilemap layer"]);
    assert_fails(Sheet::from_aseprite(&aseprite(&[plain], &[(1, 0, 255, 0, 0)])), &["damaged"]);
}

#[test]
fn an_aseprite_file_gives_its_tags_and_glitches_like_any_texture() {
    let sheet = Sheet::load(project_file("examples/assets/platformer/fox.aseprite")).unwrap();
    assert_eq!(sheet.animations(), ["all", "fall", "idle", "jump", "run"]);
    assert_eq!(frames_played(&sheet, "idle", 6), [0, 0, 0, 0, 0, 1]);
    let show = || picture_of(AnimatedSprite::new(&sheet).at(16.0, 16.0));
    let untouched = show();
    sheet.texture().glitch(Glitch::new(4).seed(3));
    assert!(show() != untouched);
    sheet.texture().restore();
    assert!(show() == untouched);
}

#[test]
fn a_cut_aseprite_file_is_an_error_and_a_damaged_one_never_panics() {
    let whole = aseprite(&[[1, 0, 0], [1, 0, 0]], &[(0, 0, 255, 0, 10), (1, 0, 99, 0, 20)]);
    for place in 0..whole.len() {
        assert!(Sheet::from_aseprite(&whole[..place]).is_err(), "cut at {place}");
        for byte in [0, 1, 2, 3, 8, 16, 255] {
            let mut damaged = whole.clone();
            damaged[place] = byte;
            drop(Sheet::from_aseprite(&damaged));
        }
    }
}
