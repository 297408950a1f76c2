//! What a job has counted so far.

use serde::{Deserialize, Serialize};

use crate::logic::Rating;
use crate::solve::Status;

/// Something that is counted. Resume files store counts by position: add new kinds at the end.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Count {
    Records,
    PassedOver,
    /// Records with a field that the CSV has no column for, or without one that was chosen.
    Misfits,
    /// Records that have a place for a solution.
    SolutionsGiven,
    Unique,
    Multiple,
    Solved,
    Unsolvable,
    Invalid,
    Converted,
    Passed,
    WrongSolution,
    MissingSolution,
    NotMinimal,
    /// The grids that were cut to get the generated puzzles.
    Attempts,
    Counted,
    Limited,
    /// Of all records together.
    Solutions,
    /// Solutions that were to be carried along, but are no boards.
    SolutionsDropped,
    Kept,
    Duplicate,
    Leaked,
    /// The records of the reference inputs, which no other count includes.
    Against,
    AgainstInvalid,
    Assigned,
    Augmented,
    Copies,
    Minimal,
    Distinct,
    Rated,
    TooHard,
    NoSolution,
}

impl Count {
    /// The word in outputs and statistics.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Records => "records",
            Self::PassedOver => "lines_passed_over",
            Self::Misfits => "misfits",
            Self::SolutionsGiven => "solutions_given",
            Self::Unique => Status::Unique.name(),
            Self::Multiple => Status::Multiple.name(),
            Self::Solved => Status::Solved.name(),
            Self::Unsolvable => Status::Unsolvable.name(),
            Self::Invalid => "invalid",
            Self::Converted => "converted",
            Self::Passed => "passed",
            Self::WrongSolution => "wrong_solution",
            Self::MissingSolution => "missing_solution",
            Self::NotMinimal => "not_minimal",
            Self::Attempts => "attempts",
            Self::Counted => "counted",
            Self::Limited => "limited",
            Self::Solutions => "solutions",
            Self::SolutionsDropped => "solutions_dropped",
            Self::Kept => "kept",
            Self::Duplicate => "duplicate",
            Self::Leaked => "leaked",
            Self::Against => "against_records",
            Self::AgainstInvalid => "against_invalid",
            Self::Assigned => "assigned",
            Self::Augmented => "augmented",
            Self::Copies => "copies",
            Self::Minimal => "minimal",
            Self::Distinct => "distinct",
            Self::Rated => "rated",
            Self::TooHard => "too_hard",
            Self::NoSolution => "no_solution",
        }
    }
}

impl From<Status> for Count {
    #[inline]
    fn from(status: Status) -> Self {
        match status {
            Status::Unique => Self::Unique,
            Status::Multiple => Self::Multiple,
            Status::Solved => Self::Solved,
            Status::Unsolvable => Self::Unsolvable,
        }
    }
}

/// Counts by index, growing as needed.
#[derive(Clone, Default, Debug, Serialize, Deserialize)]
pub(super) struct Histogram(Vec<u64>);

impl Histogram {
    #[inline]
    pub(super) fn add(&mut self, index: usize, count: u64) {
        if self.0.len() <= index {
            self.0.resize(index + 1, 0);
        }
        self.0[index] = self.0[index].saturating_add(count);
    }

    pub(super) fn get(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    /// Each index that has a count, with that count.
    pub(super) fn bars(&self) -> impl Iterator<Item = (usize, u64)> {
        self.0.iter().copied().enumerate().filter(|&(_, count)| count > 0)
    }

    fn merge(&mut self, other: &Self) {
        other.bars().for_each(|(index, count)| self.add(index, count));
    }
}

#[derive(Clone, Default, Debug, Serialize, Deserialize)]
pub(super) struct Tally {
    counts: Histogram,
    pub(super) clues: Histogram,
    /// By the bits in the number of guesses: 0, 1, 2 to 3, 4 to 7 and so on.
    pub(super) guesses: Histogram,
    /// By the part of a split, which is never resumed.
    #[serde(skip)]
    pub(super) parts: Histogram,
    /// By [`Rating::index`].
    #[serde(default)]
    pub(super) ratings: Histogram,
}

impl Tally {
    pub(super) fn get(&self, kind: Count) -> u64 {
        self.counts.get(kind as usize)
    }

    #[inline]
    pub(super) fn add(&mut self, kind: Count, count: u64) {
        self.counts.add(kind as usize, count);
    }

    #[inline]
    pub(super) fn add_guesses(&mut self, guesses: u64) {
        self.guesses.add((u64::BITS - guesses.leading_zeros()) as usize, 1);
    }

    pub(super) fn add_rating(&mut self, rating: Rating) {
        self.add(Count::Rated, 1);
        self.ratings.add(rating.index(), 1);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.counts.merge(&other.counts);
        self.clues.merge(&other.clues);
        self.guesses.merge(&other.guesses);
        self.parts.merge(&other.parts);
        self.ratings.merge(&other.ratings);
    }
}
