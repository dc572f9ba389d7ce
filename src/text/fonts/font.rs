//! The public handle to a list of faces.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::bitmap::BitmapFont;
use super::bundled;
use super::face::Face;
use crate::base::{Result, files};
use crate::pixels::Texture;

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
#[derive(Clone, PartialEq)]
pub struct Font {
    /// Never empty.
    faces: Arc<[Arc<Face>]>,
    native_size: Option<f32>,
}

impl Font {
    /// The size at which one dot of [`Font::pixel`] is one pixel.
    pub const PIXEL_SIZE: f32 = 12.0;

    /// The bundled pixel font, which is crisp at whole multiples of [`Font::PIXEL_SIZE`].
    pub fn pixel() -> Self {
        static PIXEL: LazyLock<Font> = LazyLock::new(|| Font {
            faces: bundled::pixel().cloned().collect(),
            native_size: Some(Font::PIXEL_SIZE),
        });
        PIXEL.clone()
    }

    /// Loads a TTF or OTF file, the first font of a TTC collection, or a `.fnt` file in BMFont's text
    /// format with the images that it names.
    ///
    /// # Errors
    /// If the file cannot be read, is not a font, or is damaged.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("fnt")) {
            return Self::load_indexed(path, 0);
        }
        Self::follow(path, |path, bytes| {
            // Read as plain files, the pages reload the whole font when they are saved.
            Self::from_bmfont(&bytes, |page| {
                files::load(&path.with_file_name(page), |image| Texture::from_bytes(&image))
            })
        })
    }

    /// Loads one font of a TTC collection, counting from 0.
    ///
    /// # Errors
    /// As [`Font::load`], and if the collection has no such font.
    pub fn load_indexed(path: impl AsRef<Path>, index: u32) -> Result<Self> {
        Self::follow(path.as_ref(), move |_, bytes| Self::from_bytes_indexed(bytes, index))
    }

    /// Loads a file, and lets live reload load it again.
    fn follow(path: &Path, parse: impl Fn(&Path, Vec<u8>) -> Result<Self> + 'static) -> Result<Self> {
        let renew = |old: Arc<Face>, fresh: Self| old.newer.get_or_init(|| fresh.primary().clone()).clone();
        files::live::load(path, parse, Self::primary, renew)
    }

    /// This font with the latest version of each file, if any has been loaded again.
    pub(crate) fn reloaded(&self) -> Option<Self> {
        self.faces.iter().find(|face| face.newer.get().is_some())?;
        let latest = |face| std::iter::successors(Some(face), |face: &&Arc<Face>| face.newer.get()).last();
        let faces: Arc<[_]> = self.faces.iter().filter_map(latest).cloned().collect();
        let native_size = if faces[0].is_bitmap() { Some(faces[0].units_per_em) } else { self.native_size };
        Some(Self { faces, native_size })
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
        Ok(Self { faces: [Arc::new(Face::open_type(bytes.into(), index)?)].into(), native_size: None })
    }

    /// Reads BMFont's text format from memory. `page` gives the image for each file name in it.
    ///
    /// ```
    /// use halfcart::{Font, Texture};
    ///
    /// let text = r#"info face="Dot" size=2
    ///     common lineHeight=2 base=2
    ///     page id=0 file="dot.png"
    ///     char id=46 x=0 y=0 width=1 height=1 xoffset=0 yoffset=1 xadvance=2 page=0"#;
    /// let font = Font::from_bmfont(text.as_bytes(), |_name| Texture::from_rgba(1, 1, &[255; 4]))?;
    /// assert_eq!(font.native_size(), Some(2.0));
    /// # Ok::<(), halfcart::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a line is faulty, a character lies outside its page, or `page` fails.
    pub fn from_bmfont(bytes: &[u8], page: impl FnMut(&str) -> Result<Texture>) -> Result<Self> {
        let face = Face::bitmap(BitmapFont::new(bytes, page)?);
        Ok(Self { native_size: Some(face.units_per_em), faces: [Arc::new(face)].into() })
    }

    /// The size at which one dot of a bitmap font, or of [`Font::pixel`], is one pixel.
    pub fn native_size(&self) -> Option<f32> {
        self.native_size
    }

    /// This font, then `next` for the characters that it lacks.
    #[must_use]
    pub fn fallback(&self, next: &Self) -> Self {
        Self { faces: self.faces.iter().chain(&*next.faces).cloned().collect(), ..*self }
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
        self.native_size.is_some()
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
            LazyLock::new(|| Font { faces: [bundled::last_resort().clone()].into(), native_size: None });
        DEFAULT.clone()
    }
}

impl Eq for Font {}

impl Hash for Font {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.faces.hash(state);
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Font").field(&self.faces).finish()
    }
}
