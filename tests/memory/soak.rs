//! Long runs end with no more memory in use than they had once their caches were warm.

#[allow(dead_code, reason = "its `main`")]
#[path = "../../examples/shooter.rs"]
mod shooter;

use std::collections::VecDeque;

use halfcart::prelude::*;

use crate::heap::Heap;

const PARTS: u32 = 6;

/// Plays for `seconds`, and compares the last third of the run with the middle third. The least that was in
/// use shows a small leak, and the most shows one within a screen.
fn assert_flat(
    heap: &Heap,
    mut player: Player,
    seconds: u32,
    draws_every: u32,
    pilot: fn(&mut Player),
) -> Result {
    let mut parts = Vec::new();
    for part in 1..=PARTS {
        let mut least = f64::MAX;
        for tick in 0..seconds * halfcart::TICKS_PER_SECOND / PARTS {
            pilot(&mut player);
            player.step()?;
            player.take_samples();
            if tick % draws_every == 0 {
                player.render();
            }
            least = least.min(heap.live());
        }
        let most = heap.take_peak();
        println!("to {:4} s: {least:6.2} to {most:6.2} MB on the heap{}", part * seconds / PARTS, resident());
        parts.push(vec2(least as f32, most as f32));
    }
    let (middle, end) = (parts[2].max(parts[3]), parts[4].max(parts[5]));
    assert!(end.x < middle.x * 1.03 && end.y < middle.y * 1.15, "{parts:?}");
    Ok(())
}

/// What the system counts, where it tells.
fn resident() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let size = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    size.map_or_else(String::new, |size| format!(", {} resident", size.trim()))
}

/// A game that adds a few nodes on each tick, with texts and textures never seen before, and removes old ones.
fn churn(scene: Scene) -> Player {
    let mut groups = VecDeque::new();
    Player::from_scene(scene, move |scene, frame| -> Result {
        let (rng, tick) = (&mut frame.rng, frame.tick);
        let (side, color) = (rng.range(8..48_u32), Color::hsl(rng.range(0.0..360.0), 0.8, 0.6));
        let art = Texture::from_rgba(side, side, &<[u8; 4]>::from(color).repeat((side * side) as usize))?;
        let group =
            scene.add(Group::new().at(rng.range(0.0..320.0), rng.range(0.0..180.0)).z(rng.range(0..4)));
        let syllable = char::from_u32(0xac00 + rng.range(0..200_u32)).unwrap_or_default();
        let label = scene.add_to(group, Label::new(format!("{tick}{syllable}")).size(rng.range(8.0..24.0)));
        let sprite = scene.add_to(group, Sprite::new(&art).rotation(rng.range(0.0..90.0)));
        match tick % 6 {
            0 => scene[sprite].set_effect(Glow::new(color, 2.0)),
            1 => scene[label].set_effect(Glitch::new(4).rate(6.0)),
            2 => scene[label].set_effect(Mask::texture(&art)),
            3 => art.glitch(Glitch::new(4).rate(6.0)),
            4 => _ = scene.add_to(group, Button::new(tick.to_string()).size(60.0, 20.0)),
            _ => _ = scene.add_to(group, Emitter::sprites(&art).rate(20.0).scale(0.2)),
        }
        scene.tween(sprite, Tween::new().by(Prop::X(9.0), 0.5).ping_pong());
        scene.flash(label, Color::WHITE, 0.1);
        groups.push_back(group);
        if groups.len() > 30 {
            groups.remove(rng.range(0..20)).into_iter().for_each(|old| scene.remove(old));
        }
        Ok(())
    })
}

#[test]
fn seven_minutes_of_shooter_drawn_now_and_then() -> Result {
    assert_flat(&Heap::watch(), Player::new(shooter::title)?, 420, 120, shooter::autopilot)
}

#[test]
fn a_minute_of_churn_with_small_caches() -> Result {
    let (heap, mut scene) = (Heap::watch(), Scene::new(320, 180));
    scene.set_cache_budget(1 << 20);
    halfcart::set_glyph_cache_budget(1 << 18);
    let outcome = assert_flat(&heap, churn(scene), 60, 4, |_| {});
    halfcart::set_glyph_cache_budget(32 << 20);
    outcome
}

#[test]
#[ignore = "takes minutes"]
fn an_hour_of_shooter() -> Result {
    assert_flat(&Heap::watch(), Player::new(shooter::title)?, 3600, 1, shooter::autopilot)
}

#[test]
#[ignore = "takes minutes"]
fn an_hour_of_churn() -> Result {
    assert_flat(&Heap::watch(), churn(Scene::new(320, 180)), 3600, 1, |_| {})
}
