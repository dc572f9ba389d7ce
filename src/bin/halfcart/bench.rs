//! `halfcart bench`

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use halfcart::{Result, Stats, save_png};
use serde::Serialize;

use crate::source::Source;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// How many frames to draw, at 60 a second
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    frames: u32,
    /// Save the last frame as this PNG file
    #[arg(short, long, value_name = "LAST.png")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    first_ms: f64,
    mean_ms: f64,
    median_ms: f64,
    p99_ms: f64,
}

impl Report {
    /// The first frame fills the caches, so it stands apart, unless it is the only one.
    fn new(times: &[f64]) -> Self {
        let mut rest = times[1.min(times.len() - 1)..].to_vec();
        rest.sort_by(f64::total_cmp);
        let percentile = |percent: usize| rest[(rest.len() * percent).div_ceil(100) - 1];
        let mean_ms = rest.iter().sum::<f64>() / rest.len() as f64;
        Self { first_ms: times[0], mean_ms, median_ms: percentile(50), p99_ms: percentile(99) }
    }
}

pub fn run(args: &Args) -> Result {
    let mut scene = args.source.load()?;
    let time_frame = |frame| {
        let start = Instant::now();
        scene.advance_to(f64::from(frame) / 60.0);
        scene.render();
        start.elapsed().as_secs_f64() * 1e3
    };
    let report = Report::new(&(0..args.frames).map(time_frame).collect::<Vec<_>>());
    let stats = scene.stats();
    if let Some(output) = &args.output {
        save_png(scene.render(), output)?;
    }
    let mut out = std::io::stdout();
    if args.json {
        writeln!(out, "{}", serde_json::json!(report))?;
    } else {
        let Report { first_ms, mean_ms, median_ms, p99_ms } = report;
        writeln!(
            out,
            "first frame {first_ms:.3} ms; then mean {mean_ms:.3}, median {median_ms:.3}, p99 {p99_ms:.3} ms"
        )?;
        let Stats { nodes_visited, surfaces_drawn, pixels_painted, .. } = stats;
        writeln!(
            out,
            "last frame: {nodes_visited} nodes visited, {surfaces_drawn} surfaces drawn, {pixels_painted} pixels painted"
        )?;
    }
    Ok(())
}
