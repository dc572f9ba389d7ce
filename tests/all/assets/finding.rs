//! Where relative paths lead. Each case runs in a process of its own, from its own folder.

use std::process::Command;

use halfcart::Assets;

use super::*;

/// In the child process, checks one load. Otherwise there is nothing to check.
fn serve_child() -> bool {
    let Ok(path) = std::env::var("FINDING_PATH") else { return false };
    if std::env::var("FINDING_EMBEDS").is_ok() {
        use halfcart::embedding::{include_dir, install};
        static FOLDER: include_dir::Dir =
            include_dir::include_dir!("$CARGO_MANIFEST_DIR/examples/assets/platformer");
        install(&FOLDER, "project", "$CARGO_MANIFEST_DIR/assets", false);
    }
    println!("found {:?}", TileMap::load(path).map(|map| map.cell_size.x));
    true
}

#[test]
fn assets_are_found_from_cargo_beside_the_executable_and_inside_it() {
    if serve_child() {
        return;
    }
    let folder = Folder::new();
    for place in ["project/assets", "shipped/assets"] {
        folder.save_picture(&format!("{place}/tiles.png"), &texture(16, 4, texel));
        folder.save(&format!("{place}/maps/one.tmx"), tmx("", &TILESET.replace("tiles.png", "../tiles.png")));
    }
    // A file of the same name in the working directory must not stand in for the map's own.
    folder.save("tiles.png", "not a picture");
    std::fs::create_dir(folder.path("maps")).unwrap();
    let run = |executable: &str, path: &str, variables: &[(&str, &Path)]| {
        let (own, copy) = (std::env::current_exe().unwrap(), folder.path(executable));
        if !copy.exists() && std::fs::hard_link(&own, &copy).is_err() {
            std::fs::copy(&own, &copy).unwrap();
        }
        let mut command = Command::new(copy);
        command.args(["assets_are_found_from_cargo", "--nocapture"]).current_dir(folder.path(""));
        command.env_remove("CARGO_MANIFEST_DIR").env("FINDING_PATH", path).envs(variables.iter().copied());
        let output = String::from_utf8(command.output().unwrap().stdout).unwrap();
        output
            .lines()
            .find_map(|line| Some(line.split_once("found Ok").or(line.split_once("found Err"))?.1.to_owned()))
            .unwrap()
    };
    let (project, embeds) = (folder.path("project"), [("FINDING_EMBEDS", Path::new("1"))]);
    for path in ["maps/one.tmx", "assets/maps/one.tmx"] {
        assert!(run("game.exe", path, &[]).contains("one.tmx"));
        assert_eq!(run("game.exe", path, &[("CARGO_MANIFEST_DIR", &project)]), "(4.0)");
        assert_eq!(run("shipped/game.exe", path, &[]), "(4.0)");
        assert!(run("game.exe", path, &embeds).contains("was not embedded"));
    }
    for path in ["level.tmx", "./assets/level.tmx"] {
        assert_eq!(run("game.exe", path, &embeds), "(16.0)");
    }
}

#[test]
fn the_store_loads_each_file_once() {
    let (folder, mut assets) = (Folder::new(), Assets::default());
    assert_fails(assets.get::<Texture>(folder.path("later.png")), &["later.png"]);
    let first: Texture = assets.get(folder.save_picture("later.png", &texture(2, 2, texel))).unwrap();
    std::fs::remove_file(folder.path("later.png")).unwrap();
    assert_eq!(assets.get(folder.path("art/../later.png")), Ok(first));
    assets.clear();
    assert!(assets.get::<Texture>(folder.path("later.png")).is_err());
}
