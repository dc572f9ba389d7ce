//! `App` with no display.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use halfcart::prelude::*;
use halfcart::{Replay, Saves};
use tempfile::tempdir;

use super::probe::{fails, names_in, probe, succeeds, wander};
use crate::replay::decode_gif;

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_error_says_what_to_do() -> Result {
    let message = fails(&mut probe("wander", tempdir()?.path()));
    assert!(message.contains("no display") && message.contains("HALFCART_RECORD=out.gif"), "{message}");
    Ok(())
}

#[test]
#[cfg(target_os = "linux")]
fn or_record_says_so_and_prints_where_the_recording_is() -> Result {
    let folder = tempdir()?;
    let message = succeeds(&mut probe("fallback", folder.path()));
    assert!(message.contains("no display") && message.contains("/fallback.gif"), "{message}");
    assert_eq!(
        decode_gif(&folder.path().join("fallback.gif")).iter().map(|frame| frame.1).sum::<u32>(),
        1000
    );
    assert_eq!(names_in(folder.path()), ["fallback.gif"], "no saves are written");
    Ok(())
}

#[test]
#[cfg(target_os = "linux")]
fn or_record_on_a_dead_display_leaves_the_real_saves_alone() -> Result {
    let folder = tempdir()?;
    let saves = || Saves::in_folder(folder.path().join("data"));
    saves().save("runs", &41)?;
    for name in ["DISPLAY", "WAYLAND_DISPLAY"] {
        assert!(succeeds(probe("fallback", folder.path()).env(name, "dead")).contains("run 1\n"));
    }
    assert_eq!(saves().load("runs")?, Some(41));
    Ok(())
}

#[test]
fn a_demo_records_to_the_same_file_twice_for_the_right_time() -> Result {
    let folder = tempdir()?;
    for name in ["a.gif", "b.gif", "a.apng", "b.apng"] {
        succeeds(probe("wander", folder.path()).env("HALFCART_RECORD", name).env("HALFCART_SECONDS", "1.5"));
    }
    let read = |name| fs::read(folder.path().join(name));
    assert!(read("a.gif")? == read("b.gif")? && read("a.apng")? == read("b.apng")?);
    assert_eq!(decode_gif(&folder.path().join("a.gif")).iter().map(|frame| frame.1).sum::<u32>(), 1500);
    Ok(())
}

#[test]
fn a_png_is_the_last_frame_and_a_sequence_is_every_frame_at_its_rate() -> Result {
    let folder = tempdir()?;
    let record = |name| {
        let variables = [("HALFCART_RECORD", name), ("HALFCART_SECONDS", "0.2"), ("HALFCART_FPS", "20")];
        succeeds(probe("wander", folder.path()).envs(variables))
    };
    record("last.png");
    record("f%02d.png");
    assert_eq!(names_in(folder.path()), ["f00.png", "f01.png", "f02.png", "f03.png", "last.png"]);
    let mut player = Player::new(|frame| wander(frame, u32::MAX))?;
    for tick in 0..12 {
        player.set_held(Key::Space, tick == 9).step()?;
        if tick % 3 == 0 {
            player.check_picture(folder.path().join(format!("f{:02}.png", tick / 3)))?;
        }
    }
    player.check_picture(folder.path().join("last.png"))
}

#[test]
fn recordings_and_replays_never_touch_real_saves() -> Result {
    let folder = tempdir()?;
    let saves = || Saves::in_folder(folder.path().join("data"));
    saves().save("runs", &41)?;
    let recorded = [("HALFCART_RECORD", "out.png"), ("HALFCART_SAVE_REPLAY", "run.replay")];
    let replayed = [("HALFCART_WINDOW", "0"), ("HALFCART_REPLAY", "run.replay")];
    for variables in [recorded, replayed] {
        assert!(succeeds(probe("wander", folder.path()).envs(variables)).contains("run 1\n"));
    }
    assert_eq!(saves().load("runs")?, Some(41));
    Ok(())
}

