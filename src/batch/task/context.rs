//! Where a task puts what it finds in one piece.

use crate::batch::run::Product;
use crate::batch::tally::Count;
use crate::board::Board;
use crate::format::write::{Cell, Writer};
use crate::format::{Flaw, Puzzle, Record};

/// The columns of [`Context::pass_on`]. There are no more, so that steps can follow each other
/// without piling up columns.
pub(super) const PASSED_COLUMNS: &[&str] = &["puzzle", "solution"];

pub(in crate::batch) struct Context<'a> {
    pub(in crate::batch) input: &'a str,
    /// Whether the input is only there to be compared with.
    pub(in crate::batch) is_reference: bool,
    /// The number of the piece's first unit among all the job's, from 0.
    pub(in crate::batch) first_unit: u64,
    pub(in crate::batch) writer: &'a Writer,
    pub(in crate::batch) product: &'a mut Product,
}

impl Context<'_> {
    /// Counts a record under its status and its number of clues, which it returns.
    #[inline]
    pub(super) fn count(&mut self, record: &Record, status: Count) -> Option<u64> {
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
    pub(super) fn row(&mut self, record: &Record, cells: &[Cell<'_>]) {
        if !self.writer.row(cells, record.fields(), &mut self.product.text) {
            self.product.tally.add(Count::Misfits, 1);
        }
    }

    /// Writes a record as it came, as far as the format allows.
    #[inline]
    pub(super) fn pass_on(&mut self, record: &Record) {
        if self.writer.format.has_columns() {
            let solution = self.given_solution(record);
            self.row(record, &[record.board().into(), solution.into()]);
        } else if let Some(line) = record.text() {
            self.product.text.extend_from_slice(line);
        } else {
            self.writer.plain(record.board(), None, &mut self.product.text);
        }
    }

    /// The solution beside a puzzle, unchecked. One that is no board is counted, for a warning.
    #[inline]
    pub(super) fn given_solution<'r>(&mut self, record: &'r Record) -> Option<&'r Board> {
        let solution = record.board().and(record.solution())?.as_ref();
        if solution.is_err_and(|flaw| *flaw != Flaw::Missing) {
            self.product.tally.add(Count::SolutionsDropped, 1);
        }
        solution.ok()
    }
}
