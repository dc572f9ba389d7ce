//! Small games that run in a child process, for tests that need an environment, a window or a crash.

use std::path::Path;
use std::process::{Command, Output};

use halfcart::Saves;
use halfcart::prelude::*;

/// The test program itself, set to run one of the games below in `folder`, with no display and with
/// its real saves under `folder/data`.
pub(crate) fn probe(game: &str, folder: &Path) -> Command {
    let mut command = isolated(&std::env::current_exe().unwrap(), folder);
    command.args(["--exact", "game::probe::child", "--ignored", "--nocapture", "--quiet"]).env("PROBE", game);
    command
}

pub(crate) fn isolated(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("HALFCART_")) {
        command.env_remove(name);
    }
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("XDG_RUNTIME_DIR", folder);
    command.current_dir(folder).env("XDG_DATA_HOME", folder.join("data"));
    command
}

/// Runs a command that must succeed, and returns its standard output.
#[track_caller]
pub(crate) fn succeeds(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// Runs a command that must fail, and returns its standard error.
#[track_caller]
pub(crate) fn fails(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
#[ignore = "the child process of other tests"]
fn child() -> Result {
    let app = App::new("Probe").save_folder("data");
    let tap_often = |player: &mut Player| {
        if player.tick() % 10 == 9 {
            player.tap(Key::Space);
        }
    };
    match std::env::var("PROBE").unwrap_or_default().as_str() {
        "wander" => app.demo(tap_often).start(|frame| wander(frame, u32::MAX)),
        "fallback" => {
            app.demo(tap_often).or_record("fallback.gif", 1.0).start(|frame| wander(frame, u32::MAX))
        }
        "panic" => app.demo(tap_often).start(|frame| wander(frame, 3)),
        "hang" => app.demo(tap_often).run(Scene::new(8, 8), |_, frame| hang_on_space(frame)),
        "echo" => app.scale(2).debug(true).start(echo),
        "save" => save_for_ever(),
        "picture" => Player::new(|frame| wander(frame, 1))?.check_picture("pictures/first.png"),
        _ => Ok(()),
    }
}

/// A box that drifts, and jumps to a random place on Space. It counts its runs in a save.
pub(crate) fn wander(frame: &mut Frame, fatal_jump: u32) -> Result<Screen> {
    let runs = frame.load("runs")?.unwrap_or(0) + 1;
    frame.save("runs", &runs)?;
    println!("run {runs}");
    let mut scene = Scene::new(160, 90);
    scene.set_background(Color::hex(0x203040));
    scene.add(Label::new(format!("run {runs}")).size(16.0).at(80.0, 12.0));
    let hero = scene.add(Shape::rect(12.0, 12.0).fill(Color::YELLOW).at(20.0, 45.0));
    Ok(Screen::with(scene, 0_u32, move |jumps, scene, frame| {
        scene[hero].position.x += 15.0 * frame.dt;
        if frame.pressed(Key::Space) {
            *jumps += 1;
            assert!(*jumps < fatal_jump, "jump {jumps} at tick {}", frame.tick);
            scene[hero].position = vec2(frame.rng.range(10.0..150.0), frame.rng.range(30.0..80.0));
        }
    }))
}

fn hang_on_space(frame: &Frame) {
    while frame.pressed(Key::Space) {
        println!("> stuck");
        std::thread::park();
    }
}

/// A still picture of four tiles, which prints what reaches it. Q quits.
fn echo(_: &mut Frame) -> Result<Screen> {
    let mut scene = Scene::new(320, 180);
    scene.set_background(Color::BLUE);
    let tiles = [40.0, 120.0, 200.0, 280.0].map(|x| scene.add(Shape::rect(20.0, 20.0).at(x, 40.0)));
    Ok(Screen::new(scene, move |_, frame| {
        if frame.tick == 1 {
            println!("> ready");
        }
        tiles.iter().position(|&tile| frame.clicked(tile)).inspect(|index| println!("> click {index}"));
        frame.typed().chars().for_each(|character| println!("> text {character}"));
        if frame.wheel().y != 0.0 {
            println!("> wheel {}", frame.wheel().y);
        }
        for &key in Key::ALL {
            let edges = [("press", frame.pressed(key)), ("release", frame.released(key))];
            edges.iter().filter(|(_, happened)| *happened).for_each(|(edge, _)| println!("> {edge} {key:?}"));
        }
        if frame.pressed(Key::Q) {
            frame.quit();
        }
    }))
}

/// Each save is many copies of one number, so a mixture of two would show.
fn save_for_ever() -> Result {
    let (mut saves, mut rng) = (Saves::in_folder("data"), Random::new(std::process::id().into()));
    loop {
        saves.save("big", &vec![rng.range(0..u64::MAX); 20_000])?;
        println!("> saved");
    }
}
