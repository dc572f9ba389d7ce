use std::fs::{self, File};
use std::path::Path;

use halfcart::tiny_skia::Pixmap;
use halfcart::{Color, Random, Recorder, Result};
use tempfile::tempdir;

use super::{decode_apng, decode_gif};
use crate::game::probe::names_in;

fn picture(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> Color) -> Pixmap {
    let mut picture = Pixmap::new(width, height).unwrap();
    for (index, pixel) in (0..).zip(picture.data_mut().as_chunks_mut().0) {
        *pixel = color(index % width, index / width).premultiplied();
    }
    picture
}

/// A white dot at `step` along a background of 200 colours.
fn dot(step: u32) -> Pixmap {
    let at = (step % 100, step / 100);
    picture(100, 20, |x, y| if (x, y) == at { Color::WHITE } else { Color::rgb(x as u8, y as u8 % 2, 9) })
}

fn record(path: &Path, fps: f64, pictures: impl IntoIterator<Item = Pixmap>) -> Result {
    let mut recorder = Recorder::create(path, fps)?;
    pictures.into_iter().try_for_each(|picture| recorder.add(&picture))?;
    recorder.finish()
}

#[test]
fn a_gif_of_few_colours_is_exact_and_holds_only_what_changed() -> Result {
    let folder = tempdir()?;
    let path = folder.path().join("out.GIF");
    record(&path, 25.0, [0, 1, 1, 1, 2].map(dot))?;
    let frames = decode_gif(&path);
    assert_eq!(frames.iter().map(|frame| frame.1).collect::<Vec<_>>(), [40, 120, 40]);
    assert!((0..).zip(&frames).all(|(step, frame)| *frame.0 == *dot(step).data()));
    let stored = gif::Decoder::new(File::open(&path)?).unwrap().into_iter().map(|frame| frame.unwrap());
    let areas: Vec<_> = stored.map(|frame| (frame.left, frame.width, frame.height)).collect();
    assert_eq!(areas, [(0, 100, 20), (0, 2, 1), (1, 2, 1)]);
    Ok(())
}

#[test]
fn the_duration_is_right_at_any_frame_rate() -> Result {
    let folder = tempdir()?;
    let (gif, apng) = (folder.path().join("out.gif"), folder.path().join("out.apng"));
    for (fps, frames) in
        [(0.01, 9), (1.0, 2), (12.5, 25), (24.0, 48), (30.0, 60), (50.0, 50), (60.0, 120), (144.0, 144)]
    {
        let expected = f64::from(frames) * 1000.0 / fps;
        for pictures in [(0..frames).map(dot).collect(), vec![dot(0); frames as usize]] {
            record(&gif, fps, pictures.clone())?;
            let delays: Vec<_> = decode_gif(&gif).into_iter().map(|frame| frame.1).collect();
            assert_eq!(delays.iter().sum::<u32>(), expected as u32, "at {fps}");
            assert!(delays.iter().all(|&delay| delay >= 20), "browsers would slow {delays:?}");
            record(&apng, fps, pictures)?;
            assert!((decode_apng(&apng).iter().map(|frame| frame.1).sum::<f64>() - expected).abs() < 0.01);
        }
    }
    Ok(())
}

#[test]
fn a_gif_of_many_colours_is_close() -> Result {
    let folder = tempdir()?;
    let path = folder.path().join("out.gif");
    let sweep = picture(256, 128, |x, y| Color::rgb(x as u8, 2 * y as u8, 128));
    record(&path, 10.0, [sweep.clone()])?;
    let shown = decode_gif(&path).remove(0).0;
    let squares: f64 = shown.iter().zip(sweep.data()).map(|(&a, &b)| f64::from(a.abs_diff(b)).powi(2)).sum();
    // An even 16 × 16 grid of colours would be off by 6.5.
    let error = (squares / (256.0 * 128.0)).sqrt();
    assert!(error < 7.0, "{error}");
    Ok(())
}

#[test]
fn an_apng_is_exact_with_alpha() -> Result {
    let folder = tempdir()?;
    let path = folder.path().join("out.apng");
    let mut rng = Random::new(1);
    let mut noise =
        |area: u32| {
            let mut color = || Color::from([(); 4].map(|()| rng.range(0..=255)));
            picture(30, 20, |x, y| {
                if (5..area).contains(&x) && (3..area).contains(&y) { color() } else { Color::RED }
            })
        };
    let pictures = [noise(12), noise(8), noise(30), noise(0)];
    record(&path, 60.0, pictures.clone())?;
    let frames: Vec<_> = decode_apng(&path).into_iter().map(|frame| frame.0.into_raw()).collect();
    assert!(frames == pictures.map(Pixmap::take_demultiplied));
    Ok(())
}

#[test]
fn a_frame_of_another_size_is_letterboxed_with_hard_pixels() -> Result {
    let folder = tempdir()?;
    let path = folder.path().join("out.gif");
    let pair = picture(2, 1, |x, _| [Color::RED, Color::BLUE][x as usize]);
    record(&path, 10.0, [picture(8, 3, |_, _| Color::WHITE), pair])?;
    let row = [0, 1, 1, 1, 2, 2, 2, 0].map(|index| [Color::BLACK, Color::RED, Color::BLUE][index]);
    assert_eq!(*decode_gif(&path)[1].0, *picture(8, 3, |x, _| row[x as usize]).data());
    Ok(())
}

#[test]
fn an_unfinished_or_empty_recording_spares_the_old_file() -> Result {
    let folder = tempdir()?;
    for name in ["out.apng", "out.gif", "out.png"] {
        let path = folder.path().join(name);
        fs::write(&path, "good")?;
        Recorder::create(&path, 30.0)?.add(&dot(0))?;
        assert!(record(&path, 30.0, []).unwrap_err().to_string().contains("no frames"));
        assert_eq!(fs::read(&path)?, b"good");
    }
    assert_eq!(names_in(folder.path()).len(), 3);
    Ok(())
}

#[test]
fn bad_paths_and_rates_are_refused_at_once() -> Result {
    let folder = tempdir()?;
    fs::create_dir(folder.path().join("folder.gif"))?;
    let rates = [0.0, -1.0, f64::NAN, f64::INFINITY].map(|fps| ("out.gif", fps));
    let names =
        ["folder.gif", "missing/out.gif", "missing/%d.png", "out.avi", "out"].map(|name| (name, 30.0));
    for (name, fps) in rates.into_iter().chain(names) {
        let path = folder.path().join(name);
        assert_eq!(Recorder::create(&path, fps).unwrap_err().file(), Some(&*path));
    }
    Ok(())
}
