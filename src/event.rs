//! What a running job tells its observer.

use std::path::Path;

use crate::board::Shape;
use crate::error::Remedy;
use crate::format::Flaw;
use crate::logic::Rating;
use crate::solve::Estimate;

/// Something that a running job has to tell.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// More output is written.
    #[non_exhaustive]
    Progress {
        /// The records done, those of a resumed run included.
        records: u64,
        /// The share of the job that is done, from 0 to 1, if its size is known.
        fraction: Option<f64>,
    },
    /// How a search for puzzles that meet some options is faring, in this run.
    #[non_exhaustive]
    Yield {
        /// The attempts so far.
        attempts: u64,
        /// Those that gave such a puzzle.
        accepted: u64,
    },
    /// How a hunt is faring, with any part of it that was resumed.
    #[non_exhaustive]
    Hunting {
        /// The puzzles that its walks have visited.
        attempts: u64,
        /// If the goal is a number of clues: the fewest of any of those, or the most if it is many.
        best_clues: Option<usize>,
        /// If the goal is a rating: the highest so far.
        best_rating: Option<Rating>,
    },
    /// The running count of a puzzle with very many solutions.
    #[non_exhaustive]
    Counting {
        /// The input's name.
        input: &'a str,
        /// The puzzle's line, from 1.
        line: u64,
        /// The solutions so far.
        solutions: u64,
        /// How many there are in all, once that has been estimated.
        estimate: Option<Estimate>,
        /// How many seconds the rest would take to count, judging by that. `None` if they are not being counted.
        seconds_left: Option<f64>,
    },
    /// A record is not a puzzle.
    #[non_exhaustive]
    Invalid {
        /// The input's name.
        input: &'a str,
        /// The line, from 1.
        line: u64,
        /// What is wrong, for people to read.
        reason: &'a dyn std::error::Error,
        /// The setting that would let it be read, if there is one.
        remedy: Option<Remedy>,
    },
    /// The job goes on from an earlier run.
    #[non_exhaustive]
    Resumed {
        /// The records that the earlier run did.
        records: u64,
    },
    /// The job starts afresh, although an earlier run had left a part.
    Restarted,
    /// The job is about to fail, and its finished part is kept. A split tells of each of its files.
    #[non_exhaustive]
    Suspended {
        /// The records that are done.
        records: u64,
        /// The file that holds them.
        partial: &'a Path,
        /// Whether this kind of job can be resumed.
        is_resumable: bool,
        /// Whether the file opens as it is. Otherwise it serves only to resume from.
        is_whole: bool,
    },
    /// The job is about to replace a file that is marked read-only, as only a superuser can.
    #[non_exhaustive]
    ReplacingReadOnly {
        /// The file.
        file: &'a Path,
    },
    /// The first input has shown what the job works on.
    #[non_exhaustive]
    Reading {
        /// That of the first puzzles.
        shape: Shape,
    },
}

impl<'a> Event<'a> {
    pub(crate) fn invalid(input: &'a str, line: u64, flaw: &'a Flaw) -> Self {
        Self::Invalid { input, line, reason: flaw, remedy: flaw.remedy() }
    }
}
