use crate::base::IRect;
use crate::pixels::Pixel;

/// Rows of pixels to paint on. The first pixel is at (`left`, `top`).
pub(super) struct Rows<'a> {
    pub pixels: &'a mut [Pixel],
    pub stride: u32,
    pub left: i32,
    pub top: i32,
}

impl Rows<'_> {
    #[inline(always)]
    pub fn index(&self, x: i32, y: i32) -> u32 {
        (y - self.top) as u32 * self.stride + (x - self.left) as u32
    }

    /// `height` whole rows from `top` on. A place that is the same in each then needs checking only once.
    #[inline(always)]
    pub fn lines(&mut self, top: i32, height: u32) -> impl Iterator<Item = &mut [Pixel]> {
        let stride = self.stride as usize;
        let mut rest =
            &mut self.pixels[(top - self.top) as u32 as usize * stride..][..height as usize * stride];
        // Unlike `chunks_exact_mut`, this does not start with a division.
        std::iter::from_fn(
            #[inline(always)]
            move || rest.split_off_mut(..stride),
        )
    }

    pub fn copy_from(&mut self, other: &Rows, area: IRect) {
        let width = area.width() as usize;
        for y in (area.top..area.bottom).filter(|_| width > 0) {
            let (from, to) = (other.index(area.left, y) as usize, self.index(area.left, y) as usize);
            self.pixels[to..to + width].copy_from_slice(&other.pixels[from..from + width]);
        }
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> Rows<'_> {
        Rows { pixels: self.pixels, ..*self }
    }
}
