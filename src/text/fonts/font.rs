//! The public handle to a list of faces.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::bundled;
use super::face::Face;
use crate::base::{Result, files};

/// A font and its fallbacks. Each character comes from the first font that has it, and the list
/// always ends with the bundled fonts. A character that none has shows a box.
///
/// Clones are cheap, and equal. Two loads of one file are not equal, so load a font once.
///
/// ```no_run
/// use halfcart::Font;
///
/// let font = Font::load("title.ttf")?.fallback(&Font::load("arabic.otf")?);
/// # Ok::<(), halfcart::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Font {
    /// Never empty.
    faces: Arc<[Arc<Face>]>,
    pixel: bool,
}

impl Font {
    /// The size at which one dot of [`Font::pixel`] is one pixel.
    pub const PIXEL_SIZE: f32 = 12.0;

    /// The bundled pixel font, which is crisp at whole multiples of [`Font::PIXEL_SIZE`].
    pub fn pixel() -> Self {
        static PIXEL: LazyLock<Font> =
            LazyLock::new(|| Font { faces: bundled::pixel().cloned().collect(), pixel: true });
        PIXEL.clone()
    }

    /// Loads a TTF or OTF file, or the first font of a TTC collection.
    ///
    /// # Errors
    /// If the file cannot be read, is not a font, or is damaged.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_indexed(path, 0)
    }

    /// Loads one font of a TTC collection, counting from 0.
    ///
    /// # Errors
    /// As [`Font::load`], and if the collection has no such font.
    pub fn load_indexed(path: impl AsRef<Path>, index: u32) -> Result<Self> {
        files::load(path.as_ref(), |bytes| Self::from_bytes_indexed(bytes, index))
    }

    /// Reads a TTF, OTF or TTC file from memory. It keeps the bytes without copying them, so pass
    /// `include_bytes!(..)` or a `Vec<u8>`.
    ///
    /// # Errors
    /// If the bytes are not a font, or are damaged.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::from_bytes_indexed(bytes, 0)
    }

    /// Reads one font of a TTC collection from memory, counting from 0.
    ///
    /// # Errors
    /// As [`Font::from_bytes`], and if the collection has no such font.
    pub fn from_bytes_indexed(bytes: impl AsRef<[u8]> + Send + Sync + 'static, index: u32) -> Result<Self> {
        let bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(bytes);
        Ok(Self { faces: [Arc::new(Face::open_type(bytes.into(), index)?)].into(), pixel: false })
    }

    /// This font, then `next` for the characters that it lacks.
    #[must_use]
    pub fn fallback(&self, next: &Self) -> Self {
        Self { faces: self.faces.iter().chain(&*next.faces).cloned().collect(), pixel: self.pixel }
    }

    /// Whether any font in the list, the bundled ones included, has this character.
    ///
    /// ```
    /// assert!(halfcart::Font::default().has_char('★'));
    /// ```
    pub fn has_char(&self, character: char) -> bool {
        self.faces().any(|face| face.has(character))
    }

    /// Whether its labels default to nearest filtering.
    pub(crate) fn is_pixel(&self) -> bool {
        self.pixel
    }

    /// The face whose ascent and descent place a line.
    pub(in crate::text) fn primary(&self) -> &Arc<Face> {
        &self.faces[0]
    }

    pub(in crate::text) fn faces(&self) -> impl Iterator<Item = &Arc<Face>> {
        self.faces.iter().chain(bundled::smooth())
    }
}

/// The bundled font: Latin, Greek, Cyrillic, symbols and, with the `cjk-fonts` feature, Japanese and Korean.
impl Default for Font {
    fn default() -> Self {
        static DEFAULT: LazyLock<Font> =
            LazyLock::new(|| Font { faces: [bundled::last_resort().clone()].into(), pixel: false });
        DEFAULT.clone()
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Font").field(&self.faces).finish()
    }
}
