//! Finds a table at the start of a text: its delimiter, its header and its first row.

use std::cmp::Reverse;

use super::head::{Head, MOST_TITLES};
use super::layout::{is_comment, is_empty_row};
use super::table::{DELIMITERS, Splitter, Table};
use super::unit::Unit;
use crate::format::read::MAX_RECORD_BYTES;
use crate::format::read::options::AnswerColumn;
use crate::format::read::plan::{Holding, is_solution_name, puzzle_rank};
use crate::format::read::row::{Names, Row, Value};

/// How far past a damaged puzzle a sound one is looked for.
const MOST_DAMAGED: u64 = 1000;

pub(super) struct FoundTable {
    pub(super) table: Table,
    /// Where its records start, and the line of the first that has a board.
    pub(super) start: usize,
    pub(super) line: u64,
    pub(super) is_sound: bool,
    width: usize,
}

/// A line that has no board, and the names that it would give as a header.
type Title<'a> = (Unit<'a>, Names);

/// The likeliest table that has a board no later than in the `last` line.
pub(super) fn find(head: &Head<'_>, last: u64) -> Option<FoundTable> {
    let delimiters = DELIMITERS.map(Some).into_iter().chain([None]);
    let candidates = delimiters.filter_map(|delimiter| Trial { head, delimiter }.run(last));
    candidates.min_by_key(|FoundTable { table, line, is_sound, width, .. }| {
        (!is_sound, *line, table.header.is_none(), table.delimiter.is_none(), Reverse(*width))
    })
}

/// Reads the head with one delimiter.
struct Trial<'h, 'a> {
    head: &'h Head<'a>,
    delimiter: Option<u8>,
}

impl<'a> Trial<'_, 'a> {
    fn run(&self, mut last: u64) -> Option<FoundTable> {
        let Self { head, delimiter } = *self;
        let (mut splitter, table) = (Splitter::default(), Table { delimiter, ..Table::default() });
        let (mut titles, mut damaged, mut row) = (Vec::<Title<'_>>::new(), None, Row::default());
        let wants_replies = head.options.answers == Some(AnswerColumn::AsPuzzles);
        let mut next = (1, 0);
        for (line, unit) in head.lines(delimiter) {
            if line > last && !wants_replies
                || line > MOST_TITLES as u64
                || unit.content.len() > MAX_RECORD_BYTES
            {
                return damaged;
            }
            next = (line + 1 + unit.breaks, head.offset(unit) + unit.whole.len());
            row.begin(line);
            splitter.split(&table, unit.content, &mut row);
            let title = || (unit, row.values().map(|it| it.text().trim_ascii().into()).collect());
            // A column of replies need have no board at all.
            if wants_replies && (line == 1 || row.len() > 1) && self.has_chosen(&title().1) {
                return Some(self.under(title(), line, true));
            }
            let is_header = titles.is_empty() && damaged.is_none() && is_own_header(&row);
            last = if is_header { last.max(next.0) } else { last };
            let holding = Holding::of(&row, &head.notation).filter(|_| !is_header);
            match holding.map(|it| self.table(it, &titles, unit, &row)) {
                Some(Some(found)) if found.is_sound && !wants_replies => return Some(found),
                Some(Some(found)) if damaged.is_none() => {
                    (damaged, last) = (Some(found), last.min(line + MOST_DAMAGED))
                }
                None if !is_comment(unit.content) && !is_empty_row(unit.content) => {
                    titles.extend(damaged.is_none().then(title))
                }
                _ => {}
            }
        }
        // The first row may be inside a quote that has not been closed yet.
        let (line, start) = next;
        let is_open =
            line <= last && Unit::first(&head.text[start..], None, head.is_whole).is_some();
        let header = titles
            .pop()
            .filter(|(_, names)| names.len() > 1 && names.iter().any(|name| is_known(name)));
        damaged.or(match header {
            Some(header) if is_open => Some(self.under(header, line, true)),
            _ => (is_open && !head.is_final).then_some(FoundTable {
                table,
                start,
                line,
                is_sound: true,
                width: 1,
            }),
        })
    }

    /// The table whose first row with a board is this one, unless that is rather a line of free text.
    fn table(
        &self,
        holding: Holding,
        titles: &[Title<'a>],
        unit: Unit<'_>,
        row: &Row,
    ) -> Option<FoundTable> {
        let options = self.head.options;
        let is_chosen = options.column.is_some() || options.solution_column.is_some();
        let is_quoted = unit.breaks > 0 || unit.content.starts_with(b"\"");
        let is_sound = holding != Holding::Damage;
        let says_so = |(_, names): &&Title<'_>| {
            let fits = match self.delimiter {
                Some(_) => names.len() > 1 || row.len() == 1 && (is_quoted || is_chosen),
                None => names.len() > 1 && names.len() == row.len() && holding != Holding::Prompt,
            };
            fits && (names.iter().any(|name| is_known(name)) || self.has_chosen(names))
        };
        // Only the index before the names, and a delimiter after them, may lack one.
        let looks_so = |(_, names): &&Title<'_>| {
            let unnamed = names.iter().filter(|name| name.is_empty()).count();
            let at_ends =
                [names.first(), names.last()].map(|it| usize::from(it.is_some_and(Vec::is_empty)));
            names.len() == row.len()
                && unnamed <= at_ends[0] + at_ends[1]
                && (names.len() > unnamed + 1 && self.delimiter.is_some() || is_chosen)
        };
        if let Some(header) = titles.iter().rfind(says_so).or(titles.iter().find(looks_so)) {
            let (line, mut names) = header.clone();
            // R's `write.table` gives no name to the column that numbers the rows.
            if names.len() + 1 == row.len()
                && line.content.starts_with(b"\"")
                && unit.content.starts_with(b"\"1\"")
            {
                names = [Vec::new()].iter().chain(&*names).cloned().collect();
            }
            return Some(self.under((line, names), row.line, is_sound));
        }
        let has_columns = row.len() > 1 && (self.delimiter.is_some() || row.len() > 26);
        let is_table = match holding {
            Holding::Prompt => is_quoted,
            Holding::Board | Holding::Damage => has_columns || is_chosen || unit.breaks > 0,
        };
        (is_table && !is_comment(unit.content)).then_some(FoundTable {
            table: Table { delimiter: self.delimiter, ..Table::default() },
            start: self.head.first_record(Some(row.line))?,
            line: row.line,
            is_sound,
            width: row.len(),
        })
    }

    fn has_chosen(&self, names: &Names) -> bool {
        names.iter().any(|name| self.head.options.has_chosen(name))
    }

    fn under(&self, (unit, names): Title<'_>, line: u64, is_sound: bool) -> FoundTable {
        let (start, width) = (self.head.offset(unit) + unit.whole.len(), names.len());
        let has_every_line =
            width == 1 && self.head.options.answers == Some(AnswerColumn::AsPuzzles);
        let header = Some(unit.content.into());
        let table = Table { delimiter: self.delimiter, names, header, has_every_line };
        FoundTable { table, start, line, is_sound, width }
    }
}

fn is_known(name: &[u8]) -> bool {
    let name = String::from_utf8_lossy(name);
    puzzle_rank(&name).is_some() || is_solution_name(&name) && !name.contains(' ')
}

/// Whether it starts as gridmill's do. Its other names may be anything that was carried, even a board.
fn is_own_header(row: &Row) -> bool {
    let first = usize::from(row.get(0) == Value::Text(b"line"));
    [row.get(first), row.get(first + 1)] == [Value::Text(b"puzzle"), Value::Text(b"solution")]
}
