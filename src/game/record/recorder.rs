use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use tiny_skia::Pixmap;

use super::apng::ApngWriter;
use super::gif::GifWriter;
use crate::base::files::NewFile;
use crate::base::{Error, Result};
use crate::game::picture::{fitted, size_of};
use crate::pixels::save_png;

const FRAME_RATES: RangeInclusive<f64> = 0.01..=1000.0;

/// Writes pictures to an animation as they come, in constant memory. The name chooses the format:
///
/// | name | what is written |
/// |---|---|
/// | `out.gif` | a looping GIF, over black. It keeps at most 50 frames a second, and the total duration |
/// | `out.apng` | a looping animated PNG, exact in colour, alpha and time |
/// | `out-%04d.png` | a PNG for each frame, numbered from 0 |
/// | `out.png` | the last frame |
///
/// An animation replaces an older file only in [`finish`](Self::finish), and in one step.
///
/// ```
/// use halfcart::{Recorder, Scene};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("out.gif");
/// let mut scene = Scene::new(64, 64);
/// let mut recorder = Recorder::create(path, 25.0)?;
/// for frame in 0..50 {
///     scene.advance_to(f64::from(frame) / 25.0);
///     recorder.add(scene.render())?;
/// }
/// recorder.finish()?;
/// # halfcart::Result::<()>::Ok(())
/// ```
pub struct Recorder {
    path: PathBuf,
    fps: f64,
    frames: u64,
    size: Option<(u32, u32)>,
    output: Output,
}

/// A writer starts with the first frame, which gives the size.
enum Output {
    Gif(Option<GifWriter>),
    Apng(Option<Box<ApngWriter>>),
    Sequence(Numbering),
    LastFrame(Option<Pixmap>),
    /// A frame was lost, so the recording must not be finished.
    Failed(Error),
}

impl Recorder {
    /// Starts a recording of `fps` frames a second, from 0.01 to 1,000.
    ///
    /// # Errors
    /// If the name is of no known format, or its folder cannot be written to.
    pub fn create(path: impl AsRef<Path>, fps: f64) -> Result<Self> {
        let path = path.as_ref();
        let refuse = |cause: &str| Err(Error::new(cause).in_file(path));
        if !FRAME_RATES.contains(&fps) {
            return refuse(&format!("the frame rate is {fps}, and must be from 0.01 to 1000"));
        }
        let output = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gif") => Output::Gif(None),
            Some("apng") => Output::Apng(None),
            Some("png") => Numbering::of(path).map_or(Output::LastFrame(None), Output::Sequence),
            _ => return refuse("a recording's name must end in .gif, .apng or .png"),
        };
        check_writable(path)?;
        Ok(Self { path: path.into(), fps, frames: 0, size: None, output })
    }

    /// Adds the next frame. One of another size than the first is letterboxed to fit.
    ///
    /// # Errors
    /// If it cannot be written. The recording is then abandoned.
    pub fn add(&mut self, picture: &Pixmap) -> Result {
        self.write(picture).map_err(|error| {
            let error = self.blame(error);
            self.output = Output::Failed(error.clone());
            error
        })
    }

    /// Completes the file. A recorder that is dropped instead leaves no animation behind.
    ///
    /// # Errors
    /// If there are no frames, or the file cannot be written.
    pub fn finish(mut self) -> Result {
        let result = match std::mem::replace(&mut self.output, Output::LastFrame(None)) {
            Output::Failed(error) => Err(error),
            Output::Gif(Some(writer)) => writer.finish(self.frames),
            Output::Apng(Some(writer)) => writer.finish(&self.path, self.frames),
            Output::LastFrame(Some(picture)) => save_png(&picture, &self.path),
            Output::Sequence(_) if self.frames > 0 => Ok(()),
            _ => Err(Error::new("the recording has no frames")),
        };
        result.map_err(|error| self.blame(error))
    }

    /// Whether any frame but the last one matters.
    pub(crate) fn is_animation(&self) -> bool {
        !matches!(self.output, Output::LastFrame(_))
    }

    fn write(&mut self, original: &Pixmap) -> Result {
        let picture = fitted(original, *self.size.get_or_insert(size_of(original)));
        match &mut self.output {
            Output::Gif(Some(writer)) => writer.add(self.frames, &picture)?,
            Output::Gif(writer) => *writer = Some(GifWriter::new(&self.path, self.fps, &picture)?),
            Output::Apng(Some(writer)) => writer.add(self.frames, &picture)?,
            Output::Apng(writer) => *writer = Some(ApngWriter::new(&self.path, self.fps, &picture)?.into()),
            Output::Sequence(names) => save_png(&picture, self.path.with_file_name(names.name(self.frames)))?,
            Output::LastFrame(last) => *last = Some(original.clone()),
            Output::Failed(error) => return Err(error.clone()),
        }
        self.frames += 1;
        Ok(())
    }

    fn blame(&self, error: Error) -> Error {
        if error.file().is_some() { error } else { error.in_file(&self.path) }
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Recorder")
            .field("path", &self.path)
            .field("frames", &self.frames)
            .finish_non_exhaustive()
    }
}

/// Fails now, and not after a long run, if a file could not be put at `path`.
pub(crate) fn check_writable(path: &Path) -> Result {
    if path.is_dir() {
        return Err(Error::new("this is a folder").in_file(path));
    }
    NewFile::create(path).map(drop)
}

/// A file name with `%d` or `%04d` in it.
struct Numbering {
    before: String,
    digits: usize,
    after: String,
}

impl Numbering {
    fn of(path: &Path) -> Option<Self> {
        let (before, rest) = path.file_name()?.to_str()?.rsplit_once('%')?;
        let (digits, after) = rest.split_once('d')?;
        let digits = if digits.is_empty() { 0 } else { digits.parse::<u8>().ok()?.into() };
        Some(Self { before: before.into(), digits, after: after.into() })
    }

    fn name(&self, index: u64) -> String {
        format!("{}{index:0digits$}{}", self.before, self.after, digits = self.digits)
    }
}
