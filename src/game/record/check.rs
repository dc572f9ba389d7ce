//! Picture tests.

use std::fs;
use std::path::Path;

use tiny_skia::Pixmap;

use crate::base::{Error, IRect, Result};
use crate::game::picture::{fitted, pixels_of, pixels_of_mut, size_of};
use crate::pixels::{Texture, save_png};

const ACCEPT: &str = "HALFCART_ACCEPT";

/// Compares a picture with the PNG at `path`. Each channel of a pixel may be off by `tolerance`.
///
/// On a mismatch, `NAME.actual.png` and `NAME.diff.png` are written beside `NAME.png`. With the
/// environment variable `HALFCART_ACCEPT=1`, the picture is stored as the new `NAME.png` instead.
///
/// ```no_run
/// let mut scene = halfcart::Scene::new(320, 180);
/// halfcart::check_picture(scene.render(), "tests/pictures/title.png", 0)?;
/// # halfcart::Result::<()>::Ok(())
/// ```
///
/// # Errors
/// If the pictures differ, or the stored one is missing or damaged. The message says where they differ.
pub fn check_picture(picture: &Pixmap, path: impl AsRef<Path>, tolerance: u8) -> Result {
    let path = path.as_ref();
    let (actual_path, diff_path) = (path.with_extension("actual.png"), path.with_extension("diff.png"));
    for stale in [&actual_path, &diff_path] {
        let _ = fs::remove_file(stale);
    }
    let stored = Texture::load(path).map(|texture| texture.to_pixmap());
    let (cause, diff) = match &stored {
        Ok(stored) => match compare(stored, picture, tolerance) {
            Some((cause, diff)) => (cause, Some(diff)),
            None => return Ok(()),
        },
        Err(error) if path.exists() => (error.to_string(), None),
        Err(_) => ("there is no stored picture".into(), None),
    };
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|error| Error::new(error).in_file(folder))?;
    }
    if std::env::var_os(ACCEPT).is_some_and(|value| value == "1") {
        return save_png(picture, path);
    }
    save_png(picture, &actual_path)?;
    let mut evidence = actual_path.display().to_string();
    if let Some(diff) = diff {
        save_png(&diff, &diff_path)?;
        evidence += &format!(" and {}", diff_path.display());
    }
    Err(Error::new(format!("{cause}. See {evidence}, and run with {ACCEPT}=1 to accept the change"))
        .in_file(path))
}

/// If the pictures differ: how, and a dim copy with the differing pixels in magenta.
fn compare(stored: &Pixmap, actual: &Pixmap, tolerance: u8) -> Option<(String, Pixmap)> {
    let mut diff = fitted(stored, size_of(actual)).into_owned();
    let (mut count, mut worst, mut area) = (0, 0, IRect::default());
    let width = actual.width() as usize;
    for (index, (pixel, new)) in pixels_of_mut(&mut diff).iter_mut().zip(pixels_of(actual)).enumerate() {
        let distance = (0..4).map(|i| pixel[i].abs_diff(new[i])).max().unwrap_or(0);
        let grey = new[0] / 12 + new[1] / 12 + new[2] / 12;
        *pixel = [grey, grey, grey, 255];
        if distance > tolerance {
            *pixel = [255, 0, 255, 255];
            (count, worst) = (count + 1, worst.max(distance));
            area = area.union(IRect::sized(1, 1).translated((index % width) as i32, (index / width) as i32));
        }
    }
    let cause = if size_of(stored) != size_of(actual) {
        let ((width, height), (stored_width, stored_height)) = (size_of(actual), size_of(stored));
        format!("the picture is {width} × {height}, and the stored one {stored_width} × {stored_height}")
    } else if count > 0 {
        let (from, to) = ((area.left, area.top), (area.right - 1, area.bottom - 1));
        format!("{count} pixels differ, by up to {worst} of 255, from {from:?} to {to:?}")
    } else {
        return None;
    };
    Some((cause, diff))
}
