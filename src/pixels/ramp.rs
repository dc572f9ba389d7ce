//! Fills a picture with a gradient.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::{Vec2, Vec4};

use super::bitmap::Mask;
use super::image::Image;
use super::vector::{MAX_LANES, Pixel, Pixels, is_zero, lanes, load_coverage, ramp};
use crate::base::{Color, IRect, Transform};

/// Coordinates stay below this, so that their squares are finite.
const MAX_COORDINATE: f64 = 1e12;

/// The stretch from one stop to the next, in straight colour.
#[derive(Clone, Copy)]
struct Segment {
    start: f32,
    end: f32,
    color: Vec4,
    slope: Vec4,
}

/// A colour for each place from −1 to 2.
pub(crate) struct Ramp {
    segments: Vec<Segment>,
    is_radial: bool,
}

impl Ramp {
    /// `stops` must be in order.
    pub fn new(stops: &[(f32, Color)], is_radial: bool) -> Self {
        let stop = |place: f32, Color { r, g, b, a }: Color| (place, Vec4::from([r, g, b, a].map(f32::from)));
        let before = stops.first().map(|first| stop(-1.0, first.1));
        let after = stops.last().map(|last| stop(2.0, last.1));
        let within = stops.iter().map(|&(place, color)| stop(place.clamp(0.0, 1.0), color));
        let stops: Vec<_> = before.into_iter().chain(within).chain(after).collect();
        let segment = |&[(start, color), (end, last)]: &[(f32, Vec4); 2]| {
            (start < end).then(|| Segment {
                start,
                end,
                color,
                slope: (last - color) / (end - start).max(1e-20),
            })
        };
        Self { segments: stops.array_windows().filter_map(segment).collect(), is_radial }
    }

    /// A picture the size of `area`. `to_unit` leads from its pixels to where the place on the ramp is x, or
    /// the distance from the origin.
    pub fn paint(&self, level: Level, to_unit: &Transform, area: IRect, coverage: Option<&Mask>) -> Image {
        let mut image = Image::covering(area);
        if self.segments.is_empty()
            || !to_unit.to_cols_array().iter().all(|value| value.abs() < MAX_COORDINATE)
        {
            return image;
        }
        let (width, across) = (image.width() as usize, to_unit.matrix2.x_axis.as_vec2());
        let mut line = vec![[0; 4]; width.next_multiple_of(MAX_LANES)];
        for (row, y) in image.pixels_mut().chunks_exact_mut(width).zip(0..) {
            let start = (to_unit.translation + to_unit.matrix2.y_axis * f64::from(y)).as_vec2();
            let coverage = coverage.map(|mask| &mask.padded()[mask.index(0, y)..]);
            dispatch!(level, simd => self.paint_row(simd, start, across, coverage, &mut line));
            row.copy_from_slice(&line[..width]);
        }
        image
    }

    #[inline(always)]
    fn paint_row<S: Simd>(
        &self,
        simd: S,
        start: Vec2,
        across: Vec2,
        coverage: Option<&[u8]>,
        line: &mut [Pixel],
    ) {
        let mut segment = self.segments[0];
        for (pixels, x) in line.chunks_exact_mut(lanes::<S>()).zip((0..).step_by(lanes::<S>())) {
            let coverage: S::u32s = match coverage {
                Some(bytes) => load_coverage(simd, bytes, x).bitcast::<S::u32s>() >> 16,
                None => S::u32s::splat(simd, 255),
            };
            if is_zero::<S>(coverage) {
                Pixels::<S>(coverage).store(pixels, 0);
                continue;
            }
            let columns: S::f32s = ramp(simd, x as i32).to_float();
            let (u, v) = (columns * across.x + start.x, columns * across.y + start.y);
            let places = if self.is_radial { (u * u + v * v).sqrt() } else { u };
            let [red, green, blue, alpha] = self.colors::<S>(places.max(-1.0).min(1.0), &mut segment);
            let alpha = alpha * coverage.bitcast::<S::i32s>().to_float::<S::f32s>() * (1.0 / 255.0);
            let share = alpha * (1.0 / 255.0);
            Pixels::<S>::from_floats([red * share, green * share, blue * share, alpha]).store(pixels, 0);
        }
    }

    /// `latest` is the segment that the last register ended in, which is likely to hold all of this one.
    #[inline(always)]
    fn colors<S: Simd>(&self, places: S::f32s, latest: &mut Segment) -> [S::f32s; 4] {
        let (mut left, mut colors) = (!latest.holds::<S>(places), latest.colors::<S>(places));
        while left.any_true() {
            let place = places[left.to_bitmask().trailing_zeros() as usize];
            *latest = self.segments[self.segments.partition_point(|segment| segment.end <= place)];
            let (held, own) = (latest.holds::<S>(places), latest.colors::<S>(places));
            for (color, own) in colors.iter_mut().zip(own) {
                *color = held.select(own, *color);
            }
            left &= !held;
        }
        colors
    }
}

impl Segment {
    #[inline(always)]
    fn holds<S: Simd>(&self, places: S::f32s) -> S::mask32s {
        places.simd_ge(self.start) & places.simd_lt(self.end)
    }

    #[inline(always)]
    fn colors<S: Simd>(&self, places: S::f32s) -> [S::f32s; 4] {
        let (along, Self { color, slope, .. }) = (places - self.start, self);
        [
            along * slope.x + color.x,
            along * slope.y + color.y,
            along * slope.z + color.z,
            along * slope.w + color.w,
        ]
    }
}
