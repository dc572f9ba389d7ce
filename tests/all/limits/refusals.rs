use std::iter::repeat;

use halfcart::limits::*;
use halfcart::prelude::*;

use super::{nested, scene_file};
use crate::support::patchwork;

#[track_caller]
fn assert_names<T>(result: Result<T>, limit: impl ToString) {
    let error = result.err().expect("it is past the limit").to_string();
    assert!(error.contains(&limit.to_string()), "{error}");
}

#[test]
fn a_scene_file_is_read_at_each_limit_and_refused_one_past_it() {
    type Writer = fn(usize) -> String;
    let cases: [(usize, Writer); 7] = [
        (MAX_NESTING, |levels| nested(levels - 1, r#""z": 0"#)),
        (MAX_TEXT_CHARS, |count| format!(r#"{{"type": "label", "text": "{}"}}"#, "あ".repeat(count))),
        (MAX_FONT_SIZE as usize, |size| format!(r#"{{"type": "label", "text": "x", "size": {size}}}"#)),
        (MAX_CORNERS as usize, |count| format!(r#"{{"type": "star", "radius": 9, "points": {count}}}"#)),
        (MAX_PATH_SEGMENTS, |count| {
            format!(r#"{{"type": "path", "data": "M0 0{}"}}"#, "h1".repeat(count - 1))
        }),
        (MAX_SPREAD as usize, |radius| {
            format!(r#"{{"type": "group", "effects": [{{"type": "blur", "radius": {radius}}}]}}"#)
        }),
        (MAX_EFFECTS, |count| {
            format!(
                r#"{{"type": "group", "effects": [{}]}}"#,
                vec![r#"{"type": "shine", "amount": 1}"#; count].join(",")
            )
        }),
    ];
    for (limit, node) in cases {
        scene_file(&node(limit)).unwrap();
        assert_names(scene_file(&node(limit + 1)), limit);
    }
}

#[test]
fn a_picture_or_texture_past_the_limits_is_refused() {
    assert_names(Scene::from_json(r#"{"version": 1, "size": [8192, 8193]}"#, "."), MAX_PIXELS);
    assert_names(Scene::from_json(r#"{"version": 1, "size": [16385, 1]}"#, "."), MAX_SIDE);
    assert_names(Texture::from_pixmap(&Pixmap::new(MAX_SIDE + 1, 1).unwrap()), MAX_SIDE);
    assert_names(Texture::from_rgba(u32::MAX, u32::MAX, &[]), MAX_SIDE);
}

#[test]
fn a_scene_file_that_needs_too_many_large_surfaces_is_refused() {
    let glitched = |count, fields: &str| {
        let node = format!(r#"{{"type": "rect", {fields}, "effects": [{{"type": "glitch", "chip": 8}}]}}"#);
        scene_file(&vec![node; count].join(","))
    };
    assert_names(glitched(20, r#""size": [4000, 4000]"#), MAX_SCENE_SURFACE_PIXELS);
    let growing = r#""effects": [{"type": "blur", "radius": 500}]"#;
    assert_names(scene_file(&nested(50, growing)), MAX_SCENE_SURFACE_PIXELS);
    let swelling = r#""rotation": 45, "effects": [{"type": "glitch", "chip": 8}]"#;
    let tower = nested(50, swelling).replace(", \"position\": [32, 32]", "");
    assert_names(scene_file(&tower), MAX_SCENE_SURFACE_PIXELS);

    glitched(10, r#""size": [4000, 4000]"#).unwrap();
    glitched(20, r#""size": [4000, 4000], "clip": [0, 0, 500, 500]"#).unwrap();
    glitched(20, r#""size": [4000, 4000], "position": [9000, 0]"#).unwrap();
    glitched(5000, r#""size": [250, 250]"#).unwrap();
}

#[test]
fn endless_lists_of_frames_are_refused() -> Result {
    let art = patchwork(2, 2);
    assert_names(Sheet::new(&art, repeat(SheetFrame::new([0.0, 0.0, 1.0, 1.0]))), MAX_FRAMES);
    assert_names(Sheet::grid(&art, 1, 1)?.with_animation("still", Animation::new(repeat(0))), MAX_FRAMES);
    assert_names(Tileset::grid(&art, 1, 1)?.with_animation(0, repeat((1, 0.1))), MAX_FRAMES);
    Ok(())
}

#[test]
fn a_map_refuses_far_cells_and_too_many_tiles() -> Result {
    assert_names(Tileset::grid(&patchwork(513, 512), 1, 1), MAX_TILES);
    let mut map =
        TileMap::new(&Tileset::grid(&patchwork(1, 1), 1, 1)?).with_tiles("a", [((0, 0), Tile::new(0))]);
    map.set_tile("a", (MAX_CELL_DISTANCE, -MAX_CELL_DISTANCE), Tile::new(0))?;
    assert_names(map.set_tile("a", (MAX_CELL_DISTANCE + 1, 0), Tile::new(0)), MAX_CELL_DISTANCE);
    Ok(())
}

#[test]
fn the_manual_names_every_limit() {
    let (source, page) =
        (include_str!("../../../src/base/limits.rs"), include_str!("../../../docs/limits.md"));
    let names = source.lines().filter_map(|line| line.strip_prefix("pub const ")?.split(':').next());
    let missing: Vec<_> = names.filter(|name| !page.contains(&format!("`{name}`"))).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
