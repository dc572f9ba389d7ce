use halfcart::Control;
use halfcart::prelude::*;

use super::{answers, plain, watching};

const PRESSED: [bool; 3] = [true, true, false];
const HELD: [bool; 3] = [false, true, false];
const RELEASED: [bool; 3] = [false, false, true];
const TAPPED: [bool; 3] = [true; 3];
const IDLE: [bool; 3] = [false; 3];

fn edges_of(control: impl Control + Copy + 'static) -> Player {
    watching(plain(Color::BLACK), move |frame| {
        [frame.pressed(control), frame.held(control), frame.released(control)]
    })
}

fn edges(player: &mut Player, ticks: u32) -> Vec<[bool; 3]> {
    answers(player, ticks)
}

#[test]
fn a_tap_between_ticks_is_one_press_and_one_release_however_many_ticks_a_frame_runs() {
    for ticks_in_frame in [0, 1, 4] {
        let mut player = edges_of(Key::A);
        player.tap(Key::A).render();
        let mut seen = edges(&mut player, ticks_in_frame);
        player.render();
        seen.extend(edges(&mut player, 5 - ticks_in_frame));
        assert_eq!(seen, [TAPPED, IDLE, IDLE, IDLE, IDLE]);
    }
}

#[test]
fn a_held_key_ignores_auto_repeat_and_is_released_by_losing_focus() {
    let mut player = edges_of(Key::A);
    assert_eq!(edges(player.press(Key::A), 2), [PRESSED, HELD]);
    assert_eq!(edges(player.press(Key::A).press(Key::A), 2), [HELD, HELD]);
    assert_eq!(edges(player.send(Event::FocusLost), 2), [RELEASED, IDLE]);
    assert_eq!(edges(player.release(Key::A), 1), [IDLE]);
}

#[test]
fn every_press_of_a_random_burst_arrives_once() {
    const KEYS: [Key; 3] = [Key::A, Key::B, Key::MouseLeft];
    for seed in 0..20 {
        let mut player =
            watching(plain(Color::BLACK), |frame| KEYS.map(|key| (frame.pressed(key), frame.released(key))));
        let (mut rng, mut down, mut presses) = (Random::new(seed), [false; 3], [0; 3]);
        for _ in 0..200 {
            let index = rng.range(0..3);
            down[index] ^= true;
            presses[index] += usize::from(down[index]);
            player.set_held(KEYS[index], down[index]).move_pointer(rng.direction());
            if rng.chance(0.1) {
                player.step().unwrap();
            }
        }
        let ticks: Vec<[(bool, bool); 3]> = answers(player.send(Event::FocusLost), 200);
        for (index, presses) in presses.into_iter().enumerate() {
            assert_eq!(ticks.iter().filter(|tick| tick[index].0).count(), presses);
            assert_eq!(ticks.iter().filter(|tick| tick[index].1).count(), presses);
        }
    }
}

#[test]
fn an_action_is_held_until_its_last_key_is_up() {
    let mut player = edges_of("left");
    assert_eq!(edges(player.press(Key::Left).press(Key::A), 1), [PRESSED]);
    assert_eq!(edges(player.release(Key::Left), 1), [HELD]);
    assert_eq!(edges(player.release(Key::A), 1), [RELEASED]);
    assert_eq!(edges(player.send(Event::Tilt(Key::LeftStickLeft, 100)), 1), [IDLE]);
    assert_eq!(edges(player.send(Event::Tilt(Key::LeftStickLeft, 200)), 1), [PRESSED]);
}

#[test]
fn binding_again_replaces_an_action_or_axis() {
    let mut player = watching(plain(Color::BLACK), |frame| {
        frame.bind("confirm", [Key::Z, Key::MouseRight]);
        frame.bind_axis("zoom", [Key::Q], [Key::E, Key::PadRightTrigger]);
        (frame.held("confirm"), frame.axis("zoom"))
    });
    assert_eq!(answers::<(bool, f32)>(player.tap(Key::Enter).tap(Key::Q), 1), [(false, -1.0)]);
    player.tap(Key::MouseRight).send(Event::Tilt(Key::PadRightTrigger, 51));
    assert_eq!(answers::<(bool, f32)>(&mut player, 1), [(true, 0.2)]);
}

#[test]
fn opposite_keys_cancel_and_diagonals_are_no_faster() {
    let mut player = watching(plain(Color::BLACK), |frame| frame.direction());
    let diagonal = answers::<Vec2>(player.press(Key::Right).press(Key::W), 1)[0];
    assert!(diagonal.abs_diff_eq(vec2(1.0, -1.0).normalize(), 1e-6));
    assert_eq!(answers::<Vec2>(player.press(Key::Left), 1), [vec2(0.0, -1.0)]);
}

#[test]
fn an_unknown_name_is_an_error() {
    let error = edges_of("fier").step().unwrap_err().to_string();
    assert!(error.contains("no action is named \"fier\"") && error.contains("frame.bind"), "{error}");
    let error = watching(plain(Color::BLACK), |frame| frame.axis("z")).step().unwrap_err().to_string();
    assert!(error.contains("no axis is named \"z\""), "{error}");
}

#[test]
fn text_and_wheel_gather_over_one_tick_and_nan_is_dropped() {
    let mut player =
        watching(plain(Color::BLACK), |frame| (frame.typed().to_owned(), frame.wheel(), frame.pointer()));
    player.type_text("aあ한").move_pointer((3.0, 4.0)).move_pointer(Vec2::NAN);
    for notches in [Vec2::Y, Vec2::INFINITY, Vec2::Y] {
        player.send(Event::Wheel(notches));
    }
    let at = vec2(3.0, 4.0);
    let expected = [("aあ한".to_owned(), vec2(0.0, 2.0), at), (String::new(), Vec2::ZERO, at)];
    assert_eq!(answers::<(String, Vec2, Vec2)>(&mut player, 2), expected);
}

#[test]
fn chained_taps_of_different_keys_are_a_chord() {
    let mut player =
        watching(Scene::new(8, 8), |frame| [Key::Right, Key::Space].map(|key| frame.pressed(key)));
    player.tap(Key::Right).tap(Key::Space).tap(Key::Space);
    assert_eq!(answers::<[bool; 2]>(&mut player, 2), [[true, true], [false, true]]);
}
