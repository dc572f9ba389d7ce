use crate::base::{Color, Rect, Vec2, vec2};
use crate::draw::{Canvas, Shape};
use crate::nodes::{Draw, Node};
use crate::text::{Align, Font, TextStyle};

/// What the pointer is doing to a [`Button`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ButtonState {
    /// Nothing.
    #[default]
    Idle,
    /// It is over the button.
    Hovered,
    /// It holds the button down.
    Pressed,
}

/// A button for mouse, keyboard and gamepad. Ask [`Frame::clicked`](crate::Frame::clicked).
///
/// Tab gives a button the focus, or it can start with it. The direction actions then move the focus,
/// and `confirm` clicks. Until then, and after a press of the pointer outside any button, the keys are
/// left to the game.
///
/// ```
/// use halfcart::prelude::*;
///
/// let mut scene = Scene::new(640, 360);
/// let quit = scene.add(Button::new("Quit").focused().at(320.0, 180.0));
/// let mut player = Player::from_scene(scene, move |_, frame| {
///     if frame.clicked(quit) {
///         frame.quit();
///     }
/// });
/// player.tap(Key::Enter).step()?;
/// assert!(player.is_finished());
/// # Result::<()>::Ok(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Button {
    /// What it says. Text too wide for it is made smaller.
    pub text: String,
    /// The font.
    pub font: Font,
    /// The width and height. The text is half as high.
    pub size: Vec2,
    /// The colour of its face. The text is black or white, whichever reads better.
    pub color: Color,
    /// Whether it can be clicked.
    pub enabled: bool,
    /// Whether the keyboard is on it.
    pub focused: bool,
    /// Whether Tab and the direction actions can reach it. If not, it answers only the pointer.
    pub focusable: bool,
    /// Kept up to date by the game loop.
    pub state: ButtonState,
}

impl Button {
    /// A blue button of 180 × 44.
    pub fn new(text: impl Into<String>) -> Node<Self> {
        Node::new(Self {
            text: text.into(),
            font: Font::default(),
            size: vec2(180.0, 44.0),
            color: Color::hex(0x3a5bd9),
            enabled: true,
            focused: false,
            focusable: true,
            state: ButtonState::Idle,
        })
    }

    fn face(&self) -> Color {
        match self.state {
            _ if !self.enabled => self.color.mix(Color::hex(0x606060), 0.8),
            ButtonState::Idle => self.color,
            ButtonState::Hovered => self.color.mix(Color::WHITE, 0.18),
            ButtonState::Pressed => self.color.mix(Color::BLACK, 0.2),
        }
    }

    fn ink(&self) -> Color {
        let Color { r, g, b, .. } = self.color;
        let is_light = 3 * u32::from(r) + 6 * u32::from(g) + u32::from(b) > 1500;
        if is_light { Color::hex(0x14141c) } else { Color::WHITE }.with_alpha(if self.enabled {
            1.0
        } else {
            0.5
        })
    }
}

/// Builders.
impl Node<Button> {
    /// Sets the width and height.
    #[must_use]
    pub fn size(mut self, width: f32, height: f32) -> Self {
        self.kind.size = vec2(width, height);
        self
    }

    /// Sets the colour.
    #[must_use]
    pub fn color(mut self, color: Color) -> Self {
        self.kind.color = color;
        self
    }

    /// Sets the font.
    #[must_use]
    pub fn font(mut self, font: &Font) -> Self {
        self.kind.font = font.clone();
        self
    }

    /// Starts it with the focus.
    #[must_use]
    pub fn focused(mut self) -> Self {
        self.kind.focused = true;
        self
    }

    /// Sets whether the keys can reach it. A button over the play area usually wants `false`.
    #[must_use]
    pub fn focusable(mut self, focusable: bool) -> Self {
        self.kind.focusable = focusable;
        self
    }
}

impl Draw for Button {
    fn size(&self) -> Vec2 {
        self.size
    }

    fn margin(&self) -> f32 {
        self.size.min_element() * 0.12
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (whole, unit) = (Rect::from_size(self.size), self.size.min_element());
        let radius = unit * 0.22;
        if self.focused && self.focusable && self.enabled {
            let ring = whole.inflated(unit * 0.085);
            let shape = Shape::round_rect(ring.width, ring.height, radius + unit * 0.085);
            canvas
                .draw_shape(&shape.fill(Color::TRANSPARENT).stroke(Color::WHITE, unit * 0.05), ring.center());
        }
        let depth = unit * 0.08;
        let sunk = if self.state == ButtonState::Pressed && self.enabled { depth } else { 0.0 };
        let face = Rect::new(0.0, sunk, whole.width, whole.height - depth);
        canvas.fill_round_rect(
            face.translated((0.0, depth - sunk)),
            radius,
            self.color.mix(Color::BLACK, 0.45),
        );
        canvas.fill_round_rect(face, radius, self.face());

        let font = self.font.clone();
        let mut style =
            TextStyle { font, size: whole.height / 2.0, align: Align::Center, ..Default::default() };
        style.size *= ((face.width - radius * 2.0) / style.measure(&self.text).x).min(1.0);
        let top = face.center() - vec2(0.0, style.measure(&self.text).y / 2.0);
        canvas.fill_text(&self.text, top, &style, self.ink());
    }
}
