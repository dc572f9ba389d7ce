//! Pictures in floating point, on which the tests work out what an effect should give.

use halfcart::prelude::*;

/// Premultiplied red, green, blue and alpha, from 0 to 255.
pub type Rgba = [f64; 4];

pub const CLEAR: Rgba = [0.0; 4];
pub const WIDTH: i32 = 150;
pub const HEIGHT: i32 = 130;
/// Where [`stage`] puts its sprite's origin, which is its top-left corner.
pub const LEFT: i32 = 45;
pub const TOP: i32 = 43;

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<Rgba>,
}

impl Picture {
    pub fn of(scene: &mut Scene) -> Self {
        let pixmap = scene.render();
        let pixels = pixmap.data().as_chunks::<4>().0.iter().map(|pixel| pixel.map(f64::from)).collect();
        Self { width: pixmap.width() as i32, height: pixmap.height() as i32, pixels }
    }

    /// Transparent outside.
    pub fn at(&self, x: i32, y: i32) -> Rgba {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if inside { self.pixels[(y * self.width + x) as usize] } else { CLEAR }
    }

    pub fn places(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    /// A picture of the same size.
    pub fn with(&self, pixel: impl Fn(i32, i32) -> Rgba) -> Self {
        Self { pixels: self.places().map(|(x, y)| pixel(x, y)).collect(), ..*self }
    }

    /// Bilinear, with pixel centres on whole numbers.
    pub fn sample(&self, x: f64, y: f64) -> Rgba {
        let (left, top) = (x.floor() as i32, y.floor() as i32);
        let row = |y| mix(self.at(left, y), self.at(left + 1, y), x - x.floor());
        mix(row(top), row(top + 1), y - y.floor())
    }

    /// A true Gaussian.
    pub fn blurred(&self, sigma: f64) -> Self {
        let reach = (sigma * 4.5).ceil() as i32;
        let bell: Vec<_> =
            (-reach..=reach).map(|d| (d, (-0.5 * (f64::from(d) / sigma).powi(2)).exp())).collect();
        let total: f64 = bell.iter().map(|tap| tap.1).sum();
        let pass = |picture: &Self, dx: i32, dy: i32| {
            picture.with(|x, y| {
                let taps =
                    bell.iter().map(|&(d, weight)| times(picture.at(x + d * dx, y + d * dy), weight / total));
                taps.fold(CLEAR, plus)
            })
        };
        pass(&pass(self, 1, 0), 0, 1)
    }

    /// The largest difference in any channel, and where it is.
    pub fn distance(&self, other: &Self) -> (f64, (i32, i32)) {
        let each = self.places().map(|(x, y)| (distance(self.at(x, y), other.at(x, y)), (x, y)));
        each.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    }

    #[track_caller]
    pub fn assert_near(&self, expected: &Self, levels: f64) {
        let (distance, (x, y)) = self.distance(expected);
        assert!(distance <= levels, "at {x}, {y}: {:?}, expected {:?}", self.at(x, y), expected.at(x, y));
    }
}

pub fn distance(a: Rgba, b: Rgba) -> f64 {
    (0..4).map(|i| (a[i] - b[i]).abs()).fold(0.0, f64::max)
}

pub fn plus(a: Rgba, b: Rgba) -> Rgba {
    std::array::from_fn(|i| a[i] + b[i])
}

pub fn times(pixel: Rgba, factor: f64) -> Rgba {
    pixel.map(|channel| channel * factor)
}

pub fn mix(a: Rgba, b: Rgba, share: f64) -> Rgba {
    plus(times(a, 1.0 - share), times(b, share))
}

pub fn rgba(color: Color) -> Rgba {
    times([color.r, color.g, color.b, 255].map(f64::from), f64::from(color.a) / 255.0)
}

pub fn over(above: Rgba, below: Rgba) -> Rgba {
    plus(above, times(below, 1.0 - above[3] / 255.0))
}

pub fn atop(above: Rgba, below: Rgba) -> Rgba {
    plus(times(above, below[3] / 255.0), times(below, 1.0 - above[3] / 255.0))
}

pub fn texture(width: i32, height: i32, mut texel: impl FnMut(i32, i32) -> [u8; 4]) -> Texture {
    let bytes: Vec<u8> = (0..width * height).flat_map(|i| texel(i % width, i / width)).collect();
    Texture::from_rgba(width as u32, height as u32, &bytes).unwrap()
}

/// Random colours on 61 × 45 texels, which fill no whole number of registers: opaque at the left and
/// along the edges, then translucent, then with holes.
pub fn confetti() -> Texture {
    let mut random = Xorshift32::new(77);
    texture(61, 45, |x, y| {
        let [r, g, b, a] = [(); 4].map(|()| random.below(256) as u8);
        let is_solid = x < 30 || x == 60 || y % 44 == 0;
        [
            r,
            g,
            b,
            if is_solid {
                255
            } else if x < 48 {
                a
            } else {
                a % 2 * 255
            },
        ]
    })
}

/// A scene with one sprite, and room around it.
pub fn stage(texture: &Texture) -> (Scene, Id<Sprite>) {
    let mut scene = Scene::new(WIDTH as u32, HEIGHT as u32);
    let sprite = scene.add(Sprite::new(texture).anchor(0.0, 0.0).at(LEFT as f32, TOP as f32));
    (scene, sprite)
}

/// The stage without an effect, and with it.
pub fn before_and_after(texture: &Texture, effect: impl Effect) -> (Picture, Picture) {
    let (mut scene, sprite) = stage(texture);
    let before = Picture::of(&mut scene);
    scene[sprite].effects.push(effect);
    (before, Picture::of(&mut scene))
}
