//! What a job does with each record that it reads.

mod convert;
mod count;
mod solve;
mod verify;

pub(super) use count::{Backlog, Counting};

use super::run::{Monitor, Product};
use super::tally::Count;
use crate::format::write::{Cell, Writer};
use crate::format::{Puzzle, Record};
use crate::solve::{Outcome, Solver, Start};

#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    Solve(Solver),
    Count(Counting),
    Convert,
    Verify { minimal: bool },
}

/// What sets the tasks apart, beside their work.
pub(super) struct Traits {
    pub(super) name: &'static str,
    pub(super) columns: &'static [&'static str],
    /// Every record is counted under one of these.
    pub(super) statuses: &'static [Count],
}

impl Task {
    pub(super) fn traits(self) -> &'static Traits {
        match self {
            Self::Solve(_) => &solve::TRAITS,
            Self::Count(counting) if counting.lists => &count::LIST_TRAITS,
            Self::Count(_) => &count::TRAITS,
            Self::Convert => &convert::TRAITS,
            Self::Verify { .. } => &verify::TRAITS,
        }
    }

    pub(super) fn solver(self) -> Solver {
        match self {
            Self::Solve(solver) | Self::Count(Counting { solver, .. }) => solver,
            Self::Convert | Self::Verify { .. } => Solver::new(),
        }
    }

    /// `outcomes` is room to work in. Records that take too long for a worker go to `backlog`.
    pub(super) fn process(
        self,
        records: &[Record],
        outcomes: &mut Vec<Outcome>,
        backlog: &mut Backlog,
        context: &mut Context<'_>,
        monitor: &Monitor<'_>,
    ) {
        let mut solve = || {
            outcomes.resize(records.len(), Outcome::UNSOLVABLE);
            self.solver().solve_each(outcomes, |index| start(&records[index]));
        };
        match self {
            Self::Solve(_) => {
                solve();
                records
                    .iter()
                    .zip(outcomes)
                    .for_each(|(record, outcome)| solve::write(record, outcome, context));
            }
            Self::Verify { minimal } => {
                solve();
                verify::write_failures(records, outcomes, minimal, context);
            }
            Self::Count(counting) => counting.begin(records, backlog, context, monitor),
            Self::Convert => records.iter().for_each(|record| convert::write(record, context)),
        }
    }
}

/// What there is to search in a record.
#[inline]
pub(super) fn start(record: &Record) -> Option<Start<'_>> {
    match &record.puzzle {
        Puzzle::Board(board) => Some(Start::Clues(board)),
        Puzzle::Pencilmarks(candidates) => Some(Start::Candidates(candidates)),
        Puzzle::Invalid(_) => None,
    }
}

/// Where a task puts what it finds.
pub(super) struct Context<'a> {
    pub(super) input: &'a str,
    pub(super) writer: &'a Writer,
    pub(super) product: &'a mut Product,
}

impl Context<'_> {
    /// Counts a record under its status and its number of clues, which it returns.
    #[inline]
    fn count(&mut self, record: &Record, status: Count) -> Option<u64> {
        self.product.tally.add(status, 1);
        let clues = match &record.puzzle {
            Puzzle::Board(board) => board.clue_count(),
            Puzzle::Pencilmarks(candidates) => candidates.singles().clue_count(),
            Puzzle::Invalid(_) => return None,
        };
        self.product.tally.clues.add(clues, 1);
        Some(clues as u64)
    }

    #[inline]
    fn row(&mut self, record: &Record, cells: &[Cell<'_>]) {
        if !self.writer.row(cells, record.fields(), &mut self.product.text) {
            self.product.tally.add(Count::FieldsDropped, 1);
        }
    }
}

/// The two cells that make a puzzle unsolvable at sight, if there are such.
fn clash(record: &Record) -> Option<String> {
    let clues = match &record.puzzle {
        Puzzle::Board(board) => *board,
        Puzzle::Pencilmarks(candidates) => candidates.singles(),
        Puzzle::Invalid(_) => return None,
    };
    clues.conflicts().next().map(|clash| clash.to_string())
}
