use std::hash::{Hash, Hasher};
use std::ops::{Deref, Range};
use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::Simd;
use tiny_skia::{PixmapMut, PixmapRef};

use super::bitmap::Bitmap;
use super::hull::Hull;
use super::silhouette::{Silhouette, WORD_ROWS};
use super::vector::{Pixel, is_opaque};
use crate::base::IRect;

/// How many frames' hulls an image remembers. A frame that scrolls would otherwise add one each tick.
const MAX_HULLS: usize = 4096;

/// A picture of at least one pixel, with what culling has found out about it so far.
pub(crate) struct Image {
    bitmap: Bitmap<Pixel>,
    silhouettes: Box<[OnceLock<Silhouette>]>,
    hulls: Mutex<foldhash::HashMap<IRect, Hull>>,
    fingerprint: OnceLock<u32>,
}

impl Image {
    pub fn new(width: u32, height: u32) -> Self {
        Bitmap::new(width.max(1), height.max(1)).into()
    }

    pub fn covering(area: IRect) -> Self {
        Self::new(area.width(), area.height())
    }

    pub fn from_pixmap(pixmap: PixmapRef) -> Self {
        let mut image = Self::new(pixmap.width(), pixmap.height());
        image.pixels_mut().as_flattened_mut().copy_from_slice(pixmap.data());
        image
    }

    /// This image, which covers `own`, on a transparent one that covers the larger `area`.
    pub fn padded_to(&self, own: IRect, area: IRect) -> Self {
        let mut image = Self::covering(area);
        let (offset, width) = (own.corner() - area.corner(), self.width() as usize);
        let rows = image.pixels_mut().chunks_mut(area.width() as usize).skip(offset.y as usize);
        for (row, source) in rows.zip(self.pixels().chunks(width)) {
            row[offset.x as usize..][..width].copy_from_slice(source);
        }
        image
    }

    pub fn pixels_mut(&mut self) -> &mut [Pixel] {
        self.silhouettes.fill_with(OnceLock::new);
        (self.hulls, self.fingerprint) = Default::default();
        self.bitmap.pixels_mut()
    }

    pub fn pixmap(&self) -> PixmapRef<'_> {
        PixmapRef::from_bytes(self.pixels().as_flattened(), self.width(), self.height())
            .expect("it has pixels")
    }

    pub fn pixmap_mut(&mut self) -> PixmapMut<'_> {
        let (width, height) = (self.width(), self.height());
        PixmapMut::from_bytes(self.pixels_mut().as_flattened_mut(), width, height).expect("it has pixels")
    }

    /// The silhouette of rows `32 × index` onward, or the nearest one if there are no such rows.
    #[inline(always)]
    pub fn silhouette<S: Simd>(&self, simd: S, index: i32) -> &Silhouette {
        let index = index.min(self.silhouettes.len() as i32 - 1).max(0);
        self.silhouettes[index as usize].get().unwrap_or_else(|| self.trace(simd, index))
    }

    /// Whether it is known to be opaque all across some rows, of which there are at most 32.
    #[inline(always)]
    pub fn is_solid<S: Simd>(&self, simd: S, rows: Range<i32>) -> bool {
        self.silhouette(simd, rows.start / WORD_ROWS).is_solid()
            && self.silhouette(simd, (rows.end - 1) / WORD_ROWS).is_solid()
    }

    /// As [`Self::is_solid`], for whether each pixel is transparent or opaque.
    #[inline(always)]
    pub fn is_cutout<S: Simd>(&self, simd: S, rows: Range<i32>) -> bool {
        self.silhouette(simd, rows.start / WORD_ROWS).is_cutout()
            && self.silhouette(simd, (rows.end - 1) / WORD_ROWS).is_cutout()
    }

    pub fn is_opaque_within(&self, area: IRect) -> bool {
        (area.top..area.bottom)
            .all(|y| is_opaque(&self.padded()[self.index(area.left, y)..][..area.width() as usize]))
    }

    #[cold]
    fn trace<S: Simd>(&self, simd: S, index: i32) -> &Silhouette {
        self.silhouettes[index as usize]
            .get_or_init(|| Silhouette::new(simd, &self.bitmap, index * WORD_ROWS))
    }

    pub fn hull(&self, frame: IRect) -> Hull {
        let mut hulls = self.hulls.lock().unwrap_or_else(PoisonError::into_inner);
        if hulls.len() > MAX_HULLS {
            hulls.clear();
        }
        *hulls.entry(frame).or_insert_with(|| Hull::new(&self.bitmap, frame))
    }

    /// A digest of the pixels that is the same on every run and platform.
    pub fn fingerprint(&self) -> u32 {
        *self.fingerprint.get_or_init(|| {
            let mut checksum = flate2::Crc::new();
            checksum.update(self.pixels().as_flattened());
            checksum.sum()
        })
    }
}

impl From<Bitmap<Pixel>> for Image {
    fn from(bitmap: Bitmap<Pixel>) -> Self {
        let silhouettes = (0..bitmap.height().div_ceil(WORD_ROWS as u32)).map(|_| OnceLock::new()).collect();
        Self { bitmap, silhouettes, hulls: Mutex::default(), fingerprint: OnceLock::new() }
    }
}

impl Clone for Image {
    fn clone(&self) -> Self {
        self.bitmap.clone().into()
    }
}

impl Deref for Image {
    type Target = Bitmap<Pixel>;

    #[inline]
    fn deref(&self) -> &Bitmap<Pixel> {
        &self.bitmap
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.bitmap == other.bitmap
    }
}

impl Eq for Image {}

impl Hash for Image {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bitmap.hash(state);
    }
}
