use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec2;

use super::kind::{Content, anchored};
use super::node::Node;
use crate::base::{Color, Rect};
use crate::draw::{Lettering, Paint, Painter};
use crate::pixels::Filter;
use crate::text::{Align, Font, Layout, Span, TextStyle};

/// A node kind that shows text. The fields of its [`TextStyle`], such as `size`, are its own by `Deref`.
///
/// ```
/// use halfcart::prelude::*;
///
/// let title = Label::new("GAME OVER").size(48.0).fill(Color::RED).stroke(Color::BLACK, 6.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// The text. It is never read as markup.
    pub text: String,
    /// The font, size and layout.
    pub style: TextStyle,
    /// Parts of the text with their own look.
    pub spans: Vec<Span>,
    /// The inside of the glyphs. White by default.
    pub fill: Paint,
    /// A line around the glyphs, under the fill. None by default.
    pub stroke: Paint,
    /// The width of the stroke, half of which the fill hides. 1 by default.
    pub stroke_width: f32,
    /// `Nearest` puts each glyph on a whole pixel. `None` does that for pixel and bitmap fonts only.
    pub filter: Option<Filter>,
    /// How many graphemes are shown, or `None` for all. The box and the lines stay as for all.
    pub reveal: Option<usize>,
    memo: Memo,
}

/// The last layout, with the values that it was made from.
#[derive(Default)]
struct Memo(Mutex<Option<Arc<LaidOut>>>);

struct LaidOut {
    text: String,
    style: TextStyle,
    spans: Vec<Span>,
    layout: Layout,
}

impl Memo {
    fn lock(&self) -> MutexGuard<'_, Option<Arc<LaidOut>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}

impl PartialEq for Memo {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Memo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("..")
    }
}

impl Label {
    /// White, centred text in the bundled font at 32 px.
    pub fn new(text: impl Into<String>) -> Node<Self> {
        Node::new(Self {
            text: text.into(),
            style: TextStyle::default(),
            spans: Vec::new(),
            fill: Color::WHITE.into(),
            stroke: Paint::None,
            stroke_width: 1.0,
            filter: None,
            reveal: None,
            memo: Memo::default(),
        })
    }

    /// The size of the label's box, with its spans. Nothing is drawn.
    pub fn measure(&self) -> Vec2 {
        self.with_layout(Layout::size)
    }

    /// How many graphemes the text has: the [`reveal`](Self::reveal) that shows it all. A letter with
    /// its marks is one, and so is a line break.
    ///
    /// ```
    /// use halfcart::prelude::*;
    ///
    /// let mut message = Label::new("やあ！").reveal(0);
    /// assert!(message.grapheme_count() == 3 && !message.is_revealed());
    /// message.reveal = Some(3);
    /// assert!(message.is_revealed());
    /// ```
    pub fn grapheme_count(&self) -> usize {
        self.with_layout(Layout::graphemes)
    }

    /// Whether all of the text shows.
    pub fn is_revealed(&self) -> bool {
        self.reveal.is_none_or(|shown| shown >= self.grapheme_count())
    }

    /// A copy with the latest version of each font, if any has been loaded again.
    pub(crate) fn reloaded(&self) -> Option<Self> {
        let span_fonts = self.spans.iter().filter_map(|span| span.font.as_ref());
        span_fonts.chain([&self.font]).find_map(Font::reloaded)?;
        let mut label = self.clone();
        for font in
            label.spans.iter_mut().filter_map(|span| span.font.as_mut()).chain([&mut label.style.font])
        {
            *font = font.reloaded().unwrap_or_else(|| font.clone());
        }
        Some(label)
    }

    /// Lays the text out again only if it has changed.
    fn with_layout<R>(&self, read: impl FnOnce(&Layout) -> R) -> R {
        let Self { text, style, spans, .. } = self;
        let mut memo = self.memo.lock();
        memo.take_if(|last| (&last.text, &last.style, &last.spans) != (text, style, spans));
        let lay_out = || {
            let layout = Layout::new(text, style, spans);
            Arc::new(LaidOut { text: text.clone(), style: style.clone(), spans: spans.clone(), layout })
        };
        read(&memo.get_or_insert_with(lay_out).layout)
    }

