use std::fs;

use halfcart::{Replay, Result, Saves, check_picture};
use tempfile::tempdir;

use super::desktop::{Desktop, eventually};
use crate::game::probe::{isolated, names_in, probe, succeeds};

#[test]
#[ignore = "needs Xvfb"]
fn screenshots_spare_earlier_ones_and_leave_out_the_overlay() -> Result {
    let folder = tempdir()?;
    let path = |name| folder.path().join(name);
    fs::write(path("screenshot-001.png"), "precious")?;
    let desktop = Desktop::echo(folder.path());
    desktop.xdotool("key F12");
    assert_eq!(desktop.heard(), ["press F12", "release F12"]);
    let plain = desktop.picture();
    desktop.xdotool("key F3");
    eventually(|| desktop.picture() != plain);
    desktop.xdotool("key F12 key F3");
    assert_eq!(desktop.heard(), ["press F12", "release F12"]);
    eventually(|| desktop.picture() == plain);

    assert_eq!(names_in(folder.path()), ["screenshot-001.png", "screenshot-002.png", "screenshot-003.png"]);
    assert_eq!(fs::read(path("screenshot-001.png"))?, b"precious");
    assert!(fs::read(path("screenshot-002.png"))? == fs::read(path("screenshot-003.png"))?);
    desktop.xdotool("key q");
    desktop.wait_for_exit();
    Ok(())
}

#[test]
#[ignore = "needs Xvfb"]
fn ordinary_runs_get_fresh_seeds_and_real_saves_which_a_replay_in_a_window_spares() -> Result {
    let folder = tempdir()?;
    let run = |name, file| {
        Desktop::open(probe("wander", folder.path()).env(name, file).env("HALFCART_SECONDS", "2"))
            .wait_for_exit();
    };
    run("HALFCART_SAVE_REPLAY", "first");
    run("HALFCART_SAVE_REPLAY", "second");
    run("HALFCART_REPLAY", "second");
    assert_ne!(
        Replay::load(folder.path().join("first"))?.seed(),
        Replay::load(folder.path().join("second"))?.seed()
    );
    assert_eq!(Saves::in_folder(folder.path().join("data")).load("runs")?, Some(2));
    Ok(())
}

/// Plays an example for six seconds of game time, with a stall in the middle, and replays that.
fn replays_to_the_same_last_frame(example: &str, moves: &str) -> Result {
    let folder = tempdir()?;
    let program = std::env::current_exe()?.with_file_name("").with_file_name("examples").join(example);
    let game = |recording| {
        let mut command = isolated(&program, folder.path());
        command.env("HALFCART_RECORD", recording);
        command
    };
    let live = [("HALFCART_WINDOW", "1"), ("HALFCART_SAVE_REPLAY", "run"), ("HALFCART_SECONDS", "6")];
    let desktop = Desktop::open(game("live.png").envs(live));
    desktop.xdotool(&format!("sleep 0.3 key Return sleep 0.5 {moves}"));
    desktop.stall(1.5);
    desktop.xdotool(moves);
    desktop.wait_for_exit();

    let last_frame = halfcart::Texture::load(folder.path().join("live.png"))?.to_pixmap();
    for threads in ["1", "2"] {
        succeeds(game("again.png").env("HALFCART_REPLAY", "run").env("HALFCART_THREADS", threads));
        check_picture(&last_frame, folder.path().join("again.png"), 0)?;
    }
    for name in ["a.gif", "b.gif"] {
        succeeds(game(name).env("HALFCART_SECONDS", "2"));
    }
    assert!(fs::read(folder.path().join("a.gif"))? == fs::read(folder.path().join("b.gif"))?);
    Ok(())
}

const RUN_AND_FIRE: &str =
    "keydown Right keydown space sleep 0.5 keyup space keyup Right key z keydown Left sleep 0.2 keyup Left";

#[test]
#[ignore = "needs Xvfb and the built example"]
fn numbers_replays() -> Result {
    let clicks = (0..8).map(|i| {
        format!("mousemove {} {} mousedown 1 sleep 0.04 mouseup 1 sleep 0.06 ", 420 + 55 * i, 70 + 55 * i)
    });
    replays_to_the_same_last_frame("numbers", &clicks.collect::<String>())
}

#[test]
#[ignore = "needs Xvfb and the built example"]
fn shooter_replays() -> Result {
    replays_to_the_same_last_frame("shooter", RUN_AND_FIRE)
}

#[test]
#[ignore = "needs Xvfb and the built example"]
fn platformer_replays() -> Result {
    replays_to_the_same_last_frame("platformer", RUN_AND_FIRE)
}
