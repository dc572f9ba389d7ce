use std::array::from_fn;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::base::sin_cos;
use crate::draw::Canvas;
use crate::effects::effect::Effect;
use crate::effects::kernels::map::{map_row, rewrite_rows};
use crate::effects::settings::{COEFFICIENT, GAIN, SHARE, SIGNED, Within, reaches_its_margin, setters};
use crate::pixels::vector::{Pixel, Pixels};

type Matrix = [[f32; 5]; 4];

const IDENTITY: Matrix = [
    [1.0, 0.0, 0.0, 0.0, 0.0],
    [0.0, 1.0, 0.0, 0.0, 0.0],
    [0.0, 0.0, 1.0, 0.0, 0.0],
    [0.0, 0.0, 0.0, 1.0, 0.0],
];
// The coefficients of the CSS filter functions.
const GREY: [[f32; 3]; 3] = [[0.2126, 0.7152, 0.0722]; 3];
const SEPIA: [[f32; 3]; 3] = [[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]];
const QUARTER_TURN: [[f32; 3]; 3] = [[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]];
/// The fraction bits of a 16-bit coefficient.
const PRECISION: u32 = 12;

/// Recolours a node with a 4 × 5 matrix, or with the presets of CSS's filters.
///
/// The fields apply in the order below, as one matrix, so colours are clamped only at the end.
///
/// ```
/// use halfcart::prelude::*;
///
/// let memory = Group::new().effect(ColorMatrix::new().contrast(1.2).sepia(1.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColorMatrix {
    /// Multiplies the colours, from 0 to 10. 1 by default.
    pub brightness: f32,
    /// Multiplies the distance from middle grey, from 0 to 10. 1 by default.
    pub contrast: f32,
    /// Multiplies the distance from the grey of the same lightness, from 0 to 10. 1 by default.
    pub saturation: f32,
    /// Turns the hue, in degrees.
    pub hue: f32,
    /// How far the colours go to grey, from 0 to 1.
    pub grayscale: f32,
    /// How far the colours go to sepia, from 0 to 1.
    pub sepia: f32,
    /// How far the colours go to their opposites, from 0 to 1.
    pub invert: f32,
    /// As SVG's `feColorMatrix`: a row each for red, green, blue and alpha, which weighs those four,
    /// straight and from 0 to 1, and adds a constant. Each number is from −1,000 to 1,000.
    pub matrix: [[f32; 5]; 4],
}

impl ColorMatrix {
    /// A matrix that changes nothing yet.
    pub fn new() -> Self {
        let (hue, grayscale, sepia, invert) = Default::default();
        Self {
            brightness: 1.0,
            contrast: 1.0,
            saturation: 1.0,
            hue,
            grayscale,
            sepia,
            invert,
            matrix: IDENTITY,
        }
    }

    setters!(brightness: f32, contrast: f32, saturation: f32, hue: f32, grayscale: f32, sepia: f32, invert: f32);
    setters!(matrix: [[f32; 5]; 4]);

    fn combined(&self) -> Matrix {
        let (contrast, invert) = (self.contrast.within(GAIN), self.invert.within(SHARE));
        let (sin, cos) = sin_cos(self.hue.within(SIGNED).into());
        let faded = toward(GREY, 1.0 - cos as f32);
        let steps = [
            levels(self.brightness.within(GAIN), 0.0),
            levels(contrast, 0.5 - contrast / 2.0),
            toward(GREY, 1.0 - self.saturation.within(GAIN)),
            of_colors(|row, column| faded[row][column] + QUARTER_TURN[row][column] * sin as f32, 0.0),
            toward(GREY, self.grayscale.within(SHARE)),
            toward(SEPIA, self.sepia.within(SHARE)),
            levels(1.0 - 2.0 * invert, invert),
            self.matrix.map(|row| row.map(|number| number.within(COEFFICIENT))),
        ];
        steps.iter().fold(IDENTITY, |first, then| {
            then.map(|row| {
                let constant = |column| if column == 4 { row[4] } else { 0.0 };
                from_fn(|column| (0..4).map(|i| row[i] * first[i][column]).sum::<f32>() + constant(column))
            })
        })
    }
}

