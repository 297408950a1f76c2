//! The dialect of a list or a table: where on each line the puzzle is.

use std::fmt;

use super::line::{is_comment, is_empty_row};
use super::loose;
use super::table::Table;
use crate::board::Grid;
use crate::format::read::error::ReadError;
use crate::format::read::field;
use crate::format::read::findings::RowContents;
use crate::format::read::lines::Lines;
use crate::format::read::options::Options;
use crate::format::read::reader::{Dialect, Text};
use crate::format::read::sink::LineParser;
use crate::format::read::split::Splitter;
use crate::format::{Puzzle, Record};

#[derive(Debug)]
pub(in crate::format::read) struct Layout {
    pub(super) placing: Placing,
    /// The header's text. It comes again where files were joined.
    pub(super) header: Option<Vec<u8>>,
    pub(super) options: Options,
}

/// Where the puzzle stands.
#[derive(Debug)]
pub(super) enum Placing {
    /// Anywhere, among free text. With `has_solution`, a full grid alone is a solution that has
    /// lost its puzzle.
    Loose { has_solution: bool },
    /// In fixed columns.
    Table(Table),
}

impl Layout {
    /// Any line with one puzzle on it.
    pub(in crate::format::read) fn loose(options: &Options) -> Self {
        Self {
            placing: Placing::Loose { has_solution: false },
            header: None,
            options: options.clone(),
        }
    }

    pub(in crate::format::read) fn contents(&self) -> RowContents {
        match &self.placing {
            &Placing::Loose { has_solution } => {
                RowContents { has_solution, ..RowContents::default() }
            }
            Placing::Table(Table { width, puzzle, solution, names, .. }) => RowContents {
                has_solution: solution.is_some(),
                has_other_columns: *width
                    > puzzle.len() + solution.clone().unwrap_or_default().len(),
                is_named: !names.is_empty(),
            },
        }
    }

    pub(in crate::format::read) fn parse_one(&self, number: u64, line: &[u8]) -> Option<Record> {
        let bare = self.bare_board(number, line).filter(|_| self.takes_bare_boards());
        bare.or_else(|| self.parse(number, line, &mut Splitter::default()))
    }

    /// Whether a line that is a puzzle and nothing else may be read as its board alone.
    fn takes_bare_boards(&self) -> bool {
        matches!(self.placing, Placing::Loose { has_solution: false })
            && !self.options.labels
            && self.options.symbols.is_none()
    }

    /// The record of such a line, unless its spelling has to be kept.
    #[inline(always)]
    fn bare_board(&self, number: u64, line: &[u8]) -> Option<Record> {
        if self.keeps_spelling(line) {
            return None;
        }
        Some(Record::bare(number, Puzzle::Grid(field::plain_grid(line, self.options.shape)?)))
    }

    #[inline(always)]
    fn keeps_spelling(&self, line: &[u8]) -> bool {
        self.options.text && line.iter().any(|&byte| byte == b'0' || byte >= b'a')
    }

    /// Appends the [bare boards](Self::bare_board) that `lines` begin with, and gives the rest.
    #[inline(never)]
    fn skip_bare_boards<'a>(&self, lines: Lines<'a>, records: &mut Vec<Record>) -> Lines<'a> {
        let (shape, first) = (self.options.shape, records.len());
        let numbers = lines.first..lines.first + lines.count as u64;
        records
            .extend(numbers.map(move |line| Record::bare(line, Puzzle::Grid(Grid::empty(shape)))));
        let mut unread = records[first..].iter_mut();
        let rest = lines.skip_boards(shape.cell_count(), |line| match unread.next() {
            Some(Record { puzzle: Puzzle::Grid(grid), .. }) => {
                !self.keeps_spelling(line) && field::read_plain(line, grid)
            }
            _ => false,
        });
        records.truncate(records.len() - rest.count);
        rest
    }

    /// The line's record. `None` only for a comment, an empty row or the header over again:
    /// any other line that holds no puzzle is a damaged one.
    #[inline(always)]
    fn parse<'a>(
        &self,
        number: u64,
        line: &'a [u8],
        splitter: &mut Splitter<'a>,
    ) -> Option<Record> {
        let text = line.strip_prefix(field::BYTE_ORDER_MARK).unwrap_or(line);
        let is_header = self.header.as_deref() == Some(text);
        // Nearly every row starts so, and is then spared the other tests.
        let is_plainly_data =
            text.len() > self.options.shape.cell_count() && matches!(text[0], b'0'..=b'9' | b'.');
        if is_header || !is_plainly_data && (is_empty_row(text) || self.is_comment(text)) {
            return None;
        }
        let mut record = match &self.placing {
            Placing::Loose { has_solution } => {
                loose::parse(number, &self.options.respell(text), *has_solution, &self.options)
            }
            Placing::Table(table) => table.parse(number, text, splitter, &self.options),
        };
        if self.options.text && !self.contents().is_named {
            let unjoined = text.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte });
            record.extras.get_or_insert_default().text = Some(unjoined.chain(*b"\n").collect());
        }
        Some(record)
    }

    fn is_comment(&self, line: &[u8]) -> bool {
        is_comment(line, self.options.shape)
            && !matches!(&self.placing, Placing::Table(table) if table.is_row(line, &self.options))
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.placing {
            Placing::Loose { .. } => f.write_str("puzzle lines"),
            Placing::Table(table) => table.describe(&self.options, f),
        }
    }
}

impl Dialect for Layout {
    fn read(self: Box<Self>, text: &mut Text<'_>) -> Result<(), ReadError> {
        text.pass_lines(self)
    }
}

impl LineParser for Layout {
    fn parse_lines(&self, mut lines: Lines<'_>, records: &mut Vec<Record>) -> u64 {
        let (mut splitter, mut passed_over) = (Splitter::default(), 0);
        records.reserve(lines.count);
        let takes_bare_boards = self.takes_bare_boards();
        if takes_bare_boards {
            lines = self.skip_bare_boards(lines, records);
        }
        for (number, line) in lines.numbered() {
            if takes_bare_boards && let Some(record) = self.bare_board(number, line) {
                records.push(record);
                continue;
            }
            match self.parse(number, line, &mut splitter) {
                Some(record) => records.push(record),
                None => passed_over += u64::from(!line.trim_ascii().is_empty()),
            }
        }
        passed_over
    }
}
