//! The game loop, replays and recordings.

#[allow(dead_code, reason = "its `main`")]
#[path = "../../examples/numbers.rs"]
mod numbers;

use divan::Bencher;
use halfcart::prelude::*;
use halfcart::{PlayerOptions, Recorder, Replay};

/// A whole tick, in which the pointer moves to another of 10,000 nodes.
#[divan::bench]
fn tick_with_a_pick_among_10_000(bencher: Bencher) {
    let (mut scene, mut rng) = (Scene::new(1280, 720), Random::new(1));
    let mut anywhere = move || vec2(rng.range(0.0..1280.0), rng.range(0.0..720.0));
    for _ in 0..10_000 {
        let at = anywhere();
        scene.add(Shape::rect(16.0, 16.0).at(at.x, at.y));
    }
    let mut player = Player::from_scene(scene, |_, frame| _ = divan::black_box(frame.picked()));
    bencher.bench_local(|| player.move_pointer(anywhere()).step());
}

/// A minute of `numbers`, with a pointer that never rests and a tap every two seconds. Nothing is drawn.
#[divan::bench(sample_count = 20)]
fn replay_a_minute_of_numbers(bencher: Bencher) {
    let options = PlayerOptions { keep_replay: true, ..Default::default() };
    let (mut player, mut rng) = (Player::with_options(options, numbers::title).unwrap(), Random::new(1));
    player.tap(Key::Enter);
    for tick in 1..=3600 {
        match player.state::<numbers::Game>().and_then(|game| game.tiles.last().copied()) {
            Some(next) if tick % 120 == 0 => player.click(next),
            _ => player.move_pointer(vec2(660.0, 270.0) + rng.direction() * 200.0),
        };
        player.step().unwrap();
    }
    let bytes = player.replay().unwrap().to_bytes();
    bencher.bench(|| {
        let replay = Replay::from_bytes(&bytes).unwrap();
        Player::replaying(replay, numbers::title).unwrap().run(60.0).unwrap();
    });
}

/// One second of `numbers`, at 960 × 540 and 30 frames a second.
#[divan::bench(args = ["gif", "apng"], sample_count = 3)]
fn encode_30_frames(bencher: Bencher, format: &str) {
    let mut player = Player::new(numbers::title).unwrap();
    player.tap(Key::Enter).run(1.0).unwrap();
    let pictures = [(); 30].map(|()| player.run(1.0 / 30.0).map(|()| player.render().clone()).unwrap());
    let folder = tempfile::tempdir().unwrap();
    bencher.bench(|| {
        let mut recorder = Recorder::create(folder.path().join("out").with_extension(format), 30.0)?;
        pictures.iter().try_for_each(|picture| recorder.add(picture))?;
        recorder.finish()
    });
}
