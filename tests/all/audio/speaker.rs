//! The real output, in a child process whose ALSA configuration we choose.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use halfcart::Mixer;

use super::level;

/// Runs the test `name` again, in a process where it plays through `config`, and gives its standard error.
fn run_with_alsa_config(name: &str, folder: &Path, config: &str) -> String {
    std::fs::write(folder.join("alsa.conf"), config).unwrap();
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", &format!("audio::speaker::{name}"), "--nocapture"])
        .env("ALSA_CONFIG_PATH", folder.join("alsa.conf"))
        .env("SPEAKER_TEST_CHILD", "1")
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn is_child() -> bool {
    std::env::var_os("SPEAKER_TEST_CHILD").is_some()
}

fn wait_until(is_done: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_done() && start.elapsed() < Duration::from_secs(20) {
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn with_no_device_the_game_runs_silently_and_warns_once() {
    if is_child() {
        let threads = || std::fs::read_dir("/proc/self/task").unwrap().count();
        let before = threads();
        let mut mixers = [Mixer::with_speaker(), Mixer::with_speaker()];
        for index in 0..1000 {
            mixers[index % 2].play(&level(0.5, 0.01));
        }
        return wait_until(|| threads() == before);
    }
    let folder = tempfile::tempdir().unwrap();
    let errors =
        run_with_alsa_config("with_no_device_the_game_runs_silently_and_warns_once", folder.path(), "");
    assert!(errors.starts_with("halfcart: playing without sound") && errors.lines().count() == 1, "{errors}");
}

#[test]
fn the_mix_reaches_the_device() {
    if is_child() {
        let mut mixer = Mixer::with_speaker();
        mixer.play(&level(0.5, 0.1));
        return wait_until(|| std::fs::metadata("out.raw").is_ok_and(|file| file.len() > 40_000));
    }
    let folder = tempfile::tempdir().unwrap();
    let config = r#"pcm.default { type file; slave.pcm { type null }; file "out.raw"; format "raw" }"#;
    assert_eq!(run_with_alsa_config("the_mix_reaches_the_device", folder.path(), config), "");
    let bytes = std::fs::read(folder.path().join("out.raw")).unwrap();
    assert!(bytes[..19_200] == [0, 64].repeat(9600) && bytes[19_200..].iter().all(|&byte| byte == 0));
}
