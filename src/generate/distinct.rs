//! Passes over repeats, where puzzles are so few that chance would bring the same one again.
//!
//! The puzzles of the indices 0, 1, 2 and so on are then only *candidates*, and puzzle `i` is the
//! `i`th different one. So it can only be found by making all those before it.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use super::{Found, GenerateError, Generated, Generator, Plan};
use crate::board::{Grid, Shape, Sudoku};
use crate::stop::{Stop, Stopped};

/// The most candidates that are made at a time, for each thread.
const BATCH: u64 = 1024;

/// No more are expected after this many repeats in a row for each puzzle so far, and a few more.
/// Even among the minimal puzzles of 4x4, the rarest is then met about ten times.
const REPEATS_PER_PUZZLE: u64 = 30;
const FEWEST_REPEATS: u64 = 2000;

/// Starting later than this would take minutes and gigabytes before the first puzzle.
const LATEST_START: u64 = 100_000_000;

impl Generator {
    /// Whether the options allow so few puzzles that a repeat must be watched for, as at 4x4 and
    /// 6x6. A range of them is then best asked for in one call, since each call starts from index 0.
    pub fn watches_for_repeats(&self) -> bool {
        let is_counted = matches!(self.plan, Plan::Cuts(_));
        match self.grid_shape().size() {
            ..=6 => true,
            // Several rules together may leave only dozens of grids.
            size if self.genre().is_variant() => {
                size <= 8 || is_counted || self.variant.named().count() > 1
            }
            8 => is_counted,
            _ => self.grid.is_some() && (is_counted || self.stop_at.is_some()),
        }
    }

    pub(super) fn distinct_puzzles<P: Sudoku>(
        &self,
        indices: Range<u64>,
        stop: Stop<'_>,
    ) -> Result<Vec<Generated<P>>, GenerateError> {
        if indices.start > LATEST_START {
            return Err(GenerateError::Impossible(format!(
                "puzzles of this size cannot start past index {LATEST_START}, since all earlier \
                 ones are made to rule out repeats; use another seed"
            )));
        }
        let (mut distinct, mut made) = (Distinct::new(self.clone()), Vec::new());
        for index in indices.clone() {
            made.push(distinct.puzzle(index, indices.end, stop)?.ok_or(Stopped)?.made.into_kind());
        }
        Ok(made)
    }
}

pub(crate) struct Distinct {
    generator: Generator,
    seen: HashSet<u128>,
    /// The candidates that are made and not yet looked at, and the index of the one after them.
    ahead: VecDeque<Found<Grid>>,
    next_candidate: u64,
    /// Whether that one is out of attempts.
    is_stuck: bool,
    /// Since the last new puzzle.
    repeats: u64,
    /// Of the different puzzles from `first` on, those that are not `taken` get the indices from
    /// `next_index` on.
    taken: HashSet<u128>,
    first: u64,
    next_index: u64,
}

impl Distinct {
    /// The generator must have passed [`validate`](Generator::validate).
    pub(crate) fn new(generator: Generator) -> Self {
        let (seen, ahead, taken, [next_candidate, repeats, first, next_index]) = Default::default();
        Self {
            generator,
            seen,
            ahead,
            next_candidate,
            is_stuck: false,
            repeats,
            taken,
            first,
            next_index,
        }
    }

    /// Notes that these indices have gone to other puzzles. Their own move up to the later indices.
    /// That makes up for all that are passed over, so a shard needs no puzzle of the next one.
    #[cfg(feature = "batch")]
    pub(crate) fn give_up(&mut self, indices: Range<u64>) {
        (self.first, self.next_index) = (indices.start, indices.end);
    }

    /// Notes one of those other puzzles, which must not come again.
    #[cfg(feature = "batch")]
    pub(crate) fn pass_over(&mut self, puzzle: &Grid) {
        self.taken.insert(number_of(puzzle));
    }

    /// The puzzle with this index, which must be higher than the last that was given, or `None` if
    /// stopped. Those before `end` may be made ahead, on the threads of the current rayon pool.
    pub(crate) fn puzzle(
        &mut self,
        index: u64,
        end: u64,
        stop: Stop<'_>,
    ) -> Result<Option<Found<Grid>>, GenerateError> {
        loop {
            let puzzles = self.seen.len() as u64;
            if self.is_exhausted() {
                return Err(GenerateError::Exhausted { puzzles });
            } else if let Some(found) = self.ahead.pop_front() {
                let number = number_of(&found.made.puzzle);
                let is_new = self.seen.insert(number);
                self.repeats = if is_new { 0 } else { self.repeats + 1 };
                if is_new && puzzles >= self.first && !self.taken.contains(&number) {
                    self.next_index += 1;
                    if self.next_index > index {
                        return Ok(Some(found));
                    }
                }
            } else if self.is_stuck {
                return Err(self.generator.out_of_attempts(puzzles));
            } else if stop() {
                return Ok(None);
            } else {
                // The more repeats there have been, the more candidates a new puzzle will take.
                let wanted = (end - puzzles).saturating_add(self.next_candidate - puzzles);
                self.make_ahead(wanted, stop);
            }
        }
    }

    /// Whether the next puzzle needs no new candidates, unless those at hand are all repeats.
    #[cfg(feature = "batch")]
    pub(crate) fn has_candidates(&self) -> bool {
        !self.ahead.is_empty()
    }

    fn make_ahead(&mut self, wanted: u64, stop: Stop<'_>) {
        let Self { generator, next_candidate: first, .. } = self;
        // Batches start small, so that rare puzzles are not held back for long.
        let threads = rayon::current_num_threads() as u64;
        let count = wanted.min(BATCH * threads).min(*first + threads);
        let found = generator.make_in_parallel(*first..*first + count, stop);
        *first += found.len() as u64;
        self.is_stuck = (found.len() as u64) < count && !stop();
        self.ahead = found.into();
    }

    fn is_exhausted(&self) -> bool {
        let puzzles = self.seen.len() as u64;
        let are_grids = self.generator.plan == Plan::Cuts([0; 3])
            && self.generator.pattern.is_none()
            && !self.generator.genre().is_variant();
        self.repeats >= FEWEST_REPEATS + REPEATS_PER_PUZZLE * puzzles
            || are_grids && Some(puzzles) == grid_count(self.generator.grid_shape())
    }
}

fn grid_count(shape: Shape) -> Option<u64> {
    [(4, 288), (6, 28_200_960)].into_iter().find(|it| it.0 == shape.size()).map(|it| it.1)
}

/// The cells as one number, which is exact for a classic grid up to 6x6. Others could share one, and
/// the second would merely be passed over.
fn number_of(puzzle: &Grid) -> u128 {
    let base = (puzzle.shape().size() as u128 + 1) | 1;
    let number = |number: u128, digits: &[u8], base: u128| {
        digits
            .iter()
            .fold(number, |number, &digit| number.wrapping_mul(base).wrapping_add(digit.into()))
    };
    let rules = puzzle.rules().filter(|rules| rules.names.is_none()).map(|rules| rules.to_bytes());
    number(number(0, &rules.unwrap_or_default(), 257), puzzle.cells(), base)
}
