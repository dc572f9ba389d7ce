//! What a label can do: scripts, paints, strokes, spans, wrapping, the pixel font and a steady timer.

use halfcart::prelude::*;

const INK: Color = Color::hex(0xe8ecf8);
const DIM: Color = Color::hex(0x7f89ad);
const GOLD: Color = Color::hex(0xffd166);
const PINK: Color = Color::hex(0xff6b8b);
const MINT: Color = Color::hex(0x5fe3c0);

/// Adds a captioned card to the 3 × 2 grid, and returns a group at its middle.
fn card(scene: &mut Scene, index: u8, caption: &str) -> Id<Group> {
    let (x, y) = (172.0 + 308.0 * f32::from(index % 3), 244.0 + 184.0 * f32::from(index / 3));
    scene.add(Shape::round_rect(292.0, 168.0, 12.0).fill(Color::hex(0x1c2140)).at(x, y));
    scene.add(Label::new(caption).size(12.0).letter_spacing(2.0).fill(DIM).at(x, y - 64.0));
    scene.add(Group::new().at(x, y + 12.0))
}

fn main() -> Result {
    let mut scene = Scene::new(960, 540);
    scene.set_background(Color::hex(0x10132a));

    let sunset = Gradient::linear((0.0, -28.0), (0.0, 34.0), [(0.0, Color::WHITE), (0.5, GOLD), (1.0, PINK)]);
    let title = Label::new("Labels ラベル 라벨").size(76.0).fill(sunset).stroke(Color::hex(0x4a2466), 12.0);
    scene.add(title.at(480.0, 80.0));

    let parent = card(&mut scene, 0, "BUNDLED SCRIPTS");
    let scripts = "Start  Έναρξη  Начать\nゲーム開始  게임 시작\n★ ▶ ♥ ← × ♪ ✓ ⚔";
    scene.add_to(parent, Label::new(scripts).size(23.0).line_height(1.5).fill(INK));

    let parent = card(&mut scene, 1, "SPANS");
    let text = "You found the Rusty Cartridge! Attack +12, luck −3.";
    let loot = Label::new(text).size(20.0).max_width(250.0).line_height(1.4).fill(INK);
    let loot = loot
        .span(Span::over(text, "Rusty Cartridge").color(GOLD))
        .span(Span::over(text, "+12").color(MINT).size(32.0))
        .span(Span::over(text, "−3").color(PINK).size(24.0).font(&Font::pixel()));
    scene.add_to(parent, loot);

    let parent = card(&mut scene, 2, "WRAPPING");
    let guide = scene.add_to(parent, Shape::rect(2.0, 112.0).fill(PINK));
    let story = Label::new("ねこが「にゃあ」と鳴くと、GAME の画面がくずれた。 화면이 깨졌습니다.")
        .size(17.0)
        .fill(INK);
    let story =
        scene.add_to(parent, story.align(Align::Left).line_height(1.3).anchor(0.0, 0.0).at(-128.0, -56.0));

    let parent = card(&mut scene, 3, "PIXEL FONT");
    let retro = Label::new("PRESS ▶ START\nぼうけんのしょ\n모험의 시작").font(&Font::pixel()).size(24.0);
    scene.add_to(parent, retro.line_height(1.5).fill(MINT));

    let parent = card(&mut scene, 4, "TABULAR DIGITS");
    let timer =
        scene.add_to(parent, Label::new("").font(&Font::pixel()).size(48.0).tabular_digits(true).fill(GOLD));

    let parent = card(&mut scene, 5, "SHARP AT ANY SCALE");
    let combo = scene.add_to(parent, Label::new("Combo!").size(14.0).fill(Paint::None).stroke(PINK, 0.4));

    App::new("Labels").run(scene, move |scene, frame| {
        let width = 205.0 + 50.0 * frame.time.cos();
        scene[story].max_width = Some(width);
        scene[guide].position.x = width - 127.0;
        scene[timer].text = format!("{:02}:{:05.2}", frame.time as u32 / 60, frame.time % 60.0);
        scene[combo].scale = Vec2::splat(3.6 + 1.2 * (frame.time * 1.5).cos());
        scene[combo].rotation = -10.0 * frame.time.cos();
    })
}
