use std::f32::consts::TAU;

use halfcart::{Channel, Mixer, Sound};

use super::{hertz, level, listen};

#[track_caller]
fn assert_level_after(mixer: &mut Mixer, seconds: f32, expected: f32) {
    let [left, right] = *listen(mixer, seconds).last().unwrap();
    assert!((left - expected).abs() < 1e-4 && left == right, "{left}, {right} is not {expected}");
}

#[test]
fn effects_add_up_and_end_on_time() {
    let mut mixer = Mixer::new();
    mixer.play(&level(0.25, 0.1));
    mixer.play(&level(0.5, 0.2));
    let samples = listen(&mut mixer, 0.3);
    assert_eq!(samples.len(), 14_400);
    assert!(samples[..4800].iter().all(|&sample| sample == [0.75; 2]));
    assert!(samples[4800..9600].iter().all(|&sample| sample == [0.5; 2]));
    assert!(samples[9600..].iter().all(|&sample| sample == [0.0; 2]));
}

#[test]
fn ticks_of_any_length_lose_no_samples() {
    let mut mixer = Mixer::new();
    (0..144).for_each(|_| mixer.advance(1.0 / 144.0));
    assert_eq!(mixer.take_samples().len(), 48_000);
    assert_eq!(listen(&mut mixer, 12.0).len(), 480_000);
}

#[test]
fn volumes_multiply() {
    let mut mixer = Mixer::new();
    mixer.set_volume(Channel::Effects, 0.5, 0.0);
    let voice = mixer.play(&level(0.8, 1.0).volume(0.5));
    mixer.play_music(&level(0.1, 1.0), 0.0);
    assert_level_after(&mut mixer, 0.02, 0.3);
    mixer.set_volume(voice, 1.0, 0.0);
    mixer.set_volume(Channel::Music, 0.0, 0.0);
    assert_level_after(&mut mixer, 0.02, 0.4);
    mixer.set_volume(Channel::All, 0.25, 0.0);
    assert_level_after(&mut mixer, 0.02, 0.1);
}

#[test]
fn pitch_scales_the_frequency() {
    let tone = Sound::from_fn(4.0, |t| (t * 400.0 * TAU).sin());
    let mut mixer = Mixer::new();
    let voice = mixer.play(&tone.pitch(2.0));
    assert!((hertz(&listen(&mut mixer, 0.5), 0) - 800.0).abs() <= 2.0);
    mixer.set_pitch(voice, 0.5, 0.1);
    listen(&mut mixer, 0.15);
    assert!((hertz(&listen(&mut mixer, 0.5), 0) - 200.0).abs() <= 2.0);
}

#[test]
fn pan_moves_a_sound_between_the_sides() {
    let mut mixer = Mixer::new();
    let voice = mixer.play(&level(0.5, 1.0).pan(-1.0));
    assert!(listen(&mut mixer, 0.02).iter().all(|&[left, right]| left > 0.5 && right == 0.0));
    mixer.set_pan(voice, 1.0, 0.0);
    assert!(matches!(listen(&mut mixer, 0.02).last(), Some(&[0.0, right]) if right > 0.5));
}

#[test]
fn music_loops_without_a_gap_and_is_not_restarted() {
    let steps = || Sound::from_samples(48_000, (0..7).map(|step| step as f32 / 8.0)).unwrap();
    let mut mixer = Mixer::new();
    let voice = mixer.play_music(&steps(), 0.0);
    mixer.advance(0.1);
    assert_eq!(mixer.play_music(&steps(), 0.0), voice);
    for (index, [left, _]) in listen(&mut mixer, 0.1).into_iter().enumerate() {
        assert_eq!(left, (index % 7) as f32 / 8.0);
    }
    mixer.stop(Channel::Music, 0.0);
    assert_level_after(&mut mixer, 0.02, 0.0);
    assert_ne!(mixer.play_music(&steps(), 0.0), voice);
}