#[test]
fn a_panic_leaves_a_replay_that_panics_the_same_way() -> Result {
    let folder = tempdir()?;
    let variables =
        [("HALFCART_RECORD", "out.gif"), ("HALFCART_SAVE_REPLAY", "bug.replay"), ("HALFCART_SEED", "9")];
    assert!(fails(probe("panic", folder.path()).envs(variables)).contains("jump 3 at tick 30"));
    assert_eq!(names_in(folder.path()), ["bug.replay"]);
    let replay = Replay::load(folder.path().join("bug.replay"))?;
    assert_eq!((replay.seed(), replay.ticks()), (9, 30));
    let variables = [("HALFCART_WINDOW", "0"), ("HALFCART_REPLAY", "bug.replay")];
    assert!(fails(probe("panic", folder.path()).envs(variables)).contains("jump 3 at tick 30"));
    Ok(())
}

#[test]
fn a_game_that_hangs_and_is_killed_leaves_a_replay_with_the_fatal_tick() -> Result {
    let folder = tempdir()?;
    let variables = [("HALFCART_WINDOW", "0"), ("HALFCART_SAVE_REPLAY", "bug.replay")];
    let mut child = probe("hang", folder.path()).envs(variables).stdout(Stdio::piped()).spawn()?;
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().ends_with("> stuck")));
    child.kill()?;
    child.wait()?;
    let note = |_: &mut Frame| {
        Ok(Screen::with(Scene::new(8, 8), false, |was, _, frame| *was = frame.pressed(Key::Space)))
    };
    let mut player = Player::replaying(Replay::load(folder.path().join("bug.replay"))?, note)?;
    player.run(1.0)?;
    assert_eq!((player.tick(), player.state()), (10, Some(&true)));
    Ok(())
}

#[test]
fn bad_variables_are_refused_before_the_game_starts() -> Result {
    let folder = tempdir()?;
    let cases = [
        ("HALFCART_SECONDS", "soon", "HALFCART_SECONDS is \"soon\""),
        ("HALFCART_SECONDS", "-1", "above 0"),
        ("HALFCART_SECONDS", "NaN", "above 0"),
        ("HALFCART_SECONDS", "inf", "at most"),
        ("HALFCART_FPS", "0", "from 1 to 60"),
        ("HALFCART_THREADS", "0", "from 1 up"),
        ("HALFCART_WINDOW", "maybe", "0 or 1"),
        ("HALFCART_RECORD", "out.mp4", "out.mp4: a recording's name must end in"),
        ("HALFCART_RECORD", "missing/out.gif", "missing/out.gif: cannot write"),
        ("HALFCART_SAVE_REPLAY", "missing/run", "missing/run: cannot write"),
        ("HALFCART_REPLAY", "missing.replay", "missing.replay: "),
    ];
    for (name, value, expected) in cases {
        let message =
            fails(probe("wander", folder.path()).env("HALFCART_RECORD", "out.gif").env(name, value));
        assert!(message.contains(expected), "{message}");
    }
    assert!(names_in(folder.path()).is_empty());
    Ok(())
}

#[test]
#[cfg(unix)]
fn a_full_disk_is_reported_and_spares_the_old_file() -> Result {
    let folder = tempdir()?;
    for name in ["out.gif", "out.apng", "out.png"] {
        fs::write(folder.path().join(name), "good")?;
        // A limit on the size of files fails a write as a full disk does.
        let game = probe("wander", folder.path());
        let mut shell = super::probe::isolated("sh".as_ref(), folder.path());
        shell.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "sh"]).arg(game.get_program());
        let message = fails(shell.args(game.get_args()).env("PROBE", "wander").env("HALFCART_RECORD", name));
        assert!(message.contains(&format!("{name}: ")) && message.contains("too large"), "{message}");
        assert_eq!(fs::read(folder.path().join(name))?, b"good");
    }
    assert_eq!(names_in(folder.path()).len(), 3);
    Ok(())
}
