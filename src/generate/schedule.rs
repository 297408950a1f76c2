//! Shares the lanes of an engine between the attempts at a range of puzzles.
//!
//! Puzzle `i` is the first of its numbered attempts that the filters accept. Attempts
//! are independent, so a puzzle that keeps failing gets more and more lanes. A hopeless request
//! thus uses up the budget of one puzzle, not of one for each lane.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::cutter::Cutter;
use super::geometry::Geometry;
use super::script::{Plan, Script};
use super::setter::Setter;
use super::{Found, Generator, Pulse, fill, random};
use crate::board::Sudoku;
use crate::logic::Difficulty;
use crate::solve::{Feed, MAX_SLOTS, Solvable, Start, Verdict};
use crate::stop::Stop;

/// A puzzle gets one more lane each time this many of its attempts fail. Attempts that come after
/// the accepted one are wasted.
const FAILURES_FOR_A_LANE: u64 = 8;

/// A puzzle may have this many lanes that would otherwise idle, and one more for each failure.
const SPARE_LANES: u64 = 4;

/// A rejected attempt makes its later cuts again this often, which costs half as much as a new grid.
/// Where chains are wanted, rating takes so long that this would gain little.
const RECUTS: u64 = 3;

impl Generator {
    /// [`make`](Self::make), by cutting grids.
    pub(super) fn cut<G: Geometry>(
        &self,
        geometry: G,
        setter: Option<&Setter>,
        indices: RangeInclusive<u64>,
        pulse: &mut Pulse<'_>,
        stop: Stop<'_>,
    ) -> Vec<Found<G::Puzzle>> {
        let mut schedule = Schedule {
            geometry,
            setter,
            seed: self.own_seed(),
            filters: self.filters(),
            is_gentle: self.aims_within(Difficulty::Easy),
            most_recuts: if self.aims_within(Difficulty::Hard) { RECUTS } else { 0 },
            most_kept: self
                .clues
                .as_ref()
                .filter(|_| matches!(self.plan, Plan::Orbits(_)))
                .map(|clues| *clues.end()),
            generator: self,
            pulse,
            unstarted: indices,
            open: VecDeque::new(),
            attempts: [None; MAX_SLOTS],
            cutters: [const { None }; MAX_SLOTS],
            found: Vec::new(),
            is_over: false,
            may_be_due: false,
        };
        // What was found before a stop is good.
        let _ = G::Puzzle::search(&self.solver, self.genre(), 1, None, &mut schedule, stop);
        schedule.found
    }
}

/// A puzzle that has been started and not yet delivered.
struct OpenPuzzle<B> {
    index: u64,
    started: u64,
    running: u64,
    /// The accepted attempt with the lowest number so far.
    best: Option<Found<B>>,
}

#[derive(Clone, Copy)]
struct Attempt {
    index: u64,
    number: u64,
    /// How often it has made its later cuts again.
    recuts: u64,
}

impl Attempt {
    /// Whether an earlier attempt at its puzzle has been accepted.
    fn is_beaten<B>(self, open: &VecDeque<OpenPuzzle<B>>) -> bool {
        let puzzle = &open[(self.index - open[0].index) as usize];
        puzzle.best.as_ref().is_some_and(|best| best.attempts < self.number)
    }
}

struct Schedule<'a, 'b, G: Geometry> {
    geometry: G,
    generator: &'a Generator,
    setter: Option<&'a Setter>,
    seed: u64,
    /// Whether an attempt can fail.
    filters: bool,
    is_gentle: bool,
    most_recuts: u64,
    /// The limit on the clues, if there is one and each cut is tried only once.
    most_kept: Option<usize>,
    pulse: &'a mut Pulse<'b>,
    unstarted: RangeInclusive<u64>,
    /// With consecutive indices.
    open: VecDeque<OpenPuzzle<G::Puzzle>>,
    /// For each lane. An attempt has no cutter if a variant has found no grid to cut.
    attempts: [Option<Attempt>; MAX_SLOTS],
    cutters: [Option<Cutter<G>>; MAX_SLOTS],
    found: Vec<Found<G::Puzzle>>,
    is_over: bool,
    /// Whether an open puzzle may be owed a lane, which takes a failed attempt.
    may_be_due: bool,
}

