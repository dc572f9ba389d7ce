//! Labels and fonts.

mod bitmap_fonts;
mod extremes;
mod fonts;
mod labels;
mod scripts;
mod styling;
mod wrapping;

use std::ops::Range;

use halfcart::tiny_skia::Pixmap;
use halfcart::{Align, Font, Label, Node, Scene};

const THREE_FONTS: &[u8] = include_bytes!("data/three.ttc");

fn hebrew() -> Font {
    Font::from_bytes_indexed(THREE_FONTS, 0).unwrap()
}

fn arabic() -> Font {
    Font::from_bytes_indexed(THREE_FONTS, 1).unwrap()
}

/// Has f, j, A, 0 and 1. Its f and j reach far outside their advances, and its missing-character sign is blank.
fn italic() -> Font {
    Font::from_bytes_indexed(THREE_FONTS, 2).unwrap()
}

/// A left-aligned label whose box starts at (20, 20).
fn label(text: &str) -> Node<Label> {
    Label::new(text).align(Align::Left).anchor(0.0, 0.0).at(20.0, 20.0)
}

fn draw(label: Node<Label>) -> Picture {
    let mut scene = Scene::new(480, 320);
    scene.add(label);
    Picture::of(&mut scene)
}

#[derive(Clone, PartialEq)]
struct Picture(Pixmap);

impl Picture {
    fn of(scene: &mut Scene) -> Self {
        Self(scene.render().clone())
    }

    /// Each pixel that is not transparent, as x, y and premultiplied colour.
    fn pixels(&self) -> impl Iterator<Item = (u32, u32, [u8; 4])> {
        let width = self.0.width();
        let all = (0..).zip(self.0.data().as_chunks::<4>().0);
        all.filter(|(_, pixel)| pixel[3] > 0)
            .map(move |(index, &pixel)| (index % width, index / width, pixel))
    }

    fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.0.data().as_chunks().0[(y * self.0.width() + x) as usize]
    }

    /// The covered area, in pixels.
    fn ink(&self) -> f32 {
        self.pixels().map(|(_, _, pixel)| u32::from(pixel[3])).sum::<u32>() as f32 / 255.0
    }

    fn columns(&self) -> Range<u32> {
        extent(self.pixels().map(|(x, _, _)| x))
    }

    fn rows(&self) -> Range<u32> {
        extent(self.pixels().map(|(_, y, _)| y))
    }

    /// The columns in which exactly this colour shows.
    fn columns_of(&self, color: [u8; 4]) -> Range<u32> {
        extent(self.pixels().filter(|pixel| pixel.2 == color).map(|(x, _, _)| x))
    }

    /// The largest difference in any channel.
    fn distance(&self, other: &Self) -> u8 {
        self.0.data().iter().zip(other.0.data()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} px of ink in columns {:?}, rows {:?}", self.ink(), self.columns(), self.rows())
    }
}

fn extent(values: impl Iterator<Item = u32>) -> Range<u32> {
    values.map(|value| value..value + 1).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0)
}

const WHITE: [u8; 4] = [255; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
