use std::hash::{Hash, Hasher};

use crate::base::{IRect, next_serial};

/// Spare elements before and after a bitmap's own, so that a kernel may load a whole register at any
/// of them, or just outside, and mask off what it does not want.
pub(crate) const PAD: usize = 80;

/// Coverage, one byte a pixel.
pub(crate) type Mask = Bitmap<u8>;

/// Rows of pixels, identified by a serial that changes whenever they may have.
#[derive(Clone)]
pub(crate) struct Bitmap<T> {
    padded: Vec<T>,
    width: u32,
    height: u32,
    serial: u64,
}

impl<T: bytemuck::Zeroable> Bitmap<T> {
    pub fn new(width: u32, height: u32) -> Self {
        let padded = bytemuck::zeroed_vec(width as usize * height as usize + 2 * PAD);
        Self { padded, width, height, serial: next_serial() }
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
        &self.padded[PAD..self.padded.len() - PAD]
    }

    pub fn pixels_mut(&mut self) -> &mut [T] {
        self.serial = next_serial();
        let end = self.padded.len() - PAD;
        &mut self.padded[PAD..end]
    }

    #[inline]
    pub fn padded(&self) -> &[T] {
        &self.padded
    }

    /// Where a pixel is in [`Self::padded`].
    #[inline]
    pub fn index(&self, x: i32, y: i32) -> usize {
        (PAD as i64 + i64::from(y) * i64::from(self.width) + i64::from(x)) as usize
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
