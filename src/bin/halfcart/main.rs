//! The `halfcart` command: draws, plays and times scene files.

mod bench;
mod play;
mod render;
mod source;

use std::process::ExitCode;

use clap::Parser;

/// Draws, plays and times halfcart scene files
#[derive(Parser)]
#[command(name = "halfcart", version)]
enum Command {
    /// Draw a picture or an animation
    Render(render::Args),
    /// Show a scene in a window, and reload it when its files change
    Play(play::Args),
    /// Time each frame, as a game loop would draw it
    Bench(bench::Args),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Render(args) => render::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Bench(args) => bench::run(&args),
    };
    result.map_or_else(
        |error| {
            eprintln!("halfcart: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
