//! Whole lines of a list, a table or JSON Lines, and the records in them.

use std::ops::Range;
use std::sync::Arc;

use super::frame::after;
use super::layout::{Dialect, Reading, Rows};
use super::unit::Unit;
use crate::board::{Grid, Variant};
use crate::format::read::board::{is_full, is_solution_of, may_be_rounded, read_plain};
use crate::format::read::options::Labels;
use crate::format::read::skip::{Skip, Skipped};
use crate::format::{Puzzle, Record};

/// A longer line has more than a puzzle on it.
const LONGEST_PUZZLE_LINE: usize = 2000;

pub(crate) struct Lines {
    pub(in crate::format::read) text: Vec<u8>,
    /// The number of the first in its file, from 1.
    pub(super) line: u64,
    pub(in crate::format::read) count: usize,
    /// The last line before them that is not blank. The first may be its solution.
    pub(super) previous: Vec<u8>,
    pub(super) reading: Arc<Reading>,
}

impl Lines {
    pub(in crate::format::read) fn units(&self) -> impl Iterator<Item = Unit<'_>> {
        Unit::all(&self.text, 0, self.reading.dialect.delimiter(), true).map(|(_, unit)| unit)
    }

    pub(in crate::format::read) fn split_off(&mut self, count: usize) -> Self {
        let (bytes, lines) = self.units().take(count).fold((0, 0), |(bytes, lines), unit| {
            (bytes + unit.whole.len(), lines + 1 + unit.breaks)
        });
        let (text, rest) = (self.text.split_off(bytes), self.count - count);
        let previous = last_line(&self.text).unwrap_or(&self.previous).into();
        self.count = count;
        Self {
            text,
            line: self.line + lines,
            count: rest,
            previous,
            reading: Arc::clone(&self.reading),
        }
    }

    pub(in crate::format::read) fn parse(&self, records: &mut Vec<Record>) -> Vec<Skip> {
        let Reading { dialect, plan, .. } = &*self.reading;
        let (mut rows, mut skips) = (Rows::new(dialect, &plan.notation), Vec::new());
        let (mut rest, mut line, mut previous) = (&self.text[..], self.line, &self.previous[..]);
        let (first, delimiter) = (records.len(), dialect.delimiter());
        let is_list = matches!(dialect, Dialect::Loose(_));
        let is_bare = matches!(dialect, Dialect::Loose(list) if list.is_bare())
            && plan.options.labels != Labels::Always;
        let mut takes_bare_boards =
            (is_bare || delimiter.is_some() && plan.needs_only_first()) && plan.notation.is_usual();
        while let Some(unit) = Unit::first(rest, delimiter, true) {
            let (number, index) = (line, (records.len() - first + skips.len()) as u64);
            (rest, line) = (&rest[unit.whole.len()..], line + 1 + unit.breaks);
            if let Err(what) = rows.read(number, unit) {
                skips.push(Skip { unit: index, what });
            } else {
                plan.read(&rows.row, records);
                if is_list && self.is_solution(records.last(), previous) {
                    records.pop();
                    skips.push(Skip { unit: index, what: Skipped::Solution });
                } else if let Some(record) = records.last_mut().filter(|_| plan.options.text)
                    && dialect.is_plain_line()
                    && plan.options.variant == Variant::CLASSIC
                {
                    let text =
                        unit.content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(unit.content);
                    record.extras.get_or_insert_default().text = Some([text, b"\n"].concat());
                }
            }
            previous = if unit.content.trim_ascii().is_empty() { previous } else { unit.content };
            if takes_bare_boards
                && let Some(last) = records[first..].last().filter(|it| it.line == number)
            {
                let (before, follows_puzzle) =
                    (records.len(), last.grid().is_some_and(|it| !is_full(it)));
                let left = self.count - index as usize - 1;
                // Lines with the same names before their cells have the same rules.
                let shape = plan.notation.shape;
                let named = last
                    .grid()
                    .filter(|it| it.shape() == shape)
                    .and_then(Grid::rules)
                    .filter(|it| it.names.is_some() && it.source.is_none());
                let (before_cells, _) =
                    unit.content.split_at(unit.content.len().saturating_sub(shape.cell_count()));
                let taken = match named {
                    None if plan.options.variant == Variant::CLASSIC => self.take_bare_boards(
                        rest,
                        line..line + left as u64,
                        b"",
                        follows_puzzle,
                        records,
                    ),
                    Some(rules)
                        if is_list
                            && (before_cells.is_empty()
                                || rules.names.is_some_and(|it| {
                                    before_cells == format!("{it}:").as_bytes()
                                })) =>
                    {
                        let rules = Arc::clone(rules);
                        let taken = self.take_bare_boards(
                            rest,
                            line..line + left as u64,
                            before_cells,
                            follows_puzzle,
                            records,
                        );
                        records[before..].iter_mut().for_each(|record| record.put_under(&rules));
                        taken
                    }
                    _ => 0,
                };
                // Making room for them pays only where they are many.
                takes_bare_boards = records.len() - before >= left.min(64);
                (previous, rest) = (last_line(&rest[..taken]).unwrap_or(previous), &rest[taken..]);
                line += (records.len() - before) as u64;
            }
        }
        skips
    }

    /// Whether a record is a full grid that keeps the clues of the line before it.
    fn is_solution(&self, record: Option<&Record>, previous: &[u8]) -> bool {
        let Some(grid) = record.and_then(Record::grid).filter(|grid| is_full(grid)) else {
            return false;
        };
        let Reading { dialect, plan, .. } = &*self.reading;
        let (mut rows, mut before) = (Rows::new(dialect, &plan.notation), Vec::new());
        let unit =
            Unit::first(previous, None, true).filter(|_| previous.len() <= LONGEST_PUZZLE_LINE);
        if unit.is_some_and(|unit| rows.read(0, unit).is_ok()) {
            plan.read(&rows.row, &mut before);
        }
        before.first().and_then(Record::grid).is_some_and(|puzzle| is_solution_of(grid, puzzle))
    }

    /// Takes lines for as long as each is the `prefix` and a plain board, which in a table has its
    /// solution beside it, and gives their length. This spares looking for the end of each, and is
    /// several times as fast as the general way.
    #[inline(never)]
    fn take_bare_boards(
        &self,
        text: &[u8],
        lines: Range<u64>,
        prefix: &[u8],
        mut follows_puzzle: bool,
        records: &mut Vec<Record>,
    ) -> usize {
        let (shape, keeps_spelling) =
            (self.reading.plan.notation.shape, self.reading.plan.options.text);
        let (first, mut rest, delimiter) = (records.len(), text, self.reading.dialect.delimiter());
        let empty = move |line| Record::bare(line, Puzzle::Grid(Grid::empty(shape)));
        records.extend(lines.map(empty));
        let mut solution = Grid::empty(shape);
        let take = |record: &mut Record| {
            let row =
                after(prefix, rest).and_then(|rest| rest.split_at_checked(shape.cell_count()));
            let row = match (row, delimiter) {
                (Some((cells, rest)), Some(delimiter)) => {
                    after_solution(rest, delimiter, &mut solution).map(|rest| (cells, rest))
                }
                _ => row,
            };
            let (Puzzle::Grid(grid), Some((cells, [b'\n', next @ ..] | [b'\r', b'\n', next @ ..]))) =
                (&mut record.puzzle, row)
            else {
                return false;
            };
            let is_respelled =
                keeps_spelling && cells.iter().any(|&byte| byte == b'0' || byte >= b'a');
            let is_plain = !is_respelled && read_plain(cells, grid);
            let is_puzzle = cells.first_chunk::<16>().is_some_and(has_blank) || !is_full(grid);
            let is_taken = is_plain
                && if delimiter.is_some() {
                    is_puzzle && !may_be_rounded(cells)
                } else {
                    is_puzzle || !follows_puzzle
                };
            (rest, follows_puzzle) = (if is_taken { next } else { rest }, is_puzzle);
            is_taken
        };
        let taken = records[first..].iter_mut().map(take).take_while(|&is_taken| is_taken).count();
        records.truncate(first + taken);
        text.len() - rest.len()
    }
}

/// The text after a `delimiter` and a plain board, which is read into `unused`.
#[inline(always)]
fn after_solution<'a>(text: &'a [u8], delimiter: u8, unused: &mut Grid) -> Option<&'a [u8]> {
    let (cells, rest) = text.strip_prefix(&[delimiter])?.split_at_checked(unused.cells().len())?;
    read_plain(cells, unused).then_some(rest)
}

#[inline(always)]
fn has_blank(cells: &[u8; 16]) -> bool {
    cells.iter().fold(false, |any, &cell| any | (cell <= b'0'))
}

/// The last line that is not blank, or enough of it to show that it is long.
pub(super) fn last_line(text: &[u8]) -> Option<&[u8]> {
    let text = text.trim_ascii_end();
    let text = &text[text.len().saturating_sub(LONGEST_PUZZLE_LINE + 1)..];
    let start = memchr::memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1);
    (!text.is_empty()).then(|| &text[start..])
}
