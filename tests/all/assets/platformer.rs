//! The example game, played from its title to each of its results.

#[allow(dead_code, reason = "its `main`")]
#[path = "../../../examples/platformer.rs"]
mod example;

use example::{Game, demo, embed, title};
use halfcart::prelude::*;

/// Plays to a result, and gives its heading with the game's last coins and lives.
fn play(mut act: impl FnMut(&mut Player)) -> (String, usize, usize) {
    embed();
    let mut player = Player::new(title).unwrap();
    player.tap(Key::Enter).run(0.2).unwrap();
    let mut last = (0, 0);
    let is_over = |player: &mut Player| {
        act(player);
        player.state::<Game>().map(|game| last = (game.coins, game.lives)).is_none()
    };
    player.run_until(60.0, is_over).unwrap();
    (player.state::<Menu>().unwrap().heading.clone(), last.0, last.1)
}

#[test]
fn the_demo_gathers_coins_and_reaches_the_flag_unhurt() {
    let (heading, coins, lives) = play(demo);
    assert_eq!((heading.as_str(), lives), ("HOME!", 3));
    assert!(coins >= 10, "{coins} coins");
}

#[test]
fn running_into_the_water_three_times_ends_the_game() {
    let (heading, _, lives) = play(|player| {
        let is_before_step = player.state::<Game>().is_some_and(|game| (165.0..200.0).contains(&game.body.x));
        player.set_held(Key::Right, true).set_held(Key::Space, is_before_step);
    });
    assert_eq!((heading.as_str(), lives), ("GAME OVER", 0));
}
