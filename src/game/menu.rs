//! The stock title, pause and result screens.

use std::fmt;

use super::frame::{Frame, Screen};
use super::transition::Transition;
use super::widgets::{Button, Grid};
use crate::base::{Color, Result, vec2};
use crate::effects::Shine;
use crate::nodes::{Group, Label, Node};
use crate::scene::Scene;
use crate::text::Font;
use crate::tree::{AnyId, Id};

/// A player still mashing the fire button should not dismiss their result unread.
const RESULT_DEAF_SECONDS: f32 = 0.5;
/// The layout is made for this size, and scaled to the scene's.
const DESIGN_SIZE: (f32, f32) = (480.0, 360.0);

type Action = Box<dyn FnMut(&mut Frame)>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Title,
    Pause,
    Result,
}

/// A stock screen: a shining heading, some detail and buttons, over a scene of yours.
///
/// It is also that screen's state, so a test can ask `player.state::<Menu>()`.
///
/// ```
/// use halfcart::prelude::*;
///
/// fn title(_: &mut Frame) -> Result<Screen> {
///     let menu = Menu::title("スペースねこ", play).detail("Arrows move, Z fires").first_button("はじめる");
///     Ok(menu.button("おわる", Frame::quit).show(Scene::new(640, 360)))
/// }
///
/// fn play(_: &mut Frame) -> Result<Screen> {
///     Ok(Screen::new(Scene::new(640, 360), |_, frame| {
///         if frame.pressed("pause") {
///             frame.push(pause_screen);
///         } else if frame.after(60.0) {
///             frame.replace(|_| Ok(Menu::result("TIME UP", play).show(Scene::new(640, 360))));
///         }
///     }))
/// }
/// # Player::new(title)?.tap(Key::Enter).run(61.0)?;
/// # Result::<()>::Ok(())
/// ```
#[must_use = "a menu does nothing until `show`"]
pub struct Menu {
    /// The large text.
    pub heading: String,
    /// The small text below it.
    pub detail: String,
    role: Role,
    accent: Color,
    font: Font,
    buttons: Vec<(String, Action)>,
}

/// The stock pause screen: `frame.push(pause_screen)`.
///
/// # Errors
/// None. It has the form that [`Frame::push`] takes.
pub fn pause_screen(frame: &mut Frame) -> Result<Screen> {
    Ok(Menu::pause().show(Scene::new(frame.size.x as u32, frame.size.y as u32)))
}

impl Menu {
    /// A title, whose first button, or a click anywhere else, glitches into `play`.
    pub fn title(
        name: impl Into<String>,
        play: impl Fn(&mut Frame) -> Result<Screen> + Clone + 'static,
    ) -> Self {
        Self::new(Role::Title, name.into()).button("Start", lead_to(play, Transition::Glitch(0.4)))
    }

    /// A pause screen to push over a game. Its first button, `pause` and `cancel` return to the game.
    pub fn pause() -> Self {
        Self::new(Role::Pause, "PAUSED".into()).button("Resume", Frame::pop)
    }

    /// A result, whose first button fades into `again`. It takes no input for half a second.
    pub fn result(
        heading: impl Into<String>,
        again: impl Fn(&mut Frame) -> Result<Screen> + Clone + 'static,
    ) -> Self {
        Self::new(Role::Result, heading.into()).button("Play again", lead_to(again, Transition::Fade(0.3)))
    }

    fn new(role: Role, heading: String) -> Self {
        let (accent, font) = (Color::hex(0xffc93c), Font::default());
        Self { heading, detail: String::new(), role, accent, font, buttons: Vec::new() }
    }

    /// Sets the large text.
    pub fn heading(self, heading: impl Into<String>) -> Self {
        Self { heading: heading.into(), ..self }
    }

    /// Sets the small text, which may have several lines.
    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// Sets what the first button says.
    pub fn first_button(mut self, text: impl Into<String>) -> Self {
        self.buttons[0].0 = text.into();
        self
    }

    /// Adds a button, and what it does.
    pub fn button(mut self, text: impl Into<String>, action: impl FnMut(&mut Frame) + 'static) -> Self {
        self.buttons.push((text.into(), Box::new(action)));
        self
    }

