//! `Frame`, `Player`, menus and sound.

use std::time::Duration;

use halfcart::prelude::*;
use halfcart::{Letterbox, Pacer};

use super::for_seeds;
use crate::support::Dice;

fn screen(seed: u32) -> impl Fn(&mut Frame) -> Result<Screen> + Clone {
    move |_| {
        let (mut dice, mut scene) = (Dice::new(seed), Scene::new(33, 21));
        let button = scene.add(Button::new("Go").size(dice.number(), dice.number()).scale(dice.number()));
        Ok(Screen::new(scene, move |scene, frame| {
            scene[button].position += frame.dragged(button).unwrap_or_default();
            update(frame, &mut dice);
        }))
    }
}

fn update(frame: &mut Frame, dice: &mut Dice) {
    assert!(frame.time.is_finite() && frame.dt.is_finite() && frame.dt >= 0.0);
    assert!(frame.pointer().is_finite() && frame.wheel().is_finite() && frame.direction().length() < 1.001);
    let (seconds, next) = (dice.share(), screen(dice.below(1000)));
    assert!(frame.remaining(frame.timer(seconds)) >= 0.0);
    match dice.below(10) {
        0 => frame.set_time_scale(dice.number()),
        1 => frame.set_paused(frame.every(seconds) || frame.after(seconds)),
        2 => frame.transition(dice.pick(&[Transition::Fade(seconds), Transition::Glitch(seconds)])),
        3 => frame.push(next),
        4 => frame.replace(move |_| Ok(Menu::title("T", next).show(Scene::new(seconds as u32 % 64, 9)))),
        5 => frame.save("value", &(dice.point(), dice.rect())).unwrap(),
        6 => assert!(frame.load::<(Vec2, Rect)>("value").is_ok()),
        7 => {
            _ = (
                frame.rng.range(dice.range()),
                frame.rng.range(dice.whole()..dice.whole()),
                frame.rng.chance(seconds),
            )
        }
        _ => command(&mut frame.mixer, dice),
    }
}

fn command(mixer: &mut Mixer, dice: &mut Dice) {
    let (value, seconds, samples) = (dice.share(), dice.share() / 20.0, [(); 9].map(|()| dice.share()));
    let rate = if dice.one_in(3) { dice.whole() } else { 8000 };
    let sound =
        Sound::from_samples(rate, samples).unwrap_or_else(|_| Sound::from_fn(seconds.min(0.01), |_| value));
    let sound = sound.volume(dice.share()).pitch(dice.share()).pan(dice.share()).fade_in(seconds).looped();
    let voice = if dice.one_in(2) { mixer.play(&sound) } else { mixer.play_music(&sound, seconds) };
    let channel = dice.pick(&[Channel::All, Channel::Effects, Channel::Music, voice.into()]);
    match dice.below(4) {
        0 => mixer.set_volume(channel, value, seconds),
        1 => mixer.set_pitch(channel, value, seconds),
        2 => mixer.set_pan(channel, value, seconds),
        _ => mixer.stop(channel, seconds),
    }
}

#[test]
fn a_game_goes_on_under_any_input() {
    for_seeds(300, |dice| {
        let mut player = Player::new(screen(dice.below(1 << 20))).unwrap();
        for _ in 0..12 {
            match dice.below(6) {
                0 => player.move_pointer(dice.point()),
                1 => player.click_at(dice.point()),
                2 => player.send(Event::Wheel(dice.point())),
                3 => player.send(Event::Tilt(dice.pick(Key::ALL), dice.whole() as u8)),
                _ => player.set_held(dice.pick(&[Key::MouseLeft, Key::Enter, Key::Left]), dice.one_in(2)),
            };
            player.step().unwrap();
            player.render();
        }
        assert!(player.take_samples().as_flattened().iter().all(|sample| sample.abs() <= 1.0));
    });
}

#[test]
fn the_mix_stays_within_range() {
    for_seeds(300, |dice| {
        let mut mixer = Mixer::new();
        for _ in 0..4 {
            command(&mut mixer, dice);
            mixer.advance((dice.share() / 50.0).min(0.02));
        }
        assert!(mixer.take_samples().as_flattened().iter().all(|sample| sample.abs() <= 1.0));
    });
}

#[test]
fn any_window_size_and_any_stall() {
    for_seeds(1000, |dice| {
        let letterbox = Letterbox::new((dice.whole(), dice.whole()), (dice.whole(), dice.whole()));
        assert!(
            letterbox.area().size().is_finite()
                && letterbox.to_screen(letterbox.to_window((1.0, 1.0))).is_finite()
        );
        let mut pacer = Pacer::default();
        for _ in 0..3 {
            let stall = dice.pick(&[Duration::ZERO, Duration::from_millis(7), Duration::MAX]);
            assert!(pacer.advance(stall) <= Pacer::MAX_CATCH_UP && pacer.until_next_tick().as_millis() < 17);
        }
    });
}
