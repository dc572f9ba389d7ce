use halfcart::prelude::*;
use halfcart::{PlayerOptions, Replay, Saves};
use tempfile::tempdir;

use crate::game::probe::wander;
use crate::game::{answers, plain};

fn game(frame: &mut Frame) -> Result<Screen> {
    wander(frame, u32::MAX)
}

fn keeping(saves: Saves) -> PlayerOptions {
    PlayerOptions { seed: 77, saves, keep_replay: true, ..Default::default() }
}

/// Plays `game` for two seconds, with a jump four times a second.
fn played(saves: Saves) -> Result<Player> {
    let mut player = Player::with_options(keeping(saves), game)?;
    (0..8).try_for_each(|_| player.tap(Key::Space).run(0.25))?;
    Ok(player)
}

#[test]
fn a_replay_brings_its_seed_and_starting_saves_and_ignores_other_input() -> Result {
    let folder = tempdir()?;
    let saves = || Saves::in_folder(folder.path());
    saves().save("runs", &41)?;
    let mut live = played(saves())?;
    let path = folder.path().join("run.replay");
    live.replay().unwrap().save(&path)?;

    let mut again = Player::replaying(Replay::load(&path)?, game)?;
    again.run(0.1)?;
    again.tap(Key::Space).run(60.0)?;
    assert_eq!((again.tick(), again.is_finished(), again.saved("runs")?), (120, true, Some(42)));
    assert!(again.render() == live.render());
    Ok(())
}

#[test]
fn any_events_come_back_in_their_ticks() -> Result {
    fn listen(_: &mut Frame) -> Result<Screen> {
        Ok(Screen::with(plain(Color::RED), Vec::new(), |heard, _, frame| heard.push(frame.events().to_vec())))
    }
    let (mut live, mut rng) = (Player::with_options(keeping(Saves::in_memory()), listen)?, Random::new(1));
    for _ in 0..3000 {
        let key = *rng.pick(Key::ALL).unwrap();
        let point = rng.direction() * *rng.pick(&[0.0, 3.0, 900.0, 1e9, 1e30]).unwrap();
        let events = [
            Event::Press(key),
            Event::Release(key),
            Event::Tilt(key, rng.range(0..=255)),
            Event::Move(point),
            Event::Move(point.round()),
            Event::Wheel(point),
            Event::Text(*rng.pick(&['a', 'あ', '\u{10ffff}']).unwrap()),
            Event::FocusLost,
        ];
        live.send(*rng.pick(&events).unwrap());
        if rng.chance(0.3) {
            live.step()?;
        }
    }
    let mut again = Player::replaying(Replay::from_bytes(&live.replay().unwrap().to_bytes())?, listen)?;
    assert_eq!(answers::<Vec<Event>>(&mut again, 3000), answers::<Vec<Event>>(&mut live, 0));
    Ok(())
}

#[test]
fn a_changed_game_goes_astray_at_the_tick_of_the_change() -> Result {
    type Change = fn(&mut Node<Label>, &mut Frame);
    fn changed_at_tick_50(change: Change) -> impl FnOnce(&mut Frame) -> Result<Screen> {
        let mut scene = plain(Color::RED);
        let label = scene.add(Label::new("0"));
        move |_| {
            Ok(Screen::new(scene, move |scene, frame| {
                if frame.tick == 50 {
                    change(&mut scene[label], frame);
                }
            }))
        }
    }
    let folder = tempdir()?;
    let path = folder.path().join("old.replay");
    let mut live = Player::with_options(keeping(Saves::in_memory()), changed_at_tick_50(|_, _| ()))?;
    live.run(2.0)?;
    live.replay().unwrap().save(&path)?;
    let changes: [Change; 5] = [
        |label, _| label.position.x += 0.01,
        |label, _| label.text = "1".into(),
        |label, _| label.visible = false,
        |_, frame| _ = frame.rng.chance(0.5),
        |_, frame| frame.quit(),
    ];
    for change in changes {
        let error =
            Player::replaying(Replay::load(&path)?, changed_at_tick_50(change))?.run(5.0).unwrap_err();
        assert!(error.file() == Some(&*path) && error.to_string().contains("astray at tick 50 "), "{error}");
    }
    Ok(())
}