impl Default for ColorMatrix {
    fn default() -> Self {
        Self::new()
    }
}

/// A matrix that leaves alpha alone.
fn of_colors(weight: impl Fn(usize, usize) -> f32, constant: f32) -> Matrix {
    let row = |row| [weight(row, 0), weight(row, 1), weight(row, 2), 0.0, constant];
    [row(0), row(1), row(2), IDENTITY[3]]
}

fn levels(gain: f32, constant: f32) -> Matrix {
    of_colors(|row, column| IDENTITY[row][column] * gain, constant)
}

fn toward(target: [[f32; 3]; 3], share: f32) -> Matrix {
    of_colors(|row, column| IDENTITY[row][column] * (1.0 - share) + target[row][column] * share, 0.0)
}

impl Effect for ColorMatrix {
    fn postrender(&self, canvas: &mut Canvas) {
        let (level, matrix) = (canvas.simd_level(), self.combined());
        let is_mild = |row: &[f32; 5]| row[3] == 0.0 && row.iter().all(|number| number.abs() < 7.99);
        if matrix[3] == IDENTITY[3] && matrix[..3].iter().all(is_mild) {
            // Paired as a pixel's channels are.
            let fixed = |number: f32| u32::from((number * (1 << PRECISION) as f32).round() as i16 as u16);
            let rows = matrix
                .map(|[r, g, b, _, constant]| (fixed(r) | fixed(b) << 16, fixed(g) | fixed(constant) << 16));
            rewrite_rows(canvas, |_, old, new| dispatch!(level, simd => premultiplied(simd, rows, old, new)));
        } else {
            rewrite_rows(canvas, |_, old, new| dispatch!(level, simd => straight(simd, &matrix, old, new)));
        }
    }

    reaches_its_margin!();
}

/// A matrix that ignores alpha works on premultiplied colours as they are, with alpha weighing the constant.
#[inline(always)]
fn premultiplied<S: Simd>(simd: S, rows: [(u32, u32); 4], old: &[Pixel], new: &mut [Pixel]) {
    map_row(
        simd,
        old,
        new,
        #[inline(always)]
        |_, pixels| {
            let (channels, alpha) = (pixels.channels(), (pixels.0 >> 24).bitcast::<S::i32s>());
            let mut result = alpha;
            for &(red_blue, green_alpha) in rows[..3].iter().rev() {
                let sum = dot::<S>(channels.red_blue, red_blue) + dot::<S>(channels.green_alpha, green_alpha);
                result = (result << 8) | ((sum + (1 << (PRECISION - 1))) >> PRECISION).max(0).min(alpha);
            }
            Pixels(result.bitcast())
        },
    );
}

#[inline(always)]
fn dot<S: Simd>(channels: S::u16s, weights: u32) -> S::i32s {
    let weights: S::i16s = S::u32s::splat(channels.token(), weights).bitcast();
    channels.bitcast::<S::i16s>().pairwise_dot_product(weights)
}

#[inline(always)]
fn straight<S: Simd>(simd: S, matrix: &Matrix, old: &[Pixel], new: &mut [Pixel]) {
    map_row(
        simd,
        old,
        new,
        #[inline(always)]
        |_, pixels| {
            let [red, green, blue, alpha] = pixels.to_floats();
            let scale = S::f32s::splat(simd, 1.0) / alpha.max(1.0);
            let (red, green, blue, alpha) = (red * scale, green * scale, blue * scale, alpha * (1.0 / 255.0));
            let mut sums = [alpha; 4];
            for (sum, [r, g, b, a, constant]) in sums.iter_mut().zip(matrix) {
                *sum = (red * *r + green * *g) + (blue * *b + alpha * *a) + *constant;
            }
            let alpha = sums[3].max(0.0).min(1.0) * 255.0;
            Pixels::from_floats([sums[0] * alpha, sums[1] * alpha, sums[2] * alpha, alpha])
        },
    );
}
