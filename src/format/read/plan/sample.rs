//! An input's first rows, and the plan that they show.

use super::Plan;
use super::roles::Roles;
use super::rules::is_region_map;
use crate::board::Grid;
use crate::format::read::MAX_RECORD_BYTES;
use crate::format::read::board::{Likeness, is_full};
use crate::format::read::error::ReadError;
use crate::format::read::options::{AnswerColumn, Options};
use crate::format::read::row::Row;
use crate::format::{Flaw, Puzzle, Record};

/// The rows from the first puzzle on, and the most rows in which that is looked for.
const ROWS: usize = 64;
const MOST_ROWS: usize = 1000;

#[derive(Default)]
pub(crate) struct Sample {
    pub(crate) rows: Vec<Row>,
    /// Whether the rows are those of a table, which all have one width.
    pub(crate) is_table: bool,
    /// Whether its first puzzle has other rules than the user has named.
    pub(crate) states_rules: bool,
    bytes: usize,
    /// The row that the plan is made from, and how good it is for that.
    model: Option<(Merit, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    /// Its flaw is usually true of a whole file, which is then refused.
    Useless,
    Suspect,
    Damaged,
    FullGrid,
    Puzzle,
}

impl Sample {
    pub(crate) fn add(&mut self, row: &Row, options: &Options) {
        if self.merit() < Some(Merit::Puzzle) {
            let plan = Plan::new(row, &[], false, options);
            let record = plan.records([row]).remove(0);
            self.states_rules = record
                .grid()
                .and_then(Grid::rules)
                .is_some_and(|rules| rules.names != Some(options.variant));
            let merit = match &record.puzzle {
                _ if options.answers == Some(AnswerColumn::AsPuzzles) && plan.roles.is_ok() => {
                    Merit::Puzzle
                }
                Puzzle::Grid(grid) if is_full(grid) => Merit::FullGrid,
                Puzzle::Invalid(_) if plan.roles.is_err() && row.flaw.is_none() => Merit::Useless,
                Puzzle::Invalid(flaw) if flaw.is_wholesale() => Merit::Suspect,
                Puzzle::Invalid(_) => Merit::Damaged,
                _ => Merit::Puzzle,
            };
            if Some(merit) > self.merit() {
                self.model = Some((merit, self.rows.len()));
            }
        }
        self.bytes += row.size();
        self.rows.push(row.clone());
    }

    fn merit(&self) -> Option<Merit> {
        self.model.map(|(merit, _)| merit)
    }

    pub(crate) fn has_puzzle(&self) -> bool {
        self.merit() >= Some(Merit::FullGrid)
    }

    pub(crate) fn is_complete(&self) -> bool {
        let wanted =
            self.model.filter(|_| self.has_puzzle()).map_or(MOST_ROWS, |(_, at)| at + ROWS);
        self.rows.len() >= wanted || self.bytes >= MAX_RECORD_BYTES
    }

    /// Whether it will do, if no more rows are at hand.
    pub(crate) fn is_answerable(&self) -> bool {
        self.merit() >= Some(Merit::Damaged)
    }

    /// The plan and the sample's records, unless they show that the file cannot be read.
    pub(crate) fn plan(&self, options: &Options) -> Result<(Plan, Vec<Record>), ReadError> {
        let model = &self.rows[self.model.ok_or(ReadError::no_puzzle("no puzzle found"))?.1];
        let others: Vec<&Row> = self.rows.iter().filter(|row| row.names == model.names).collect();
        let mut plan = Plan::new(model, &others, self.is_table, options);
        let records = plan.settle_notation(&self.rows);
        let first_puzzle = records.iter().position(|record| record.flaw().is_none());
        // After digits that are spelled otherwise, a puzzle that happens not to show it would be misread.
        let is_fatal = |flaw: &Flaw| match flaw {
            Flaw::DigitsFromZero(_) | Flaw::DigitsFromTwo => true,
            Flaw::TwoPuzzles(_) => first_puzzle.is_none(),
            _ => first_puzzle.is_none() && flaw.is_wholesale(),
        };
        let before = records[..first_puzzle.unwrap_or(records.len())].iter();
        if let Some((line, flaw)) =
            before.filter_map(|it| Some((it.line, it.flaw()?))).find(|it| is_fatal(it.1))
        {
            return Err(ReadError::flawed(line, flaw));
        }
        if let Some(map) = records.iter().find(|it| it.grid().is_some_and(is_region_map)) {
            return Err(ReadError::flawed(map.line, &Flaw::Variant("jigsaw".into())));
        }
        if options.column.is_none() && plan.takes_ids_for_puzzles(&self.rows, &records) {
            let reason = "no puzzle found: the numbers of 16 digits seem to be ids";
            return Err(ReadError::no_puzzle(reason));
        }
        Ok((plan, records))
    }
}

impl Plan {
    /// Whether most of the boards are 4x4, and more like ids than like puzzles.
    fn takes_ids_for_puzzles(&self, rows: &[Row], records: &[Record]) -> bool {
        let Ok(Roles { puzzle, .. }) = &self.roles else { return false };
        let boards = || rows.iter().zip(records).filter(|(_, record)| record.grid().is_some());
        let values = boards().map(|(row, _)| row.get(puzzle.start));
        let ids = values.filter(|&value| {
            value.text().len() == 16 && Likeness::of(value, &self.notation) == Likeness::Other
        });
        2 * ids.count() > boards().count()
    }
}
