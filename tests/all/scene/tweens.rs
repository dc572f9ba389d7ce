use halfcart::prelude::*;

/// x at each of some times.
fn xs<const N: usize>(tween: Tween<Group>, times: [f64; N]) -> [f32; N] {
    let mut scene = Scene::new(1, 1);
    let node = scene.add(Group::new().at(10.0, 0.0));
    scene.tween(node, tween);
    times.map(|time| {
        scene.advance_to(time);
        scene[node].position.x
    })
}

#[test]
fn steps_follow_one_another_from_wherever_the_last_ended() {
    let tween = || Tween::new().to(Prop::X(20.0), 1.0).wait(1.0).by(Prop::X(-8.0), 2.0);
    assert_eq!(xs(tween(), [0.0, 0.5, 1.5, 3.0, 9.0]), [10.0, 15.0, 20.0, 16.0, 12.0]);
    assert_eq!(xs(tween(), [3.0]), [16.0], "however the time is cut");
}

#[test]
fn repeats_restart_add_up_or_turn_back() {
    let to = || Tween::new().to(Prop::X(20.0), 1.0);
    assert_eq!(xs(to().forever(), [0.5, 1.0, 1.25, 1000.75]), [15.0, 10.0, 12.5, 17.5]);
    assert_eq!(xs(to().repeat(2), [1.5, 7.0]), [15.0, 20.0]);
    assert_eq!(xs(to().repeat(0), [0.5]), [10.0]);
    assert_eq!(xs(to().ping_pong(), [0.75, 1.25, 2.25, 101.75]), [17.5, 17.5, 12.5, 12.5]);
    assert_eq!(xs(to().wait(1.0).ping_pong().repeat(2), [2.5, 3.25, 9.0]), [20.0, 17.5, 10.0]);
    assert_eq!(xs(Tween::new().by(Prop::X(4.0), 1.0).repeat(3), [2.5, 9.0]), [20.0, 22.0]);
}

#[test]
fn a_delay_is_waited_once_and_a_negative_one_starts_part_way() {
    let looped = || Tween::new().to(Prop::X(20.0), 1.0).forever();
    assert_eq!(xs(looped().delay(2.0), [1.0, 2.5, 3.5]), [10.0, 15.0, 15.0]);
    assert_eq!(xs(looped().delay(-2.25), [0.0]), [12.5]);
}

#[test]
fn a_tenth_of_a_second_ends_on_the_sixth_tick() {
    let mut scene = Scene::new(1, 1);
    scene.advance_to(7.0 / 60.0);
    let node = scene.add(Group::new());
    scene.tween(node, Tween::new().wait(0.1).remove());
    let is_gone = |tick: &i32| {
        scene.advance_to(f64::from(7 + tick) / 60.0);
        !scene.contains(node)
    };
    assert_eq!((1..9).find(is_gone), Some(6));
}

#[test]
fn steps_can_run_together_on_any_field_and_call_a_function() {
    let mut scene = Scene::new(1, 1);
    let label = scene.add(Label::new("a").size(10.0).effect(Shine::new(Color::BLACK, 1.0)));
    let tween = Tween::new()
        .field(|label: &mut Node<Label>| &mut label.size, 30.0, 1.0)
        .and()
        .effect(|shine: &mut Shine| &mut shine.color, Color::WHITE, 2.0)
        .call(|label| label.text.push('b'));
    scene.tween(label, tween);
    scene.advance(0.5);
    assert_eq!((scene[label].size, scene[label].effects.get::<Shine>().unwrap().color.r), (20.0, 64));
    assert!(scene.is_tweening(label));
    scene.advance(1.5);
    scene.advance(1.0);
    assert_eq!((scene[label].text.as_str(), scene.is_tweening(label)), ("ab", false));
}

#[test]
fn tweens_end_with_their_node_or_when_stopped_and_skip_no_other() {
    let mut scene = Scene::new(1, 1);
    let parent = scene.add(Group::new());
    let nodes = [scene.add_to(parent, Group::new()), scene.add(Group::new()), scene.add(Group::new())];
    scene.tween(parent, Tween::new().remove());
    nodes.into_iter().for_each(|id| scene.tween(id, Tween::new().to(Prop::X(8.0), 1.0)));
    scene.advance(0.5);
    let heir = scene.add(Group::new());
    scene.stop_tweens(nodes[2]);
    scene.advance(0.5);
    assert!(!scene.contains(nodes[0]));
    assert_eq!([nodes[1], nodes[2], heir].map(|id| scene[id].position.x), [8.0, 4.0, 0.0]);
}

#[test]
fn every_easing_runs_from_0_to_1_and_out_mirrors_in() {
    for ease in Ease::ALL {
        assert_eq!([ease.apply(0.0), ease.apply(1.0)], [0.0, 1.0]);
    }
    for family in Ease::ALL[1..].chunks(3) {
        assert!((family[0].apply(0.3) + family[1].apply(0.7) - 1.0).abs() < 1e-4, "{family:?}");
        assert!((family[2].apply(0.3) + family[2].apply(0.7) - 1.0).abs() < 1e-4, "{family:?}");
    }
    assert_eq!(xs(Tween::new().to(Prop::X(18.0), 1.0).ease(Ease::InCubic), [0.5]), [11.0]);
}

#[test]
fn stopping_spares_other_nodes_and_later_tweens() {
    let mut scene = Scene::new(1, 1);
    let ids = [(); 4].map(|()| scene.add(Group::new()));
    ids.iter().for_each(|&id| scene.tween(id, Tween::new().to(Prop::X(8.0), 1.0)));
    scene.stop_tweens(ids[1]);
    assert_eq!(ids.map(|id| scene.is_tweening(id)), [true, false, true, true]);
    scene.tween(ids[1], Tween::new().to(Prop::Y(4.0), 2.0));
    scene.advance(1.0);
    assert_eq!([scene[ids[0]].position, scene[ids[1]].position], [vec2(8.0, 0.0), vec2(0.0, 2.0)]);
    assert_eq!(ids.map(|id| scene.is_tweening(id)), [false, true, false, false]);
}
