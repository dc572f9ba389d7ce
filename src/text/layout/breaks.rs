//! Where a paragraph may wrap.

use harfrust::{Script, unicode};
use unicode_linebreak::{BreakClass, break_property, linebreaks};

use super::cells::{Cell, Paragraph};

/// For each cell, whether a line may start with it.
pub(super) fn opportunities(paragraph: &Paragraph) -> Vec<bool> {
    let mut allowed = linebreaks(paragraph.text).map(|(at, _)| at).peekable();
    let mut previous: Option<&Cell> = None;
    let may_start = paragraph.cells.iter().map(|cell| {
        while allowed.next_if(|&at| at < cell.start).is_some() {}
        let before = previous.replace(cell);
        allowed.peek() == Some(&cell.start) && before.is_some_and(|before| !is_in_korean_word(before, cell))
    });
    may_start.collect()
}

/// Unicode lets Korean break between any two syllables, but it is written in words. A word ends
/// at a space, or where Japanese begins.
fn is_in_korean_word(before: &Cell, after: &Cell) -> bool {
    let script = |cell: &Cell| unicode::script(cell.first().into());
    let separates = |cell: &Cell| {
        cell.is_space()
            || matches!(cell.first(), '\u{200b}' | '\u{3000}'..='\u{30ff}' | '\u{ff00}'..='\u{ff9f}')
            || script(cell) == Script::HAN
    };
    [before, after].into_iter().any(|cell| script(cell) == Script::HANGUL)
        && !separates(before)
        && !separates(after)
}

/// Where to cut a word of which only `fitting` cells fit on a line: as late as possible, but not
/// before closing punctuation or after an opening bracket if there is a choice.
pub(super) fn cut_word(cells: &[Cell], fitting: usize) -> usize {
    use BreakClass::*;
    let class = |index: usize| break_property(cells[index].first().into());
    let is_clean = |&at: &usize| {
        let closes = matches!(
            class(at),
            ClosePunctuation
                | CloseParenthesis
                | Exclamation
                | InfixSeparator
                | NonStarter
                | ConditionalJapaneseStarter
        );
        !closes && class(at - 1) != OpenPunctuation
    };
    (1..=fitting).rev().find(is_clean).unwrap_or(fitting)
}
