//! `halfcart render`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use halfcart::{Error, Recorder, Result, Scene, save_png};
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};

use crate::source::Source;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// A .png file; with --duration, a .gif, an .apng, or numbered pictures such as frame-%04d.png
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The moment to draw, or to start from, in seconds
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = within(0.0..=1e9))]
    time: f64,
    /// Draw an animation this many seconds long
    #[arg(long, value_name = "S", value_parser = within(0.001..=86_400.0))]
    duration: Option<f64>,
    /// The animation's frames a second
    #[arg(long, value_name = "N", default_value_t = 25.0, requires = "duration", value_parser = within(0.01..=1000.0))]
    fps: f64,
}

fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

pub fn run(args: &Args) -> Result {
    let mut scene = args.source.load()?;
    let is_png = args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    let is_numbered = args.output.file_name().is_some_and(|name| name.as_encoded_bytes().contains(&b'%'));
    let refuse = |cause| Err(Error::new(cause).in_file(&args.output));
    match args.duration {
        None if is_png => {
            scene.advance_to(args.time);
            save_png(scene.render(), &args.output)
        }
        None => refuse("one picture needs a name that ends in .png, and an animation needs --duration"),
        Some(_) if is_png && !is_numbered => {
            refuse("with --duration, use .gif, .apng or a name such as frame-%04d.png")
        }
        Some(seconds) => animate(&mut scene, args, seconds),
    }
}

fn animate(scene: &mut Scene, args: &Args, seconds: f64) -> Result {
    let mut recorder = Recorder::create(&args.output, args.fps)?;
    let frames = (seconds * args.fps).round().max(1.0) as u32;
    let progress = ProgressBar::new(frames.into()).with_finish(ProgressFinish::AndClear);
    for frame in (0..frames).progress_with(progress) {
        scene.advance_to(args.time + f64::from(frame) / args.fps);
        recorder.add(scene.render())?;
    }
    recorder.finish()
}
