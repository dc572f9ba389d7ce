use halfcart::prelude::*;

use super::{pixel, plain};

/// A red screen that counts its ticks and keeps what is returned to it. Its keys lead elsewhere.
#[derive(Debug, Default, PartialEq)]
struct Home {
    tick: u64,
    returned: Vec<u32>,
}

fn home(_: &mut Frame) -> Result<Screen> {
    Ok(Screen::with(plain(Color::RED), Home::default(), |home, _, frame| {
        home.tick = frame.tick;
        assert_eq!(frame.returned::<String>(), None);
        home.returned.extend(frame.returned::<u32>());
        if frame.held(Key::F) {
            frame.transition(Transition::Fade(1.0));
        } else if frame.held(Key::G) {
            frame.transition(Transition::Glitch(1.0));
        }
        if frame.pressed(Key::Enter) {
            frame.push(away);
        } else if frame.pressed(Key::R) {
            frame.replace(away);
        } else if frame.pressed("pause") {
            frame.push(pause_screen);
        }
    }))
}

/// A screen that is green until its first update, and then blue. Enter returns its tick.
fn away(_: &mut Frame) -> Result<Screen> {
    Ok(Screen::new(plain(Color::GREEN), |scene, frame| {
        scene.set_background(Color::BLUE);
        if frame.pressed(Key::Enter) {
            frame.pop_with(frame.tick as u32);
        }
    }))
}

#[test]
fn a_pushed_screen_has_its_own_clock_and_returns_a_value() -> Result {
    let mut player = Player::new(home)?;
    player.tap(Key::Enter).run(1.0)?;
    assert_eq!(player.state::<Home>(), None, "the press that opened the screen must not close it");
    player.tap(Key::Enter).step()?;
    assert_eq!(player.state(), Some(&Home { tick: 2, returned: vec![61] }));
    player.step()?;
    assert_eq!(player.state(), Some(&Home { tick: 3, returned: vec![61] }));
    Ok(())
}

#[test]
fn a_screen_is_updated_before_its_first_picture() -> Result {
    let mut player = Player::new(home)?;
    player.tap(Key::R).step()?;
    assert_eq!(pixel(&mut player, 0, 0), Color::BLUE);
    Ok(())
}

#[test]
fn popping_the_last_screen_ends_the_game() -> Result {
    let mut player = Player::new(home)?;
    player.tap(Key::R).step()?;
    player.tap(Key::Enter).run(1.0)?;
    assert_eq!((player.is_finished(), player.tick(), pixel(&mut player, 0, 0)), (true, 2, Color::BLUE));
    Ok(())
}

#[test]
fn a_failed_build_is_returned_and_screens_that_always_hand_over_do_not_hang() -> Result {
    let mut player =
        Player::from_scene(plain(Color::RED), |_, frame| frame.replace(|_| Err(Error::new("no map"))));
    assert_eq!((player.step(), pixel(&mut player, 0, 0)), (Err(Error::new("no map")), Color::RED));
    fn restless(_: &mut Frame) -> Result<Screen> {
        Ok(Screen::new(plain(Color::RED), |_, frame| frame.replace(restless)))
    }
    Player::new(restless)?.run(1.0)
}

#[test]
fn a_fade_passes_evenly_from_one_picture_to_the_other() -> Result {
    let mut player = Player::new(home)?;
    player.tap(Key::F).tap(Key::R).run(0.5)?;
    assert_eq!(pixel(&mut player, 9, 9), Color::rgb(127, 0, 127));
    player.run(0.5)?;
    assert_eq!(pixel(&mut player, 9, 9), Color::BLUE);
    Ok(())
}

#[test]
fn a_glitch_mixes_chips_of_both_pictures() -> Result {
    let blue_share = |player: &mut Player| {
        let pixels = player.render().data().as_chunks::<4>().0;
        assert!(pixels.iter().all(|pixel| matches!(pixel, [255, 0, 0, 255] | [0, 0, 255, 255])));
        pixels.iter().filter(|pixel| pixel[2] == 255).count() as f32 / pixels.len() as f32
    };
    let mut player = Player::new(home)?;
    player.tap(Key::G).tap(Key::R).step()?;
    assert!(blue_share(&mut player) < 0.05);
    player.run(0.5)?;
    assert!((0.35..0.65).contains(&blue_share(&mut player)));
    player.run(0.5)?;
    assert_eq!(blue_share(&mut player), 1.0);
    Ok(())
}

#[test]
fn transitions_take_any_length_and_any_two_sizes() -> Result {
    for seconds in [f32::NAN, -1.0, 0.0, 0.1, f32::INFINITY] {
        for transition in [Transition::Fade(seconds), Transition::Glitch(seconds)] {
            for (width, height) in [(1, 1), (3, 200), (200, 3)] {
                let mut player = Player::from_scene(plain(Color::RED), move |_, frame| {
                    frame.transition(transition);
                    frame.replace(move |_| Ok(Screen::new(Scene::new(width, height), |_, _| ())));
                });
                for _ in 0..8 {
                    player.step()?;
                    assert_eq!((player.render().width(), player.render().height()), (width, height));
                }
            }
        }
    }
    Ok(())
}

#[test]
fn the_pause_screen_dims_and_freezes_the_game_until_it_is_left() -> Result {
    let mut player = Player::new(home)?;
    for (round, key) in (1..).zip([Key::Escape, Key::Enter, Key::PadStart]) {
        player.tap(Key::Escape).run(1.0)?;
        let dimmed = pixel(&mut player, 0, 0);
        assert!((40..160).contains(&dimmed.r) && dimmed.a == 255, "{dimmed}");
        player.tap(key).step()?;
        assert_eq!(player.state::<Home>().map(|home| home.tick), Some(2 * round));
        assert_eq!(pixel(&mut player, 0, 0), Color::RED);
    }
    Ok(())
}

#[test]
fn a_title_starts_on_a_key_or_a_click_anywhere() -> Result {
    for key in [Key::Enter, Key::PadSouth, Key::MouseLeft] {
        let mut player = Player::new(|_| Ok(Menu::title("ゲーム", home).show(Scene::new(640, 360))))?;
        player.move_pointer((5.0, 5.0)).run(0.1)?;
        assert_eq!(player.state::<Menu>().map(|menu| &*menu.heading), Some("ゲーム"));
        player.tap(key).step()?;
        assert!(player.state::<Home>().is_some());
    }
    Ok(())
}

#[test]
fn a_result_outlasts_a_mashed_key_and_offers_its_buttons() -> Result {
    let menu = Menu::result("CLEAR", home).detail("Time 12.3").button("Quit", Frame::quit);
    let mut player = Player::new(|_| Ok(menu.show(Scene::new(640, 360))))?;
    player.tap(Key::Space).run(1.0)?;
    assert!(player.state::<Menu>().is_some());
    player.tap(Key::Down).step()?;
    player.tap(Key::Space).step()?;
    assert!(player.is_finished());
    Ok(())
}
