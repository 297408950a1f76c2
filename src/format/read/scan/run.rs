//! Cells that stand together on a line: a row, or a whole board.

use super::context::Heading;
use crate::board::Shape;
use crate::format::read::board::Mark;

#[derive(Clone, Default, Debug)]
pub(super) struct Run {
    pub(super) line: u64,
    pub(super) marks: Vec<Mark>,
    /// How many marks at its end may be padding, or the start of a note.
    pub(super) slack: usize,
    /// The cells between two bars, and the boxes of a prefix such as `3x2:`.
    pub(super) box_width: usize,
    pub(super) boxes: Option<Shape>,
    /// Whether its line has words, so that it may belong to a sentence.
    pub(super) is_worded: bool,
    pub(super) heading: Heading,
}

impl Run {
    pub(super) fn fits(&self, width: usize) -> bool {
        (self.marks.len() - self.slack.min(self.marks.len())..=self.marks.len()).contains(&width)
    }

    /// Whether it may stand above a grid, and be no row of it.
    pub(super) fn is_header(&self) -> bool {
        let is_empty = |&mark: &Mark| matches!(mark, Mark::Empty | Mark::Sign('-' | '_' | '*'));
        self.marks.iter().all(is_empty) || counts_up(self.marks.iter())
    }

    /// Like a list of ids or ratings. One number that is no digit may stand for the blanks of a board.
    pub(super) fn is_other_numbers(&self) -> bool {
        let size = Some(self.marks.len().isqrt()).filter(|it| (9..=Shape::MAX_SIZE).contains(it));
        let largest = size.unwrap_or(9) as f32 + 1.0;
        let is_other =
            |mark: &&Mark| matches!(**mark, Mark::Number(it) if it > largest || it.fract() != 0.0);
        let others = || self.marks.iter().filter(is_other);
        let first = others().next();
        others().count() * 2 > self.marks.len() && others().any(|mark| Some(mark) != first)
    }

    pub(super) fn is_surely_cells(&self) -> bool {
        let blanks = self.marks.iter().filter(|mark| mark.is_blank()).count();
        !self.is_worded && (2..self.marks.len()).contains(&blanks)
    }
}

/// Like `1 2 3`, `0 1 2` or `A B C`.
pub(super) fn counts_up<'a>(marks: impl Iterator<Item = &'a Mark>) -> bool {
    let mut numbers = marks.map(|mark| match *mark {
        Mark::Number(number) => number as i32,
        Mark::Sign(sign) => sign.to_ascii_uppercase() as i32 - 'A' as i32 + 1,
        Mark::Empty => -1,
    });
    let first = numbers.next().filter(|first| (0..=1).contains(first));
    first.is_some_and(|first| numbers.zip(first + 1..).all(|(number, expected)| number == expected))
}
