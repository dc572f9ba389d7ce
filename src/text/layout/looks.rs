//! Which font, size and colour each byte of the text has.

use std::collections::BinaryHeap;

use crate::base::Color;
use crate::base::limits::MAX_FONT_SIZE;
use crate::text::fonts::Font;
use crate::text::style::{Span, TextStyle};

#[derive(Clone, Copy, Debug)]
pub(super) struct Look<'a> {
    pub font: &'a Font,
    /// Finite, and not negative.
    pub size: f32,
    pub color: Option<Color>,
}

/// Sweeps through the spans from the start of the text to its end.
pub(super) struct Looks<'a> {
    style: &'a TextStyle,
    spans: &'a [Span],
    /// The spans that have not begun, with the next to begin last.
    waiting: Vec<usize>,
    /// For font, size and colour: the spans that have begun and set it.
    begun: [BinaryHeap<usize>; 3],
}

impl<'a> Looks<'a> {
    pub fn new(style: &'a TextStyle, spans: &'a [Span]) -> Self {
        let mut waiting: Vec<usize> = (0..spans.len()).collect();
        waiting.sort_by_key(|&index| std::cmp::Reverse(spans[index].range.start));
        Self { style, spans, waiting, begun: Default::default() }
    }

    /// `byte` must not be less than in the call before.
    pub fn at(&mut self, byte: usize) -> Look<'a> {
        let spans = self.spans;
        while let Some(index) = self.waiting.pop_if(|index| spans[*index].range.start <= byte) {
            let Span { font, size, color, .. } = &spans[index];
            for (begun, sets) in self.begun.iter_mut().zip([font.is_some(), size.is_some(), color.is_some()])
            {
                begun.extend(sets.then_some(index));
            }
        }
        let [font, size, color] = self.begun.each_mut().map(|begun| {
            while begun.peek().is_some_and(|&index| spans[index].range.end <= byte) {
                begun.pop();
            }
            begun.peek().map(|&index| &spans[index])
        });
        let size = size.and_then(|span| span.size).unwrap_or(self.style.size);
        Look {
            font: font.and_then(|span| span.font.as_ref()).unwrap_or(&self.style.font),
            size: if size > 0.0 { size.min(MAX_FONT_SIZE) } else { 0.0 },
            color: color.and_then(|span| span.color),
        }
    }
}
