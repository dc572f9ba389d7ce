use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use glam::Vec2;

use crate::draw::Canvas;
use crate::effects::effect::Effect;
use crate::effects::kernels::map::{map_row, rewrite_rows_with};
use crate::effects::kernels::rows::shift;
use crate::effects::settings::{OFFSET, Within, reaches_its_margin};
use crate::pixels::vector::{MAX_LANES, Pixel, Pixels};

/// Pulls red and blue apart, as on a badly converged tube.
///
/// ```
/// use halfcart::prelude::*;
///
/// let warning = Label::new("WARNING").effect(ChannelSplit::new((3.0, 0.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChannelSplit {
    /// How far red moves, from −500 to 500 local pixels on each axis. Blue moves as far the other way.
    pub offset: Vec2,
}

impl ChannelSplit {
    /// A split that moves red by this much.
    pub fn new(offset: impl Into<Vec2>) -> Self {
        Self { offset: offset.into() }
    }
}

impl Effect for ChannelSplit {
    fn postrender(&self, canvas: &mut Canvas) {
        let (level, width) = (canvas.simd_level(), canvas.width() as usize);
        let [dx, dy] =
            (self.offset.within(OFFSET) * canvas.resolution()).to_array().map(|by| by.round() as isize);
        let spare = [(); 2].map(|()| vec![[0; 4]; width + MAX_LANES]);
        rewrite_rows_with(canvas, spare, |[red, blue], old, y, new| {
            shift(old.row(y as isize - dy), dx, red);
            shift(old.row(y as isize + dy), -dx, blue);
            dispatch!(level, simd => merge(simd, [red, old.row(y as isize), blue], new));
        });
    }

    fn margin(&self) -> f32 {
        self.offset.within(OFFSET).abs().max_element()
    }

    reaches_its_margin!();
}

/// Takes one colour channel from each row, and the most alpha of the three.
#[inline(always)]
fn merge<S: Simd>(simd: S, [red, green, blue]: [&[Pixel]; 3], new: &mut [Pixel]) {
    map_row(
        simd,
        green,
        new,
        #[inline(always)]
        |x, green| {
            let (red, blue) =
                (Pixels::load(simd, red, x).0 & 0xff00_00ff, Pixels::load(simd, blue, x).0 & 0xffff_0000);
            Pixels((green.0 & 0xff00_ff00).to_bytes().max(red.to_bytes()).max(blue.to_bytes()).bitcast())
        },
    );
}
