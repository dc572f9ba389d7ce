use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;

use tiny_skia::Pixmap;

use crate::base::{Error, Result};
use crate::game::picture::opaque;
use crate::pixels::save_png;

/// Saves `screenshot-001.png` in the working folder, or the first such name that is free.
pub(super) fn save_screenshot(picture: &Pixmap) -> Result<PathBuf> {
    let mut number = 0;
    // Creating the file claims its name, even from another copy of the game.
    let path = loop {
        number += 1;
        let path = std::path::absolute(format!("screenshot-{number:03}.png"))?;
        match File::create_new(&path) {
            Ok(_) => break path,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(Error::new(error).in_file(path)),
        }
    };
    save_png(&opaque(picture), &path).inspect_err(|_| drop(fs::remove_file(&path)))?;
    Ok(path)
}
