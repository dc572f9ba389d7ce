//! Benchmarks of text. Each draws a whole frame of a small scene, on one thread.
//!
//! The two in `cold` measure a first use, so run each alone: `cargo bench -- cold::bundled`.

use divan::Bencher;
use halfcart::prelude::*;

const MIXED: &str = "Start ゲーム開始 게임 시작";
const STORY: &str = "ちょっと待って。そのカセット、「半挿し」になってない？ 電源を入れる前に、奥まで挿してね。\
                     이미 늦었어. 방금 고양이가 전원 버튼을 밟고 지나갔거든. The label has worn off, but it still fits!";

fn stage(label: Node<Label>) -> (Scene, Id<Label>) {
    let mut scene = Scene::new(640, 360);
    scene.set_threads(1);
    scene.set_background(Color::hex(0x101020));
    let id = scene.add(label.at(320.0, 180.0));
    scene.render();
    (scene, id)
}

/// Times a change to a label and the frame that follows.
fn redraw(bencher: Bencher, label: Node<Label>, change: impl Fn(&mut Node<Label>, u32)) {
    let ((mut scene, id), mut frame) = (stage(label), 0);
    bencher.bench_local(|| {
        frame += 1;
        change(&mut scene[id], frame);
        scene.render();
    });
}

#[divan::bench_group(sample_count = 1, sample_size = 1)]
mod cold {
    use super::*;

    #[divan::bench]
    fn bundled_fonts() -> Scene {
        stage(Label::new(MIXED)).0
    }

    /// Needs Debian's fonts-noto-cjk. Includes reading the file.
    #[divan::bench]
    fn full_noto_cjk(bencher: Bencher) {
        const PATH: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";
        let Ok(file) = std::fs::metadata(PATH) else { return eprintln!("skipped: {PATH} is missing") };
        let before = resident_megabytes("VmRSS:");
        bencher.bench_local(|| stage(Label::new(MIXED).font(&Font::load(PATH).unwrap())));
        if let Some((before, peak)) = before.zip(resident_megabytes("VmHWM:")) {
            eprintln!(
                "peak memory beyond the file's bytes: {:.1} MB",
                peak - before - file.len() as f64 / 1e6
            );
        }
    }

    fn resident_megabytes(field: &str) -> Option<f64> {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let kibibytes: f64 = status.split_once(field)?.1.split_whitespace().next()?.parse().ok()?;
        Some(kibibytes * 1024.0 / 1e6)
    }
}

/// Twelve characters at 24 px, stroked, and never the same text twice.
#[divan::bench(min_time = 0.5)]
fn changing_timer(bencher: Bencher) {
    let timer = Label::new("").size(24.0).stroke(Color::BLACK, 4.0);
    redraw(bencher, timer, |timer, frame| timer.text = format!("TIME {frame:07}"));
}

/// A new transform each frame, so every glyph is rasterised.
#[divan::bench(min_time = 0.5)]
fn turning_title(bencher: Bencher) {
    let title = Label::new("Level up!").size(32.0).stroke(Color::BLACK, 4.0);
    redraw(bencher, title, |title, frame| title.rotation = frame as f32 * 0.0137);
}

/// One more grapheme of a wrapped message with a coloured span. Each lap is a new layout.
#[divan::bench(min_time = 0.5)]
fn typewriter(bencher: Bencher) {
    let message =
        Label::new(STORY).size(20.0).max_width(560.0).span(Span::over(STORY, "半挿し").color(Color::YELLOW));
    redraw(bencher, message, |message, frame| {
        let count = message.grapheme_count() as u32;
        message.reveal = Some((frame % count) as usize);
        message.line_height = 1.2 + (frame / count) as f32 * 1e-5;
    });
}

#[divan::bench(min_time = 0.5)]
fn measure_wrapped_message(bencher: Bencher) {
    let style = TextStyle { size: 20.0, max_width: Some(560.0), ..TextStyle::default() };
    bencher.bench(|| style.measure(divan::black_box(STORY)));
}
