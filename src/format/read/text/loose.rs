//! A puzzle anywhere on a line, among free text.

use std::ops::Range;

use crate::format::Flaw;
use crate::format::read::board::{
    Likeness, Notation, bare, each_ruled, find_ruled, is_cell, is_like_cells, whole_puzzle,
};
use crate::format::read::options::Labels;
use crate::format::read::row::{Names, Row, Value};

#[derive(Clone, Default)]
pub(super) struct Loose {
    /// Those of the first line with a puzzle, which most others share.
    pub(super) names: Names,
    /// If so, a full grid alone is a solution that has lost its puzzle.
    pub(super) has_solution: bool,
    pub(super) labels: Labels,
}

impl Loose {
    pub(super) fn is_bare(&self) -> bool {
        !self.has_solution && self.labels != Labels::Always
    }

    pub(super) fn read(&self, line: &[u8], notation: &Notation, row: &mut Row) {
        let data = without_comment(line);
        let boards = boards(data, notation);
        let (puzzle, solution) = self.places(data, &boards, notation);
        let remark = |part: Range<usize>| {
            let kept = part.filter(|at| !solution.as_ref().is_some_and(|range| range.contains(at)));
            trimmed(&Vec::from_iter(kept.map(|at| line[at]))).to_vec()
        };
        let labels = (self.labels != Labels::Never)
            .then(|| [remark(0..puzzle.start), remark(puzzle.end..line.len())])
            .filter(|labels| {
                self.labels == Labels::Always || labels.iter().any(|it| !it.is_empty())
            });
        let remarks = labels.iter().flat_map(|[label, note]| {
            [(&b"label"[..], Value::Text(label)), (b"note", Value::Text(note))]
        });
        let given = solution.clone().map(|at| Value::Text(&line[at]));
        let given = given.or(self.has_solution.then_some(Value::Null));
        let values = [(&b"puzzle"[..], Value::Text(&line[puzzle.clone()]))].into_iter();
        row.take_names(&self.names);
        row.refill(
            row.line,
            values.chain(given.map(|it| (&b"solution"[..], it))).chain(remarks.clone()),
        );
        row.remarks = remarks.count();
        row.flaw = flaw(line, puzzle.len(), &boards).map(Box::new);
    }

    /// Those of the puzzle and of its solution.
    fn places(
        &self,
        data: &[u8],
        boards: &[Placed],
        notation: &Notation,
    ) -> (Range<usize>, Option<Range<usize>>) {
        // The line as a whole may be a board, spaced out or damaged.
        let is_one_board = || {
            !boards.iter().any(|(it, _)| it.is_sound())
                && (bare(data).len() == 81 || Likeness::of(Value::Text(data), notation).is_sound())
        };
        match boards {
            [(Likeness::Full, only)] if self.has_solution => {
                (only.start..only.start, Some(only.clone()))
            }
            [(_, first), others @ ..] if !is_one_board() => {
                let solution = others.iter().find(|(likeness, _)| *likeness >= Likeness::Full);
                (first.clone(), solution.or(others.first()).map(|(_, at)| at.clone()))
            }
            _ => (0..data.len(), None),
        }
    }
}

/// What a word is like, and its place on the line.
type Placed = (Likeness, Range<usize>);

/// The words that may be boards, the likeliest puzzle first.
fn boards(data: &[u8], notation: &Notation) -> Vec<Placed> {
    let ruled = Vec::from_iter(each_ruled(data));
    let is_apart =
        |at: &Range<usize>| ruled.iter().all(|it| at.end <= it.start || it.end <= at.start);
    let places = ruled.iter().cloned().chain(words(data).filter(is_apart));
    let boards = places.map(|at| (Likeness::of(Value::Text(&data[at.clone()]), notation), at));
    let mut boards: Vec<_> = boards.filter(|(likeness, _)| *likeness != Likeness::Other).collect();
    // Beside a larger board, sixteen digits are an id.
    let longest = boards.iter().map(|(_, at)| at.len()).max().unwrap_or(0);
    boards.retain(|(_, at)| at.len() > 16 || longest <= 16);
    // Beside a link, the givens say nothing new.
    if let [(Likeness::Puzzle, first), ..] = &boards[..]
        && whole_puzzle(Value::Text(&data[first.clone()])).is_some()
    {
        boards.retain(|(likeness, at)| *likeness >= Likeness::Full || !is_apart(at));
    }
    boards.sort_by_key(|(likeness, _)| *likeness);
    boards
}

/// What is wrong with a line whose puzzle has this `length`.
fn flaw(line: &[u8], length: usize, boards: &[Placed]) -> Option<Flaw> {
    let has_blanks = |word: &&[u8]| word.iter().filter(|byte| b".0".contains(byte)).count() > 9;
    let runs = line.split(|&byte| !is_cell(byte.into())).filter(|run| run.len() >= length.max(36));
    match (bare(line), boards) {
        ([b':', technique @ .., b':'], _) if technique.get(4) == Some(&b':') => Some(Flaw::Hodoku),
        (_, [(Likeness::Puzzle, _), (Likeness::Puzzle, _), ..]) => {
            Some(Flaw::TwoPuzzles("two words of the line".into()))
        }
        (_, [(Likeness::Puzzle, _), ..]) if runs.filter(has_blanks).count() > 1 => {
            Some(Flaw::RunTogether)
        }
        _ => None,
    }
}

/// Without the signs that set it off from a board.
fn trimmed(remark: &[u8]) -> &[u8] {
    let is_text = |byte: &u8| !byte.is_ascii_whitespace() && !b"\"',;:|#".contains(byte);
    let end = remark.iter().rposition(is_text).map_or(0, |last| last + 1);
    &remark[remark.iter().position(is_text).unwrap_or(0)..end]
}

/// Whether a line is meant as a puzzle, although it may be none.
pub(super) fn is_like_puzzle(line: &[u8], notation: &Notation) -> bool {
    let data = without_comment(line);
    let is_like = |text: &[u8]| {
        is_like_cells(text) || Likeness::of(Value::Text(text), notation) != Likeness::Other
    };
    find_ruled(data).is_some() || words(data).any(|at| is_like(&data[at])) || is_like(data)
}

/// A word keeps the boxes before it, as in `3x2:`.
fn words(line: &[u8]) -> impl Iterator<Item = Range<usize>> {
    // In a web address, `?` starts the query.
    let is_address = line.starts_with(b"http");
    let is_inside = move |at: &usize| match line[*at] {
        b':' => matches!(line[..*at], [.., b'2'..=b'8', b'x', b'2'..=b'8']),
        b'?' => !is_address,
        byte => {
            is_cell(byte.into()) || byte.is_ascii_alphabetic() || byte == b'+' || !byte.is_ascii()
        }
    };
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = (end..line.len()).find(is_inside)?;
        end = (start..line.len()).find(|at| !is_inside(at)).unwrap_or(line.len());
        Some(start..end)
    })
}

/// A comment starts at a `#` after the puzzle. One before it is part of a label.
pub(crate) fn without_comment(line: &[u8]) -> &[u8] {
    let starts_comment = |&at: &usize| {
        let cells = line[..at].iter().filter(|&&byte| is_cell(byte.into())).count();
        cells >= 81
            || cells >= 16
                && line[at - 1].is_ascii_whitespace()
                && line[at..].get(1).is_none_or(|it| !it.is_ascii_digit())
    };
    &line[..memchr::memchr_iter(b'#', line).take(8).find(starts_comment).unwrap_or(line.len())]
}
