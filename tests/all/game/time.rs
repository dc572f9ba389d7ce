use std::time::Duration;

use halfcart::Pacer;
use halfcart::prelude::*;

use super::probe::wander;
use super::{answers, plain, watching};

/// The ticks, out of the first `ticks`, in which `ask` is true.
fn ticks_when(ticks: u32, ask: impl FnMut(&mut Frame) -> bool + 'static) -> Vec<u32> {
    let seen: Vec<bool> = answers(&mut watching(plain(Color::BLACK), ask), ticks);
    (1..).zip(seen).filter(|&(_, is_true)| is_true).map(|(tick, _)| tick).collect()
}

#[test]
fn time_is_exact_after_an_hour() {
    let mut player = watching(plain(Color::BLACK), |frame| (frame.tick, frame.time, frame.dt));
    let seen: Vec<(u64, f32, f32)> = answers(&mut player, 216_000);
    assert_eq!(seen[0], (1, 1.0 / 60.0, 1.0 / 60.0));
    assert_eq!(seen.last(), Some(&(216_000, 3600.0, 1.0 / 60.0)));
}

#[test]
fn timers_ring_on_their_tick() {
    assert_eq!(ticks_when(20, |frame| frame.every(0.1)), [6, 12, 18]);
    assert_eq!(ticks_when(6000, |frame| frame.every(0.025)).len(), 4000);
    assert_eq!(ticks_when(100, |frame| frame.after(0.7)), [42]);
    assert_eq!(ticks_when(5, |frame| frame.after(0.0)), [1]);
    let mut timer = Timer::default();
    let rings = ticks_when(100, move |frame| {
        if frame.tick == 10 {
            assert_eq!(frame.remaining(timer), 0.0);
            timer = frame.timer(0.5);
            assert_eq!(frame.remaining(timer), 0.5);
        }
        frame.rang(timer)
    });
    assert_eq!(rings, [40]);
}

#[test]
fn pause_and_time_scale_govern_time_timers_and_tweens() {
    let mut scene = plain(Color::BLACK);
    let dot = scene.add(Shape::circle(2.0));
    scene.tween(dot, Tween::new().to(Prop::X(100.0), 1.0));
    let mut player = watching(scene, |frame| {
        frame.set_time_scale(0.5);
        frame.set_paused(frame.held(Key::P));
        (frame.time, frame.dt, frame.after(0.25))
    });
    let run = |player: &mut Player, ticks| *answers::<(f32, f32, bool)>(player, ticks).last().unwrap();
    assert_eq!(run(&mut player, 29), (0.25, 1.0 / 120.0, true));
    assert!((player.scene()[dot].position.x - 25.0).abs() < 1e-3);
    let stopped = run(player.press(Key::P), 1).0;
    let place = player.scene()[dot].position;
    assert_eq!(run(&mut player, 100), (stopped, 0.0, false));
    assert_eq!(player.scene()[dot].position, place);
    assert!(run(player.release(Key::P), 2).0 > stopped);
}

#[test]
fn absurd_times_neither_panic_nor_hang() {
    for value in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0, f32::MAX, f32::MIN_POSITIVE] {
        let mut player = watching(plain(Color::BLACK), move |frame| {
            frame.set_time_scale(value);
            let timer = frame.timer(value);
            let _ = (frame.every(value), frame.after(value), frame.rang(timer));
            assert!(frame.time.is_finite() && frame.dt >= 0.0 && frame.remaining(timer) >= 0.0);
            if frame.tick == 5 {
                frame.quit();
            }
        });
        player.run(value).unwrap();
        assert_eq!(player.tick(), if value > 1.0 { 5 } else { 0 });
        player.run(1.0).unwrap();
    }
}

#[test]
fn a_stall_is_not_caught_up_and_does_not_change_the_game() {
    let picture_at_tick_120 = |stall: Duration| {
        let (mut player, mut pacer) =
            (Player::new(|frame| wander(frame, u32::MAX)).unwrap(), Pacer::default());
        for frame in 0.. {
            let due = pacer.advance(if frame == 30 { stall } else { Duration::from_millis(7) });
            assert!(due <= Pacer::MAX_CATCH_UP);
            for _ in 0..due {
                player.set_held(Key::Space, player.tick() % 7 == 0).step().unwrap();
                if player.tick() == 120 {
                    return player.render().clone();
                }
            }
            player.render();
        }
        unreachable!()
    };
    assert!(picture_at_tick_120(Duration::from_secs(5)) == picture_at_tick_120(Duration::ZERO));
    assert!(picture_at_tick_120(Duration::MAX) == picture_at_tick_120(Duration::ZERO));
}

#[test]
fn the_pacer_keeps_sixty_ticks_a_second() {
    let mut pacer = Pacer::default();
    assert_eq!((0..10_000).map(|_| pacer.advance(Duration::from_millis(7))).sum::<u32>(), 70 * 60);
    let wait = pacer.until_next_tick();
    assert_eq!(
        (pacer.advance(wait - Duration::from_nanos(1)), pacer.advance(Duration::from_nanos(1))),
        (0, 1)
    );
}

#[test]
fn removing_a_node_in_an_update_skips_no_sibling_and_ends_its_tweens() {
    let mut scene = plain(Color::BLACK);
    let groups = [(); 3].map(|()| scene.add(Group::new()));
    let dots = groups.map(|group| scene.add_to(group, Shape::circle(2.0)));
    for node in groups.map(Id::any).into_iter().chain(dots.map(Id::any)) {
        scene.tween(node, Tween::new().to(Prop::X(60.0), 1.0));
    }
    let mut player = Player::from_scene(scene, move |scene, frame| {
        if frame.tick == 10 {
            scene.remove(groups[0]);
            scene.add(Shape::circle(2.0).name("heir"));
        }
    });
    player.run(0.5).unwrap();
    let scene = player.scene();
    assert!(!scene.contains(dots[0]));
    assert_eq!(scene[scene.find::<Shape>("heir").unwrap()].position, Vec2::ZERO);
    assert!(dots[1..].iter().all(|&dot| (scene[dot].position.x - 30.0).abs() < 1e-3));
}

#[test]
fn an_error_from_the_update_ends_the_game() {
    let mut player = Player::from_scene(plain(Color::BLACK), |_, frame| {
        if frame.tick == 3 { Err(Error::new("no exit")) } else { Ok(()) }
    });
    assert_eq!(player.run(1.0), Err(Error::new("no exit")));
    assert_eq!((player.step(), player.tick(), player.is_finished()), (Err(Error::new("no exit")), 3, true));
}

#[test]
fn run_until_fails_when_time_is_up() {
    let mut player = Player::from_scene(plain(Color::BLACK), |_, _| ());
    player.run_until(1.0, |player| player.tick() == 60).unwrap();
    assert!(player.run_until(1.0, |_| false).unwrap_err().to_string().contains("by tick 120"));
}

#[test]
#[cfg_attr(not(feature = "sound"), ignore = "needs the mixer")]
fn sound_starts_with_its_tick_and_ignores_pause() {
    let beep = Sound::from_fn(1.0, |_| 0.5);
    let mut player = watching(plain(Color::BLACK), move |frame| {
        frame.set_paused(true);
        if frame.tick == 2 {
            frame.mixer.play(&beep);
        }
    });
    player.run(0.1).unwrap();
    let samples = player.take_samples();
    assert_eq!(samples.len(), 4800);
    assert!(samples[..800].iter().all(|&sample| sample == [0.0; 2]));
    assert!(samples[1000..].iter().all(|sample| (sample[0] - 0.5).abs() < 1e-3));
}
