use halfcart::prelude::*;

use super::{answers, pixel, watching};

/// Four buttons in a square, which answers with the index of the one clicked.
fn keypad() -> (Player, [Id<Button>; 4]) {
    let mut scene = Scene::new(640, 360);
    let pad = scene.add(Group::new().at(320.0, 180.0));
    let buttons = ["a", "b", "c", "d"].map(|text| scene.add_to(pad, Button::new(text)));
    Grid::new(2, 10.0).arrange(&mut scene, pad);
    (watching(scene, move |frame| buttons.iter().position(|&button| frame.clicked(button))), buttons)
}

fn clicks_after(player: &mut Player, keys: &[Key]) -> Vec<usize> {
    keys.iter().flat_map(|&key| answers::<Option<usize>>(player.tap(key), 1)).flatten().collect()
}

#[test]
fn a_button_shows_hover_and_press_and_is_clicked() {
    let (mut player, [_, b, ..]) = keypad();
    let mut looks = vec![player.render().clone()];
    let mut next = |player: &mut Player| {
        let clicked = answers::<Option<usize>>(player, 1)[0];
        looks.push(player.render().clone());
        (player.scene()[b].state, clicked)
    };
    let middle = player.scene().bounds(b).center();
    assert_eq!(next(player.move_pointer(middle)), (ButtonState::Hovered, None));
    assert_eq!(next(player.press(Key::MouseLeft)), (ButtonState::Pressed, None));
    assert_eq!(next(player.release(Key::MouseLeft)), (ButtonState::Hovered, Some(1)));
    assert_eq!(next(player.move_pointer((0.0, 0.0))), (ButtonState::Idle, None));
    assert!(looks[0] != looks[1] && looks[1] != looks[2] && looks[0] == looks[4]);
}

#[test]
fn keys_leave_buttons_alone_until_one_has_the_focus() {
    let (mut player, _) = keypad();
    assert_eq!(clicks_after(&mut player, &[Key::Down, Key::Space]), [0; 0]);
    assert_eq!(clicks_after(&mut player, &[Key::Tab, Key::Space, Key::Tab, Key::Enter]), [0, 1]);
    assert_eq!(clicks_after(player.press(Key::LeftShift), &[Key::Tab, Key::Tab, Key::Enter]), [3]);
}

#[test]
fn arrows_move_the_focus_to_the_nearest_button_that_way() {
    let (mut player, [a, ..]) = keypad();
    player.scene_mut()[a].focused = true;
    let walk = [Key::Down, Key::PadRight, Key::Right, Key::W, Key::Left].map(|key| [key, Key::Enter]);
    assert_eq!(clicks_after(&mut player, walk.as_flattened()), [2, 3, 3, 1, 0]);
}

#[test]
fn disabled_and_hidden_buttons_are_skipped() {
    let (mut player, [a, b, c, _]) = keypad();
    player.scene_mut()[b].enabled = false;
    player.scene_mut()[c].visible = false;
    assert_eq!(answers::<Option<usize>>(player.click(b), 1), [None]);
    assert_eq!(clicks_after(&mut player, &[Key::Tab, Key::Tab, Key::Enter]), [3]);
    let pad = player.scene().parent(a).unwrap();
    player.scene_mut()[pad].visible = false;
    assert_eq!(clicks_after(&mut player, &[Key::Enter, Key::Tab, Key::Enter]), [0; 0]);
}

#[test]
fn a_gauge_fills_by_its_value() {
    let mut scene = Scene::new(100, 10);
    let gauge = scene.add(Gauge::new(100.0, 10.0).color(Color::RED).at(50.0, 5.0));
    let mut player = Player::from_scene(scene, |_, _| ());
    for (value, filled) in [(1.0, 100), (0.25, 25), (0.0, 0), (7.0, 100), (-1.0, 0), (f32::NAN, 0)] {
        player.scene_mut()[gauge].value = value;
        let red =
            (0..100).filter(|&x| matches!(pixel(&mut player, x, 5), Color { r: 200.., g: ..50, .. })).count();
        assert_eq!(red, filled, "at {value}");
    }
}

#[test]
fn grids_rows_and_columns_centre_their_children_whatever_their_anchors() {
    let mut scene = Scene::new(200, 200);
    let group = scene.add(Group::new().at(100.0, 100.0));
    let tiles = [10.0, 30.0, 20.0].map(|width| scene.add_to(group, Shape::rect(width, 10.0).at(7.0, 9.0)));
    scene[tiles[1]].anchor = Vec2::ZERO;
    let mut centres = |grid: Grid| {
        let size = grid.arrange(&mut scene, group);
        (size, tiles.map(|tile| (scene.bounds(tile).center() - 100.0).to_array()))
    };
    assert_eq!(centres(Grid::row(4.0)), (vec2(68.0, 10.0), [[-29.0, 0.0], [-5.0, 0.0], [24.0, 0.0]]));
    assert_eq!(centres(Grid::column(4.0)), (vec2(30.0, 38.0), [[0.0, -14.0], [0.0, 0.0], [0.0, 14.0]]));
    assert_eq!(centres(Grid::new(2, 4.0)), (vec2(54.0, 24.0), [[-17.0, -7.0], [12.0, -7.0], [-17.0, 7.0]]));
    assert_eq!(centres(Grid::new(0, 4.0)), centres(Grid::column(4.0)));
}

#[test]
fn absurd_widgets_draw_without_panic() {
    for value in [f32::NAN, f32::INFINITY, -5.0, 0.0, 1e30] {
        let mut scene = Scene::new(40, 40);
        scene.add(Gauge::new(value, value));
        scene.add(Button::new("x").size(value, value).focused());
        let root = scene.root();
        Grid::row(value).arrange(&mut scene, root);
        let mut player = Player::from_scene(scene, |_, _| ());
        player.tap(Key::Down).click_at((1.0, 1.0)).step().unwrap();
        assert_eq!(player.render().width(), 40);
    }
}

#[test]
fn a_press_outside_any_button_gives_the_keys_back_to_the_game() {
    let mut scene = Scene::new(640, 360);
    let button = scene.add(Button::new("Pause").focused().at(100.0, 30.0));
    let mut player = watching(scene, move |frame| frame.clicked(button));
    assert_eq!(answers::<bool>(player.tap(Key::Space), 1), [true]);
    assert_eq!(answers::<bool>(player.click_at((400.0, 300.0)), 1), [false]);
    assert_eq!(answers::<bool>(player.tap(Key::Space), 1), [false]);
}

#[test]
fn a_button_that_is_not_focusable_answers_only_the_pointer() {
    let mut scene = Scene::new(640, 360);
    let button = scene.add(Button::new("Pause").focusable(false).at(100.0, 30.0));
    let mut player = watching(scene, move |frame| frame.clicked(button));
    assert_eq!(answers::<bool>(player.tap(Key::Tab).tap(Key::Space), 1), [false]);
    assert_eq!(answers::<bool>(player.click(button), 1), [true]);
    assert_eq!(answers::<bool>(player.tap(Key::Space), 1), [false]);
}

#[test]
fn a_menu_still_answers_the_keys_after_a_click_on_its_backdrop() -> Result {
    let mut player = Player::new(pause_screen)?;
    player.click_at((5.0, 5.0)).step()?;
    assert!(!player.is_finished());
    player.tap(Key::Enter).step()?;
    assert!(player.is_finished());
    Ok(())
}
