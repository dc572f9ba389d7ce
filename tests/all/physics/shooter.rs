//! The `shooter` example, played from title to result.

#[allow(dead_code, reason = "its `main`")]
#[path = "../../../examples/shooter.rs"]
mod example;

use halfcart::PlayerOptions;
use halfcart::prelude::*;

use super::picture;

fn heading(player: &Player) -> Option<&str> {
    player.state::<Menu>().map(|menu| menu.heading.as_str())
}

fn start(seed: u64) -> Player {
    let options = PlayerOptions { seed, ..PlayerOptions::default() };
    let mut player = Player::with_options(options, example::title).unwrap();
    assert_eq!(heading(&player), Some("DUSK RUNNER"));
    player.tap(Key::Enter).run_until(1.0, |player| heading(player).is_none()).unwrap();
    player
}

/// Plays to the result, and gives the score that it shows.
fn finish(player: &mut Player, pilot: fn(&mut Player)) -> u32 {
    let play = |player: &mut Player| {
        pilot(player);
        heading(player).is_some()
    };
    player.run_until(150.0, play).unwrap();
    player.state::<Menu>().unwrap().detail.split_whitespace().nth(1).unwrap().parse().unwrap()
}

#[test]
fn a_win_sets_the_high_score_and_a_later_loss_keeps_it() {
    let mut player = start(1);
    let best = finish(&mut player, example::autopilot);
    assert_eq!((heading(&player), player.saved("best").unwrap()), (Some("CLEAR!"), Some(best)));
    assert!((45.0..90.0).contains(&player.time()), "{}", player.time());

    for key in [Key::Enter, Key::Z, Key::Left, Key::Right, Key::Up, Key::Down] {
        player.release(key);
    }
    player.run(1.0).unwrap();
    player.tap(Key::Enter).run_until(1.0, |player| heading(player).is_none()).unwrap();
    assert!(finish(&mut player, |_| {}) < best);
    assert_eq!((heading(&player), player.saved("best").unwrap()), (Some("GAME OVER"), Some(best)));
    assert!(player.state::<Menu>().unwrap().detail.ends_with(&format!("High score {best}")));
}

#[test]
fn holding_fire_without_dodging_loses() {
    for seed in 0..3 {
        let mut player = start(seed);
        assert!(finish(player.press(Key::Space), |_| {}) > 0);
        assert_eq!(heading(&player), Some("GAME OVER"));
    }
}

#[test]
fn a_pause_changes_nothing() {
    let [mut paused, mut steady] = [start(2), start(2)];
    paused.press(Key::Z).run(4.0).unwrap();
    paused.tap(Key::Escape).run(30.0).unwrap();
    assert_eq!(heading(&paused), Some("PAUSED"));
    paused.tap(Key::Escape).run(1.0).unwrap();
    steady.press(Key::Z).run_until(6.0, |steady| steady.scene().time() >= paused.scene().time()).unwrap();
    assert!(picture(paused.scene_mut()) == picture(steady.scene_mut()));
}

#[cfg(feature = "sound")]
#[test]
fn firing_is_heard_over_the_music() {
    let [quiet, firing] = [false, true].map(|fires| {
        let mut player = start(0);
        player.set_held(Key::Z, fires).run(1.0).unwrap();
        player.take_samples()
    });
    assert!(quiet.iter().any(|&[left, _]| left > 0.1));
    assert!(quiet.iter().zip(&firing).any(|(a, b)| (a[0] - b[0]).abs() > 0.05));
}
