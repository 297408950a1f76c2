//! The disguised copies that `augment` writes.

use super::{Context, Traits};
use crate::batch::Format;
use crate::batch::tally::Count;
use crate::board::Board;
use crate::format::{Flaw, Record};
use crate::solve::{Outcome, Solver, Start, Status};
use crate::symmetry::Transform;

pub(super) const TRAITS: Traits = Traits {
    name: "augment",
    columns: &["line", "copy", "puzzle", "solution"],
    statuses: &[Count::Augmented, Count::Invalid],
    totals: &[Count::Copies],
};

/// The most copies that are held before they are written.
pub(super) const COPIES_AT_ONCE: u64 = 1 << 14;

#[derive(Clone, Copy, Debug)]
pub(in crate::batch) struct Augmenting {
    pub(in crate::batch) copies: u64,
    pub(in crate::batch) seed: u64,
}

/// A record whose copies are being written.
pub(in crate::batch) struct Original {
    record: Record,
    /// Its number among all the job's records, from 0.
    index: u64,
    puzzle: Board,
    solution: Option<Board>,
    copies_written: u64,
}

impl Augmenting {
    /// The most records whose copies can be held together.
    pub(super) fn largest_piece(self) -> usize {
        (COPIES_AT_ONCE / self.copies).max(1) as usize
    }

    /// Writes the copies. If there are too many to hold, the piece is one record, which comes back.
    pub(super) fn begin(
        self,
        records: &[Record],
        outcomes: &mut [Outcome],
        context: &mut Context<'_>,
    ) -> Option<Original> {
        let has_columns = context.writer.format.has_columns();
        let wants_solving = |record: &Record| {
            has_columns && matches!(record.solution(), None | Some(Err(Flaw::Missing)))
        };
        Solver::new().solve_each(outcomes, |index| {
            records[index].board().filter(|_| wants_solving(&records[index])).map(Start::Clues)
        });

        let mut unfinished = None;
        for ((record, outcome), index) in records.iter().zip(outcomes).zip(context.first_unit..) {
            let Some(&puzzle) = record.board() else {
                context.count(record, Count::Invalid);
                continue;
            };
            context.count(record, Count::Augmented);
            let found = outcome
                .solution
                .filter(|_| wants_solving(record) && outcome.status == Status::Unique);
            let solution = context.given_solution(record).copied().or(found);
            let original =
                Original { record: record.clone(), index, puzzle, solution, copies_written: 0 };
            unfinished = self.go_on(original, context);
        }
        unfinished
    }

    /// Writes more copies, and gives `original` back unless they were the last.
    pub(super) fn go_on(self, original: Original, context: &mut Context<'_>) -> Option<Original> {
        let Original { record, index, puzzle, solution, copies_written } = &original;
        let end = self.copies.min(copies_written.saturating_add(COPIES_AT_ONCE));
        for copy in *copies_written..end {
            let transform = Transform::seeded(self.seed, *index, copy);
            let puzzle = transform.apply(puzzle);
            let solution = solution.as_ref().map(|solution| transform.apply(solution));
            let (writer, text) = (context.writer, &mut context.product.text);
            match (writer.format, &solution) {
                (Format::Lines, Some(solution)) => writer.pair(&puzzle, solution, text),
                (Format::Lines | Format::Grid, _) => writer.plain(Some(&puzzle), None, text),
                (Format::Csv | Format::Jsonl, _) => {
                    let cells = [
                        record.line.into(),
                        copy.into(),
                        (&puzzle).into(),
                        solution.as_ref().into(),
                    ];
                    // A record that does not fit the columns is counted once.
                    if !writer.row(&cells, record.fields(), text) && copy == 0 {
                        context.product.tally.add(Count::Misfits, 1);
                    }
                }
            }
        }
        context.product.tally.add(Count::Copies, end - copies_written);
        (end < self.copies).then_some(Original { copies_written: end, ..original })
    }
}
