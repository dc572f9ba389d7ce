//! A Gaussian blur whose cost does not grow with σ: a wide one is a narrower one at half the size.

use fearless_simd::{Level, dispatch};

use super::rows::{Pair, Plane, weigh};

/// How many σ away a blur still shows: past this, a hard edge leaves less than half a level.
pub const TAIL: f32 = 3.0;
/// The widest blur that is worked out directly, and the radius that it needs.
const MAX_DIRECT: f32 = 2.2;
const MAX_RADIUS: usize = 6;
/// How much halving and doubling blur by themselves, together, as a variance.
const RESAMPLING: f32 = 1.5;

/// A blur of one picture, with only its last step left, which can be done band by band.
pub enum Gaussian<const N: usize> {
    Direct { weights: Vec<u16> },
    Halved { blurred: Vec<[u8; N]> },
}

impl<const N: usize> Gaussian<N> {
    pub fn new(level: Level, picture: Plane<N>, sigma: f32) -> Self {
        if sigma > MAX_DIRECT && sigma.is_finite() {
            let small = Plane { pixels: &halve(level, picture), width: picture.width.div_ceil(2) };
            Self::Halved { blurred: blurred(level, small, (sigma * sigma - RESAMPLING).sqrt() / 2.0) }
        } else {
            Self::Direct { weights: weights(sigma) }
        }
    }

    /// Writes the blurred rows from `first` on.
    pub fn write(&self, level: Level, picture: Plane<N>, first: usize, out: &mut [[u8; N]]) {
        let rows = (first as isize..).zip(out.chunks_exact_mut(picture.width));
        match self {
            Self::Direct { weights } => convolve(level, picture, weights, rows),
            Self::Halved { blurred } => {
                double(level, Plane { pixels: blurred, width: picture.width.div_ceil(2) }, rows)
            }
        }
    }
}

pub fn blurred<const N: usize>(level: Level, picture: Plane<N>, sigma: f32) -> Vec<[u8; N]> {
    let mut out = vec![[0; N]; picture.pixels.len()];
    Gaussian::new(level, picture, sigma).write(level, picture, 0, &mut out);
    out
}

/// The weights of the pairs at each distance. The centre counts as a pair with itself.
fn weights(sigma: f32) -> Vec<u16> {
    let height = |distance: usize| match distance {
        0 => 0.5,
        _ => libm::expf(-0.5 * (distance * distance) as f32 / (sigma * sigma).max(1e-6)),
    };
    let beyond = |distance: usize| (distance..=MAX_RADIUS).map(height).sum::<f32>();
    // Rounding the running sum keeps the total exact.
    let rounded = |distance| (beyond(distance) / beyond(0) * 128.0 + 0.5) as u16;
    (0..=MAX_RADIUS).take_while(|&at| rounded(at) > 0).map(|at| rounded(at) - rounded(at + 1)).collect()
}

fn convolve<'a, const N: usize>(
    level: Level,
    picture: Plane<N>,
    weights: &[u16],
    rows: impl Iterator<Item = (isize, &'a mut [[u8; N]])>,
) {
    let (radius, width) = (weights.len() - 1, picture.width);
    let mut line = vec![[0; N]; width + 2 * radius];
    for (y, out) in rows {
        let mut pairs: [Pair<N>; MAX_RADIUS + 1] = Default::default();
        for (distance, &weight) in weights.iter().enumerate() {
            pairs[distance] =
                (picture.row(y - distance as isize), picture.row(y + distance as isize), weight);
        }
        weigh_padded(level, &pairs[..=radius], radius, width, &mut line);
        for (distance, &weight) in weights.iter().enumerate() {
            pairs[distance] = (&line[radius - distance..], &line[radius + distance..], weight);
        }
        weigh(level, &pairs[..=radius], out);
    }
}

/// Weighs rows into `line[start..start + width]`, and repeats the end pixels over the rest.
fn weigh_padded<const N: usize>(
    level: Level,
    pairs: &[Pair<N>],
    start: usize,
    width: usize,
    line: &mut [[u8; N]],
) {
    let (before, rest) = line.split_at_mut(start);
    let (middle, after) = rest.split_at_mut(width);
    weigh(level, pairs, middle);
    before.fill(middle[0]);
    after.fill(middle[width - 1]);
}

/// Half the size, through the filter 1 3 3 1.
fn halve<const N: usize>(level: Level, picture: Plane<N>) -> Vec<[u8; N]> {
    let width = picture.width.div_ceil(2);
    let mut small = vec![[0; N]; width * picture.height().div_ceil(2)];
    let [mut line, mut even, mut odd] = [2, 1, 1].map(|times| vec![[0; N]; times * (width + 1)]);
    for (y, out) in (0..).zip(small.chunks_exact_mut(width)) {
        let row = |offset: isize| picture.row(2 * y + offset);
        weigh_padded(level, &[(row(-1), row(2), 32), (row(0), row(1), 96)], 1, picture.width, &mut line);
        unzip(level, &line, &mut even, &mut odd);
        weigh(level, &[(&even, &odd[1..], 32), (&odd, &even[1..], 96)], out);
    }
    small
}

/// Twice the size, bilinear.
fn double<'a, const N: usize>(
    level: Level,
    small: Plane<N>,
    rows: impl Iterator<Item = (isize, &'a mut [[u8; N]])>,
) {
    let [mut line, mut even, mut odd] = [2, 0, 0].map(|more| vec![[0; N]; small.width + more]);
    for (y, out) in rows {
        let (near, far) = (small.row(y / 2), small.row(y / 2 + y % 2 * 2 - 1));
        weigh_padded(level, &[(near, near, 64), (near, far, 64)], 1, small.width, &mut line);
        let near = &line[1..];
        weigh(level, &[(near, near, 64), (near, &line, 64)], &mut even);
        weigh(level, &[(near, near, 64), (near, &line[2..], 64)], &mut odd);
        zip(level, &even, &odd, out);
    }
}

fn unzip<T: Copy>(level: Level, line: &[T], even: &mut [T], odd: &mut [T]) {
    dispatch!(level, _ => {
        for ((pair, even), odd) in line.as_chunks::<2>().0.iter().zip(even).zip(odd) {
            (*even, *odd) = (pair[0], pair[1]);
        }
    });
}

fn zip<T: Copy>(level: Level, even: &[T], odd: &[T], line: &mut [T]) {
    let (pairs, last) = line.as_chunks_mut::<2>();
    last.fill(even[even.len() - 1]);
    dispatch!(level, _ => {
        for ((pair, even), odd) in pairs.iter_mut().zip(even).zip(odd) {
            pair[0] = *even;
            pair[1] = *odd;
        }
    });
}
