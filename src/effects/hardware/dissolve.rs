use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::base::Color;
use crate::draw::Canvas;
use crate::effects::effect::Effect;
use crate::effects::kernels::lattice::Grain;
use crate::effects::kernels::map::{map_row, opacity, rewrite_rows, tinted, weight};
use crate::effects::settings::{PERIOD, SHARE, Within, reaches_its_margin, setters};
use crate::pixels::vector::{Pixel, Pixels};

/// Takes a node away square by square, in a random order.
///
/// ```
/// use halfcart::prelude::*;
///
/// let mut scene = Scene::new(320, 180);
/// let ghost = scene.add(Shape::circle(20.0).effect(Dissolve::new(0.0).edge_color(Color::CYAN)));
/// scene.tween(ghost, Tween::new().effect(|dissolve: &mut Dissolve| &mut dissolve.amount, 1.0, 0.5).remove());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dissolve {
    /// The share of the squares that are gone, from 0 to 1.
    pub amount: f32,
    /// The side of a square, from 1 to 100,000 local pixels. 2 by default.
    pub size: f32,
    /// The share of the squares that are lit because they go next, from 0 to 1, but never more than
    /// `amount`. 0.1 by default.
    pub edge: f32,
    /// Their light. Transparent by default.
    pub edge_color: Color,
    /// Decides the order.
    pub seed: u32,
}

impl Dissolve {
    /// A dissolve that has taken this share away.
    pub fn new(amount: f32) -> Self {
        Self { amount, size: 2.0, edge: 0.1, edge_color: Color::TRANSPARENT, seed: 0 }
    }

    setters!(size: f32, edge: f32, edge_color: Color, seed: u32);

    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, grain: &Grain, y: usize, old: &[Pixel], new: &mut [Pixel]) {
        let (row, amount, color) = (grain.row(y), self.amount.within(SHARE), self.edge_color);
        let [gone, lit] =
            [amount, amount + self.edge.within(0.0..=amount)].map(|share| (share * 65536.0) as i32);
        let light = S::u16s::splat(simd, weight(opacity(color)));
        map_row(
            simd,
            old,
            new,
            #[inline(always)]
            |x, pixels| {
                let turn: S::i32s = (grain.bits(simd, row, x) >> 16).bitcast();
                let shown = turn.simd_lt(lit).select(tinted(simd, pixels, color, light).0, pixels.0);
                Pixels(turn.simd_lt(gone).select(S::u32s::splat(simd, 0), shown))
            },
        );
    }
}

impl Effect for Dissolve {
    fn postrender(&self, canvas: &mut Canvas) {
        let (level, grain) = (canvas.simd_level(), Grain::new(canvas, self.size.within(PERIOD), self.seed));
        rewrite_rows(canvas, |y, old, new| dispatch!(level, simd => self.row(simd, &grain, y, old, new)));
    }

    reaches_its_margin!();
}
