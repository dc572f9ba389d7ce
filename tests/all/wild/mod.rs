//! Seeded runs of calls in which some numbers are NaN, infinite, zero, negative or huge. A debug build also
//! catches overflow. `HALFCART_TEST_SEEDS=20` searches twenty times longer.

mod canvas;
mod game;
mod kinds;
mod scene;
mod values;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use halfcart::prelude::*;

use crate::support::{Dice, WILD};

/// Runs every seed, so that one run shows all the faults.
#[track_caller]
fn for_seeds(count: u32, check: impl Fn(&mut Dice)) {
    let times = std::env::var("HALFCART_TEST_SEEDS").map_or(1, |times| times.parse().unwrap());
    let fails = |&seed: &u32| {
        println!("seed {seed}");
        catch_unwind(AssertUnwindSafe(|| check(&mut Dice::new(seed)))).is_err()
    };
    let failed: Vec<_> = (0..count * times).filter(fails).collect();
    assert!(failed.is_empty(), "seeds {failed:?}");
}

/// Mostly ordinary values, so that a wild one gets far enough to matter.
impl Dice {
    fn number(&mut self) -> f32 {
        match self.below(12) {
            0 => self.pick(&WILD),
            1 => self.pick(&[-0.0, 1e-45, 1e-3, -7.5, 7e4, 3e9, -3e9, 1e20, f32::MIN]),
            _ => self.between(0.1, 20.0),
        }
    }

    fn share(&mut self) -> f32 {
        self.number() / 20.0
    }

    fn whole(&mut self) -> u32 {
        if self.one_in(5) { self.pick(&[0, 1 << 31, (1 << 31) - 1, u32::MAX]) } else { 1 + self.below(4) }
    }

    fn count(&mut self) -> usize {
        if self.one_in(12) { usize::MAX } else { self.whole() as usize }
    }

    fn point(&mut self) -> Vec2 {
        vec2(self.number(), self.number())
    }

    fn cell(&mut self) -> IVec2 {
        ivec2(self.whole() as i32, self.whole() as i32)
    }

    fn rect(&mut self) -> Rect {
        Rect::new(self.number(), self.number(), self.number(), self.number())
    }

    fn range(&mut self) -> Range<f32> {
        self.number()..self.number()
    }

    fn filter(&mut self) -> Filter {
        self.pick(&[Filter::Linear, Filter::Nearest])
    }

    fn paint(&mut self) -> Paint {
        let stops: Vec<_> = (0..self.below(4)).map(|_| (self.share(), self.color())).collect();
        match self.below(5) {
            0 => Gradient::linear(self.point(), self.point(), stops).into(),
            1 => Gradient::radial(self.point(), self.number(), stops).into(),
            _ => self.color().into(),
        }
    }

    fn line(&mut self) -> LineStyle {
        LineStyle {
            cap: self.pick(&[LineCap::Butt, LineCap::Round, LineCap::Square]),
            join: self.pick(&[LineJoin::Miter, LineJoin::Round, LineJoin::Bevel]),
            dash: (0..self.below(4)).map(|_| self.number()).collect(),
            dash_offset: self.number(),
        }
    }

    fn path(&mut self) -> Path {
        (0..self.below(5)).fold(Path::new(), |path, _| match self.below(5) {
            0 => path.move_to(self.point()),
            1 => path.line_to(self.point()),
            2 => path.quad_to(self.point(), self.point()),
            3 => path.cubic_to(self.point(), self.point(), self.point()),
            _ => path.close(),
        })
    }

    fn geometry(&mut self) -> Geometry {
        let (size, radius, count) = (self.point(), self.number(), self.pick(&[0, 1, 2, 3, 40]));
        match self.below(8) {
            0 => Geometry::Rect { size, radius },
            1 => Geometry::Circle { radius },
            2 => Geometry::Ellipse { size },
            3 => Geometry::Polygon { radius, sides: count },
            4 => Geometry::Star { radius, points: count, inner: self.share() },
            5 => Geometry::Heart { radius },
            6 => Geometry::Line { from: size, to: self.point() },
            _ => Geometry::Path(self.path()),
        }
    }

    fn shape(&mut self) -> Node<Shape> {
        let mut shape = Shape::new(self.geometry()).fill(self.paint()).stroke(self.paint(), self.number());
        shape.line = self.line();
        shape
    }

    fn style(&mut self) -> TextStyle {
        TextStyle {
            font: self.pick(&[Font::default(), Font::pixel()]),
            size: self.number(),
            align: self.pick(&[Align::Left, Align::Center, Align::Right]),
            line_height: self.share(),
            max_width: self.one_in(2).then(|| self.number()),
            letter_spacing: self.number(),
            tabular_digits: self.one_in(2),
        }
    }
}