    /// Sets the colour of the heading and the first button.
    pub fn accent(self, accent: Color) -> Self {
        Self { accent, ..self }
    }

    /// Sets the font.
    pub fn font(self, font: &Font) -> Self {
        Self { font: font.clone(), ..self }
    }

    /// Puts the menu in front of a scene, whose tweens and animations keep running. A scene with no
    /// background gets a dark one, through which a paused game shows.
    pub fn show(self, mut scene: Scene) -> Screen {
        let role = self.role;
        if scene.background() == Color::TRANSPARENT {
            scene.set_background(Color::hex(0x0e1020).with_alpha(if role == Role::Pause {
                0.7
            } else {
                1.0
            }));
        }
        let (heading, buttons) = self.lay_out(&mut scene);
        let screen = Screen::with(scene, self, move |menu, scene, frame| {
            if role != Role::Pause {
                scene[heading].set_effect(Shine::white((1.0 - frame.time % 2.0 * 2.0).max(0.0)));
            }
            // A click on the backdrop drops the focus, and a gamepad has no Tab to bring it back.
            if buttons.iter().all(|&button| !scene[button].focused) {
                scene[buttons[0]].focused = true;
            }
            if let Some(index) = choice(role, &buttons, scene.root(), frame) {
                menu.buttons[index].1(frame);
            }
        });
        if role == Role::Pause { screen.overlay() } else { screen }
    }

    fn lay_out(&self, scene: &mut Scene) -> (Id<Label>, Vec<Id<Button>>) {
        let size = scene.size();
        let unit = (size / vec2(DESIGN_SIZE.0, DESIGN_SIZE.1)).min_element();
        let label = |text: &str, height: f32, color: Color| -> Node<Label> {
            let label = Label::new(text).font(&self.font).size(height * unit).fill(color).pickable(false);
            let fit = (0.9 * size.x / label.style.measure(text).x).min(1.0);
            label.scale(fit).stroke(Color::BLACK.with_alpha(0.45), 4.0 * unit)
        };
        let page = scene.add(Group::new().at(size.x / 2.0, size.y / 2.0).fixed().z(i32::MAX));
        let heading = scene.add_to(page, label(&self.heading, 60.0, self.accent));
        let detail_size = if self.font.is_pixel() { 24.0 } else { 18.0 };
        scene.add_to(
            page,
            label(&self.detail, detail_size, Color::hex(0xe4e7f5)).visible(!self.detail.is_empty()),
        );

        let list = scene.add_to(page, Group::new());
        let buttons = self.buttons.iter().enumerate().map(|(index, (text, _))| {
            let button = Button::new(text).font(&self.font).size(180.0 * unit, 2.0 * detail_size * unit);
            let button = if index == 0 {
                button.color(self.accent).focused()
            } else {
                button.color(Color::hex(0x3b4166))
            };
            scene.add_to(list, button)
        });
        let buttons = buttons.collect();
        Grid::column(12.0 * unit).arrange(scene, list);
        let height = Grid::column(16.0 * unit).arrange(scene, page).y;
        scene[page].scale *= (0.95 * size.y / height).min(1.0);
        (heading, buttons)
    }
}

fn lead_to(next: impl Fn(&mut Frame) -> Result<Screen> + Clone + 'static, transition: Transition) -> Action {
    Box::new(move |frame| {
        frame.transition(transition);
        frame.replace(next.clone());
    })
}

/// The button that the player chose in this tick.
fn choice(role: Role, buttons: &[Id<Button>], root: AnyId, frame: &Frame) -> Option<usize> {
    let clicked = buttons.iter().position(|&button| frame.clicked(button));
    match role {
        Role::Title => clicked.or(frame.clicked(root).then_some(0)),
        Role::Pause => clicked.or((frame.pressed("pause") || frame.pressed("cancel")).then_some(0)),
        Role::Result => clicked.filter(|_| frame.time > RESULT_DEAF_SECONDS),
    }
}

impl fmt::Debug for Menu {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Menu")
            .field("heading", &self.heading)
            .field("detail", &self.detail)
            .finish_non_exhaustive()
    }
}
