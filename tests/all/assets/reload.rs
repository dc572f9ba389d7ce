//! Saving a file under a running game.

use halfcart::LiveReload;

use super::*;

#[test]
fn a_broken_texture_shows_its_error_keeps_the_last_good_version_and_recovers() {
    let (folder, mut scene, mut reload) = (Folder::new(), Scene::new(200, 100), LiveReload::new());
    scene.add(Sprite::new(&Texture::load(folder.path("tiles.png")).unwrap()).anchor(0.0, 0.0));
    let before = picture(&mut scene);
    assert!(!reload.poll([&mut scene]) && reload.draw_errors(&before).is_none());

    folder.save("tiles.png", &std::fs::read(folder.path("tiles.png")).unwrap()[..40]);
    assert!(!reload.poll([&mut scene]) && picture(&mut scene) == before);
    assert_eq!(reload.errors()[0].file(), Some(&*folder.path("tiles.png")));
    assert!(reload.draw_errors(&before).unwrap() != before);

    folder.save_picture("tiles.png", &texture(30, 9, texel));
    assert!(reload.poll([&mut scene]) && reload.errors().is_empty());
    assert_eq!(pixel(&picture(&mut scene), 29, 8), texel(29, 8));
}

#[test]
fn a_saved_map_keeps_what_the_game_did_to_it() {
    let (folder, mut scene, mut reload) = (Folder::new(), Scene::new(8, 8), LiveReload::new());
    let save = |set: &str, csv| {
        let objects = r#"<objectgroup name="things"><object id="1" name="door"/></objectgroup>"#;
        folder.save("level.tmx", tmx("", &format!("{set}{}{objects}", layer(r#"name="a""#, csv))))
    };
    let map = scene.add(TileMap::load(save(TILESET, "1,1,1,1")).unwrap());
    scene[map].set_tile("a", (0, 0), None).unwrap();
    scene[map].object_mut(1).unwrap().visible = false;
    scene[map].layer_mut("things").unwrap().opacity = 0.5;
    for (csv, column) in [("1,1,1,2", 4), ("1,1,1,3", 8)] {
        save(TILESET, csv);
        assert!(reload.poll([&mut scene]));
        let shown = picture(&mut scene);
        assert_eq!([pixel(&shown, 0, 0), pixel(&shown, 4, 4)], [[0; 4], texel(column, 0)]);
        assert!(!scene[map].object("door").unwrap().visible && scene[map].layers[1].opacity == 0.5);
    }
    save(&TILESET.replace("tiles.png", "later.png"), "1,1,1,1");
    assert!(!reload.poll([&mut scene]) && reload.errors().len() == 1);
    folder.save_picture("later.png", &texture(4, 4, |_, _| [255; 4]));
    assert!(reload.poll([&mut scene]) && pixel(&picture(&mut scene), 4, 4) == [255; 4]);
}

#[test]
fn saved_sheets_and_fonts_show_as_if_loaded_afresh() {
    let folder = Folder::new();
    let save = |x: u32, font: &str| {
        folder.save(
            "tiles.json",
            format!(r#"{{ "frames": [{{ "frame": {{"x": {x}, "y": 0, "w": 4, "h": 4}} }}] }}"#),
        );
        folder.save("font.ttf", std::fs::read(project_file(font)).unwrap());
    };
    let build = || {
        let mut scene = Scene::new(64, 48);
        scene.add(AnimatedSprite::new(&Sheet::load(folder.path("tiles.json")).unwrap()).at(2.0, 2.0));
        scene.add(Label::new("Ag").font(&Font::load(folder.path("font.ttf")).unwrap()).at(32.0, 28.0));
        scene
    };
    save(0, "fonts/sans.ttf");
    let (mut scene, mut reload) = (build(), LiveReload::new());
    for (x, font) in [(4, "fonts/pixel.otf"), (8, "fonts/sans.ttf")] {
        let before = picture(&mut scene);
        save(x, font);
        reload.poll([&mut scene]);
        assert!(picture(&mut scene) != before && picture(&mut scene) == picture(&mut build()));
    }
}

fn scene_file(top: &str, children: &[&str]) -> String {
    format!(r#"{{ "version": 1, {top}, "children": [{}] }}"#, children.join(","))
}

const SUN: &str = r#"{ "type": "circle", "name": "sun", "radius": 6, "fill": "gold", "position": [12, 12] }"#;
const BOX: &str = r#"{ "type": "rect", "size": [9, 9], "position": [9, 9], "tweens": [{ "property": "rotation", "to": 90, "duration": 2 }] }"#;

#[test]
fn a_saved_scene_file_shows_as_if_loaded_afresh() {
    let (folder, mut reload) = (Folder::new(), LiveReload::new());
    let (small, large) = (r#""size": [24, 24]"#, r#""size": [40, 30], "background": "navy""#);
    let mut scene = Scene::load(folder.save("scene.json", scene_file(small, &[SUN]))).unwrap();
    scene.advance(0.7);
    let (nested, red) =
        (format!(r#"{{ "type": "group", "opacity": 0.5, "children": [{SUN}] }}"#), BOX.replace("90", "-70"));
    for (top, children) in [
        (small, &[SUN, BOX][..]),
        (small, &[BOX, SUN]),
        (large, &[&red]),
        (large, &[BOX, &nested]),
        (small, &[SUN]),
    ] {
        let mut fresh = Scene::load(folder.save("scene.json", scene_file(top, children))).unwrap();
        fresh.advance(0.7);
        assert!(reload.poll([&mut scene]) && picture(&mut scene) == picture(&mut fresh), "{children:?}");
    }
}

#[test]
fn a_saved_scene_file_brings_in_every_type_of_node() {
    let (folder, mut reload) = (Folder::new(), LiveReload::new());
    let mut scene = Scene::load(folder.save("scene.json", scene_file(r#""size": [9, 9]"#, &[]))).unwrap();
    for name in ["scene.json", "art.png", "blocks.fnt", "map.tmx"] {
        folder.save(name, std::fs::read(Path::new(crate::game::stored::FIRST_RELEASE).join(name)).unwrap());
    }
    assert!(reload.poll([&mut scene]));
    assert!(picture(&mut scene) == picture(&mut Scene::load(folder.path("scene.json")).unwrap()));
}

#[test]
fn a_game_keeps_its_handles_and_state_when_its_scene_file_is_saved() {
    let (folder, mut reload, size) = (Folder::new(), LiveReload::new(), r#""size": [24, 24]"#);
    let scene = Scene::load(folder.save("scene.json", scene_file(size, &[SUN]))).unwrap();
    let sun = scene.find::<Shape>("sun").unwrap();
    let mut player = Player::from_scene(scene, move |scene, _| scene[sun].position.x += 1.0);
    player.run(0.5).unwrap();
    let x = player.scene()[sun].position.x;
    for (children, expected) in
        [(&[BOX, SUN][..], (x, true)), (&[BOX], (x, false)), (&[&SUN.replace("12,", "5,")], (5.0, true))]
    {
        folder.save("scene.json", scene_file(size, children));
        player.reload(&mut reload);
        assert_eq!((player.scene()[sun].position.x, player.scene()[sun].visible), expected);
    }
}
