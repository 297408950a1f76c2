//! Lines that hold a plain board and nothing else that the job needs. Taking them in a row spares
//! looking for the end of each, and is several times as fast as the general way.

use std::ops::Range;
use std::sync::Arc;

use super::frame::after;
use super::layout::{Dialect, Reading, is_plainly_data};
use crate::board::{Grid, Rules, Variant};
use crate::format::read::board::{is_full, may_be_rounded, read_plain};
use crate::format::{Puzzle, Record};

/// What such lines are like.
pub(super) struct Bare<'a> {
    reading: &'a Reading,
    /// The names of rules that come before the cells, and the rules that the boards have.
    prefix: &'a [u8],
    rules: Option<Arc<Rules>>,
    follows_puzzle: bool,
}

impl Reading {
    pub(super) fn may_have_bare_lines(&self) -> bool {
        self.plan.notation.is_usual()
            && match &self.dialect {
                Dialect::Loose(list) => list.is_bare(),
                // A header that comes again must not pass for a row.
                Dialect::Table(table) => {
                    table.delimiter.is_some()
                        && self.plan.only_column().is_some_and(|(own, _)| {
                            table.names.get(own).is_none_or(|name| {
                                name.len() != self.plan.notation.shape.cell_count()
                            })
                        })
                }
                Dialect::Json(_) => false,
            }
    }
}

impl<'a> Bare<'a> {
    /// For the lines after this one, which has given the `record`. If they have the same names before their
    /// cells, they have the same rules.
    pub(super) fn after(line: &'a [u8], record: &Record, reading: &'a Reading) -> Option<Self> {
        let (shape, grid) = (reading.plan.notation.shape, record.grid());
        let rules = grid.filter(|it| it.shape() == shape).and_then(Grid::rules);
        let named = rules.filter(|it| it.source.is_none()).and_then(|it| Some((it, it.names?)));
        let prefix = &line[..line.len().saturating_sub(shape.cell_count())];
        let (prefix, rules) = match (named, &reading.dialect) {
            (None, _) if reading.plan.options.variant == Variant::CLASSIC => (&[][..], None),
            (Some((rules, names)), Dialect::Loose(_))
                if prefix.is_empty() || prefix == format!("{names}:").as_bytes() =>
            {
                (prefix, Some(Arc::clone(rules)))
            }
            _ => return None,
        };
        Some(Self { reading, prefix, rules, follows_puzzle: grid.is_some_and(|it| !is_full(it)) })
    }

    /// Takes as many of these `lines` as are bare, and gives their length.
    #[inline(never)]
    pub(super) fn take(self, text: &[u8], lines: Range<u64>, records: &mut Vec<Record>) -> usize {
        let Self { reading: Reading { dialect, plan, .. }, prefix, rules, mut follows_puzzle } =
            self;
        let (first, mut rest, shape) = (records.len(), text, plan.notation.shape);
        let keeps_spelling = plan.options.text;
        let columns = dialect.delimiter().zip(plan.only_column()).map(|(delimiter, (own, all))| {
            Columns { delimiter, before: own, after: all.saturating_sub(own + 1) }
        });
        records.extend(lines.map(move |line| Record::bare(line, Puzzle::Grid(Grid::empty(shape)))));
        let mut take = |record: &mut Record| {
            let (cells, end) = match columns {
                Some(columns) => columns.split(rest, shape.cell_count())?,
                None => after(prefix, rest)?.split_at_checked(shape.cell_count())?,
            };
            let (Puzzle::Grid(grid), [b'\n', next @ ..] | [b'\r', b'\n', next @ ..]) =
                (&mut record.puzzle, end)
            else {
                return None;
            };
            let is_respelled =
                keeps_spelling && cells.iter().any(|&byte| byte == b'0' || byte >= b'a');
            (!is_respelled && read_plain(cells, grid)).then_some(())?;
            // A full grid may be the solution of the line before, or stand in the wrong column.
            let is_puzzle = cells.first_chunk::<16>().is_some_and(has_blank) || !is_full(grid);
            (is_puzzle || !follows_puzzle && columns.is_none())
                .then(|| (rest, follows_puzzle) = (next, is_puzzle))
        };
        let taken = records[first..].iter_mut().map_while(&mut take).count();
        records.truncate(first + taken);
        if let Some(rules) = rules {
            records[first..].iter_mut().for_each(|record| record.put_under(&rules));
        }
        text.len() - rest.len()
    }
}

/// How many fields a row of a table has before its puzzle, and the most after it.
#[derive(Clone, Copy)]
struct Columns {
    delimiter: u8,
    before: usize,
    after: usize,
}

impl Columns {
    /// The puzzle's field if it has this `length`, and the text from the row's end or its first quote.
    #[inline(always)]
    fn split(self, text: &[u8], length: usize) -> Option<(&[u8], &[u8])> {
        let (line, end) = text.split_at(memchr::memchr3(b'\n', b'\r', b'"', text)?);
        let from_puzzle =
            line.splitn(self.before + 1, |&byte| byte == self.delimiter).nth(self.before)?;
        let (cells, others) = from_puzzle.split_at_checked(length)?;
        let is_whole = others.first().is_none_or(|&next| next == self.delimiter)
            && memchr::memchr_iter(self.delimiter, others).count() <= self.after;
        (is_whole && is_plainly_data(line) && !may_be_rounded(cells)).then_some((cells, end))
    }
}

#[inline(always)]
fn has_blank(cells: &[u8; 16]) -> bool {
    cells.iter().fold(false, |any, &cell| any | (cell <= b'0'))
}
