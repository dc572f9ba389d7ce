use halfcart::prelude::*;

use super::{TICK, WILD, picture, pixel, texture};

/// Four frames of 2 × 2, whose red is 50 times their index.
fn strip() -> Sheet {
    Sheet::grid(&texture(8, 2, |x, _| [(x / 2 * 50) as u8, 0, 0, 255]), 2, 2).unwrap()
}

fn scene_playing(sheet: Sheet, animation: Animation) -> (Scene, Id<AnimatedSprite>) {
    let sheet =
        sheet.with_animation("it", animation).unwrap().with_animation("other", Animation::new([3])).unwrap();
    let mut scene = Scene::new(2, 2);
    let id = scene.add(AnimatedSprite::new(&sheet).playing("it").unwrap().at(1.0, 1.0));
    (scene, id)
}

/// The frame that is drawn at each tenth of a second, with a dot once the animation has finished.
fn film(sheet: Sheet, animation: Animation) -> String {
    let (mut scene, id) = scene_playing(sheet, animation);
    let shots = (0..12).map(|_| {
        let frame = pixel(&picture(&mut scene), 0, 0)[0] / 50;
        assert_eq!(scene[id].frame(), usize::from(frame));
        let shot = format!("{frame}{}", if scene[id].is_finished() { "." } else { "" });
        (0..6).for_each(|_| scene.advance(TICK));
        shot
    });
    shots.collect()
}

#[test]
fn each_kind_of_animation_shows_its_frames_on_time() {
    assert_eq!(film(strip(), Animation::new(0..4)), "012301230123");
    assert_eq!(film(strip(), Animation::new([3, 1]).fps(5.0)), "331133113311");
    assert_eq!(film(strip(), Animation::new(0..4).ping_pong()), "012321012321");
    assert_eq!(film(strip(), Animation::new(0..4).fps(5.0).once()), "001122333.3.3.3.");
    assert_eq!(film(strip(), Animation::new(0..3).repeat(3)), "0120120122.2.2.");
    assert_eq!(film(strip(), Animation::new(0..3).ping_pong().repeat(2)), "0121012100.0.0.");
    assert_eq!(film(strip(), Animation::timed([(0, 0.3), (1, 0.0), (2, 0.1)])), "000200020002");
    assert_eq!(film(strip(), Animation::new([2]).ping_pong()), "222222222222");
}

#[test]
fn frames_keep_their_own_durations() {
    let frames =
        strip().frames().into_iter().zip([0.1, 0.4, 0.2, 0.1]).map(|(frame, time)| frame.seconds(time));
    assert_eq!(film(Sheet::new(strip().texture(), frames).unwrap(), Animation::new(0..4)), "011112230111");
}

#[test]
fn each_row_of_a_grid_can_be_an_animation() {
    let rows = |names| Sheet::rows(strip().texture(), 3, 1, names);
    let mut sprite = AnimatedSprite::new(&rows(&["walk", "swim"]).unwrap()).playing("swim").unwrap();
    let frames = [0.0, 0.1, 0.2].map(|time| {
        sprite.seek(time);
        sprite.frame()
    });
    assert_eq!(frames, [2, 3, 2]);
    assert!(rows(&["walk", "swim", "fly"]).unwrap_err().to_string().contains("fly"));
}

#[test]
fn a_long_loop_does_not_drift() {
    let (mut scene, id) = scene_playing(strip(), Animation::new(0..4).fps(12.0));
    for tick in 1..60 * 600 {
        scene.advance(TICK);
        assert_eq!(scene[id].frame(), tick / 5 % 4, "tick {tick}");
    }
}

#[test]
fn asking_for_the_current_animation_does_not_restart_it() {
    let (mut scene, id) = scene_playing(strip(), Animation::new(0..3).once());
    scene.advance(5.0);
    scene[id].play("it").unwrap();
    assert!(scene[id].is_finished());
    scene[id].seek(0.0);
    scene.advance(0.1);
    assert_eq!((scene[id].frame(), scene[id].is_finished()), (1, false));
    scene[id].play("other").unwrap();
    assert_eq!((scene[id].frame(), scene[id].animation()), (3, Some("other")));
    scene[id].show(2);
    scene.advance(0.1);
    assert_eq!((scene[id].frame(), scene[id].animation()), (2, None));
}

#[test]
fn speed_scales_pauses_and_reverses() {
    let (mut scene, id) = scene_playing(strip(), Animation::new(0..4));
    let frames = [2.0, 0.0, -1.0, -2.0].map(|speed| {
        scene[id].speed = speed;
        scene.advance(0.1);
        scene[id].frame()
    });
    assert_eq!(frames, [2, 2, 1, 3]);
    for wild in WILD {
        scene[id].speed = wild;
        scene.advance(0.1);
        scene[id].seek(wild.into());
        assert_eq!(usize::from(pixel(scene.render(), 0, 0)[0] / 50), scene[id].frame());
    }
}

#[test]
fn mistakes_are_errors_that_say_what_is_wrong() {
    let fault = |animation| strip().with_animation("run", animation).unwrap_err().to_string();
    assert_eq!(
        fault(Animation::new([4]).fps(1.0)),
        "the animation \"run\" shows frame 4, but the sheet has 4"
    );
    assert!(
        fault(Animation::new([])).contains("from 1 to") && fault(Animation::new(0..)).contains("from 1 to")
    );
    for fps in [0.0, -1.0, f32::NAN] {
        assert!(fault(Animation::new([0]).fps(fps)).contains("seconds"));
    }
    let (mut scene, id) = scene_playing(strip(), Animation::timed([(1, 0.0)]));
    let message = scene[id].play("jump").unwrap_err().to_string();
    assert_eq!(message, r#"the sheet has no animation "jump", only ["it", "other"]"#);
    assert_eq!((scene[id].animation(), scene[id].frame()), (Some("it"), 1));
}
