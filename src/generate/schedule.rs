//! Shares the lanes of an engine between the attempts at a range of puzzles.
//!
//! Puzzle `i` is the first of its numbered attempts that the filters accept. Attempts
//! are independent, so a puzzle that keeps failing gets more and more lanes. A hopeless request
//! thus uses up the budget of one puzzle, not of one for each lane.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::cutter::Cutter;
use super::script::{Plan, Script};
use super::{Found, Generator, Pulse, fill, random};
use crate::solve::{Feed, MAX_SLOTS, Start, Verdict};

/// A puzzle gets one more lane for so many failures. Attempts past the winner are wasted.
const FAILURES_FOR_A_LANE: u64 = 8;

/// Of lanes that would idle, a puzzle gets so many, and one more for each failure.
const SPARE_LANES: u64 = 4;

impl Generator {
    /// [`make`](Self::make), by cutting grids.
    pub(super) fn cut(&self, indices: RangeInclusive<u64>, pulse: &mut Pulse<'_>) -> Vec<Found> {
        let mut schedule = Schedule {
            generator: self,
            pulse,
            unstarted: indices,
            open: VecDeque::new(),
            lanes: [const { None }; MAX_SLOTS],
            found: Vec::new(),
            is_over: false,
        };
        self.solver.run(1, &mut schedule);
        schedule.found
    }
}

/// A puzzle that has been started and not yet delivered.
struct OpenPuzzle {
    index: u64,
    started: u64,
    running: u64,
    /// The accepted attempt with the lowest number so far.
    best: Option<Found>,
}

struct Attempt {
    index: u64,
    number: u64,
    cutter: Cutter,
}

impl Attempt {
    /// Whether an earlier attempt at its puzzle has been accepted.
    fn is_beaten(&self, open: &VecDeque<OpenPuzzle>) -> bool {
        let puzzle = &open[(self.index - open[0].index) as usize];
        puzzle.best.is_some_and(|best| best.attempts < self.number)
    }

    fn has_too_many_clues(&self, generator: &Generator) -> bool {
        matches!(generator.plan, Plan::Orbits(_)) && self.cutter.kept() > *generator.clues.end()
    }

    fn accept(&self, generator: &Generator) -> Option<Found> {
        self.cutter.has_reached_its_stop().then_some(())?;
        generator.accept(self.cutter.made(), self.number)
    }
}

struct Schedule<'a, 'b> {
    generator: &'a Generator,
    pulse: &'a mut Pulse<'b>,
    unstarted: RangeInclusive<u64>,
    /// With consecutive indices.
    open: VecDeque<OpenPuzzle>,
    lanes: [Option<Attempt>; MAX_SLOTS],
    found: Vec<Found>,
    is_over: bool,
}

impl Schedule<'_, '_> {
    fn next_attempt(&mut self) -> Option<Attempt> {
        let generator = self.generator;
        let may_try = |puzzle: &OpenPuzzle| {
            puzzle.best.is_none() && puzzle.started < generator.max_attempts && generator.filters()
        };
        let is_due = |puzzle: &OpenPuzzle| {
            may_try(puzzle)
                && puzzle.running * FAILURES_FOR_A_LANE <= puzzle.started - puzzle.running
        };
        let may_guess = |puzzle: &OpenPuzzle| {
            may_try(puzzle) && puzzle.running < SPARE_LANES + (puzzle.started - puzzle.running)
        };
        let position =
            self.open.iter().position(is_due).or_else(|| match self.unstarted.next() {
                Some(index) => {
                    self.open.push_back(OpenPuzzle { index, started: 0, running: 0, best: None });
                    Some(self.open.len() - 1)
                }
                // The lane would idle otherwise, so guess that more attempts will be needed.
                None => self.open.iter().position(may_guess),
            })?;
        let puzzle = &mut self.open[position];
        let mut rng = random::stream(generator.seed, puzzle.index, puzzle.started);
        let grid = generator.grid.unwrap_or_else(|| fill::random_grid(&mut rng));
        puzzle.started += 1;
        puzzle.running += 1;
        Some(Attempt {
            index: puzzle.index,
            number: puzzle.started,
            cutter: Cutter::new(
                grid,
                Script::new(generator.plan, generator.stop_at.clone(), &mut rng),
            ),
        })
    }

    fn conclude(&mut self, attempt: &Attempt, is_finished: bool) {
        let found = is_finished.then(|| attempt.accept(self.generator)).flatten();
        let first = self.open[0].index;
        let puzzle = &mut self.open[(attempt.index - first) as usize];
        puzzle.running -= 1;
        if found.is_some() && puzzle.best.is_none_or(|best| attempt.number < best.attempts) {
            puzzle.best = found;
        }
        while let Some(puzzle) = self.open.front().filter(|puzzle| puzzle.running == 0) {
            let Some(found) = puzzle.best else {
                self.is_over |= puzzle.started == self.generator.max_attempts;
                break;
            };
            self.found.push(found);
            self.open.pop_front();
        }
        self.is_over |= (self.pulse)(found.is_some()).is_break();
    }
}

impl Feed for Schedule<'_, '_> {
    fn start(&mut self, lane: usize) -> Option<Start<'_>> {
        while !self.is_over {
            let Some(attempt) = &mut self.lanes[lane] else {
                self.lanes[lane] = Some(self.next_attempt()?);
                continue;
            };
            let is_hopeless = self.generator.filters()
                && (attempt.is_beaten(&self.open) || attempt.has_too_many_clues(self.generator));
            if !is_hopeless && attempt.cutter.advance() {
                return self.lanes[lane]
                    .as_ref()
                    .map(|attempt| Start::Candidates(attempt.cutter.state()));
            }
            let attempt = self.lanes[lane].take()?;
            self.conclude(&attempt, !is_hopeless);
        }
        None
    }

    fn has_hunches(&self) -> bool {
        true
    }

    fn hunch(&self, lane: usize, cell: usize) -> u16 {
        self.lanes[lane].as_ref().map_or(0, |attempt| attempt.cutter.hunch(cell))
    }

    fn finish(&mut self, lane: usize, verdict: &Verdict) {
        if let Some(attempt) = &mut self.lanes[lane] {
            attempt.cutter.hear(verdict.count > 0);
        }
    }
}
