use halfcart::prelude::*;

use super::{TICK, WILD, picture, pixel, texture};

fn scene_with(emitter: Node<Emitter>) -> (Scene, Id<Emitter>) {
    let mut scene = Scene::new(64, 64);
    let id = scene.add(emitter);
    (scene, id)
}

fn in_world(scene: &Scene, id: Id<Emitter>) -> Vec<Vec2> {
    scene[id].positions().map(|position| scene.local_to_world(id, position)).collect()
}

fn still(emitter: Node<Emitter>) -> Node<Emitter> {
    emitter.speed(0.0..0.0).life(1.0..1.0)
}

#[test]
fn the_rate_and_the_life_set_the_count_and_it_is_still_one_node() {
    let (mut scene, id) = scene_with(Emitter::circles(1.0).rate(1000.0).life(2.0..2.0));
    (0..60).for_each(|_| scene.advance(TICK));
    assert!(scene[id].particle_count().abs_diff(1000) <= 1);
    (0..180).for_each(|_| scene.advance(TICK));
    assert!(scene[id].particle_count().abs_diff(2000) <= 1 && scene.node_count() == 1);
    scene[id].rate = 0.0;
    scene.advance(2.01);
    assert_eq!(scene[id].particle_count(), 0);
}

#[test]
fn a_path_under_gravity_and_drag_is_exact_at_any_tick_rate() {
    let slowed = (1.0 - (-2.0_f32).exp()) / 2.0;
    for (drag, expected) in [(0.0, vec2(100.0, 40.0)), (2.0, vec2(100.0 * slowed, 40.0 * (1.0 - slowed)))] {
        for ticks in [1, 60, 144] {
            let thrown = Emitter::circles(1.0).life(5.0..5.0).speed(100.0..100.0).aim(-90.0, 0.0);
            let (mut scene, id) = scene_with(thrown.gravity(0.0, 80.0).drag(drag).rotation(90.0));
            scene[id].burst(1);
            (0..ticks).for_each(|_| scene.advance(1.0 / f64::from(ticks)));
            assert!(in_world(&scene, id)[0].distance(expected) < 0.01, "{drag} {ticks}");
        }
    }
}

#[test]
fn particles_fill_their_fan_and_their_area_the_same_way_on_every_run() {
    let spray = |emitter: Node<Emitter>| {
        let (mut scene, id) = scene_with(emitter.life(9.0..9.0));
        scene[id].burst(500);
        scene.advance(1.0);
        in_world(&scene, id)
    };
    let span = |points: &[Vec2], measure: fn(Vec2) -> f32| {
        let values = points.iter().map(|&point| measure(point).round() as i32);
        (values.clone().min().unwrap(), values.max().unwrap())
    };
    let fan = Emitter::circles(1.0).aim(90.0, 40.0).speed(10.0..20.0);
    let points = spray(fan.clone());
    assert_eq!(
        (span(&points, |p| p.to_angle().to_degrees()), span(&points, Vec2::length)),
        ((70, 110), (10, 20))
    );
    assert!(points == spray(fan.clone()) && points != spray(fan.seed(1)));
    let points = spray(still(Emitter::circles(1.0)).area(20.0, 6.0));
    assert_eq!((span(&points, |p| p.x), span(&points, |p| p.y)), ((-10, 10), (-3, 3)));
}

#[test]
fn a_moving_emitter_leaves_an_even_trail_unless_its_particles_are_attached() {
    let trail = |emitter: Node<Emitter>| {
        let (scene, id) = scene_with(emitter.rate(240.0));
        let mut player = Player::from_scene(scene, move |scene, _| {
            scene[id].position.x += 8.0;
            scene[id].rotation += 40.0;
        });
        player.run(0.2).unwrap();
        let earlier = in_world(player.scene(), id);
        player.step().unwrap();
        (earlier, in_world(player.scene(), id))
    };
    let (earlier, later) = trail(still(Emitter::circles(1.0)));
    assert!(earlier.len() > 40 && earlier.iter().zip(&later).all(|(a, b)| a.distance(*b) < 0.01));
    assert!(later[8..].windows(2).all(|pair| (pair[1] - pair[0]).distance(vec2(2.0, 0.0)) < 0.01));
    let (_, attached) = trail(still(Emitter::circles(1.0)).attached());
    assert!(attached.iter().all(|&point| point == attached[0] && point.x > 90.0));
}

#[test]
fn moving_and_then_bursting_starts_at_the_new_place() {
    let (mut scene, id) = scene_with(still(Emitter::circles(1.0)));
    for x in [10.0, 30.0] {
        scene[id].position.x = x;
        scene[id].burst(1);
        scene.advance(TICK);
    }
    assert_eq!(in_world(&scene, id), [vec2(10.0, 0.0), vec2(30.0, 0.0)]);
}

