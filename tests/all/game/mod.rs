//! The loop, input, screens, widgets and saves, and `App` with and without a window.

mod app;
mod input;
mod letterbox;
mod numbers;
mod pointer;
pub(crate) mod probe;
mod random;
mod saves;
mod screens;
pub(crate) mod stored;
mod time;
mod widgets;
#[cfg(all(target_os = "linux", feature = "window"))]
mod window;

use halfcart::prelude::*;

/// A game of this scene that notes what `ask` answers in each tick.
pub(crate) fn watching<T: 'static>(scene: Scene, mut ask: impl FnMut(&mut Frame) -> T + 'static) -> Player {
    let note = move |answers: &mut Vec<T>, _: &mut Scene, frame: &mut Frame| answers.push(ask(frame));
    Player::new(|_| Ok(Screen::with(scene, Vec::new(), note))).unwrap()
}

/// Runs a game from [`watching`], and takes its answers.
pub(crate) fn answers<T: 'static>(player: &mut Player, ticks: u32) -> Vec<T> {
    (0..ticks).for_each(|_| player.step().unwrap());
    std::mem::take(player.state_mut().unwrap())
}

pub(crate) fn plain(color: Color) -> Scene {
    let mut scene = Scene::new(64, 36);
    scene.set_background(color);
    scene
}

pub(crate) fn pixel(player: &mut Player, x: u32, y: u32) -> Color {
    let color = player.render().pixel(x, y).unwrap().demultiply();
    Color::rgba(color.red(), color.green(), color.blue(), color.alpha())
}
