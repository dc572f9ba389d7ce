//! `halfcart render`

use std::path::PathBuf;

use halfcart::{Result, save_png};

use crate::source::Source;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The moment to draw, in seconds
    #[arg(long, value_name = "S", default_value_t = 0.0)]
    time: f64,
}

pub fn run(args: &Args) -> Result {
    let mut scene = args.source.load()?;
    scene.advance_to(args.time);
    save_png(scene.render(), &args.output)
}
