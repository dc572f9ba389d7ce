//! Composites sampled pixels from a buffer, in any blend and through any clip.

use fearless_simd::prelude::*;

use super::finish::{Finish, Shaded};
use super::item::{Item, Shade};
use super::rows::Rows;
use super::samplers::Sample;
use crate::base::IRect;
use crate::pixels::vector::{Pixels, between, lanes, load_coverage};
use crate::pixels::{Blend, Pixel, WORD_ROWS};

/// The pixels in a buffer: a band's height, by a whole number of any level's registers.
pub(super) const BUFFER: usize = 64 * WORD_ROWS as usize;

/// `sources` are the item's pixels in `area`, row by row.
#[inline(never)]
pub(super) fn blend_buffer<S: Simd>(
    simd: S,
    rows: Rows,
    item: &Item,
    shade: Shade,
    area: IRect,
    sources: &mut [Pixel],
) {
    simd.vectorize(
        #[inline(always)]
        move || {
            if shade != Shade::NONE {
                let shaded = Shaded::new(simd, shade, ());
                for pixels in sources.chunks_exact_mut(lanes::<S>()) {
                    shaded.shade(Pixels::load(simd, pixels, 0)).store(pixels, 0);
                }
            }
            // The common modes each get a loop with the choice compiled away.
            match item.blend {
                Blend::SourceOver => blend_rows(simd, rows, item, area, sources, Blend::SourceOver),
                Blend::Multiply => blend_rows(simd, rows, item, area, sources, Blend::Multiply),
                Blend::Screen => blend_rows(simd, rows, item, area, sources, Blend::Screen),
                Blend::SourceAtop => blend_rows(simd, rows, item, area, sources, Blend::SourceAtop),
                Blend::DestinationIn => blend_rows(simd, rows, item, area, sources, Blend::DestinationIn),
                Blend::Overlay => blend_rows(simd, rows, item, area, sources, Blend::Overlay),
                Blend::Difference => blend_rows(simd, rows, item, area, sources, Blend::Difference),
                other => blend_rows(simd, rows, item, area, sources, other),
            }
        },
    );
}

#[inline(always)]
fn blend_rows<S: Simd>(simd: S, rows: Rows, item: &Item, area: IRect, sources: &[Pixel], blend: Blend) {
    let (IRect { left, right, .. }, width) = (item.bounds, area.width() as usize);
    for (sources, y) in sources.chunks_exact(width).zip(area.top..) {
        let start = rows.index(area.left, y) as usize;
        let targets = rows.pixels[start..start + width].chunks_exact_mut(lanes::<S>());
        let mask = item.mask.as_deref().map(|mask| {
            &mask.coverage.padded()[mask.coverage.index(area.left - mask.bounds.left, y - mask.bounds.top)..]
        });
        for (register, (source, target)) in sources.chunks_exact(lanes::<S>()).zip(targets).enumerate() {
            let (offset, below) = (register * lanes::<S>(), Pixels::load(simd, target, 0));
            let inside = between(simd, area.left + offset as i32, left, right);
            let mut result =
                Finish::apply(&blend, Sample::Pixels(Pixels::load(simd, source, 0)), inside, below);
            if let Some(mask) = mask {
                let coverage = load_coverage(simd, mask, offset);
                result =
                    result.channels().times(coverage).plus(below.channels().times(coverage ^ 0xff)).div_255();
            }
            result.store(target, 0);
        }
    }
}
