//! The `halfcart` command, as a shell runs it.
#![cfg(feature = "cli")]

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use image::AnimationDecoder;

fn scene(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/reference/cases/{name}.json"))
}

fn run(folder: &Path, verb: &str, scene: &Path, args: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_halfcart"));
    command.current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.arg(verb).arg(scene).args(args.split_whitespace()).output().unwrap()
}

#[test]
fn the_last_frame_of_bench_is_what_render_draws_at_that_time() {
    let (folder, scene) = (tempfile::tempdir().unwrap(), scene("tween-properties"));
    let bench = run(folder.path(), "bench", &scene, "--frames 31 --threads 2 --json -o last.png");
    let report: serde_json::Value = serde_json::from_slice(&bench.stdout).unwrap();
    assert!(
        ["first_ms", "mean_ms", "median_ms", "p99_ms"].iter().all(|key| report[key].is_f64()),
        "{report}"
    );
    run(folder.path(), "render", &scene, "--time 0.5 --threads 1 -o same.png");
    run(folder.path(), "render", &scene, "-o first.png");
    let [last, same, first] =
        ["last.png", "same.png", "first.png"].map(|name| std::fs::read(folder.path().join(name)).unwrap());
    assert!(last == same && last != first);
}

#[test]
fn an_animation_lasts_its_duration() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        run(folder.path(), "render", &scene("tween-properties"), "-o a.gif --duration 0.5 --fps 20")
            .status
            .success()
    );
    let file = std::io::BufReader::new(std::fs::File::open(folder.path().join("a.gif")).unwrap());
    let frames = image::codecs::gif::GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    let length: std::time::Duration =
        frames.iter().map(|frame| std::time::Duration::from(frame.delay())).sum();
    assert_eq!((frames.len(), length.as_millis()), (10, 500));
}

#[test]
fn a_fault_is_one_line_that_names_the_file_and_leaves_no_output() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bad.json"), r#"{"version": 1, "size": [9, 9], "background": "bleu"}"#)
        .unwrap();
    let good = scene("shape-star");
    let faults = [
        ("render", Path::new("bad.json"), "-o a.png", "bad.json: line 1, column 46, `background`"),
        ("bench", Path::new("gone.json"), "--frames 2 -o a.png", "gone.json: "),
        ("render", &good, "-o a.jpg", "a.jpg: "),
        ("render", &good, "-o a.gif", "--duration"),
        ("render", &good, "-o a.png --duration 1", "a.png: "),
        ("render", &good, "-o nowhere/a.png", "nowhere/a.png: "),
    ];
    for (verb, scene, args, cause) in faults {
        let output = run(folder.path(), verb, scene, args);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1) && message.lines().count() == 1 && message.contains(cause),
            "{message}"
        );
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
