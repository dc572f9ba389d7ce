//! Maps that are refused, and what is said about them.

use super::tiled::packed;
use super::*;

#[test]
fn other_kinds_of_map_are_refused_by_name() {
    let folder = Folder::new();
    for kind in ["isometric", "hexagonal", "staggered"] {
        let path = folder.save("level.tmx", tmx("", "").replace("orthogonal", kind));
        assert_fails(TileMap::load(path), &["level.tmx", kind, "not supported"]);
    }
    assert_fails(TileMap::load(folder.save("level.tmj", r#"{ "type": "map" }"#)), &["level.tmj", "JSON"]);
}

#[test]
fn a_fault_in_another_file_names_that_file() {
    let folder = Folder::new();
    let external = r#"<tileset firstgid="1" source="set.tsx"/>"#;
    assert_fails(folder.map("", external), &["level.tmx", "set.tsx", "os error 2"]);
    folder.save("set.tsx", TILESET.replace("tiles.png", "gone.png"));
    assert_fails(folder.map("", external), &["level.tmx", "set.tsx", "gone.png"]);
    folder.save("set.tsx", TILESET.replace("tilewidth", "tilebreadth"));
    assert_fails(folder.map("", external), &["set.tsx", "tilewidth"]);
    folder.save("loop.tx", r#"<template><object template="loop.tx"/></template>"#);
    assert_fails(
        folder.map("", r#"<objectgroup><object template="loop.tx"/></objectgroup>"#),
        &["loop.tx", "circle"],
    );
}

#[test]
fn unknown_tiles_and_wrong_counts_are_errors() {
    let folder = Folder::new();
    let with = |body: &str| folder.map("", &(TILESET.to_owned() + body));
    assert_fails(
        with(&layer(r#"name="ground""#, "1,1,1,5")),
        &["level.tmx", "ground", "[1, 1]", "unknown tile id 5"],
    );
    assert_fails(
        with(r#"<objectgroup><object id="7" gid="99"/></objectgroup>"#),
        &["object 7", "unknown tile id 99"],
    );
    assert_fails(folder.map("", &layer("", "1,0,0,0")), &["tile id 1 is in no tileset"]);
    assert_fails(with(&layer("", "1,1,1")), &["line 5", "2 × 2", "there are 3"]);
    assert_fails(with(&layer("", "1,x,1,1")), &["x is not a tile id"]);
    assert_fails(with(&layer(r#"offsetx="NaN""#, "1,1,1,1")), &["offsetx"]);
}

#[test]
fn a_map_that_unpacks_past_the_limit_is_refused() {
    let (folder, bomb) = (Folder::new(), packed("zstd", &vec![0; 1 << 20]));
    let sized = |side| folder.map("", &format!(r#"<layer width="{side}" height="{side}">{bomb}</layer>"#));
    assert_fails(sized(100_000), &["level.tmx", "limit", &halfcart::limits::MAX_MAP_CELLS.to_string()]);
    assert_fails(sized(2), &["there are more"]);
    assert_fails(folder.map("", &"<group>".repeat(50_000)), &["nested deeper"]);
}

#[test]
fn a_cut_map_is_an_error_and_a_damaged_one_never_panics() {
    let tiles = std::fs::read(Folder::new().path("tiles.png")).unwrap();
    let read = |_: &Path| Ok(tiles.clone());
    let objects = r#"<objectgroup><object gid="2" x="1" y="9" width="3" height="3"/></objectgroup>"#;
    let whole = tmx(
        "",
        &format!(
            r#"{TILESET}<group><layer width="2" height="2">{}</layer></group>{objects}"#,
            packed("zlib", &[1, 2, 3, 4])
        ),
    );
    assert!(TileMap::from_bytes(whole.as_bytes(), read).is_ok());
    for place in 0..whole.rfind("map>").unwrap() {
        assert!(TileMap::from_bytes(&whole.as_bytes()[..place], read).is_err(), "cut at {place}");
        let mut damaged = whole.clone().into_bytes();
        damaged[place] = b"09-<"[place % 4];
        drop(TileMap::from_bytes(&damaged, read).map(picture_of));
    }
}
