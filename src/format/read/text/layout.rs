//! The dialects that have a row on each line, and which lines are no rows.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use super::frame::JsonRows;
use super::loose::Loose;
use super::table::{DELIMITERS, Splitter, Table};
use super::unit::Unit;
use crate::format::Flaw;
use crate::format::read::MAX_RECORD_BYTES;
use crate::format::read::board::{Notation, is_cell, is_like_cells};

use crate::format::read::plan::Plan;
use crate::format::read::row::Row;
use crate::format::read::skip::Skipped;

#[derive(Clone)]
pub(super) enum Dialect {
    /// A puzzle anywhere on each line.
    Loose(Loose),
    Table(Table),
    Json(JsonRows),
}

impl Dialect {
    pub(super) fn delimiter(&self) -> Option<u8> {
        if let Self::Table(table) = self { table.delimiter } else { None }
    }

    /// Whether a line makes sense by itself, in a list of puzzles.
    pub(super) fn is_plain_line(&self) -> bool {
        matches!(self, Self::Loose(_) | Self::Table(Table { header: None, .. }))
    }
}

/// What the workers on one text share.
pub(super) struct Reading {
    pub(super) dialect: Dialect,
    pub(super) plan: Arc<Plan>,
    /// The bytes of a unit, on average in the latest part.
    pub(super) width: AtomicUsize,
}

/// Makes one row after another.
pub(super) struct RowReader<'a> {
    dialect: &'a Dialect,
    notation: &'a Notation,
    splitter: Splitter,
    pub(super) row: Row,
}

impl<'a> RowReader<'a> {
    pub(super) fn new(dialect: &'a Dialect, notation: &'a Notation) -> Self {
        let names = match dialect {
            Dialect::Loose(loose) => &loose.names,
            Dialect::Table(table) => &table.names,
            Dialect::Json(json) => &json.names,
        };
        Self {
            dialect,
            notation,
            splitter: Splitter::default(),
            row: Row::named(Arc::clone(names)),
        }
    }

    /// Fills the row, unless the unit is a blank, a comment or the header over again. Any other that
    /// holds no puzzle is a damaged record.
    #[inline(always)]
    pub(super) fn read(&mut self, number: u64, unit: Unit<'_>) -> Result<(), Skipped> {
        let (line, row) = (unit.unmarked(), &mut self.row);
        row.begin(number);
        if line.len() > MAX_RECORD_BYTES {
            row.flaw = Some(Flaw::TooLong.into());
            return Ok(());
        }
        match self.dialect {
            Dialect::Table(table) if table.has_every_line => {}
            Dialect::Table(table) if table.header.as_deref() == Some(line) => {
                return Err(Skipped::Remark);
            }
            _ if is_plainly_data(line) => {}
            _ if line.trim_ascii().is_empty() => return Err(Skipped::Blank),
            _ if is_empty_row(line) => return Err(Skipped::Remark),
            Dialect::Table(table) if is_comment(line) => {
                self.splitter.split(table, line, row);
                return table.is_row(row, self.notation).then_some(()).ok_or(Skipped::Remark);
            }
            _ if is_comment(line) => return Err(Skipped::Remark),
            _ => {}
        }
        match self.dialect {
            Dialect::Loose(loose) => loose.read(line, self.notation, row),
            Dialect::Table(table) => self.splitter.split(table, line, row),
            Dialect::Json(json) => json.read_line(line, row),
        }
        if unit.has_stray_quote {
            row.flaw = Some(Flaw::StrayQuote.into());
        }
        Ok(())
    }
}

/// Whether a line is within the limit, and can be no comment.
#[inline(always)]
pub(super) fn is_plainly_data(line: &[u8]) -> bool {
    (17..=MAX_RECORD_BYTES).contains(&line.len())
        && matches!(line[0], b'0'..=b'9' | b'a'..=b'z' | b'.' | b'{')
        && !line.ends_with(b"seconds.")
}

/// Nothing but separators, as spreadsheets write an empty row, or dashes between them. Ctrl-Z ends
/// files from DOS.
pub(super) fn is_empty_row(line: &[u8]) -> bool {
    let is_stroke = |byte| b"-:".contains(byte) && line.iter().any(|it| DELIMITERS.contains(it));
    line.iter().all(|byte| b" \"\x0c\x1a,;\t|".contains(byte) || is_stroke(byte))
}

pub(super) fn is_comment(line: &[u8]) -> bool {
    const SPREADSHEET_ERRORS: [&str; 7] =
        ["N/A", "DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!", "NULL!"];
    const QQWING_NOTES: [&str; 3] = ["Number of ", "Difficulty: ", "Time: "];
    let starts_with_any = |text: &[u8], starts: &[&str]| {
        starts.iter().any(|start| text.starts_with(start.as_bytes()))
    };
    let has_cells = |text: &[u8]| {
        text.split(|&byte| !is_cell(byte.into())).any(|it| it.len() >= 16 && is_like_cells(it))
    };
    match line.trim_ascii() {
        // The mark may also stand in a puzzle's first cell, or start a number such as `#12`.
        [b'#', rest @ ..] => match rest.iter().take_while(|&&byte| is_cell(byte.into())).count() {
            80 => false,
            1..10 if rest[0].is_ascii_digit() => !has_cells(rest),
            _ => !starts_with_any(rest, &SPREADSHEET_ERRORS),
        },
        text if starts_with_any(text, &QQWING_NOTES) || text.ends_with(b" seconds.") => {
            !has_cells(text)
        }
        text => starts_with_any(text, &["//", "```"]),
    }
}
