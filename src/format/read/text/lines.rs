//! Whole lines of a list, a table or JSON Lines, and the records in them.

use std::sync::Arc;

use super::bare::Bare;
use super::layout::{Dialect, Reading, RowReader};
use super::unit::Unit;
use crate::board::Variant;
use crate::format::Record;
use crate::format::read::board::{is_full, is_solution_of};
use crate::format::read::skip::{Skip, Skipped};

/// A longer line has more than a puzzle on it.
const LONGEST_PUZZLE_LINE: usize = 2000;

pub(crate) struct Lines {
    pub(crate) text: Vec<u8>,
    /// The number of the first in its file, from 1.
    pub(super) line: u64,
    pub(crate) count: usize,
    /// The last line before them that is not blank. The first may be its solution.
    pub(super) previous: Vec<u8>,
    pub(super) reading: Arc<Reading>,
}

impl Lines {
    pub(crate) fn units(&self) -> impl Iterator<Item = Unit<'_>> {
        Unit::all(&self.text, 0, self.reading.dialect.delimiter(), true).map(|(_, unit)| unit)
    }

    pub(crate) fn split_off(&mut self, count: usize) -> Self {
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

    pub(crate) fn parse(&self, records: &mut Vec<Record>) -> Vec<Skip> {
        let Reading { dialect, plan, .. } = &*self.reading;
        let (mut rows, mut skips) = (RowReader::new(dialect, &plan.notation), Vec::new());
        let (mut rest, mut line, mut previous) = (&self.text[..], self.line, &self.previous[..]);
        let (first, delimiter) = (records.len(), dialect.delimiter());
        let is_list = matches!(dialect, Dialect::Loose(_));
        let keeps_text = plan.options.text
            && dialect.is_plain_line()
            && plan.options.variant == Variant::CLASSIC;
        let mut takes_bare_lines = self.reading.may_have_bare_lines();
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
                } else if let Some(record) = records.last_mut().filter(|_| keeps_text) {
                    record.extras.get_or_insert_default().text =
                        Some([unit.unmarked(), b"\n"].concat());
                }
            }
            previous = if unit.content.trim_ascii().is_empty() { previous } else { unit.content };
            if takes_bare_lines
                && let Some(last) = records[first..].last().filter(|it| it.line == number)
            {
                let (before, left) = (records.len(), self.count - index as usize - 1);
                let taken = Bare::after(unit.content, last, &self.reading)
                    .map_or(0, |bare| bare.take(rest, line..line + left as u64, records));
                // Making room for them pays only where they are many.
                takes_bare_lines = records.len() - before >= left.min(64);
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
        let (mut rows, mut before) = (RowReader::new(dialect, &plan.notation), Vec::new());
        let unit =
            Unit::first(previous, None, true).filter(|_| previous.len() <= LONGEST_PUZZLE_LINE);
        if unit.is_some_and(|unit| rows.read(0, unit).is_ok()) {
            plan.read(&rows.row, &mut before);
        }
        before.first().and_then(Record::grid).is_some_and(|puzzle| is_solution_of(grid, puzzle))
    }
}

/// The last line that is not blank, or enough of it to show that it is long.
pub(super) fn last_line(text: &[u8]) -> Option<&[u8]> {
    let text = text.trim_ascii_end();
    let text = &text[text.len().saturating_sub(LONGEST_PUZZLE_LINE + 1)..];
    let start = memchr::memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1);
    (!text.is_empty()).then(|| &text[start..])
}
