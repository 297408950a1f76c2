//! Formats with a puzzle on each line: plain lists and tables.

mod detect;
mod loose;
mod table;

pub(super) use detect::{Detection, detect, is_row_like, names_its_puzzles};
use table::Table;

use super::{Options, RowContents, field, quotes};
use crate::format::{Puzzle, Record};

/// Where on each line the puzzle is.
#[derive(Debug)]
pub(crate) struct Layout {
    shape: Shape,
    /// The header's text. It comes again where files were joined.
    header: Option<Vec<u8>>,
    options: Options,
}

#[derive(Debug)]
enum Shape {
    /// Anywhere, among free text. With `has_solution`, a full grid alone is a solution that has
    /// lost its puzzle.
    Loose { has_solution: bool },
    /// In fixed columns.
    Table(Table),
}

impl Layout {
    /// Any line with one puzzle on it.
    pub(super) fn loose(options: &Options) -> Self {
        Self { shape: Shape::Loose { has_solution: false }, header: None, options: options.clone() }
    }

    pub(super) fn describe(&self) -> String {
        match &self.shape {
            Shape::Loose { .. } => "puzzle lines".into(),
            Shape::Table(table) => table.describe(),
        }
    }

    pub(super) fn contents(&self) -> RowContents {
        match &self.shape {
            &Shape::Loose { has_solution } => {
                RowContents { has_solution, ..RowContents::default() }
            }
            Shape::Table(Table { width, puzzle, solution, names, .. }) => RowContents {
                has_solution: solution.is_some(),
                has_other_columns: *width
                    > puzzle.len() + solution.clone().unwrap_or_default().len(),
                is_named: !names.is_empty(),
            },
        }
    }

    /// The line's record. `None` only for a comment, an empty row or the header over again:
    /// any other line that holds no puzzle is a damaged one.
    #[inline]
    pub(super) fn parse<'a>(
        &self,
        number: u64,
        line: &'a [u8],
        fields: &mut Vec<&'a [u8]>,
    ) -> Option<Record> {
        if let Shape::Loose { has_solution: false } = self.shape
            && !self.options.fields
            && !(self.options.text && line.contains(&b'0'))
            && let Some(board) = field::plain_board(line)
        {
            return Some(Record::bare(number, Puzzle::Board(board)));
        }
        let text = line.strip_prefix(field::BYTE_ORDER_MARK).unwrap_or(line);
        let is_header = self.header.as_deref() == Some(text);
        // Nearly every row starts so, and is then spared the other tests.
        let is_plainly_data = text.len() > 81 && matches!(text[0], b'0'..=b'9' | b'.');
        if is_header || !is_plainly_data && (is_empty_row(text) || is_comment(text)) {
            return None;
        }
        let mut record = match &self.shape {
            Shape::Loose { has_solution } => {
                loose::parse(number, text, *has_solution, &self.options)
            }
            Shape::Table(table) => table.parse(number, text, fields, &self.options),
        };
        if self.options.text && !self.contents().is_named {
            let unjoined = text.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte });
            record.extras.get_or_insert_default().text = Some(unjoined.chain(*b"\n").collect());
        }
        Some(record)
    }
}

pub(super) fn is_comment(line: &[u8]) -> bool {
    const SPREADSHEET_ERRORS: [&str; 7] =
        ["N/A", "DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!", "NULL!"];
    const QQWING_NOTES: [&str; 3] = ["Number of ", "Difficulty: ", "Time: "];
    let starts_with_any = |text: &[u8], starts: &[&str]| {
        starts.iter().any(|start| text.starts_with(start.as_bytes()))
    };
    match line.trim_ascii() {
        // The mark may also stand in a puzzle's first cell, or start an id such as `#12`.
        [b'#', rest @ ..] => match rest.iter().take_while(|&&byte| field::is_cell(byte)).count() {
            80 => false,
            1..10 if rest[0].is_ascii_digit() => field::longest_run(rest) < field::LONG_RUN,
            _ => !starts_with_any(rest, &SPREADSHEET_ERRORS),
        },
        text if starts_with_any(text, &QQWING_NOTES) || text.ends_with(b" seconds.") => {
            field::longest_run(text) < field::LONG_RUN
        }
        text => starts_with_any(text, &["//", "```"]),
    }
}

/// Whether `line` has two runs of cells with blanks, or one long enough for two boards.
fn has_two_puzzles(line: &[u8]) -> bool {
    let runs = line.split(|&byte| !field::is_cell(byte)).filter(|run| run.len() >= 81);
    let puzzles = |run: &[u8]| match run.len() {
        162..729 => 2,
        _ => usize::from(run.iter().filter(|byte| b".0".contains(byte)).count() > 9),
    };
    runs.map(puzzles).sum::<usize>() > 1
}

/// Nothing but separators, as spreadsheets write an empty row. Ctrl-Z ends files from DOS.
pub(super) fn is_empty_row(line: &[u8]) -> bool {
    line.iter().all(|byte| b" \"\x0c\x1a".contains(byte) || quotes::DELIMITERS.contains(byte))
}

/// A comment starts at a `#` after the puzzle. One before it is part of a label.
fn without_comment(line: &[u8]) -> &[u8] {
    let mut cells = 0;
    let end = line.iter().position(|&byte| {
        cells += usize::from(field::is_cell(byte));
        byte == b'#' && cells >= 81
    });
    &line[..end.unwrap_or(line.len())]
}
