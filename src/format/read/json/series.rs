//! Tells a document's lists of puzzles from the lists of their solutions, whatever their names.

use std::collections::VecDeque;

use crate::board::Grid;
use crate::format::read::emit::Emitter;
use crate::format::read::error::ReadError;
use crate::format::{Flaw, Record};

/// How many lists are remembered, to be matched with later ones.
const MAX_REMEMBERED: usize = 64;

/// How many full grids are held back in case their puzzles follow: some 100 MB.
const MAX_HELD: usize = 1_000_000;

/// What becomes of the records of a series: a list, or the values under an object's ids.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Fate {
    /// It has had no sound board yet.
    #[default]
    Undecided,
    Emitted,
    /// It has only full grids so far, and the puzzles that they solve may be yet to come.
    Held,
    /// It holds the solutions of another series.
    Dropped,
}

/// Two series go together if the first grid of one solves the first puzzle of the other.
pub(super) struct Matcher {
    needs_solutions_paired: bool,
    /// Whether values that go with the puzzles have been passed over.
    pub(super) has_lists_apart: bool,
    first_puzzles: VecDeque<Grid>,
    /// The first grid of each series of full grids, and its records if they are still held.
    full_grids: VecDeque<(Grid, Vec<Record>)>,
    held: usize,
}

impl Matcher {
    pub(super) fn new(needs_solutions_paired: bool) -> Self {
        Self {
            needs_solutions_paired,
            has_lists_apart: false,
            first_puzzles: VecDeque::new(),
            full_grids: VecDeque::new(),
            held: 0,
        }
    }

    /// Takes the next record of a series. `full_grid` is its board, if that may be a solution.
    pub(super) fn push(
        &mut self,
        fate: &mut Fate,
        record: Record,
        full_grid: Option<Grid>,
        emitter: &mut Emitter<'_>,
    ) -> Result<(), ReadError> {
        match (*fate, full_grid, record.grid()) {
            (Fate::Undecided, Some(grid), _) => {
                *fate = self.begin_full_grids(grid, record.line, emitter)?
            }
            (Fate::Undecided, None, Some(puzzle)) => {
                self.begin_puzzles(puzzle, record.line)?;
                *fate = Fate::Emitted;
            }
            (Fate::Held | Fate::Dropped, None, Some(_)) => *fate = Fate::Emitted,
            (Fate::Held, ..) if self.held >= MAX_HELD => *fate = Fate::Emitted,
            _ => {}
        }
        match (*fate, self.full_grids.back_mut()) {
            (Fate::Dropped, _) => Ok(()),
            (Fate::Held, Some((_, records))) => {
                records.push(record);
                self.held += 1;
                Ok(())
            }
            _ => self.release(emitter).and_then(|()| emitter.push(record)),
        }
    }

    fn begin_full_grids(
        &mut self,
        first: Grid,
        line: u64,
        emitter: &mut Emitter<'_>,
    ) -> Result<Fate, ReadError> {
        if self.first_puzzles.iter().any(|puzzle| first.solves(puzzle)) {
            return self.allow_solutions_apart(line).map(|()| Fate::Dropped);
        }
        if self.full_grids.len() == MAX_REMEMBERED {
            self.release(emitter)?;
            self.full_grids.pop_front();
        }
        self.full_grids.push_back((first, Vec::new()));
        Ok(Fate::Held)
    }

    fn begin_puzzles(&mut self, first: &Grid, line: u64) -> Result<(), ReadError> {
        // Every grid solves the empty board.
        if first.clue_count() == 0 {
            return Ok(());
        }
        if self.first_puzzles.len() == MAX_REMEMBERED {
            self.first_puzzles.pop_front();
        }
        self.first_puzzles.push_back(first.clone());
        let solving = self.full_grids.iter().position(|(grid, _)| grid.solves(first));
        match solving.and_then(|index| self.full_grids.remove(index)) {
            None => Ok(()),
            Some((_, records)) if records.is_empty() => Err(ReadError::at(
                line,
                "the full grids that were read as puzzles are the solutions of these; \
                 put each beside its puzzle, or call their list \"solutions\"",
            )),
            Some((_, records)) => {
                self.held -= records.len();
                self.allow_solutions_apart(line)
            }
        }
    }

    pub(super) fn allow_solutions_apart(&mut self, line: u64) -> Result<(), ReadError> {
        self.has_lists_apart = true;
        if self.needs_solutions_paired {
            Err(ReadError::flawed(line, &Flaw::SolutionsApart))
        } else {
            Ok(())
        }
    }

    /// Emits the full grids that are held, as puzzles.
    pub(super) fn release(&mut self, emitter: &mut Emitter<'_>) -> Result<(), ReadError> {
        if std::mem::take(&mut self.held) == 0 {
            return Ok(());
        }
        self.full_grids
            .iter_mut()
            .try_for_each(|(_, records)| emitter.extend(std::mem::take(records)))
    }
}
