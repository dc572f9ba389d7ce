use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use halfcart::Texture;
use halfcart::tiny_skia::Pixmap;

use crate::game::probe::{probe, succeeds};

const PATIENCE: Duration = Duration::from_secs(30);

/// A child that ends with the test, even one that fails.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// One game's window on an X server of its own.
pub(super) struct Desktop {
    game: Process,
    lines: Receiver<String>,
    window: String,
    display: String,
    _server: Process,
}

fn wait(seconds: f32) {
    std::thread::sleep(Duration::from_secs_f32(seconds));
}

#[track_caller]
pub(super) fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "waited in vain");
        wait(0.05);
    }
}

impl Desktop {
    pub fn open(game: &mut Command) -> Self {
        let arguments = "-displayfd 1 -screen 0 1400x900x24 -nolisten tcp -noreset".split(' ');
        let server =
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");

        let mut game = Process(game.env("DISPLAY", &display).stdout(Stdio::piped()).spawn().unwrap());
        let (output, (sender, lines)) = (BufReader::new(game.0.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            let mut said =
                output.lines().map_while(Result::ok).filter_map(|line| Some(line.split_once("> ")?.1.into()));
            said.try_for_each(|line| sender.send(line))
        });
        let mut desktop = Self { game, lines, window: String::new(), display, _server: server };
        eventually(|| {
            let found = desktop.tool("xdotool").args(["search", "--onlyvisible", "--name", "."]).output();
            desktop.window =
                String::from_utf8(found.expect("xdotool is installed").stdout).unwrap().trim().into();
            !desktop.window.is_empty()
        });
        desktop.xdotool("windowmove @ 0 0 windowfocus --sync @");
        desktop
    }

    /// The probe game that prints its input. Its 320 × 180 scene opens at twice that size.
    pub fn echo(folder: &Path) -> Self {
        let desktop = Self::open(&mut probe("echo", folder));
        assert_eq!(desktop.lines.recv_timeout(PATIENCE).unwrap(), "ready");
        desktop
    }

    /// Runs xdotool, with `@` for the window.
    pub fn xdotool(&self, commands: &str) -> String {
        succeeds(self.tool("xdotool").args(commands.replace('@', &self.window).split_whitespace()))
    }

    /// What the echo game has printed up to now, which a press of End marks.
    pub fn heard(&self) -> Vec<String> {
        wait(0.1);
        self.xdotool("key End");
        let lines = std::iter::repeat_with(|| self.lines.recv_timeout(PATIENCE).unwrap());
        lines.take_while(|line| line != "release End").filter(|line| line != "press End").collect()
    }

    pub fn picture(&self) -> Pixmap {
        let output = self.tool("import").args(["-silent", "-window", &self.window, "png24:-"]).output();
        Texture::from_bytes(&output.expect("ImageMagick is installed").stdout).unwrap().to_pixmap()
    }

    pub fn stall(&self, seconds: f32) {
        let signal =
            |name| succeeds(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.game.0.id())]));
        signal("STOP");
        wait(seconds);
        signal("CONT");
    }

    pub fn wait_for_exit(mut self) {
        eventually(|| self.game.0.try_wait().unwrap().is_some());
        assert!(self.game.0.wait().unwrap().success());
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display);
        command
    }
}
