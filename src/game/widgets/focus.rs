//! Makes a scene's buttons answer the pointer and the keys.

use super::button::{Button, ButtonState};
use crate::base::Vec2;
use crate::game::frame::Frame;
use crate::game::input::{Event, Key, lineage};
use crate::scene::Scene;
use crate::tree::{AnyId, Id};

const DIRECTIONS: [(&str, Vec2); 4] =
    [("left", Vec2::NEG_X), ("right", Vec2::X), ("up", Vec2::NEG_Y), ("down", Vec2::Y)];

/// `hovered` is the button that the pointer was on, and is brought up to date.
pub(crate) fn work_buttons(scene: &mut Scene, frame: &mut Frame, hovered: &mut Option<AnyId>) {
    let under = frame.pointer.under.iter().find_map(|&node| scene.downcast::<Button>(node));
    let before = std::mem::replace(hovered, under.map(Id::any)).and_then(|id| scene.downcast::<Button>(id));
    if let Some(left) = before.filter(|_| before != under) {
        scene[left].state = ButtonState::Idle;
    }
    if let Some(id) = under {
        let is_down = frame.held(id) && !frame.released(id);
        scene[id].state = if is_down { ButtonState::Pressed } else { ButtonState::Hovered };
        if !scene[id].enabled {
            frame.pointer.clicked.clear();
        }
    }

    // Finding the buttons walks the scene, so it waits for input that could concern them.
    let entered =
        under.filter(|_| before != under && frame.events().iter().any(|e| matches!(e, Event::Move(_))));
    let direction = DIRECTIONS.into_iter().find(|&(action, _)| frame.pressed(action));
    let is_dismissed = under.is_none() && frame.pressed(Key::MouseLeft);
    let is_keyed = direction.is_some() || frame.pressed(Key::Tab) || frame.pressed("confirm");
    if entered.is_none() && !is_dismissed && !is_keyed {
        return;
    }
    let all: Vec<Id<Button>> = scene.descendants(scene.root()).filter_map(|id| scene.downcast(id)).collect();
    if is_dismissed {
        all.iter().for_each(|&id| scene[id].focused = false);
    }
    let usable: Vec<_> = all
        .iter()
        .copied()
        .filter(|&id| scene[id].enabled && scene[id].focusable && is_shown(scene, id.any()))
        .collect();
    let current = usable.iter().copied().find(|&id| scene[id].focused);
    let next = if frame.pressed(Key::Tab) {
        in_turn(&usable, current, frame.held([Key::LeftShift, Key::RightShift]))
    } else {
        let towards = |from| direction.and_then(|(_, way)| nearest(scene, &usable, from, way));
        current.and_then(|from| towards(from).or(entered.filter(|id| usable.contains(id))))
    };
    if let Some(next) = next {
        all.into_iter().for_each(|id| scene[id].focused = id == next);
    }
    if let Some(id) = next.or(current).filter(|_| frame.pressed("confirm")) {
        frame.pointer.clicked.extend(lineage(scene, id.any()));
    }
}

fn is_shown(scene: &Scene, node: AnyId) -> bool {
    lineage(scene, node).all(|id| scene[id].visible)
}

fn in_turn(buttons: &[Id<Button>], current: Option<Id<Button>>, backward: bool) -> Option<Id<Button>> {
    let place = buttons.iter().position(|&id| Some(id) == current);
    let next = match (place, backward) {
        (None, false) => 0,
        (Some(place), false) => (place + 1) % buttons.len(),
        (None | Some(0), true) => buttons.len().checked_sub(1)?,
        (Some(place), true) => place - 1,
    };
    buttons.get(next).copied()
}

/// The closest button that lies `way` from another on the screen. Distance off that line counts double.
fn nearest(scene: &Scene, buttons: &[Id<Button>], from: Id<Button>, way: Vec2) -> Option<Id<Button>> {
    let start = scene.screen_bounds(from).center();
    let offsets = buttons.iter().map(|&id| (id, scene.screen_bounds(id).center() - start));
    let cost = |offset: Vec2| offset.dot(way) + 2.0 * offset.perp_dot(way).abs();
    offsets
        .filter(|(_, offset)| offset.dot(way) > 1.0)
        .min_by(|a, b| cost(a.1).total_cmp(&cost(b.1)))
        .map(|(id, _)| id)
}
