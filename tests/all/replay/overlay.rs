use std::time::Duration;

use halfcart::prelude::*;
use halfcart::{DebugOverlay, PlayerOptions};

use crate::game::plain;
use crate::game::probe::wander;

fn tap(overlay: &mut DebugOverlay, key: Key) -> bool {
    let taken = overlay.takes(Event::Press(key));
    overlay.takes(Event::Release(key));
    taken
}

fn draw(overlay: &mut DebugOverlay, player: &mut Player) -> Pixmap {
    let picture = player.render().clone();
    overlay.draw(player, &picture, (640, 360))
}

#[test]
fn it_takes_only_its_own_keys_and_pauses_and_steps() {
    let mut overlay = DebugOverlay::new();
    assert!(!tap(&mut overlay, Key::F5) && overlay.allow_ticks(2) == 2);
    assert!(
        overlay.takes(Event::Press(Key::F3)) && tap(&mut overlay, Key::F3) && overlay.is_open(),
        "auto-repeat"
    );
    assert!(!tap(&mut overlay, Key::Space) && overlay.allow_ticks(2) == 2);
    assert!(tap(&mut overlay, Key::F5) && overlay.allow_ticks(2) == 0);
    assert!(tap(&mut overlay, Key::F6));
    assert_eq!([overlay.allow_ticks(2), overlay.allow_ticks(2)], [1, 0]);
    assert!(tap(&mut overlay, Key::F3) && !overlay.is_open() && overlay.allow_ticks(2) == 2);
}

#[test]
fn it_changes_neither_the_game_nor_its_picture() -> Result {
    let run = |is_open: bool| -> Result<_> {
        let options = PlayerOptions { keep_replay: true, ..Default::default() };
        let (mut player, mut overlay) =
            (Player::with_options(options, |frame| wander(frame, u32::MAX))?, DebugOverlay::new());
        overlay.takes(Event::Move(vec2(80.0, 12.0)));
        for _ in 0..10 {
            player.tap(Key::Space).step()?;
            if is_open {
                overlay.note_frame(Duration::from_millis(1), Duration::MAX);
                draw(&mut overlay, &mut player);
            }
        }
        Ok((player.render().clone(), player.replay().unwrap().to_bytes()))
    };
    assert!(run(true)? == run(false)?);
    Ok(())
}

#[test]
fn it_marks_bounds_repainted_cells_and_the_node_under_the_pointer() -> Result {
    let mut scene = plain(Color::BLACK);
    scene.add(Shape::rect(10.0, 10.0).fill(Color::BLACK).at(50.0, 25.0));
    let (mut player, mut overlay) = (Player::from_scene(scene, |_, _| ()), DebugOverlay::new());
    let (edge, background) = ((450, 250), (620, 340));
    let mut next_frame = |overlay: &mut DebugOverlay| {
        player.step().unwrap();
        let picture = draw(overlay, &mut player);
        [edge, background]
            .map(|(x, y)| picture.pixel(x, y).map(|pixel| (pixel.red(), pixel.green())).unwrap())
    };
    tap(&mut overlay, Key::F3);
    assert!(matches!(next_frame(&mut overlay), [_, (50.., ..20)]), "the first frame repaints everything");
    assert!(matches!(next_frame(&mut overlay), [(..50, 100..), (0, 0)]));
    tap(&mut overlay, Key::F4);
    assert_eq!(next_frame(&mut overlay), [(0, 0); 2]);
    overlay.takes(Event::Move(vec2(50.0, 25.0)));
    assert_eq!(next_frame(&mut overlay), [(255, 255), (0, 0)]);
    Ok(())
}
