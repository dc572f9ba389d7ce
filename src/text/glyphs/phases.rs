//! A glyph at all 16 quarter-pixel offsets, from one rasterisation at four times the size.
//!
//! A pixel's coverage is the mean of the 4 × 4 fine pixels under it, wherever the glyph sits on the
//! fine grid, so each offset is exact. The loops run over whole images so that they vectorise.

use super::mask::Mask;
use crate::base::IRect;

/// Which image of [`phases`] shows the glyph moved right and down by these quarters of a pixel.
pub(super) fn phase((x, y): (u8, u8)) -> usize {
    usize::from((3 - x) * 4 + (3 - y))
}

pub(super) fn phases(fine: &Mask) -> Mask {
    if fine.bounds.is_empty() {
        return Mask::default();
    }
    let IRect { left, top, right, bottom } = fine.bounds;
    let bounds = IRect::new(left >> 2, top >> 2, (right + 6) >> 2, (bottom + 6) >> 2);
    let (stride, height) = (4 * bounds.width() as usize, bounds.height() as usize);

    // Three empty columns start each row, and also serve as the end of the row before.
    let mut padded = vec![0_u8; stride * (4 * height + 3)];
    let corner = (3 + (top & 3)) as usize * stride + (3 + (left & 3)) as usize;
    let rows = fine.bytes[..fine.bounds.area() as usize].chunks_exact(fine.bounds.width() as usize);
    for (target, row) in padded[corner..].chunks_mut(stride).zip(rows) {
        target[..row.len()].copy_from_slice(row);
    }

    // Sum four rows, and sort the results by vertical offset.
    let count = stride * 4 * height;
    let mut columns = Vec::with_capacity(count + 3);
    for first in (0..4).flat_map(|offset| (0..height).map(move |y| 4 * y + offset)) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|row| &padded[(first + row) * stride..][..stride]);
        let sum = |(((&a, &b), &c), &d)| u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d);
        columns.extend(a.iter().zip(b).zip(c).zip(d).map(sum));
    }
    columns.extend([0; 3]);

    // Sum four columns, and sort the results by horizontal offset.
    let [a, b, c, d] = [0, 1, 2, 3].map(|column| &columns[column..column + count]);
    let mean = |(((&a, &b), &c), &d): (((&u16, &u16), &u16), &u16)| ((a + b + c + d + 8) >> 4) as u8;
    let means: Vec<u8> = a.iter().zip(b).zip(c).zip(d).map(mean).collect();
    let mut images = padded;
    images.clear();
    for offset in 0..4 {
        images
            .extend(means.as_chunks().0.iter().map(|&four| (u32::from_le_bytes(four) >> (8 * offset)) as u8));
    }
    Mask::new(bounds, images)
}
