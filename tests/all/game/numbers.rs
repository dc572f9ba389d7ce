//! The example game, played from its title to each of its results.

#[allow(dead_code, reason = "its `main`")]
#[path = "../../../examples/numbers.rs"]
mod example;

use example::{Game, LIMIT, demo, title};
use halfcart::prelude::*;

const PICTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/all/game/pictures");

fn tiles(player: &Player) -> Vec<Id<Button>> {
    player.state::<Game>().expect("the game is on").tiles.clone()
}

fn heading(player: &Player) -> &str {
    &player.state::<Menu>().expect("a menu is up").heading
}

/// Starts a round from a menu, and finds each number on the board by what its tile says.
fn win(player: &mut Player, seconds_a_tile: f32) -> Result {
    player.run(1.0)?;
    player.tap(Key::Enter).step()?;
    for number in 1..=25 {
        player.run(seconds_a_tile)?;
        let tile = tiles(player).into_iter().find(|&tile| player.scene()[tile].text == number.to_string());
        player.click(tile.unwrap()).step()?;
    }
    Ok(())
}

#[test]
fn only_a_faster_win_replaces_the_best_time() -> Result {
    let mut player = Player::new(title)?;
    for (pace, expected, ticks) in
        [(0.2, "NEW RECORD", 326.0), (0.3, "CLEAR", 326.0), (0.1, "NEW RECORD", 176.0)]
    {
        win(&mut player, pace)?;
        assert_eq!((heading(&player), player.saved("best")?), (expected, Some(Some(ticks / 60.0_f32))));
    }
    Ok(())
}

#[test]
fn running_out_of_time_loses_but_not_while_paused() -> Result {
    let mut player = Player::new(title)?;
    player.tap(Key::Enter).run(1.0)?;
    player.tap(Key::Escape).run(LIMIT)?;
    assert_eq!(heading(&player), "PAUSED");
    player.tap(Key::Escape).run(LIMIT)?;
    assert_eq!((heading(&player), player.saved::<Option<f32>>("best")?), ("TIME UP", None));
    Ok(())
}

#[test]
fn a_wrong_tap_glitches_the_board_for_a_moment() -> Result {
    let mut player = Player::new(title)?;
    player.tap(Key::Enter).run(1.0)?;
    let wrong = tiles(&player)[0];
    let board = player.scene().parent(wrong).unwrap();
    player.click(wrong).run(0.5)?;
    assert!(player.scene()[board].effects.get::<Glitch>().is_some());
    player.run(0.5)?;
    assert!(player.scene()[board].effects.is_empty() && tiles(&player).len() == 25);
    Ok(())
}

#[test]
fn the_demo_wins_and_looks_as_it_did() -> Result {
    let mut player = Player::new(title)?;
    for (tick, name) in [(28, "title"), (165, "glitch"), (460, "result")] {
        while player.tick() < tick {
            demo(&mut player);
            player.step()?;
        }
        player.check_picture(format!("{PICTURES}/numbers-{name}.png"))?;
    }
    assert_eq!(heading(&player), "NEW RECORD");
    Ok(())
}
