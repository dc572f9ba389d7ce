use std::hash::{Hash, Hasher};

use crate::base::{IRect, next_serial};

/// Zeroed elements before and after a bitmap's own, so that a kernel may load a whole register at any
/// of them, or just outside, and mask off what it does not want.
pub(crate) const PAD: usize = 80;

const CACHE_LINE: usize = 64;

/// Coverage, one byte a pixel.
pub(crate) type Mask = Bitmap<u8>;

/// Rows of pixels, identified by a serial that changes whenever they may have.
pub(crate) struct Bitmap<T> {
    padded: Vec<T>,
    /// Where the pixels start, which is on a cache line.
    start: u32,
    width: u32,
    height: u32,
    serial: u64,
}

impl<T: bytemuck::Zeroable> Bitmap<T> {
    pub fn new(width: u32, height: u32) -> Self {
        let per_line = CACHE_LINE / size_of::<T>();
        let padded: Vec<T> = bytemuck::zeroed_vec(width as usize * height as usize + 2 * PAD + per_line);
        let start = (PAD + padded[PAD..].as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>()) as u32;
        Self { padded, start, width, height, serial: next_serial() }
    }

    pub fn covering(area: IRect) -> Self {
        Self::new(area.width(), area.height())
    }
}

impl<T> Bitmap<T> {
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    #[inline]
    pub fn area(&self) -> IRect {
        IRect::sized(self.width, self.height)
    }

    #[inline]
    pub fn serial(&self) -> u64 {
        self.serial
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.padded.as_slice())
    }

    pub fn pixels(&self) -> &[T] {
        &self.padded[self.start as usize..][..self.area().area() as usize]
    }

    pub fn pixels_mut(&mut self) -> &mut [T] {
        self.serial = next_serial();
        let count = self.area().area() as usize;
        &mut self.padded[self.start as usize..][..count]
    }

    /// The pixels, with [`PAD`] elements before them and at least as many after.
    #[inline]
    pub fn padded(&self) -> &[T] {
        &self.padded[self.start as usize - PAD..]
    }

    /// Where a pixel is in [`Self::padded`].
    #[inline]
    pub fn index(&self, x: i32, y: i32) -> usize {
        (PAD as i64 + i64::from(y) * i64::from(self.width) + i64::from(x)) as usize
    }
}

impl Mask {
    /// Loads some rows into the processor's cache all at once, which is quicker than missing on each in turn.
    #[inline]
    pub fn warm(&self, top: i32, rows: u32) {
        let bytes = &self.padded()[self.index(0, top)..][..(rows * self.width) as usize];
        std::hint::black_box(bytes.iter().step_by(CACHE_LINE).take(128).fold(0, |all, byte| all | byte));
    }
}

impl<T: bytemuck::Zeroable + Copy> Clone for Bitmap<T> {
    fn clone(&self) -> Self {
        let mut clone = Self::new(self.width, self.height);
        clone.pixels_mut().copy_from_slice(self.pixels());
        clone
    }
}

impl<T> PartialEq for Bitmap<T> {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl<T> Eq for Bitmap<T> {}

impl<T> Hash for Bitmap<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.serial.hash(state);
    }
}