impl<G: Geometry> Schedule<'_, '_, G> {
    /// Gives a lane its next attempt, if there is one. A cutter is too large to be handed about.
    fn begin_attempt(&mut self, lane: usize) -> Option<()> {
        let Self { generator, geometry, filters, .. } = *self;
        let may_try = |puzzle: &OpenPuzzle<_>| {
            puzzle.best.is_none()
                && puzzle.started < generator.max_attempts
                && (filters || puzzle.started > puzzle.running)
        };
        let is_due = |puzzle: &OpenPuzzle<_>| {
            may_try(puzzle)
                && puzzle.running * FAILURES_FOR_A_LANE <= puzzle.started - puzzle.running
        };
        let may_guess = |puzzle: &OpenPuzzle<_>| {
            may_try(puzzle) && puzzle.running < SPARE_LANES + (puzzle.started - puzzle.running)
        };
        let due = self.may_be_due.then(|| self.open.iter().position(is_due)).flatten();
        self.may_be_due = due.is_some();
        let position = due.or_else(|| match self.unstarted.next() {
            Some(index) => {
                self.open.push_back(OpenPuzzle { index, started: 0, running: 0, best: None });
                Some(self.open.len() - 1)
            }
            // The lane would idle otherwise, so guess that more attempts will be needed.
            None => self.open.iter().position(may_guess),
        })?;
        let puzzle = &mut self.open[position];
        let mut rng = random::stream(self.seed, puzzle.index, puzzle.started);
        let grid = match self.setter {
            Some(setter) => setter.draw(&mut rng).map(Sudoku::of_kind),
            None => Some(
                generator
                    .grid
                    .map_or_else(|| fill::random_grid(geometry.shape(), &mut rng), Sudoku::of_kind),
            ),
        };
        let stop_at = generator.own_stop().map(|clues| generator.within_reach(&clues));
        puzzle.started += 1;
        puzzle.running += 1;
        let (index, number) = (puzzle.index, puzzle.started);
        self.attempts[lane] = Some(Attempt { index, number, recuts: 0 });
        let Some(grid) = grid else { return Some(()) };
        let script = Script::new(geometry, generator.plan, stop_at, &mut rng);
        self.cutters[lane].insert(Cutter::new(geometry, grid, script)).set_gentle(self.is_gentle);
        Some(())
    }

    fn recut(&mut self, lane: usize, attempt: Attempt) {
        let Attempt { index, number, recuts } = attempt;
        self.attempts[lane] = Some(Attempt { recuts: recuts + 1, ..attempt });
        if let Some(cutter) = &mut self.cutters[lane] {
            cutter.recut(&mut random::stream(self.seed.wrapping_add(recuts + 1), index, number));
            cutter.set_gentle(self.is_gentle);
        }
    }

    fn conclude(&mut self, lane: usize, attempt: Attempt, is_finished: bool) {
        let cutter =
            self.cutters[lane].as_ref().filter(|it| is_finished && it.has_reached_its_stop());
        let found = cutter.and_then(|cutter| self.generator.accept(cutter.made(), attempt.number));
        if is_finished && found.is_none() && attempt.recuts < self.most_recuts {
            return self.recut(lane, attempt);
        }
        self.attempts[lane] = None;
        self.cutters[lane] = None;
        let (first, is_accepted) = (self.open[0].index, found.is_some());
        let puzzle = &mut self.open[(attempt.index - first) as usize];
        puzzle.running -= 1;
        self.may_be_due |= !is_accepted;
        if is_accepted && puzzle.best.as_ref().is_none_or(|best| attempt.number < best.attempts) {
            puzzle.best = found;
        }
        while let Some(puzzle) = self.open.front_mut().filter(|puzzle| puzzle.running == 0) {
            let Some(found) = puzzle.best.take() else {
                self.is_over |= puzzle.started == self.generator.max_attempts;
                break;
            };
            self.found.push(found);
            self.open.pop_front();
        }
        self.is_over |= (self.pulse)(is_accepted).is_break();
    }
}

impl<G: Geometry> Feed<G::Puzzle> for Schedule<'_, '_, G> {
    fn start(&mut self, lane: usize) -> Option<Start<'_, G::Puzzle>> {
        while !self.is_over {
            let Some(attempt) = self.attempts[lane] else {
                self.begin_attempt(lane)?;
                continue;
            };
            let cutter = &mut self.cutters[lane];
            let has_too_many_clues = || {
                cutter
                    .as_ref()
                    .is_some_and(|it| self.most_kept.is_some_and(|most| it.kept() > most))
            };
            let is_hopeless =
                self.filters && (attempt.is_beaten(&self.open) || has_too_many_clues());
            if !is_hopeless && cutter.as_mut().is_some_and(Cutter::advance) {
                return Some(Start::Candidates(self.cutters[lane].as_ref()?.state()));
            }
            self.conclude(lane, attempt, !is_hopeless);
        }
        None
    }

    fn has_likely_digits(&self) -> bool {
        true
    }

    fn likely_digit(&self, lane: usize, cell: usize) -> u32 {
        self.cutters[lane].as_ref().map_or(0, |cutter| cutter.likely_digit(cell))
    }

    fn finish(&mut self, lane: usize, verdict: &Verdict<G::Puzzle>) {
        if let Some(cutter) = &mut self.cutters[lane] {
            cutter.hear(verdict.count > 0);
        }
    }
}