#[test]
fn fades_are_steady_and_take_their_time() {
    let mut mixer = Mixer::new();
    let voice = mixer.play(&level(0.5, 0.1).looped().fade_in(1.0));
    let rising = listen(&mut mixer, 1.0);
    assert!(rising.is_sorted() && rising[0][0] < 0.001 && (0.15..0.35).contains(&rising[24_000][0]));
    assert_level_after(&mut mixer, 0.02, 0.5);
    for _ in 0..60 {
        mixer.stop(voice, 1.0);
        mixer.advance(1.0 / 60.0);
    }
    let falling = mixer.take_samples();
    assert!(falling.iter().rev().is_sorted() && (0.15..0.35).contains(&falling[24_000][0]));
    assert_level_after(&mut mixer, 0.02, 0.0);
}

#[test]
fn a_cross_fade_has_no_hole_in_it() {
    let mut mixer = Mixer::new();
    mixer.play_music(&level(0.5, 0.1), 0.0);
    mixer.advance(0.1);
    mixer.play_music(&level(0.4, 0.1), 1.0);
    assert!(listen(&mut mixer, 1.0).iter().all(|&[left, _]| (0.3..0.55).contains(&left)));
    assert_level_after(&mut mixer, 0.02, 0.4);
}

#[test]
fn a_pause_keeps_the_place_and_lets_new_sounds_through() {
    let mut mixer = Mixer::new();
    mixer.play(&Sound::from_fn(1.0, |t| t));
    mixer.advance(0.5);
    mixer.pause(Channel::All);
    mixer.play(&level(0.125, 1.0));
    assert_level_after(&mut mixer, 0.5, 0.125);
    assert_level_after(&mut mixer, 1.0, 0.0);
    mixer.resume(Channel::All);
    assert!((listen(&mut mixer, 0.1).last().unwrap()[0] - 0.6).abs() < 0.01);
}

#[test]
fn resuming_does_not_revive_what_was_stopped() {
    let mut mixer = Mixer::new();
    let voice = mixer.play(&level(0.5, 0.1).looped());
    mixer.pause(voice);
    mixer.advance(0.1);
    mixer.stop(voice, 1.0);
    mixer.resume(voice);
    assert_level_after(&mut mixer, 0.1, 0.0);
}

#[test]
fn a_flood_of_effects_ends_the_oldest_and_spares_loops_and_music() {
    let mut mixer = Mixer::new();
    mixer.play_music(&level(0.25, 0.1), 0.0);
    mixer.play(&level(0.125, 0.1).looped());
    let (tick, hush) = (level(0.001, 5.0), level(0.0, 5.0));
    for _ in 0..300 {
        mixer.play(&hush);
        mixer.advance(0.002);
    }
    (0..100).for_each(|_| _ = mixer.play(&tick));
    assert_level_after(&mut mixer, 0.02, 0.25 + 0.125 + 0.063);
    (0..100_000).for_each(|_| _ = mixer.play(&hush));
    assert!(listen(&mut mixer, 0.02).last().unwrap()[0] > 0.374);
}

#[test]
fn wild_numbers_never_spoil_the_mix() {
    for wild in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -1.0, 1e30] {
        let mut mixer = Mixer::new();
        let sound = level(wild, 0.01).looped();
        let voice = mixer.play(&sound.volume(wild).pitch(wild).pan(wild).fade_in(wild));
        mixer.play_music(&level(1.0, wild.min(0.0)), wild);
        for channel in [Channel::All, Channel::Effects, voice.into()] {
            mixer.set_volume(channel, wild, wild);
            mixer.set_pitch(channel, wild, wild);
            mixer.set_pan(channel, wild, wild);
            mixer.advance(0.01);
        }
        mixer.stop(voice, wild);
        assert!(listen(&mut mixer, 0.01).as_flattened().iter().all(|sample| sample.abs() <= 1.0), "{wild}");
    }
    assert!(Sound::from_samples(0, [0.0]).unwrap_err().to_string().contains("sample rate"));
    assert!(Sound::from_samples(8000, std::iter::repeat(0.0)).unwrap_err().to_string().contains("limit"));
}
