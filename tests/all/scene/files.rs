use halfcart::limits;
use halfcart::prelude::*;

use crate::support::{Dice, ink};

const ASSETS: &str = "tests/reference/assets";

fn with_node(node: &str) -> Result<Scene> {
    let textures = r#""textures": {"hero": {"file": "hero.png"}}"#;
    Scene::from_json(
        &format!("{{\"version\": 1, \"size\": [64, 64], {textures},\n\"children\": [{node}]}}"),
        ASSETS,
    )
}

#[test]
fn a_fault_in_a_node_names_its_line_field_and_cause() {
    let faults = [
        (r#"{"type": "circel"}"#, "`type`: unknown type `circel`; expected one of `group`"),
        (r#"{"type": "circle", "radius": 4, "postion": [1, 2]}"#, "`postion`: unknown field"),
        (r#"{"type": "circle", "raduis": 4}"#, "`radius` is missing; found `raduis`"),
        (r#"{"type": "circle", "radius": 4, "radius": 5}"#, "`radius`: this is given twice"),
        (r#"{"type": "circle", "radius": "4"}"#, "`radius`: expected a number"),
        (r#"{"type": "circle", "radius": -4}"#, "`radius`: expected a number from 0"),
        (r#"{"type": "circle", "radius": 1e999}"#, "`radius`: expected a number"),
        (r#"{"type": "circle", "radius": 4, "fill": "bleu"}"#, "`fill`: \"bleu\" is not a CSS colour"),
        (
            r#"{"type": "circle", "radius": 4, "fill": {"stops": [[0, "red"]]}}"#,
            "either `linear` or `radial`",
        ),
        (
            r#"{"type": "group", "blend": "add"}"#,
            "`blend`: unknown variant `add`, expected one of `source-over`",
        ),
        (r#"{"type": "group", "position": [1]}"#, "`position`: expected a list of 2"),
        (r#"{"type": "group", "rotation": null}"#, "`rotation`: expected a number"),
        (
            r#"{"type": "group", "effects": [{"type": "shine", "amount": null}]}"#,
            "`amount`: expected a number",
        ),
        (r#"{"type": "group", "scale": null}"#, "`scale`: expected a number"),
        (r#"{"type": "group", "z": null}"#, "`z`: expected a number"),
        (r#"{"type": "group", "effects": [{"type": "glitch", "chip": null}]}"#, "`chip`: expected a number"),
        (
            r#"{"type": "group", "effects": [{"type": "mask", "shape": {"type": "label"}}]}"#,
            "unknown shape `label`; expected one of `rect`",
        ),
        (r#"{"type": "group", "radius": 4}"#, "`radius`: unknown field"),
        (r#"{"type": "star", "radius": 4, "points": 1e8}"#, "`points`: expected a number from 2 to 10000"),
        (r#"{"type": "polygon", "radius": 4, "sides": 3.5}"#, "`sides`: expected a whole number"),
        (r#"{"type": "path", "data": "M 0 0 L"}"#, "`data`: invalid path data"),
        (r#"{"type": "sprite", "texture": "villain"}"#, "there is no \"villain\" in `textures`"),
        (
            r#"{"type": "sprite", "texture": "hero", "frame": [0, 0, 999, 4]}"#,
            "`frame`: the frame is empty, or not within",
        ),
        (r#"{"type": "label", "text": "a", "font": "comic"}"#, "there is no \"comic\" in `fonts`"),
        (r#"{"type": "label", "text": "a", "size": 1e6}"#, "`size`: expected a number from 0 to 4096"),
        (
            r#"{"type": "group", "effects": [{"type": "glitch", "chip": 0}]}"#,
            "`chip`: expected a number from 1",
        ),
        (
            r#"{"type": "group", "tweens": [{"property": "shine", "to": 0, "duration": 1}]}"#,
            "no shine effect",
        ),
        (
            r#"{"type": "group", "tweens": [{"property": "scale", "to": 0, "duration": 1, "ease": "fast"}]}"#,
            "`ease`",
        ),
    ];
    for (node, cause) in faults {
        let message = with_node(node).expect_err(node).to_string();
        assert!(message.starts_with("line 2, column ") && message.contains(cause), "{node}: {message}");
    }
}

#[test]
fn a_fault_in_the_file_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let faults = [
        ("", "invalid JSON"),
        ("[]", "expected an object"),
        (r#"{"version": 2, "size": [1, 1], "novelty": 1}"#, "unknown version 2"),
        (r#"{"size": [1, 1]}"#, "`version` is missing"),
        (r#"{"version": 1, "size": [0, 1]}"#, "`size`"),
        (r#"{"version": 1, "size": [16000, 16000]}"#, "outside the limits"),
        (r#"{"version": 1, "size": [1, 1], "textures": {"a": {"file": "gone.png"}}}"#, "gone.png"),
        (r#"{"version": 1, "size": [1, 1], "fonts": {"a": "scene.json"}}"#, "font"),
    ];
    for (index, (json, cause)) in faults.into_iter().enumerate() {
        let path = folder.path().join(index.to_string()).join("scene.json");
        std::fs::create_dir(path.parent().unwrap()).unwrap();
        std::fs::write(&path, json).unwrap();
        let error = Scene::load(&path).expect_err(json);
        assert!(error.file() == Some(&path) && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn nesting_is_allowed_up_to_its_limit() {
    let nested =
        |depth: usize| with_node(&(r#"{"type": "group", "children": ["#.repeat(depth) + &"]}".repeat(depth)));
    assert_eq!(nested(limits::MAX_NESTING).unwrap().node_count(), limits::MAX_NESTING);
    assert!(nested(100_000).unwrap_err().to_string().contains("nested deeper than the limit"));
}

#[test]
fn too_many_nodes_are_refused_before_any_is_read() {
    let zeros = |count| vec!["0"; count].join(",");
    let nested = format!(r#"{{"type": "group", "children": [{}]}}, 0"#, zeros(limits::MAX_NODES - 1));
    for nodes in [zeros(limits::MAX_NODES + 1), nested] {
        assert!(with_node(&nodes).unwrap_err().to_string().contains("more than the limit of 2000000"));
    }
}

#[test]
fn a_font_that_is_named_twice_is_loaded_once() {
    let json = r#"{"version": 1, "size": [9, 9], "fonts": {"a": "sans.ttf", "b": "./sans.ttf"}, "children": [
        {"type": "label", "name": "a", "text": "", "font": "a"}, {"type": "label", "name": "b", "text": "", "font": "b"}]}"#;
    let scene = Scene::from_json(json, ASSETS).unwrap();
    let [a, b] = ["a", "b"].map(|name| &scene[scene.find::<Label>(name).unwrap()].font);
    assert_eq!(a, b);
}

#[test]
fn a_glitch_on_a_vast_node_paints_a_coarse_surface() {
    for size in [r#""radius": 1e9, "scale": 4e5, "rotation": 5"#, r#""radius": 4e5, "scale": 0.5"#] {
        let mut scene = with_node(&format!(
            r#"{{"type": "star", {size}, "effects": [{{"type": "glitch", "seed": 7}}]}}"#
        ))
        .unwrap();
        scene.render();
        let painted = scene.stats().pixels_painted;
        assert!((1..limits::MAX_SURFACE_PIXELS).contains(&painted), "{painted}");
    }
}

#[test]
fn the_products_own_fields_are_read() {
    let nodes = r#"{"type": "ellipse", "size": [40, 20], "position": [32, 32], "name": "egg", "z": 3.0, "clip": null},
        {"type": "path", "data": "M0 2H60", "stroke": "red", "stroke_width": 2, "dash": [5], "cap": "butt", "join": "round"},
        {"type": "heart", "radius": 0}"#;
    let mut scene = with_node(nodes).unwrap();
    assert_eq!(scene[scene.find::<Shape>("egg").unwrap()].z, 3);
    assert!((ink(scene.render()) - (628.0 + 60.0)).abs() < 5.0);
}

#[test]
fn of_two_tweens_on_one_property_the_later_wins() {
    let tweens = r#"[{"property": "rotation", "to": 90, "duration": 1}, {"property": "rotation", "to": 20, "duration": 1, "delay": 1}]"#;
    let mut scene =
        with_node(&format!(r#"{{"type": "group", "name": "a", "rotation": 10, "tweens": {tweens}}}"#))
            .unwrap();
    let node = scene.find::<Group>("a").unwrap();
    for (time, rotation) in [(0.5, 10.0), (1.5, 15.0)] {
        scene.advance_to(time);
        assert_eq!(scene[node].rotation, rotation);
    }
}

#[test]
fn a_damaged_scene_is_drawn_or_refused_with_a_place() {
    let names = [
        "tree-clip-rotated",
        "tween-properties",
        "glitch-and-shine",
        "paint-radial",
        "label-wrap",
        "shape-path-curves",
    ];
    let files = names.map(|name| std::fs::read(format!("tests/reference/cases/{name}.json")).unwrap());
    let mut dice = Dice::new(6);
    for _ in 0..600 {
        let mut bytes = dice.pick(&files);
        let place = dice.below(bytes.len() as u32) as usize;
        bytes.splice(
            place..=place,
            dice.pick(&["", "-", "0", "e9", "\"", "[", "}", ",", "null", "."]).bytes(),
        );
        match Scene::from_json(&String::from_utf8_lossy(&bytes), "tests/reference/cases") {
            Ok(mut scene) => assert_eq!(scene.render().width(), scene.width()),
            Err(error) => assert!(error.to_string().contains("line "), "{error}"),
        }
    }
}
