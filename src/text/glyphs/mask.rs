//! A glyph's coverage, and adding it to a label's.

use crate::base::IRect;

/// Rows are added this many bytes at a time.
const CHUNK: usize = 16;

/// One or more images of coverage, of the same bounds.
#[derive(Debug, Default)]
pub(super) struct Mask {
    pub bounds: IRect,
    /// The images, one after another, then a chunk of padding.
    pub bytes: Vec<u8>,
}

impl Mask {
    pub fn new(bounds: IRect, mut bytes: Vec<u8>) -> Self {
        bytes.reserve_exact(CHUNK);
        bytes.extend([0; CHUNK]);
        Self { bounds, bytes }
    }

    /// Adds one image, moved by `(x, y)`, to the coverage of `region`. Adding makes glyphs that
    /// abut, as in Arabic, meet without a seam.
    pub fn add_to(&self, image: usize, (x, y): (i32, i32), region: IRect, coverage: &mut [u8]) {
        let bounds = self.bounds.translated(x, y);
        let shown = bounds.intersection(region);
        if shown.is_empty() {
            return;
        }
        let start =
            |of: IRect| (shown.top - of.top) as usize * of.width() as usize + (shown.left - of.left) as usize;
        let (mut from, mut to) = (image * bounds.area() as usize + start(bounds), start(region));
        let width = shown.width() as usize;
        let whole = (width - 1) / CHUNK * CHUNK;
        // A row's last chunk runs past its end, where it adds zeros.
        let tail: [u8; CHUNK] = std::array::from_fn(|index| if whole + index < width { 0xff } else { 0 });
        for _ in shown.top..shown.bottom {
            let source = &self.bytes[from..from + whole + CHUNK];
            if let Some(target) = coverage.get_mut(to..to + whole + CHUNK) {
                let (source, target) = (source.as_chunks().0, target.as_chunks_mut().0);
                let last = whole / CHUNK;
                for index in 0..last {
                    add_chunk(&mut target[index], source[index], [0xff; CHUNK]);
                }
                add_chunk(&mut target[last], source[last], tail);
            } else {
                for (target, source) in coverage[to..to + width].iter_mut().zip(source) {
                    *target = target.saturating_add(*source);
                }
            }
            from += bounds.width() as usize;
            to += region.width() as usize;
        }
    }
}

#[inline(always)]
fn add_chunk(target: &mut [u8; CHUNK], source: [u8; CHUNK], keep: [u8; CHUNK]) {
    let mut sum = *target;
    for index in 0..CHUNK {
        sum[index] = sum[index].saturating_add(source[index] & keep[index]);
    }
    *target = sum;
}
