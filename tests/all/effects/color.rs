use halfcart::prelude::*;

use super::model::*;

/// Checks an effect against a function of straight colours from 0 to 1.
#[track_caller]
fn check(effect: ColorMatrix, expected: impl Fn(Rgba) -> Rgba) {
    let (before, after) = before_and_after(&confetti(), effect);
    let pixel = |x, y| {
        let [r, g, b, a] = before.at(x, y);
        let straight = if a == 0.0 { CLEAR } else { [r / a, g / a, b / a, a / 255.0] };
        let [r, g, b, a] = expected(straight).map(|channel| channel.clamp(0.0, 1.0));
        times([r, g, b, 1.0], a * 255.0)
    };
    after.assert_near(&before.with(pixel), 1.0);
}

fn each(change: impl Fn(f64) -> f64) -> impl Fn(Rgba) -> Rgba {
    move |[r, g, b, a]| [change(r), change(g), change(b), a]
}

fn luma([r, g, b, _]: Rgba) -> f64 {
    0.2126 * r + 0.7152 * g + 0.0722 * b
}

#[test]
fn the_presets_are_those_of_css() {
    let plain = ColorMatrix::new();
    check(plain.brightness(1.6), each(|c| c * 1.6));
    check(plain.brightness(9.0), each(|c| c * 9.0));
    check(plain.contrast(2.5), each(|c| (c - 0.5) * 2.5 + 0.5));
    check(plain.invert(0.8), each(|c| c * 0.2 + (1.0 - c) * 0.8));
    check(plain.saturation(1.8), |pixel| each(|c| luma(pixel) + (c - luma(pixel)) * 1.8)(pixel));
    check(plain.grayscale(0.7), |pixel| each(|c| c * 0.3 + luma(pixel) * 0.7)(pixel));
    check(plain.sepia(1.0), |[r, g, b, a]| {
        [
            0.393 * r + 0.769 * g + 0.189 * b,
            0.349 * r + 0.686 * g + 0.168 * b,
            0.272 * r + 0.534 * g + 0.131 * b,
            a,
        ]
    });
    let (sin, cos) = 130f64.to_radians().sin_cos();
    check(plain.hue(130.0), |[r, g, b, a]| {
        let grey = 0.213 * r + 0.715 * g + 0.072 * b;
        let turned = |c: f64, across: f64| grey + (c - grey) * cos + across * sin;
        [turned(r, b - grey), turned(g, 0.143 * r + 0.14 * g - 0.283 * b), turned(b, grey - r), a]
    });
}

#[test]
fn presets_apply_in_order_and_then_the_matrix() {
    let swap = [
        [0.0, 0.0, 1.0, 0.0, 0.1],
        [0.0, 1.0, 0.0, 0.0, 0.0],
        [1.0, 0.0, 0.0, 0.0, 0.0],
        [0.0, 0.0, 0.0, 1.0, 0.0],
    ];
    check(ColorMatrix::new().matrix(swap).invert(1.0).contrast(0.5).brightness(0.8), |pixel| {
        let [r, g, b, a] = each(|c| 1.0 - ((c * 0.8 - 0.5) * 0.5 + 0.5))(pixel);
        [b + 0.1, g, r, a]
    });
}

#[test]
fn a_matrix_can_read_and_write_alpha() {
    let rows = [
        [0.0, 0.0, 0.0, 1.0, 0.0],
        [0.5, 0.5, 0.0, 0.0, 0.2],
        [0.0, 0.0, -1.0, 0.0, 1.0],
        [0.6, 0.0, 0.0, 0.3, 0.0],
    ];
    check(ColorMatrix::new().matrix(rows), |[r, g, b, a]| {
        [a, (r + g) / 2.0 + 0.2, 1.0 - b, 0.6 * r + 0.3 * a]
    });
}

#[test]
fn a_palette_swap_replaces_its_colours_at_any_alpha() {
    let palette = [0xc83c14, 0x1464c8, 0x50a028, 0xc8c8c8, 0xc83c1e].map(Color::hex);
    let index = |x: i32, y: i32| (x + 2 * y) as usize % 5;
    let alpha = |y: i32| if y < 20 { 255 } else { 255 - (y - 19) as u8 * 7 };
    let art = texture(61, 45, |x, y| {
        [palette[index(x, y)].r, palette[index(x, y)].g, palette[index(x, y)].b, alpha(y)]
    });
    // The first two trade places, the third is keyed out, and the last pair comes too late.
    let pairs = [
        (palette[0], palette[1]),
        (palette[1], palette[0]),
        (palette[2], Color::TRANSPARENT),
        (palette[0], Color::RED),
    ];
    for (tolerance, amount, last) in [(0.0, 1.0, palette[4]), (0.04, 1.0, palette[1]), (0.0, 0.4, palette[4])]
    {
        let (before, after) =
            before_and_after(&art, PaletteSwap::new(pairs).tolerance(tolerance).amount(amount));
        let swapped = [palette[1], palette[0], Color::TRANSPARENT, palette[3], last];
        let expected = before.with(|x, y| match before.at(x, y) {
            old if old[3] == 0.0 => old,
            old => mix(old, times(rgba(swapped[index(x - LEFT, y - TOP)]), old[3] / 255.0), amount.into()),
        });
        after.assert_near(&expected, 1.5);
    }
}

#[test]
fn a_palette_swap_tells_opaque_colours_one_level_apart() {
    let art = texture(61, 1, |x, _| [100 + x as u8 % 3, 7, 7, if x % 7 == 6 { 0 } else { 255 }]);
    let (before, after) = before_and_after(&art, PaletteSwap::new([(Color::rgb(101, 7, 7), Color::BLUE)]));
    let expected =
        before.with(|x, y| if before.at(x, y)[0] == 101.0 { rgba(Color::BLUE) } else { before.at(x, y) });
    after.assert_near(&expected, 0.0);
}
