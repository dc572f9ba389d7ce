//! Files that earlier releases wrote, or read. Every later release must open them, so they are never written
//! again: a release that changes a format adds a folder of its own beside them.

use std::collections::BTreeMap;
use std::path::Path;

use halfcart::prelude::*;
use halfcart::{Replay, Saves};
use serde::{Deserialize, Serialize};

pub(crate) const FIRST_RELEASE: &str = "tests/all/game/stored/0.1.0";

#[test]
fn a_scene_file_with_every_field_still_shows_its_picture() -> Result {
    let folder = Path::new(FIRST_RELEASE);
    let mut scene = Scene::load(folder.join("scene.json"))?;
    assert_eq!(scene.node_count(), 14);
    scene.advance_to(0.5);
    let stored = Texture::load(folder.join("scene.png"))?.to_pixmap();
    // Anti-aliasing may change between releases.
    let changed =
        scene.render().data().iter().zip(stored.data()).filter(|(now, then)| now.abs_diff(**then) > 32);
    assert!(changed.count() <= 24);
    Ok(())
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Item {
    Key,
    Potion { doses: u8 },
    Note(String),
}

/// Holds each type of ours that can be saved.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    best: f32,
    chests: BTreeMap<(i32, i32), Item>,
    gold: Option<u128>,
    place: Vec2,
    tint: Color,
    jump: Key,
}

fn progress() -> Progress {
    let items = [Item::Key, Item::Potion { doses: 3 }, Item::Note("勇者\n\"용사\"".into())];
    Progress {
        best: f32::INFINITY,
        chests: [(0, 1), (-2, 3), (4, 5)].into_iter().zip(items).collect(),
        gold: Some(u128::MAX),
        place: vec2(0.1, -2.0),
        tint: Color::rgba(1, 2, 3, 4),
        jump: Key::PadSouth,
    }
}

#[test]
fn a_save_still_loads() -> Result {
    assert_eq!(Saves::in_folder(FIRST_RELEASE).with_version(2).load("progress")?, Some(progress()));
    Ok(())
}

/// Changes all that a replay's fingerprint covers, and notes what it hears.
pub(crate) fn game(frame: &mut Frame) -> Result<Screen> {
    let mut scene = Scene::new(64, 64);
    let label = scene.add(Label::new(frame.load::<String>("name")?.unwrap_or_default()));
    Ok(Screen::with(scene, Vec::<Event>::new(), move |heard, scene, frame| {
        heard.extend(frame.events());
        scene.camera.position.x += frame.dt;
        let node = &mut scene[label];
        node.position = frame.pointer();
        (node.rotation, node.scale.y) = (frame.rng.range(0.0..360.0), frame.rng.range(1..9) as f32);
        node.visible = frame.rng.chance(0.5);
        node.text += frame.typed();
    }))
}

/// Each kind of event, and each key that there was.
fn script() -> Result<Vec<Event>> {
    let keys: Vec<Key> = Saves::in_folder(FIRST_RELEASE).load("keys")?.unwrap();
    let others = [
        Event::Release(Key::A),
        Event::Tilt(Key::LeftStickUp, 200),
        Event::Move(vec2(20.125, -3.0)),
        Event::Move(vec2(0.1, 7.0)),
        Event::Wheel(vec2(0.0, -1.5)),
        Event::Text('あ'),
        Event::FocusLost,
    ];
    Ok(keys.into_iter().map(Event::Press).chain(others).collect())
}

#[test]
fn replays_still_play_to_their_end() -> Result {
    for name in ["ended.replay", "killed.replay"] {
        let replay = Replay::load(Path::new(FIRST_RELEASE).join(name))?;
        assert_eq!(replay.seed(), 0x0123_4567_89ab_cdef);
        let mut player = Player::replaying(replay, game)?;
        player.run(60.0)?;
        assert_eq!(player.state(), Some(&script()?));
        assert_eq!((player.tick(), player.saved("name")?), (script()?.len() as u64, Some("ねこ".to_owned())));
    }
    Ok(())
}