    fn snaps(&self) -> bool {
        self.filter.map_or(self.font.is_pixel(), |filter| filter == Filter::Nearest)
    }
}

impl Node<Label> {
    /// Sets the font.
    #[must_use]
    pub fn font(mut self, font: &Font) -> Self {
        self.kind.font = font.clone();
        self
    }

    /// Sets the size of the font's em, in pixels.
    #[must_use]
    pub fn size(mut self, size: f32) -> Self {
        self.kind.size = size;
        self
    }

    /// Sets how the lines are aligned within the box.
    #[must_use]
    pub fn align(mut self, align: Align) -> Self {
        self.kind.align = align;
        self
    }

    /// Wraps the text at this width.
    #[must_use]
    pub fn max_width(mut self, width: f32) -> Self {
        self.kind.max_width = Some(width);
        self
    }

    /// Sets the height of a line, as a multiple of the size.
    #[must_use]
    pub fn line_height(mut self, times: f32) -> Self {
        self.kind.line_height = times;
        self
    }

    /// Adds pixels between characters.
    #[must_use]
    pub fn letter_spacing(mut self, pixels: f32) -> Self {
        self.kind.letter_spacing = pixels;
        self
    }

    /// Makes the digits equally wide, so that a timer does not wobble.
    #[must_use]
    pub fn tabular_digits(mut self, tabular: bool) -> Self {
        self.kind.tabular_digits = tabular;
        self
    }

    /// Gives part of the text its own colour, size or font.
    #[must_use]
    pub fn span(mut self, span: Span) -> Self {
        self.kind.spans.push(span);
        self
    }

    /// Shows only the first graphemes.
    #[must_use]
    pub fn reveal(mut self, graphemes: usize) -> Self {
        self.kind.reveal = Some(graphemes);
        self
    }

    /// Chooses between whole pixels (`Nearest`) and quarters for placing glyphs.
    #[must_use]
    pub fn filter(mut self, filter: Filter) -> Self {
        self.kind.filter = Some(filter);
        self
    }

    /// Sets the fill.
    #[must_use]
    pub fn fill(mut self, paint: impl Into<Paint>) -> Self {
        self.kind.fill = paint.into();
        self
    }

    /// Sets the stroke and its width.
    #[must_use]
    pub fn stroke(mut self, paint: impl Into<Paint>, width: f32) -> Self {
        (self.kind.stroke, self.kind.stroke_width) = (paint.into(), width);
        self
    }
}

impl Deref for Label {
    type Target = TextStyle;

    fn deref(&self) -> &TextStyle {
        &self.style
    }
}

impl DerefMut for Label {
    fn deref_mut(&mut self) -> &mut TextStyle {
        &mut self.style
    }
}

impl Content for Label {
    fn box_size(&self) -> Option<Vec2> {
        Some(self.measure())
    }

    fn ink(&self, anchor: Vec2) -> Rect {
        let (size, ink) = self.with_layout(|layout| (layout.size(), layout.ink()));
        let frame = anchored(size, anchor);
        let stroke = if self.stroke.is_none() { 0.0 } else { self.stroke_width.max(0.0) };
        frame.union(ink.translated(frame.min())).inflated(stroke / 2.0)
    }

    fn record(&self, anchor: Vec2, painter: &mut Painter) {
        self.with_layout(|layout| {
            painter.lettering(&Lettering {
                layout,
                offset: -anchor * layout.size(),
                fill: &self.fill,
                stroke: &self.stroke,
                stroke_width: self.stroke_width,
                snap: self.snaps(),
                reveal: self.reveal.unwrap_or(usize::MAX),
            });
        });
    }

    fn sampling(&self) -> Option<Filter> {
        Some(if self.snaps() { Filter::Nearest } else { Filter::Linear })
    }
}
