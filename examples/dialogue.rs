//! A message box that types out three languages. Enter, Space or a click hurries it along.

use halfcart::prelude::*;

const GRAPHEMES_A_SECOND: f32 = 20.0;
/// How long a finished line stays, in seconds.
const PAUSE: f32 = 2.0;

const PINK: Color = Color::hex(0xff8fb1);
const MINT: Color = Color::hex(0x6ff0cf);
const GOLD: Color = Color::hex(0xffd166);
const RED: Color = Color::hex(0xff5566);

struct Line {
    speaker: &'static str,
    color: Color,
    text: &'static str,
    /// The words to pick out in gold.
    stress: &'static str,
    glitches: bool,
}

const fn line(speaker: &'static str, color: Color, text: &'static str, stress: &'static str) -> Line {
    Line { speaker, color, text, stress, glitches: false }
}

const SCRIPT: [Line; 5] = [
    line(
        "Robin",
        GOLD,
        "I found an old cartridge in the attic. The label has worn off, but it still fits!",
        "old cartridge",
    ),
    line(
        "ミカ",
        PINK,
        "ちょっと待って。そのカセット、「半挿し」になってない？ 電源を入れる前に、奥まで挿してね。",
        "「半挿し」",
    ),
    line(
        "지우",
        MINT,
        "이미 늦었어. 방금 고양이가 전원 버튼을 밟고 지나갔거든. 화면이 좀 이상한데?",
        "전원 버튼",
    ),
    Line {
        glitches: true,
        ..line("???", RED, "WHO WOKE ME? ぼうけんのしょは きえました。 저장 데이터가 없습니다.", "")
    },
    line("Robin", GOLD, "…Let's blow on it and try again. ♪", "blow on it"),
];

struct Talk {
    message: Id<Label>,
    arrow: Id<Label>,
    cartridge: Id<Group>,
    line: usize,
    /// Graphemes typed so far. It runs on past the end of the line, to time the pause.
    typed: f32,
}

/// Puts a line in the message box, under its speaker's name.
fn show(message: &mut Label, line: &Line) {
    message.text = format!("{}\n{}", line.speaker, line.text);
    message.spans = vec![
        Span::over(&message.text, line.speaker).color(line.color).size(26.0),
        Span::over(&message.text, line.stress).color(GOLD),
    ];
}

fn update(talk: &mut Talk, scene: &mut Scene, frame: &mut Frame) {
    let message = &mut scene[talk.message];
    let end = message.grapheme_count() as f32;
    let rested = end + PAUSE * GRAPHEMES_A_SECOND;
    talk.typed += frame.dt * GRAPHEMES_A_SECOND;
    if frame.pressed("confirm") || frame.pressed(Key::MouseLeft) {
        talk.typed = if message.is_revealed() { rested } else { end };
    }
    if talk.typed >= rested {
        talk.line = (talk.line + 1) % SCRIPT.len();
        talk.typed = SCRIPT[talk.line].speaker.chars().count() as f32;
        show(message, &SCRIPT[talk.line]);
    }
    message.reveal = Some(talk.typed as usize);
    let waiting = message.is_revealed();
    scene[talk.arrow].visible = waiting && frame.time.fract() < 0.6;

    // Glitching in bursts leaves the line readable in between.
    let burst = SCRIPT[talk.line].glitches && frame.time % 0.7 < 0.25;
    for node in [talk.message.any(), talk.cartridge.any()] {
        scene[node].effects.clear();
        if burst {
            scene[node].set_effect(Glitch::new(12).rate(20.0));
        }
    }
}

/// A night sky with a cartridge floating in it.
fn backdrop(scene: &mut Scene, frame: &mut Frame) -> Id<Group> {
    let stops = [(0.0, Color::hex(0x0d1030)), (0.6, Color::hex(0x3b2566)), (1.0, Color::hex(0xb8527d))];
    scene.add(
        Shape::rect(640.0, 360.0).fill(Gradient::linear((0.0, -180.0), (0.0, 180.0), stops)).at(320.0, 180.0),
    );
    for _ in 0..70 {
        let star = Shape::circle(frame.rng.range(0.5..1.5)).opacity(frame.rng.range(0.3..1.0));
        scene.add(star.at(frame.rng.range(0.0..640.0), frame.rng.range(0.0..210.0)));
    }
    let cartridge = scene.add(Group::new().at(320.0, 108.0).rotation(-6.0));
    scene.add_to(cartridge, Shape::rect(132.0, 20.0).fill(Color::hex(0x1d5c47)).at(0.0, 58.0));
    for pin in -5..=5 {
        scene.add_to(cartridge, Shape::rect(7.0, 11.0).fill(GOLD).at(11.5 * pin as f32, 61.0));
    }
    scene.add_to(cartridge, Shape::round_rect(172.0, 108.0, 8.0).fill(Color::hex(0xc9cbe0)));
    scene.add_to(cartridge, Shape::round_rect(144.0, 72.0, 5.0).fill(Color::hex(0x1c2140)).at(0.0, -6.0));
    let title =
        Label::new("ねこクエスト\n♥ 1987").font(&Font::pixel()).size(12.0).line_height(1.3).fill(PINK);
    scene.add_to(cartridge, title.scale(1.8).at(0.0, -6.0));
    cartridge
}

fn conversation(frame: &mut Frame) -> Result<Screen> {
    let mut scene = Scene::new(640, 360);
    let cartridge = backdrop(&mut scene, frame);
    let panel = Shape::round_rect(600.0, 128.0, 12.0).fill(Color::hex(0x0b0d22).with_alpha(0.9));
    scene.add(panel.stroke(Color::hex(0xc9cbe0), 2.0).at(320.0, 280.0));

    let mut message =
        Label::new("").size(21.0).line_height(1.45).align(Align::Left).max_width(540.0).reveal(0);
    show(&mut message, &SCRIPT[0]);
    let message = scene.add(message.anchor(0.0, 0.0).at(44.0, 228.0));
    let arrow = scene.add(Label::new("▼").size(14.0).fill(GOLD).at(598.0, 326.0).visible(false));
    Ok(Screen::with(scene, Talk { message, arrow, cartridge, line: 0, typed: 0.0 }, update))
}

fn main() -> Result {
    App::new("Dialogue").start(conversation)
}
