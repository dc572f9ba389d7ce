use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use super::animation::{Animation, Schedule};
use super::sheet_frame::SheetFrame;
use crate::base::limits::MAX_FRAMES;
use crate::base::{Error, Rect, Result, files};
use crate::pixels::Texture;

/// A texture cut into frames, with named animations of them, for an
/// [`AnimatedSprite`](crate::AnimatedSprite) to show. Clones are cheap, and are the same sheet.
///
/// ```
/// use halfcart::prelude::*;
///
/// # let texture = Texture::from_rgba(64, 32, &[255; 8192])?;
/// let sheet = Sheet::grid(&texture, 16, 16)?
///     .with_animation("run", Animation::new(0..6).fps(12.0))?
///     .with_animation("fall", Animation::new([6, 7]).once())?;
/// assert_eq!(sheet.frames().len(), 8);
/// # Ok::<(), halfcart::Error>(())
/// ```
#[derive(Clone)]
pub struct Sheet(Arc<Shared>);

struct Shared {
    texture: Texture,
    contents: RwLock<Contents>,
}

#[derive(Clone, Default)]
pub(super) struct Contents {
    /// At least one.
    pub frames: Vec<SheetFrame>,
    by_name: BTreeMap<String, usize>,
    pub animations: BTreeMap<String, Schedule>,
}

impl Sheet {
    /// A sheet of these frames. It is an error if there are none or too many, or if one is outside the texture.
    pub fn new(texture: &Texture, frames: impl IntoIterator<Item = SheetFrame>) -> Result<Self> {
        let frames = frames.into_iter().take(MAX_FRAMES + 1).collect();
        let mut contents = Contents { frames, ..Contents::default() };
        if contents.frames.len() > MAX_FRAMES {
            return Err(Error::new(format!("the sheet has more than the limit of {MAX_FRAMES} frames")));
        }
        if contents.frames.is_empty() {
            return Err(Error::new("the sheet has no frames"));
        }
        for (index, frame) in contents.frames.iter().enumerate() {
            let label =
                || if frame.name.is_empty() { index.to_string() } else { format!("{:?}", frame.name) };
            frame.check(texture).map_err(|fault| Error::new(format!("frame {} {fault}", label())))?;
            if !frame.name.is_empty() {
                contents.by_name.entry(frame.name.clone()).or_insert(index);
            }
        }
        Ok(Self::from_contents(texture.clone(), contents))
    }

    /// Cuts a texture into frames of one size, numbered from 0, row by row. What is left over is not used.
    pub fn grid(texture: &Texture, width: u32, height: u32) -> Result<Self> {
        let columns = texture.width().checked_div(width).unwrap_or(0);
        let count = columns * texture.height().checked_div(height).unwrap_or(0);
        if !(1..=MAX_FRAMES).contains(&(count as usize)) {
            let size = format!("{} × {}", texture.width(), texture.height());
            return Err(Error::new(format!(
                "a {size} texture holds {count} frames of {width} × {height}, and a sheet needs 1 to {MAX_FRAMES}"
            )));
        }
        let cell = |i| [i % columns * width, i / columns * height, width, height].map(|length| length as f32);
        Self::new(texture, (0..count).map(|i| SheetFrame::new(Rect::from(cell(i)))))
    }

    /// A [`grid`](Self::grid) in which each row, from the top, is a looping animation with one of these names.
    pub fn rows(texture: &Texture, width: u32, height: u32, names: &[&str]) -> Result<Self> {
        let (grid, columns) = (Self::grid(texture, width, height)?, (texture.width() / width) as usize);
        let row = |row: usize| Animation::new(row * columns..(row + 1) * columns);
        names
            .iter()
            .enumerate()
            .try_fold(grid, |sheet, (index, &name)| sheet.with_animation(name, row(index)))
    }

    /// Loads a file, and again whenever it is saved.
    pub(crate) fn load_live(path: &Path, parse: fn(&Path, Vec<u8>) -> Result<Self>) -> Result<Self> {
        let renew = |old, fresh: Self| {
            let old = Self(old);
            old.replace(&fresh);
            old.0
        };
        files::live::load(path, parse, |sheet| &sheet.0, renew)
    }

    fn from_contents(texture: Texture, contents: Contents) -> Self {
        Self(Arc::new(Shared { texture, contents: RwLock::new(contents) }))
    }

    /// A sheet like this one that also has an animation, in place of any of that name. It is an error if
    /// the animation is empty, shows a frame that is not here, or has a negative or endless time.
    pub fn with_animation(self, name: impl Into<String>, animation: Animation) -> Result<Self> {
        let name = name.into();
        let schedule = animation.schedule(&self.contents().frames);
        let schedule = schedule.map_err(|fault| Error::new(format!("the animation {name:?} {fault}")))?;
        let (texture, mut contents) = match Arc::try_unwrap(self.0).map_err(Self) {
            Ok(own) => (own.texture, own.contents.into_inner().unwrap_or_else(PoisonError::into_inner)),
            Err(shared) => (shared.texture().clone(), shared.contents().clone()),
        };
        contents.animations.insert(name, schedule);
        Ok(Self::from_contents(texture, contents))
    }

    /// The texture. Glitching it scrambles the whole sheet, so each frame shows scraps of the others.
    pub fn texture(&self) -> &Texture {
        &self.0.texture
    }

    /// A copy of the frames.
    pub fn frames(&self) -> Vec<SheetFrame> {
        self.contents().frames.clone()
    }

    /// The index of the first frame with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.contents().by_name.get(name).copied()
    }

    /// The names of the animations, sorted.
    pub fn animations(&self) -> Vec<String> {
        self.contents().animations.keys().cloned().collect()
    }

    /// Gives this sheet another's pixels, frames and animations, in every sprite that shows it.
    pub fn replace(&self, other: &Self) {
        let contents = other.contents().clone();
        *self.0.contents.write().unwrap_or_else(PoisonError::into_inner) = contents;
        // A copy counts as a change even if only the frames differ, so that scenes draw again.
        if let Ok(copy) = Texture::from_pixmap(&other.texture().to_pixmap()) {
            self.texture().replace(&copy);
        }
    }

    pub(super) fn contents(&self) -> RwLockReadGuard<'_, Contents> {
        self.0.contents.read().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Sheets are equal if one is a clone of the other.
impl PartialEq for Sheet {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Sheet {}

impl fmt::Debug for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let frames = self.contents().frames.len();
        write!(f, "Sheet({frames} frames, {:?})", self.animations())
    }
}
