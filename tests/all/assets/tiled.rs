//! Maps as Tiled saves them.

use std::io::Write;

use base64::Engine;
use flate2::write::{GzEncoder, ZlibEncoder};

use super::*;

pub(super) fn packed(compression: &str, ids: &[u32]) -> String {
    let bytes: Vec<_> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "gzip" => GzEncoder::new(&mut out, Default::default()).write_all(&bytes).unwrap(),
        "zlib" => ZlibEncoder::new(&mut out, Default::default()).write_all(&bytes).unwrap(),
        "zstd" => {
            out = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => out = bytes,
    }
    let text = base64::prelude::BASE64_STANDARD.encode(out);
    format!("<data encoding=\"base64\" compression=\"{compression}\">\n   {text}\n  </data>")
}

fn with_tiles(tiles: &str) -> String {
    TILESET.replace("</tileset>", &format!("{tiles}</tileset>"))
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let folder = Folder::new();
    let plain = [
        r#"<data encoding="csv">1,0,3,4</data>"#,
        r#"<data><tile gid="1"/><tile/><tile gid="3"/><tile gid="4"/></data>"#,
    ];
    let all = ["", "gzip", "zlib", "zstd"].map(|compression| packed(compression, &[1, 0, 3, 4]));
    for data in all.iter().map(String::as_str).chain(plain) {
        let shown = picture_of(
            folder.map("", &format!(r#"{TILESET}<layer width="2" height="2">{data}</layer>"#)).unwrap(),
        );
        let found = [(1, 2), (5, 2), (1, 6), (7, 7)].map(|(x, y)| pixel(&shown, x, y));
        assert_eq!(found, [texel(1, 2), [0; 4], texel(9, 2), texel(15, 3)], "{data}");
    }
}

#[test]
fn an_infinite_map_reaches_into_negative_cells() {
    let chunks = r#"<chunk x="-2" y="-1" width="2" height="1">2,3</chunk> <chunk x="9000" y="0" width="1" height="1">4</chunk>"#;
    let body = format!(
        r#"{TILESET}<layer name="a" width="2" height="2"><data encoding="csv">{chunks}</data></layer>"#
    );
    let map = Folder::new().map(r#"infinite="1""#, &body).unwrap();
    assert_eq!(map.tile("a", (9000, 0)), Some(Tile::new(3)));
    assert_eq!(map.bounds(), Rect::from_corners((-8.0, -4.0), (36004.0, 4.0)));
    assert_eq!(pixel(&picture_of(map.at(8.0, 4.0)), 4, 0), texel(8, 0));
}

#[test]
fn all_eight_orientations_draw_correctly_and_keep_their_properties() {
    let folder = Folder::new();
    let set = with_tiles(
        r#"<tile id="1" type="gem"><properties><property name="worth" type="int" value="5"/></properties></tile>"#,
    );
    for flags in 0..8_u32 {
        let map = folder
            .map("", &(set.clone() + &layer(r#"name="a""#, &format!("{},0,0,0", flags << 29 | 2))))
            .unwrap();
        let info = map.info(map.tile("a", (0, 0)).unwrap()).unwrap();
        assert_eq!((info.class.as_str(), info.properties.number("worth")), ("gem", Some(5.0)));
        let shown = picture_of(map);
        for (x, y) in (0..16).map(|index| (index % 4, index / 4)) {
            // Tiled swaps the axes first, then flips across, then down.
            let (across, down) = if flags & 1 == 0 { (x, y) } else { (y, x) };
            let across = if flags & 4 == 0 { across } else { 3 - across };
            let down = if flags & 2 == 0 { down } else { 3 - down };
            assert_eq!(pixel(&shown, across, down), texel(4 + x, y), "flags {flags:03b}");
        }
    }
}

#[test]
fn tall_tiles_stand_on_their_cell_with_margin_spacing_offset_and_order() {
    let folder = Folder::new();
    folder.save_picture("art/tall.png", &texture(12, 10, texel));
    let image = r#"<tileoffset x="1" y="0"/><image source="..\art\tall.png" trans="083064"/>"#;
    folder.save(
        "sets/tall.tsx",
        format!(r#"<tileset tilewidth="4" tileheight="8" margin="1" spacing="2">{image}</tileset>"#),
    );
    let body = r#"<tileset firstgid="7" source="sets/tall.tsx"/>"#.to_owned() + &layer("", "8,0,8,7");
    let [down, up] = ["right-down", "right-up"]
        .map(|order| picture_of(folder.map(&format!(r#"renderorder="{order}""#), &body).unwrap()));
    assert_eq!(
        [pixel(&down, 0, 0), pixel(&down, 1, 0), pixel(&up, 1, 0)],
        [[0; 4], texel(7, 1), texel(7, 5)]
    );
    assert_eq!([pixel(&down, 5, 0), pixel(&down, 6, 0)], [[0; 4], texel(2, 1)], "the key colour is clear");
}

#[test]
fn animated_tiles_follow_the_scenes_time() {
    let set = with_tiles(
        r#"<tile id="0"><animation><frame tileid="2" duration="100"/><frame tileid="3" duration="200"/></animation></tile>"#,
    );
    let mut scene = Scene::new(8, 8);
    scene.add(Folder::new().map("", &(set + &layer("", "1,0,0,0"))).unwrap());
    for (time, column) in [(0.0, 8), (0.09, 8), (0.1, 12), (0.3, 8), (300.1, 12)] {
        scene.advance_to(time);
        assert_eq!(pixel(&picture(&mut scene), 0, 0), texel(column, 0), "at {time}");
    }
}

#[test]
fn groups_pass_on_offset_opacity_tint_and_visibility() {
    let inner = layer(r##"name="a" offsety="3" opacity="0.5" tintcolor="#00ffff""##, "2,0,0,0");
    let body = format!(
        r##"{TILESET}<group name="g" offsetx="10" opacity="0.5" tintcolor="#ff00ff">{inner}</group>"##
    );
    let mut map = Folder::new().map("", &body).unwrap();
    assert_eq!(pixel(&picture_of(map.clone()), 10, 3), [0, 0, 25, 64]);
    map.layer_mut("g").unwrap().visible = false;
    assert_eq!(pixel(&picture_of(map), 10, 3), [0; 4]);
}

#[test]
fn a_translucent_tint_fades_the_layer_without_darkening_it() {
    let shown = |attributes| {
        picture_of(Folder::new().map("", &(TILESET.to_owned() + &layer(attributes, "2,0,0,0"))).unwrap())
    };
    assert!(shown(r##"tintcolor="#3300ffff""##) == shown(r##"tintcolor="#00ffff" opacity="0.2""##));
}

#[test]
fn image_layers_repeat_and_scroll_by_their_parallax() {
    let body = r#"<imagelayer parallaxx="0.25" repeatx="1"><image source="tiles.png"/></imagelayer><imagelayer><image source=""/></imagelayer>"#;
    for (attributes, scale, column) in [("", 1.0, 2), ("", 2.0, 1), (r#"parallaxoriginx="1016""#, 1.0, 8)] {
        let mut scene = Scene::new(32, 32);
        scene.add(Folder::new().map(attributes, body).unwrap().scale(scale));
        scene.camera.position.x += 1000.0 - if attributes.is_empty() { 992.0 } else { 0.0 };
        scene.advance(0.0);
        let shown = picture(&mut scene);
        assert_eq!(
            [pixel(&shown, 0, 0), pixel(&shown, 0, 8)],
            [texel(column, 0), [0; 4]],
            "{attributes} × {scale}"
        );
    }
}

#[test]
fn objects_come_with_their_templates_shapes_and_properties() {
    let folder = Folder::new();
    let tile = r#"<tile id="9" type="chest" x="4" y="0" width="4" height="2"><properties><property name="gold" type="int" value="1"/></properties><image source="tiles.png"/></tile>"#;
    folder.save("things.tsx", format!(r#"<tileset tilewidth="4" tileheight="2">{tile}</tileset>"#));
    let object = r#"<object name="loot" gid="10" width="8" height="4"><properties><property name="locked" type="bool" value="true"/></properties></object>"#;
    folder.save(
        "templates/chest.tx",
        format!(r#"<template><tileset firstgid="1" source="../things.tsx"/>{object}</template>"#),
    );
    let body = r##"<properties><property name="tint" type="color" value="#80ff0000"/><property name="unset" type="color" value=""/>
        <property name="story">one &amp;
two</property></properties>
        <objectgroup><object id="1" template="templates/chest.tx" x="10" y="2" rotation="90"/>
        <object id="2" name="path" class="patrol" x="5" y="6"><polyline points="0,0 10,-2"/></object>
        <object id="3" x="0" y="0" width="9" height="9"><ellipse/></object></objectgroup>"##;
    let map = folder.map("", body).unwrap();
    assert_eq!(map.properties.get("tint"), Some(&Property::Color(Color::rgba(255, 0, 0, 128))));
    assert_eq!(map.properties.text("story"), Some("one &\ntwo"));
    let (loot, path) = (map.object("loot").unwrap(), map.object("path").unwrap());
    assert_eq!((loot.class.as_str(), loot.bounds()), ("chest", Rect::new(10.0, 2.0, 4.0, 8.0)));
    assert_eq!((loot.properties.flag("locked"), loot.properties.number("gold")), (Some(true), Some(1.0)));
    assert_eq!((path.class.as_str(), path.bounds()), ("patrol", Rect::new(5.0, 4.0, 10.0, 2.0)));
    let shown = picture_of(map);
    assert_eq!(
        [pixel(&shown, 10, 2), pixel(&shown, 13, 9), pixel(&shown, 4, 4)],
        [texel(4, 1), texel(7, 0), [0; 4]]
    );
}

#[test]
fn crlf_a_byte_order_mark_and_bytes_give_the_same_picture() {
    let folder = Folder::new();
    let map = tmx("", &(r#"<tileset firstgid="1" source="set.tsx"/>"#.to_owned() + &layer("", "1,2,\n3,4")));
    let scene = "{ \"version\": 1, \"size\": [32, 32],\n\"children\": [{ \"type\": \"tilemap\", \"file\": \"level.tmx\" }] }\n";
    let [clean, windows] = [("", "\n"), ("\u{feff}", "\r\n")].map(|(mark, newline)| {
        let save = |name, text: &str| folder.save(name, mark.to_owned() + &text.replace('\n', newline));
        save("set.tsx", &TILESET.replace('>', ">\n"));
        save("level.tmx", &map);
        picture(&mut Scene::load(save("scene.json", scene)).unwrap())
    });
    assert!(clean == windows && pixel(&clean, 7, 7) == texel(15, 3));
    let from_bytes =
        TileMap::from_bytes(map.as_bytes(), |name| Ok(std::fs::read(folder.0.path().join(name))?));
    assert!(picture_of(from_bytes.unwrap()) == clean);
}

#[test]
fn half_pixels_round_up_as_in_tiled() {
    let objects = r#"<objectgroup><object gid="2" x="10.5" y="14.5"/></objectgroup>"#;
    let body = format!("{TILESET}{}{objects}", layer(r#"offsetx="0.5""#, "1,0,0,0"));
    let shown = picture_of(Folder::new().map("", &body).unwrap());
    assert_eq!([pixel(&shown, 1, 0), pixel(&shown, 11, 11)], [texel(0, 0), texel(4, 0)]);
}