#[test]
fn colour_size_opacity_and_angle_change_over_a_life() {
    let white = texture(20, 4, |_, _| [255; 4]);
    for emitter in [Emitter::rects(20.0, 4.0), Emitter::sprites(&white)] {
        let emitter =
            still(emitter).colors([Color::RED, Color::BLUE, Color::GREEN]).end_size(3.0).spin(180.0..180.0);
        let (mut scene, id) = scene_with(emitter);
        scene[id].burst_at((32.0, 32.0), 1);
        assert_eq!([41, 42].map(|x| pixel(scene.render(), x, 32)), [[255, 0, 0, 255], [0; 4]]);
        scene.advance(0.5);
        assert_eq!([51, 52].map(|y| pixel(scene.render(), 32, y)), [[0, 0, 128, 128], [0; 4]]);
        scene.advance(0.5);
        assert!(scene.render().data().iter().all(|&byte| byte == 0));
    }
}

#[test]
fn sparks_face_the_way_they_fly() {
    let (mut scene, id) = scene_with(Emitter::rects(20.0, 2.0).aim(90.0, 0.0).face_travel().at(32.0, 32.0));
    scene[id].burst(1);
    assert_eq!((pixel(scene.render(), 32, 40)[3], pixel(scene.render(), 40, 32)[3]), (255, 0));
}

#[test]
fn a_warmed_emitter_is_full_on_its_first_frame() {
    let (scene, id) = scene_with(Emitter::circles(1.0).rate(100.0).life(3.0..3.0).warmed(1e6));
    assert!(scene[id].particle_count().abs_diff(300) <= 1);
}

#[test]
fn particles_are_never_cut_off_and_leave_no_trace() {
    let dots = texture(5, 3, |x, _| [x as u8 * 50, 0, 200, 200]);
    for emitter in [Emitter::glows(6.0), Emitter::circles(3.0), Emitter::sprites(&dots)] {
        let emitter = emitter.rate(200.0).size(0.5..2.0).end_size(2.0).end_opacity(1.0).spin(0.0..300.0);
        let (mut scene, id) = scene_with(emitter.life(0.1..0.3).at(-10.0, 32.0));
        for tick in 0..30 {
            scene.advance(TICK);
            scene[id].position.x += 1.5;
            scene[id].blend = Some([Blend::Lighter, Blend::Copy, Blend::SourceOver][tick / 10]);
            let (shown, bounds) = (picture(&mut scene), scene.bounds(id).inflated(1.5));
            let mut inked =
                (0..64 * 64).map(|i| (i % 64, i / 64)).filter(|&(x, y)| pixel(&shown, x, y)[3] > 0);
            assert!(inked.all(|(x, y)| bounds.contains((x as f32 + 0.5, y as f32 + 0.5))));
        }
        assert!(scene.render().pixels().iter().filter(|pixel| pixel.alpha() > 0).count() > 100);
    }
}

#[test]
fn wild_settings_stay_within_the_limit() {
    type Setting = fn(Node<Emitter>, f32) -> Node<Emitter>;
    let settings: [Setting; 7] = [
        |emitter, wild| emitter.life(wild..wild),
        |emitter, wild| emitter.speed(0.0..wild).aim(wild, wild),
        |emitter, wild| emitter.size(wild..1.0).end_size(wild).end_opacity(wild),
        |emitter, wild| emitter.gravity(wild, 0.0),
        |emitter, wild| emitter.drag(wild).spin(wild..wild),
        |emitter, wild| emitter.area(wild, 1.0).warmed(wild.min(1.0)),
        |emitter, wild| emitter.scale(wild).face_travel(),
    ];
    for (wild, setting) in WILD.into_iter().flat_map(|wild| settings.map(|setting| (wild, setting))) {
        let (mut scene, id) = scene_with(setting(Emitter::glows(3.0).rate(50.0).colors([Color::RED]), wild));
        scene.advance(0.1);
        scene[id].position.x += 1.0;
        scene.advance(0.1);
        picture(&mut scene);
    }
    let (mut scene, id) = scene_with(Emitter::circles(1.0).rate(f32::INFINITY));
    scene.advance(1e9);
    scene[id].burst(usize::MAX);
    assert_eq!(scene[id].particle_count(), halfcart::limits::MAX_PARTICLES);
}

#[test]
fn each_burst_keeps_its_tint_as_others_end() {
    let mut scene = Scene::new(16, 4);
    let id = scene.add(Emitter::rects(4.0, 4.0).speed(0.0..0.0).end_opacity(1.0).life(1.0..1.0));
    scene[id].burst_tinted((2.0, 2.0), 1, Color::RED);
    scene[id].life = 9.0..9.0;
    scene[id].burst_at((6.0, 2.0), 1);
    scene[id].burst_tinted((10.0, 2.0), 1, Color::CYAN);
    scene[id].burst_at((14.0, 2.0), 1);
    let shown = |scene: &mut Scene| [2, 6, 10, 14].map(|x| Color::from(pixel(scene.render(), x, 2)));
    assert_eq!(shown(&mut scene), [Color::RED, Color::WHITE, Color::CYAN, Color::WHITE]);
    scene.advance(2.0);
    scene[id].colors = vec![Color::YELLOW];
    assert_eq!(shown(&mut scene), [Color::TRANSPARENT, Color::YELLOW, Color::GREEN, Color::YELLOW]);
}
