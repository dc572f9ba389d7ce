//! The overlay's drawing, at the window's resolution so that a tiny game does not crowd it.

use std::collections::VecDeque;
use std::time::Duration;

use tiny_skia::Pixmap;

use crate::base::limits::MAX_SIDE;
use crate::base::{Color, Rect};
use crate::draw::Canvas;
use crate::game::clock::TICKS_PER_SECOND;
use crate::game::letterbox::Letterbox;
use crate::game::picture::{fitted, opaque, size_of};
use crate::scene::Scene;
use crate::text::{Align, Font, TextStyle};

pub(super) const GRAPH_FRAMES: usize = 110;
const BAR_WIDTH: f32 = 2.0;
/// The graph is one tick high.
const GRAPH_HEIGHT: f32 = 40.0;
const PADDING: f32 = 6.0;
/// More boxes than this would hide the game and slow it.
const MAX_OUTLINES: usize = 1000;

pub(super) struct View {
    picture: Pixmap,
    letterbox: Letterbox,
}

impl View {
    pub fn new(game: &Pixmap, (width, height): (u32, u32)) -> Self {
        let window = (width.clamp(1, MAX_SIDE), height.clamp(1, MAX_SIDE));
        Self { picture: opaque(&fitted(game, window)), letterbox: Letterbox::new(size_of(game), window) }
    }

    pub fn outline_nodes(&mut self, scene: &Scene) {
        let bounds =
            scene.descendants(scene.root()).filter(|&id| scene[id].visible).map(|id| scene.screen_bounds(id));
        let on_screen = bounds.filter(|rect| rect.overlaps(Rect::from_size(scene.size())));
        self.mark(on_screen.take(MAX_OUTLINES), |canvas, rect| {
            canvas.stroke_rect(rect.inflated(-0.5), Color::rgba(60, 255, 140, 130), 1.0);
        });
    }

    pub fn tint(&mut self, rects: &[Rect]) {
        self.mark(rects.iter().copied(), |canvas, rect| canvas.fill_rect(rect, Color::rgba(255, 40, 90, 60)));
    }

    pub fn highlight(&mut self, rect: Rect) {
        self.mark([rect], |canvas, rect| canvas.stroke_rect(rect, Color::YELLOW, 2.0));
    }

    /// Adds the panel, with the graph above the text.
    pub fn finish(mut self, times: &VecDeque<[Duration; 2]>, text: &str) -> Pixmap {
        let style = TextStyle {
            font: Font::pixel(),
            size: Font::PIXEL_SIZE,
            align: Align::Left,
            ..Default::default()
        };
        let graph = Rect::new(2.0 * PADDING, 2.0 * PADDING, BAR_WIDTH * GRAPH_FRAMES as f32, GRAPH_HEIGHT);
        let words =
            Rect::from_size(style.measure(text).ceil()).translated((graph.x, graph.max().y + PADDING));
        let mut canvas = Canvas::new(&mut self.picture);
        canvas.fill_rect(graph.union(words).inflated(PADDING), Color::rgba(8, 8, 16, 220));
        canvas.fill_rect(graph, Color::rgba(255, 255, 255, 24));
        for (age, time) in times.iter().enumerate() {
            let (left, mut bottom) = (graph.max().x - BAR_WIDTH * (age + 1) as f32, graph.max().y);
            for (part, color) in time.iter().zip([Color::hex(0xffb040), Color::hex(0x40c8ff)]) {
                let height =
                    (part.as_secs_f32() * TICKS_PER_SECOND as f32 * GRAPH_HEIGHT).min(bottom - graph.y);
                bottom -= height;
                canvas.fill_rect([left, bottom, BAR_WIDTH, height], color);
            }
        }
        canvas.fill_text(text, words.min(), &style, Color::WHITE);
        drop(canvas);
        self.picture
    }

    /// Draws at each of some rectangles of the game's screen, on whole pixels of the window.
    fn mark(&mut self, rects: impl IntoIterator<Item = Rect>, draw: impl Fn(&mut Canvas, Rect)) {
        let mut canvas = Canvas::new(&mut self.picture);
        for rect in rects {
            let [min, max] = [rect.min(), rect.max()].map(|corner| self.letterbox.to_window(corner).round());
            draw(&mut canvas, Rect::from_corners(min, max));
        }
    }
}
