//! The options of a hunt, and the refusal of those that cannot be met.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::goal::Goal;
use super::moves::verdicts;
use crate::board::Board;
use crate::generate::random::{fingerprint, seed_for};
use crate::generate::{GenerateError, Generator, Pattern};
use crate::logic::Rating;
use crate::solve::{Backend, Solver, Start};

/// No puzzle with a higher rating has ever been found.
const HIGHEST_KNOWN: Rating = Rating(119);

/// Searches for puzzles that are too rare for a [`Generator`], by walking from each puzzle to
/// those that differ from it in a clue or two.
///
/// Each find has one solution, is minimal unless a pattern is given, and is equivalent to no other
/// find and no starting puzzle. The finds depend on the seed and the options alone, whatever the
/// threads and the CPU. Unlike a generator's, they may change in a later release.
///
/// ```
/// use gridmill::Hunter;
///
/// for find in Hunter::new(1).clues(17..=19).hunt()?.take(3) {
///     assert!(find.puzzle.clue_count() <= 19 && find.puzzle.is_minimal());
/// }
/// # Ok::<(), gridmill::GenerateError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Debug)]
#[must_use]
pub struct Hunter {
    pub(crate) seed: u64,
    pub(crate) goal: Goal,
    pub(crate) per_walk: NonZeroU64,
    pub(crate) starts: Arc<[Board]>,
    pub(crate) first_walk: u64,
    pub(crate) walk_step: NonZeroU64,
    pub(crate) solver: Solver,
}

impl Hunter {
    /// The hunter for a seed. It still needs [`clues`](Self::clues), [`ratings`](Self::ratings) or
    /// a [`pattern`](Self::pattern).
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            goal: Goal { clues: None, ratings: None, pattern: None, nested: false },
            per_walk: NonZeroU64::MIN,
            starts: Arc::default(),
            first_walk: 0,
            walk_step: NonZeroU64::MIN,
            solver: Solver::new(),
        }
    }

    /// Looks for a number of clues in this range.
    pub fn clues(mut self, clues: RangeInclusive<usize>) -> Self {
        self.goal.clues = Some(clues);
        self
    }

    /// Looks for a rating in this range. If it reaches 9.5, puzzles are rated through
    /// [nested](Self::nested) chains. If it starts at [`Rating::NESTED`], they must need those.
    pub fn ratings(mut self, ratings: RangeInclusive<Rating>) -> Self {
        self.goal.ratings = Some(ratings);
        self
    }

    /// Looks for clues on exactly the marked cells.
    pub fn pattern(mut self, pattern: Pattern) -> Self {
        self.goal.pattern = Some(pattern);
        self
    }

    /// Rates finds as [`Board::rate_nested`] does, whatever ratings are looked for.
    pub fn nested(mut self, nested: bool) -> Self {
        self.goal.nested = nested;
        self
    }

    /// Takes up to so many finds from each walk, which are close relatives. By default it takes one,
    /// and none that is a relative of an earlier find. [`NonZeroU64::MAX`] lifts the limit.
    pub fn per_walk(self, finds: NonZeroU64) -> Self {
        Self { per_walk: finds, ..self }
    }

    /// Starts the walks from these puzzles in turn, and not from random ones. Each must have one
    /// solution, and be on the pattern if there is one. With one find from each walk, none shares
    /// more than half of its clues with one of the 65,536 before it.
    pub fn starting_from(self, puzzles: impl IntoIterator<Item = Board>) -> Self {
        Self { starts: puzzles.into_iter().collect(), ..self }
    }

    /// Takes only the walks with the numbers `first`, `first + step` and so on, to divide a hunt
    /// between machines. Two of them may then find equivalent puzzles.
    pub fn walks(self, first: u64, step: NonZeroU64) -> Self {
        Self { first_walk: first, walk_step: step, ..self }
    }

    /// Chooses the instruction set. The finds do not depend on it.
    pub fn backend(self, backend: Backend) -> Self {
        Self { solver: self.solver.backend(backend), ..self }
    }

    /// The seed of the walks. It depends on the options, so that two hunts share no start.
    pub(super) fn own_seed(&self) -> u64 {
        let Goal { clues, ratings, pattern, nested: _ } = &self.goal;
        let starts = self.starts.iter().map(fingerprint).fold(0, u64::wrapping_add);
        seed_for(
            self.seed,
            &format!("{clues:?} {ratings:?} {pattern:?} {} {starts}", self.per_walk),
        )
    }

    pub(crate) fn validate(&self) -> Result<(), GenerateError> {
        self.check_goal()?;
        self.check_starts()
    }

    fn check_goal(&self) -> Result<(), GenerateError> {
        let Goal { clues, ratings, pattern, nested: _ } = self.goal.clone();
        let refuse = |reason: String| Err(GenerateError::Impossible(reason));
        let lowest = ratings.as_ref().map(|ratings| *ratings.start());
        if clues.is_none() && ratings.is_none() && pattern.is_none() {
            return refuse("a hunt needs a goal: a number of clues, a rating or a pattern".into());
        } else if let Some(size) = pattern.map(Pattern::size).filter(|&size| size != 9) {
            return refuse(format!("the pattern is {size}x{size}, and hunts are for 9x9 only"));
        } else if lowest.is_some_and(|lowest| lowest > HIGHEST_KNOWN && lowest != Rating::NESTED) {
            return refuse(format!("no puzzle rated above {HIGHEST_KNOWN} is known"));
        }
        let generator = clues.into_iter().fold(Generator::new(0), Generator::clues);
        let generator = ratings.into_iter().fold(generator, Generator::ratings);
        pattern.into_iter().fold(generator, Generator::pattern).validate()
    }

    fn check_starts(&self) -> Result<(), GenerateError> {
        let verdicts = verdicts(self.solver, 2, self.starts.iter().map(Start::Clues));
        for ((number, &puzzle), verdict) in (1..).zip(self.starts.iter()).zip(verdicts) {
            let fault = match verdict.count {
                0 => "has no solution",
                1 if self.goal.pattern.is_none_or(|on| on == puzzle.into()) => continue,
                1 => "is not on the pattern",
                _ => "has several solutions",
            };
            return Err(GenerateError::Impossible(format!("starting puzzle {number} {fault}")));
        }
        Ok(())
    }
}