#[test]
fn cut_damaged_and_newer_replays_name_the_file_and_the_cause() -> Result {
    let bytes = played(Saves::in_memory())?.replay().unwrap().to_bytes();
    let cause = |bytes: &[u8]| Replay::from_bytes(bytes).unwrap_err().to_string();
    for length in 0..bytes.len() {
        assert!(cause(&bytes[..length]).contains("cut short"), "at {length}: {}", cause(&bytes[..length]));
    }
    for index in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[index] ^= 0x10;
        // A few bytes of gzip's header mean nothing.
        assert!(Replay::from_bytes(&flipped).ok().is_none_or(|replay| replay.to_bytes() == bytes));
    }
    assert!(cause(&[&bytes, &b"more"[..]].concat()).contains("damaged"));
    assert!(cause(b"GIF89a").contains("not a halfcart replay"));

    let folder = tempdir()?;
    let path = folder.path().join("next.replay");
    std::fs::write(&path, b"halfcart replay\n\x02whatever")?;
    let error = Replay::load(&path).unwrap_err();
    assert!(error.file() == Some(&*path) && error.to_string().contains("version 2, newer"), "{error}");
    Ok(())
}

#[test]
fn a_streamed_replay_holds_the_tick_that_is_running_and_the_saves_that_it_has_read() -> Result {
    let folder = tempdir()?;
    let [path, copy] = ["run.replay", "copy.replay"].map(|name| folder.path().join(name));
    let game = || {
        let (path, copy) = (path.clone(), copy.clone());
        |_: &mut Frame| {
            Ok(Screen::with(plain(Color::RED), None::<u32>, move |found, _, frame| {
                if frame.pressed(Key::Space) {
                    *found = frame.load("level")?;
                    std::fs::copy(&path, &copy)?;
                }
                Ok(())
            }))
        }
    };
    let mut saves = Saves::in_memory();
    saves.save("level", &7)?;
    let mut live = Player::with_options(keeping(saves), game())?;
    live.move_pointer((5.0, 5.0)).run(0.1)?;
    live.stream_replay(&path)?;
    live.move_pointer((9.0, 1.0)).run(0.1)?;
    live.tap(Key::Space).run(0.1)?;
    assert_eq!(Replay::load(&path)?.to_bytes(), live.replay().unwrap().to_bytes());

    let mut again = Player::replaying(Replay::load(&copy)?, game())?;
    again.run(1.0)?;
    assert_eq!((again.tick(), again.state()), (13, Some(&Some(7_u32))));

    // A kill in the middle of a write loses only that record.
    let bytes = std::fs::read(&path)?;
    let ticks = |cut| Replay::from_bytes(&bytes[..bytes.len() - cut]).map(|replay| replay.ticks());
    assert_eq!([ticks(1)?, ticks(2)?, ticks(3)?, ticks(4)?], [18, 18, 17, 17]);
    assert!(Player::new(game())?.stream_replay(&path).unwrap_err().to_string().contains("keep_replay"));
    Ok(())
}

#[test]
fn a_small_replay_cannot_ask_for_much_memory() {
    // One tick, of 2²¹ events.
    let body = [&[0, 1, 1, 0, 0x81, 0x80, 0x80, 0x01][..], &vec![8; 1 << 21], &[0, 0]].concat();
    let error = Replay::from_bytes(&super::packed(&body)).unwrap_err().to_string();
    assert!(error.contains("limit") && error.contains("events in one tick"), "{error}");
}

#[test]
fn a_minute_of_busy_input_is_under_20_kb() -> Result {
    let (mut player, mut rng) = (Player::with_options(keeping(Saves::in_memory()), game)?, Random::new(2));
    let mut pointer = Vec2::ZERO;
    // In every tick the pointer jerks up to 30 px, to the precision of a window, and ten keys change a second.
    for _ in 0..3600 {
        pointer += (rng.direction() * rng.range(0.0..30.0) * 8.0).round() / 8.0;
        player.move_pointer(pointer);
        if rng.chance(1.0 / 3.0) {
            player.set_held(
                *rng.pick(&[Key::Space, Key::Left, Key::Up, Key::MouseLeft]).unwrap(),
                rng.chance(0.5),
            );
        }
        player.step()?;
    }
    let size = player.replay().unwrap().to_bytes().len();
    println!("{size} bytes");
    assert!(size < 20_000, "{size} bytes");
    Ok(())
}
