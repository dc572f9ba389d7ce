use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use halfcart::prelude::*;
use halfcart::{PlayerOptions, Saves, limits};
use serde::{Deserialize, Serialize};
use tempfile::tempdir;

use super::plain;
use super::probe::{names_in, probe};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Item {
    Key,
    Potion { doses: u8 },
    Note(String),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Progress {
    best: f32,
    chests: BTreeMap<(i32, i32), Item>,
    maybe: Option<Option<u128>>,
    place: Vec2,
}

#[test]
fn any_serde_value_comes_back_in_a_later_run() -> Result {
    let folder = tempdir()?;
    let items = [Item::Key, Item::Potion { doses: 3 }, Item::Note("勇者\n\"용사\"".into())];
    let chests = [(0, 1), (-2, 3), (4, 5)].into_iter().zip(items).collect();
    let progress =
        Progress { best: f32::INFINITY, chests, maybe: Some(Some(u128::MAX)), place: vec2(0.1, 1e-20) };
    let saves = || Saves::in_folder(folder.path().join("new/セーブ"));
    saves().save("slot 1", &progress)?;
    saves().save("slot 1", &progress)?;
    assert_eq!(saves().load("slot 1")?, Some(progress));
    assert_eq!(saves().load::<Progress>("slot 2")?, None);
    assert_eq!(names_in(&folder.path().join("new/セーブ")), ["slot 1.ron"]);
    Ok(())
}

#[test]
fn flattened_tagged_and_large_values_come_back() -> Result {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "type")]
    enum Enemy {
        Bat,
        Boss { name: String, rage: f32 },
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Room {
        #[serde(flatten)]
        enemy: Enemy,
        extra: serde_json::Value,
        tint: Color,
    }
    let enemies = [Enemy::Bat, Enemy::Boss { name: "\\)(".into(), rage: 0.5 }];
    let extra = serde_json::json!({ "a": [1, null, "x"] });
    let rooms = enemies.map(|enemy| Room { enemy, extra: extra.clone(), tint: Color::RED });
    let world = vec![rooms; 10_000];
    let folder = tempdir()?;
    let mut saves = Saves::in_folder(folder.path());
    saves.save("world", &world)?;
    saves.save("world", &world)?;
    assert!(saves.load("world")? == Some(world));
    assert_eq!(names_in(folder.path()), ["world.ron"]);
    Ok(())
}

#[test]
fn whatever_is_nested_little_enough_to_save_also_loads() -> Result {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Quest {
        Done,
        After { first: Box<Quest> },
    }
    let nested = |depth| (0..depth).fold(Quest::Done, |first, _| Quest::After { first: first.into() });
    let mut saves = Saves::in_memory();
    saves.save("quest", &nested(limits::MAX_SAVE_NESTING))?;
    assert!(
        saves.save("quest", &nested(limits::MAX_SAVE_NESTING + 1)).unwrap_err().to_string().contains("limit")
    );
    assert_eq!(saves.load("quest")?, Some(nested(limits::MAX_SAVE_NESTING)));
    Ok(())
}

#[test]
fn a_save_that_an_editor_wrote_again_still_loads() -> Result {
    let folder = tempdir()?;
    fs::write(folder.path().join("best.ron"), "\u{feff}(\r\n  version: 1,\r\n  value: 7,\r\n)\r\n")?;
    assert_eq!(Saves::in_folder(folder.path()).load("best")?, Some(7));
    Ok(())
}

#[test]
fn damaged_and_newer_saves_are_reported_and_kept() -> Result {
    let cases: [(&[u8], &str); 5] = [
        (b"", "damaged"),
        (b"(version: 1, value: 4", "damaged"),
        (b"(version: 1, value: \"four\")", "damaged"),
        (b"\xff\x00\x80", "UTF-8"),
        (b"(version: 3, value: (stars: 4))", "version 3, newer"),
    ];
    let folder = tempdir()?;
    let path = folder.path().join("best.ron");
    for (number, (bytes, cause)) in (1..).zip(cases) {
        fs::write(&path, bytes)?;
        let mut saves = Saves::in_folder(folder.path()).with_version(2);
        let error = saves.load::<u32>("best").unwrap_err();
        assert!(error.file() == Some(&*path) && error.to_string().contains(cause), "{error}");
        assert_eq!(fs::read(&path)?, bytes);
        saves.save("best", &5)?;
        assert_eq!(fs::read(folder.path().join(format!("best.kept-{number}.ron")))?, bytes);
        assert_eq!(saves.load("best")?, Some(5));
    }
    Ok(())
}

#[test]
fn a_newer_save_is_kept_even_if_it_was_never_loaded_and_an_older_one_loads() -> Result {
    let folder = tempdir()?;
    Saves::in_folder(folder.path()).with_version(2).save("best", &9)?;
    Saves::in_folder(folder.path()).save("best", &1)?;
    assert_eq!(names_in(folder.path()), ["best.kept-1.ron", "best.ron"]);
    assert_eq!(Saves::in_folder(folder.path()).with_version(2).load("best")?, Some(1));
    Ok(())
}

#[test]
fn a_game_can_carry_on_past_a_damaged_save() -> Result {
    let folder = tempdir()?;
    fs::write(folder.path().join("best.ron"), "(((((".repeat(100_000))?;
    let options = PlayerOptions { saves: Saves::in_folder(folder.path()), ..Default::default() };
    let player = Player::with_options(options, |frame| {
        Ok(Screen::with(plain(Color::RED), frame.load_or_default::<u32>("best"), |_, _, _| ()))
    })?;
    assert_eq!(player.state(), Some(&0_u32));
    Ok(())
}

#[test]
fn a_name_cannot_leave_the_folder() -> Result {
    let folder = tempdir()?;
    let outside = folder.path().join("outside").display().to_string();
    for name in
        ["", " ", "..", "../x", "a/b", "a\\b", "C:x", "a\0", "nul", "COM1", &outside, &"x".repeat(300)]
    {
        for mut saves in [Saves::in_folder(folder.path().join("saves")), Saves::in_memory()] {
            assert!(saves.save(name, &1).unwrap_err().to_string().contains("cannot name a save"), "{name:?}");
            assert!(saves.load::<u8>(name).is_err());
        }
    }
    assert!(names_in(folder.path()).is_empty());
    Ok(())
}

#[test]
fn a_folder_that_cannot_be_made_is_an_error() -> Result {
    let file = tempfile::NamedTempFile::new()?;
    let error = Saves::in_folder(file.path()).save("best", &1).unwrap_err();
    assert!(error.file().is_some_and(|path| path.starts_with(file.path())), "{error}");
    Ok(())
}

#[test]
fn a_process_killed_while_it_saves_leaves_a_whole_save() -> Result {
    let folder = tempdir()?;
    for round in 0..12 {
        let mut child = probe("save", folder.path()).stdout(Stdio::piped()).spawn()?;
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("> saved")));
        std::thread::sleep(Duration::from_millis(3 * round));
        child.kill()?;
        child.wait()?;
        let numbers: Vec<u64> = Saves::in_folder(folder.path().join("data")).load("big")?.unwrap();
        assert_eq!(numbers, vec![numbers[0]; 20_000]);
    }
    Ok(())
}
