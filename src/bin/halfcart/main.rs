//! The `halfcart` command: draws, plays and times scene files.

mod bench;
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
    /// Time each frame, as a game loop would draw it
    Bench(bench::Args),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Render(args) => render::run(&args),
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
