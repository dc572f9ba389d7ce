//! Reading and changing a canvas's pixels directly.

use std::borrow::Cow;

use glam::Vec2;
use tiny_skia::PixmapMut;

use super::surface::Canvas;
use crate::base::{IRect, Rect, zoom_of};
use crate::raster::{Target, Workers};

/// The surface.
impl<'a> Canvas<'a> {
    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.pixmap.width()
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.pixmap.height()
    }

    /// What the surface covers, in the node's local space. The pixels may be only the part that can be
    /// seen, for a custom node or an effect with a [`reach`](crate::Effect::reach).
    pub fn bounds(&self) -> Rect {
        self.surface.bounds
    }

    /// How many of the surface's pixels make one local pixel.
    pub fn resolution(&self) -> f32 {
        zoom_of(&self.surface.transform) as f32
    }

    /// Where a point is among the pixels, under the current transform.
    pub fn to_pixel(&self, point: impl Into<Vec2>) -> Vec2 {
        self.state.pen.transform.transform_point2(point.into().as_dvec2()).as_vec2()
    }

    /// In an effect, how many steps its [`rate`](crate::Effect::rate) has taken.
    pub fn step(&self) -> u32 {
        self.surface.step
    }

    /// In an effect, a number that changes with what the node shows, and is the same on every run.
    pub fn seed(&self) -> u32 {
        self.surface.seed
    }

    /// The SIMD level at which to run a kernel of your own, with [`fearless_simd::dispatch!`].
    pub fn simd_level(&self) -> fearless_simd::Level {
        self.resources.compositor.level
    }

    /// Sets how many threads may paint a large area, counting the caller. The default is one for each core.
    pub fn set_threads(&mut self, threads: usize) {
        self.resources.compositor.workers = Workers::new(threads);
    }

    /// The pixels, row by row, as premultiplied red, green, blue and alpha.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.input.unwrap_or_else(|| self.pixmap.as_ref().data().as_chunks().0)
    }

    /// The pixels, to change. Keep each colour channel at or below the alpha.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.settled()
    }

    /// Replaces the picture: `write` gets the old pixels, and transparent new ones to fill.
    pub fn rewrite(&mut self, write: impl FnOnce(&[[u8; 4]], &mut [[u8; 4]])) {
        let old = self.take_pixels();
        self.pixels_mut().fill([0; 4]);
        write(&old, self.pixels_mut());
    }

    /// As [`rewrite`](Self::rewrite), but quicker: `write` gets the old pixels, a row's number, and a band
    /// of new rows from that one on. Bands may run on several threads, in any order.
    pub fn rewrite_bands(&mut self, write: impl Fn(&[[u8; 4]], usize, &mut [[u8; 4]]) + Sync) {
        self.overwrite_bands(|old, row, band| {
            band.fill([0; 4]);
            write(old, row, band);
        });
    }

    /// As [`rewrite_bands`](Self::rewrite_bands), for a `write` that sets every pixel, as they may hold anything.
    pub(crate) fn overwrite_bands(&mut self, write: impl Fn(&[[u8; 4]], usize, &mut [[u8; 4]]) + Sync) {
        let old = self.take_pixels();
        self.for_each_band(|row, band| write(&old, row, band));
    }

    /// Changes the pixels in place: `edit` gets a row's number, and a band of rows from that one on. Bands
    /// may run on several threads, in any order.
    pub fn edit_bands(&mut self, edit: impl Fn(usize, &mut [[u8; 4]]) + Sync) {
        let (input, width) = (self.input.take(), self.width() as usize);
        self.for_each_band(|row, band| {
            if let Some(input) = input {
                band.copy_from_slice(&input[row * width..][..band.len()]);
            }
            edit(row, band);
        });
    }

    /// The pixels as they are, leaving the pixmap free to overwrite. An effect's first change copies nothing.
    fn take_pixels(&mut self) -> Cow<'a, [[u8; 4]]> {
        self.input.take().map_or_else(|| self.pixels().to_vec().into(), Cow::Borrowed)
    }

    fn for_each_band(&mut self, work: impl Fn(usize, &mut [[u8; 4]]) + Sync) {
        let area = IRect::sized(self.width(), self.height());
        let target = Target { pixels: self.pixmap.data_mut().as_chunks_mut().0, area };
        self.is_opaque = self.resources.compositor.for_each_band(target, work);
    }

    /// The pixmap, for tiny-skia's own drawing calls, which ignore this canvas's state.
    pub fn pixmap_mut(&mut self) -> PixmapMut<'_> {
        let (width, height) = (self.width(), self.height());
        PixmapMut::from_bytes(self.pixels_mut().as_flattened_mut(), width, height).expect("it is a pixmap")
    }
}
