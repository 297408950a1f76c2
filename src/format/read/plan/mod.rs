//! The *plan* of an input: which values of a row are the puzzle and the solution, and which are
//! carried. It is made once, from the first rows, and then turns each row into a record.

mod extras;
mod holding;
mod names;
mod prompt;
mod puzzle;
mod roles;
mod rules;
mod sample;
mod settle;
mod spread;
mod survey;

pub(super) use holding::Holding;
pub use names::Column;
pub(crate) use names::is_solution_name;
pub(super) use names::{is_id, puzzle_rank};
pub(super) use prompt::is_chat;
pub(super) use roles::Roles;
pub(super) use rules::{are_boxes, is_region_map, is_rule_name, variant_in, variant_named};
pub(super) use sample::Sample;

use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::board::{Notation, is_full, may_be_rounded, read_plain};
use super::findings::RowContents;
use super::options::{AnswerColumn, Options};
use super::row::{Names, Row, Value};
use super::stored::StoredRows;
use crate::board::{Board, Grid, Shape};
use crate::format::{Flaw, Puzzle, Record};

pub(super) struct Plan {
    pub(super) options: Options,
    pub(super) notation: Notation,
    /// The roles in a row that has these names, as nearly all do.
    names: Names,
    roles: Result<Roles, Flaw>,
    /// The most values that a row may have, if it is one of a table.
    width: Option<usize>,
}

impl Plan {
    /// `others` are more rows with the names of the `model`.
    fn new(model: &Row, others: &[&Row], is_table: bool, options: &Options) -> Self {
        let notation = Notation::new(options);
        let roles = Roles::find(model, others, None, options, &notation);
        let is_spread = roles.as_ref().is_ok_and(|roles| roles.puzzle.len() > 1);
        let width = is_table.then(|| match model.names.len() {
            0 if is_spread => model.len(),
            0 => usual_width(others),
            named => named,
        });
        Self { options: options.clone(), notation, names: Arc::clone(&model.names), roles, width }
    }

