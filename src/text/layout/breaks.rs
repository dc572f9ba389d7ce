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

/// Unicode lets Korean break between any two syllables, but it is written in words.
fn is_in_korean_word(before: &Cell, after: &Cell) -> bool {
    let is_hangul = |cell: &Cell| unicode::script(cell.first().into()) == Script::HANGUL;
    let ends_word = before.is_space() || matches!(before.first(), '\u{200b}' | '、' | '。');
    (is_hangul(before) || is_hangul(after)) && !ends_word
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
