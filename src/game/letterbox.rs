//! Fits a picture into a window, or into a recording of another size.

use std::ops::Range;

use glam::UVec2;

use crate::base::{Rect, Vec2};

/// Where a picture sits in a window: as large as fits, in proportion, between black bars.
///
/// ```
/// use halfcart::{Letterbox, vec2};
///
/// let letterbox = Letterbox::new((320, 180), (1000, 360));
/// assert_eq!(letterbox.to_screen((500.0, 180.0)), vec2(160.0, 90.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letterbox {
    screen: UVec2,
    window: UVec2,
    shown: UVec2,
}

impl Letterbox {
    /// Fits a picture of size `screen` into `window`. A side of 0 counts as 1.
    pub fn new(screen: (u32, u32), window: (u32, u32)) -> Self {
        let [screen, window] = [screen, window].map(|size| UVec2::from(size).max(UVec2::ONE));
        let scale = (window.as_dvec2() / screen.as_dvec2()).min_element();
        let shown = (screen.as_dvec2() * scale).round().as_uvec2().clamp(UVec2::ONE, window);
        Self { screen, window, shown }
    }

    /// The part of the window that the picture covers.
    pub fn area(self) -> Rect {
        Rect::from_size(self.shown.as_vec2()).translated(self.corner().as_vec2())
    }

    /// The point of the picture that shows at a point of the window.
    pub fn to_screen(self, point: impl Into<Vec2>) -> Vec2 {
        (point.into() - self.corner().as_vec2()) * self.screen.as_vec2() / self.shown.as_vec2()
    }

    /// Where in the window a point of the picture shows.
    pub fn to_window(self, point: impl Into<Vec2>) -> Vec2 {
        point.into() * self.shown.as_vec2() / self.screen.as_vec2() + self.corner().as_vec2()
    }

    fn corner(self) -> UVec2 {
        (self.window - self.shown) / 2
    }

    /// Copies a picture into its area of a window, and leaves the bars as they are. Pixels stay
    /// hard-edged: two are mixed only where the edge between them crosses a pixel of the window.
    pub(crate) fn blit(self, picture: &[[u8; 4]], window: &mut [[u8; 4]]) {
        let (corner, width) = (self.corner(), self.shown.x as usize);
        let columns: Vec<_> = taps(self.screen.x, self.shown.x).collect();
        let stretch = |y: usize, line: &mut [[u8; 4]]| {
            let source = &picture[y * self.screen.x as usize..][..self.screen.x as usize];
            if source.len() == line.len() {
                return line.copy_from_slice(source);
            }
            for (pixel, (span, share)) in line.iter_mut().zip(&columns) {
                *pixel = mix(source[span.start], source[span.end - 1], *share);
            }
        };
        // The last two rows that were stretched, by the parity of their number.
        let mut lines = [(); 2].map(|()| (usize::MAX, vec![[0; 4]; width]));
        let rows = window.chunks_exact_mut(self.window.x as usize).skip(corner.y as usize);
        for (row, (span, share)) in rows.zip(taps(self.screen.y, self.shown.y)) {
            for y in span.clone() {
                let (held, line) = &mut lines[y % 2];
                if std::mem::replace(held, y) != y {
                    stretch(y, line);
                }
            }
            let row = &mut row[corner.x as usize..][..width];
            row.copy_from_slice(&lines[span.start % 2].1);
            if share > 0 {
                mix_into(row, &lines[(span.end - 1) % 2].1, share);
            }
        }
    }
}

/// For each of `to` pixels, the one or two of `from` that it shows, and the second's share of 256.
fn taps(from: u32, to: u32) -> impl Iterator<Item = (Range<usize>, u32)> {
    let (from, to) = (u64::from(from), u64::from(to));
    (0..to).map(move |index| {
        let first = index * from / to;
        let overhang = ((index + 1) * from).saturating_sub((first + 1) * to);
        let share = (overhang * 256 / from) as u32;
        (first as usize..first as usize + 1 + usize::from(share > 0), share)
    })
}

/// Moves each pixel `share` / 256 of the way to its fellow in `other`.
pub(crate) fn mix_into(pixels: &mut [[u8; 4]], other: &[[u8; 4]], share: u32) {
    for (pixel, other) in pixels.iter_mut().zip(other) {
        *pixel = mix(*pixel, *other, share);
    }
}

#[inline]
fn mix(a: [u8; 4], b: [u8; 4], share: u32) -> [u8; 4] {
    const ALTERNATE_BYTES: u32 = 0x00ff_00ff;
    let (a, b) = (u32::from_ne_bytes(a), u32::from_ne_bytes(b));
    let pair = |a: u32, b: u32| {
        (((a & ALTERNATE_BYTES) * (256 - share) + (b & ALTERNATE_BYTES) * share) >> 8) & ALTERNATE_BYTES
    };
    (pair(a, b) | pair(a >> 8, b >> 8) << 8).to_ne_bytes()
}