    fn records<'a>(&self, rows: impl IntoIterator<Item = &'a Row>) -> Vec<Record> {
        let mut records = Vec::new();
        rows.into_iter().for_each(|row| self.read(row, &mut records));
        records
    }

    /// Appends the record of a row.
    #[inline(always)]
    pub(super) fn read(&self, row: &Row, records: &mut Vec<Record>) {
        let is_usual = Arc::ptr_eq(&row.names, &self.names)
            || row.has_names(self.names.iter().map(Vec::as_slice));
        let Some(roles) = self.roles.as_ref().ok().filter(|_| is_usual && row.flaw.is_none())
        else {
            return records.push(self.odd_record(row));
        };
        // With `push` it would be made elsewhere and copied, which takes longer than filling it.
        let empty = || Record::bare(row.line, Puzzle::Grid(Grid::empty(self.notation.shape)));
        records.resize_with(records.len() + 1, empty);
        let record = records.last_mut().expect("one was just added");
        let is_simple = roles.is_simple
            && self.width.is_none_or(|it| row.len() <= it)
            && self.notation.is_usual()
            && (roles.texts.is_empty() && row.key.is_empty() && row.list.is_empty()
                || self.variant_in_words(row, roles).is_none());
        let is_plain = is_simple
            && match (row.get(roles.puzzle.start), &mut record.puzzle) {
                (Value::Text(text), Puzzle::Grid(grid)) => {
                    read_plain(text, grid)
                        && !may_be_rounded(text)
                        && (roles.is_certain || !is_full(grid))
                }
                (Value::Numbers(numbers, 0 | 9), Puzzle::Grid(grid)) => {
                    match (<&[u8; 81]>::try_from(numbers), grid.as_board_mut()) {
                        (Ok(cells), Some(board)) => {
                            board.0 = *cells;
                            cells.iter().fold(0, |most, &cell| cell.max(most)) <= 9
                                && (roles.is_certain || cells.contains(&0))
                        }
                        _ => false,
                    }
                }
                _ => false,
            };
        if !is_plain {
            *record = self.record(row, roles);
        } else if self.options.solutions || self.options.fields {
            record.extras = Some(self.extras(row, roles, record.grid(), None));
        }
    }

    /// The puzzle's column and the most that a row may have, if a record is nothing but a plain board there.
    pub(super) fn only_column(&self) -> Option<(usize, usize)> {
        let roles = self.roles.as_ref().ok().filter(|it| it.is_simple && it.texts.is_empty())?;
        let Options { solutions, fields, text, .. } = self.options;
        let fits = self.width.is_none_or(|width| roles.puzzle.start < width);
        (fits && self.notation.is_usual() && !(solutions || fields || text))
            .then(|| (roles.puzzle.start, self.width.unwrap_or(self.names.len())))
    }

    /// Appends the records of some stored rows.
    pub(super) fn read_stored(
        &self,
        rows: &dyn StoredRows,
        range: Range<u64>,
        records: &mut Vec<Record>,
    ) -> io::Result<()> {
        let is_certain = self.roles.as_ref().is_ok_and(|roles| roles.is_certain);
        let column =
            self.only_column().filter(|_| is_certain && self.notation.shape == Shape::CLASSIC);
        match column.and_then(|(column, _)| rows.bytes_of_boards(column, range.clone())) {
            // With no row made for each, an easy job takes an eighth less time.
            Some(cells) if cells.iter().fold(0, |most, &cell| cell.max(most)) <= 9 => {
                let boards =
                    cells.as_chunks().0.iter().map(|cells| Puzzle::Grid(Board(*cells).into()));
                records.extend(range.zip(boards).map(|(row, board)| Record::bare(row + 1, board)));
                Ok(())
            }
            _ => rows.each(range, &|at| self.needs(at), &mut |row| self.read(row, records)),
        }
    }

    /// Whether a column has a part in the records.
    fn needs(&self, column: usize) -> bool {
        let Ok(roles) = &self.roles else { return true };
        let has = |columns: &Option<Range<usize>>| {
            columns.as_ref().is_some_and(|it| it.contains(&column))
        };
        // Where no name vouches for the puzzle's column, any other may show it to be the wrong one.
        self.options.fields
            || !roles.is_certain
            || roles.puzzle.contains(&column)
            || self.options.solutions && (has(&roles.solution) || has(&roles.reply))
            || roles.rules.contains(&column)
            || roles.texts.contains(&column)
            || [roles.boxes, roles.whole, roles.variant, roles.speaker].contains(&Some(column))
    }

    pub(super) fn contents(&self) -> RowContents {
        let Ok(roles) = &self.roles else { return RowContents::default() };
        let has_other_columns =
            (0..self.names.len().max(self.width.unwrap_or(0))).any(|column| roles.carries(column));
        RowContents {
            has_solution: roles.solution.is_some(),
            has_other_columns,
            is_plain_line: false,
        }
    }

    /// Where the boards are, as the summary says it.
    pub(super) fn places(&self) -> String {
        let Ok(roles) = &self.roles else { return "no puzzles".into() };
        let place = |columns: &Range<usize>| match self.names.get(columns.start) {
            _ if columns.len() > 1 => format!("columns {} to {}", columns.start + 1, columns.end),
            Some(name) if !name.is_empty() => format!("column {:?}", String::from_utf8_lossy(name)),
            _ => format!("column {}", columns.start + 1),
        };
        let replies = if self.options.answers == Some(AnswerColumn::Positions) {
            "positions"
        } else {
            "answers"
        };
        let second = roles.reply.as_ref().map(|it| (replies, it));
        let second = second.or(roles.solution.as_ref().map(|it| ("solutions", it)));
        let second = second.map(|(what, columns)| format!(", {what} in {}", place(columns)));
        let what = if roles.is_prompt { "prompts" } else { "puzzles" };
        format!("{what} in {}{}", place(&roles.puzzle), second.unwrap_or_default())
    }

    /// For a row that is damaged, or has other names. The puzzle keeps its name if the row has that.
    fn odd_record(&self, row: &Row) -> Record {
        let usual = self.roles.as_ref().ok().and_then(|roles| self.names.get(roles.puzzle.start));
        let known = usual
            .filter(|name| !name.is_empty())
            .and_then(|it| row.names.iter().position(|name| name == it));
        match (&row.flaw, Roles::find(row, &[], known, &self.options, &self.notation)) {
            (Some(flaw), _) => Record::bare(row.line, Puzzle::Invalid(flaw.clone())),
            (_, Err(flaw)) => Record::bare(row.line, flaw.into()),
            (_, Ok(roles)) => self.record(row, &roles),
        }
    }

    fn record(&self, row: &Row, roles: &Roles) -> Record {
        let mut prose = None;
        let puzzle = self.puzzle(row, roles, &mut prose).unwrap_or_else(Puzzle::from);
        let mut record = Record::bare(row.line, puzzle);
        if self.options.solutions || self.options.fields || self.options.answers.is_some() {
            record.extras = Some(self.extras(row, roles, record.grid(), prose));
        }
        record
    }
}

/// That of most rows. The narrower wins a tie, since two rows may have run together.
fn usual_width(rows: &[&Row]) -> usize {
    let mut widths = Vec::from_iter(rows.iter().map(|row| row.len()));
    widths.sort_unstable();
    widths.chunk_by(PartialEq::eq).rev().max_by_key(|alike| alike.len()).map_or(0, |it| it[0])
}
