//! The search that learns from its dead ends, for boards on which a plain search thrashes.
//!
//! A sparse board can hide a small contradiction, such as five cells with four digits between
//! them. A plain search guesses everywhere else first, and rediscovers the contradiction under each
//! of billions of irrelevant guesses. This one works out which facts caused each dead end, and
//! stores them as a *nogood*: a set of facts that cannot all be true. It guesses next among those
//! facts. This is the clause learning of SAT solvers.

mod analysis;
mod balance;
mod blame;
mod chances;
mod nogoods;
mod rules;
mod trail;

use std::task::Poll;

use crate::board::{Grid, GridCandidates};
use crate::stop::{Stop, Stopped};
use analysis::Analysis;
use blame::Blame;
use nogoods::Nogoods;
use rules::{Fact, Rules};
use trail::{Reason, Trail};

/// All guesses are taken back each time this many dead ends have passed. What was learned is kept.
const DEAD_ENDS_FOR_A_RESTART: u64 = 32;

/// How many nogoods are stored before some are first forgotten. If there are more variables than
/// this, their number is the limit.
const FIRST_MOST_NOGOODS: usize = 1000;

/// A nogood whose facts came from more guesses than this is not worth passing on.
const MOST_SPREAD_OF_A_LESSON: usize = 8;

/// Finds the solutions of some candidates, each once.
#[derive(Clone)]
pub(super) struct Learner {
    trail: Trail,
    /// How many facts of the trail have had their consequences drawn.
    applied: usize,
    nogoods: Nogoods,
    most_nogoods: usize,
    blame: Blame,
    /// The value that each variable had last.
    last_values: Vec<Fact>,
    dead_ends: u64,
    restarts: u64,
    is_finished: bool,
    /// The nogoods that other learners have yet to get, or `None` if none are shared.
    lessons: Option<Vec<Lesson>>,
}

/// A nogood that is worth passing on to a clone of its learner.
#[derive(Clone)]
pub(super) struct Lesson {
    facts: Vec<Fact>,
    spread: u32,
}

impl Learner {
    pub(super) fn new(candidates: GridCandidates) -> Self {
        let rules = Rules::new(candidates);
        let givens = rules.givens.clone();
        let mut learner = Self {
            applied: 0,
            nogoods: Nogoods::new(rules.variables()),
            most_nogoods: FIRST_MOST_NOGOODS.max(rules.variables()),
            blame: Blame::new(&rules),
            last_values: (0..rules.variables()).map(Fact::of).collect(),
            dead_ends: 0,
            restarts: 0,
            is_finished: rules.is_broken,
            lessons: None,
            trail: Trail::new(rules),
        };
        givens.into_iter().for_each(|fact| learner.assume(fact));
        learner
    }

    pub(super) fn dead_ends(&self) -> u64 {
        self.dead_ends
    }

    /// Takes back all guesses, and makes the next ones in an order that depends on `seed`.
    pub(super) fn shuffle(&mut self, seed: u64) {
        self.go_back(0);
        self.blame.shuffle(seed);
    }

    /// From now on, the best nogoods are kept for [`take_lessons`](Self::take_lessons).
    pub(super) fn keep_lessons(&mut self) {
        self.lessons = Some(Vec::new());
    }

    pub(super) fn take_lessons(&mut self) -> impl Iterator<Item = Lesson> {
        self.lessons.iter_mut().flat_map(|lessons| lessons.drain(..))
    }

    /// Takes back all guesses, and adds a nogood that a clone has learned. It may rule out the
    /// solutions that the clone had already found.
    pub(super) fn adopt(&mut self, lesson: &Lesson) {
        self.go_back(0);
        if lesson.facts.iter().all(|&fact| !self.trail.is_true(!fact)) {
            let mut open = lesson.facts.clone();
            open.retain(|&fact| !self.trail.is_true(fact));
            match open[..] {
                [] => self.is_finished = true,
                [only] => self.assume(!only),
                _ => drop(self.nogoods.add(&open, lesson.spread)),
            }
        }
    }

    /// The next solution, or `None` if there is no other. Each guess is added to `guesses`.
    pub(super) fn next_solution(
        &mut self,
        stop: Stop<'_>,
        guesses: &mut u64,
    ) -> Result<Option<Grid>, Stopped> {
        loop {
            match self.next_within(DEAD_ENDS_FOR_A_RESTART, guesses) {
                Poll::Ready(next) => return Ok(next),
                Poll::Pending if stop() => return Err(Stopped),
                Poll::Pending => {}
            }
        }
    }

    /// The next solution, or `None` if there is no other, or `Pending` after so many `dead_ends`.
    /// Each guess is added to `guesses`.
    pub(super) fn next_within(&mut self, dead_ends: u64, guesses: &mut u64) -> Poll<Option<Grid>> {
        let pause = self.dead_ends.saturating_add(dead_ends);
        while !self.is_finished {
            if self.dead_ends == pause {
                return Poll::Pending;
            } else if let Err(broken) = self.deduce() {
                self.learn_from(broken);
            } else if self.dead_ends / DEAD_ENDS_FOR_A_RESTART > self.restarts {
                self.restart();
            } else if let Some(variable) = self.blame.most_blamed(&self.trail) {
                *guesses += 1;
                // Much follows from a digit in a cell, and little from its absence. In a large grid,
                // that goes for a triad too.
                let is_true = variable < self.trail.rules.placements.len() || self.is_large();
                let fact = if is_true { Fact::of(variable) } else { self.last_values[variable] };
                self.trail.guess(fact);
            } else {
                let solution = self.solution();
                self.forbid(&self.trail.guesses().collect::<Vec<_>>(), Nogoods::FOR_EVER);
                return Poll::Ready(Some(solution));
            }
        }
        Poll::Ready(None)
    }

    fn candidates(&self) -> GridCandidates {
        let mut candidates = self.trail.rules.candidates.clone();
        for (variable, &(cell, digit)) in self.trail.rules.placements.iter().enumerate() {
            if self.trail.is_true(!Fact::of(variable)) {
                candidates.masks[usize::from(cell)] ^= digit;
            }
        }
        candidates
    }

    fn solution(&self) -> Grid {
        let GridCandidates { shape, masks, .. } = self.candidates();
        let mut solution = Grid::empty(shape);
        for (digit, mask) in solution.cells_mut().iter_mut().zip(masks) {
            *digit = mask.trailing_zeros() as u8 + 1;
        }
        solution
    }

    /// Rules out every other candidate. No guess may be pending.
    fn keep_only(&mut self, candidates: &GridCandidates) {
        self.is_finished |= candidates.masks.contains(&0);
        for variable in 0..self.trail.rules.placements.len() {
            let (cell, digit) = self.trail.rules.placements[variable];
            if candidates.masks[usize::from(cell)] & digit == 0 {
                self.assume(!Fact::of(variable));
            }
        }
    }

    /// No guess may be pending.
    fn assume(&mut self, fact: Fact) {
        if self.trail.is_true(!fact) {
            self.is_finished = true;
        } else if !self.trail.is_true(fact) {
            self.trail.push(fact, Reason::Assumed);
        }
    }

    /// Draws every consequence, or fails with what is broken.
    fn deduce(&mut self) -> Result<(), Reason> {
        loop {
            while let Some(&fact) = self.trail.facts.get(self.applied) {
                self.applied += 1;
                self.trail.count(fact);
                self.nogoods.apply(fact, &mut self.trail)?;
            }
            self.trail.apply_full_rules()?;
            if self.applied == self.trail.facts.len() {
                return Ok(());
            }
        }
    }

    fn learn_from(&mut self, broken: Reason) {
        if self.trail.depth() == 0 {
            self.is_finished = true;
            return;
        }
        let trail = &self.trail;
        let nogood = Analysis::new(trail, &self.nogoods).nogood(broken, &mut self.blame);
        let spread = nogood.chunk_by(|&a, &b| trail.depth_of(a) == trail.depth_of(b)).count();
        self.forbid(&nogood, spread as u32);
        if let Some(lessons) = self.lessons.as_mut().filter(|_| spread <= MOST_SPREAD_OF_A_LESSON) {
            lessons.push(Lesson { facts: nogood, spread: spread as u32 });
        }
        self.blame.age();
        self.dead_ends += 1;
    }

    /// Takes a nogood of true facts, latest first. Goes back to where all but that one were true,
    /// and makes it false.
    fn forbid(&mut self, nogood: &[Fact], spread: u32) {
        match *nogood {
            [] => self.is_finished = true,
            [only] => {
                self.go_back(0);
                self.trail.push(!only, Reason::Assumed);
            }
            [last, before, ..] => {
                self.go_back(self.trail.depth_of(before));
                self.trail.push(!last, self.nogoods.add(nogood, spread));
            }
        }
    }

    fn go_back(&mut self, depth: usize) {
        self.trail.go_back(depth).for_each(|fact| self.last_values[fact.variable()] = fact);
        self.applied = self.applied.min(self.trail.facts.len());
    }

    fn restart(&mut self) {
        self.go_back(0);
        self.restarts += 1;
        if self.nogoods.len() > self.most_nogoods {
            self.nogoods.forget_half();
            self.most_nogoods += self.most_nogoods / 10;
        }
        if self.is_large() && self.restarts.is_power_of_two() {
            let rules = &self.trail.rules;
            self.blame.favour(&chances::estimate(rules, &self.candidates()), rules);
        }
        // A proof by counting costs as much as dozens of dead ends, and seldom finds more when it
        // is repeated. A large grid takes hundreds of dead ends even if it hides no contradiction,
        // so its first proof comes later.
        let is_due = self.restarts.is_power_of_two() && self.restarts.ilog2().is_multiple_of(2);
        if is_due && (!self.is_large() || self.restarts >= 16) {
            self.keep_only(&balance::narrowed(self.candidates()));
        }
    }

    fn is_large(&self) -> bool {
        self.trail.rules.candidates.shape.size() > 9
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::SplitMix64;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::Generator;
    use crate::board::{Board, Candidates, Masks};
    use crate::solve::{Solutions, Start};

    /// A grid with some wrong candidates in each cell, and every other time one right one missing.
    fn pencilmarks(index: u64) -> Candidates {
        let mut random = SplitMix64::seed_from_u64(index);
        let mut candidates = Candidates::from(&Generator::new(2).grid(index));
        let right = candidates.0[40];
        for (cell, mask) in (0..).zip(&mut candidates.0) {
            while mask.count_ones() < 4 + u32::from(cell % 4 == 0) {
                *mask |= 1 << (random.next_u32() % 9);
            }
        }
        candidates.0[40] ^= right * (index % 2) as u16;
        candidates
    }

    #[test]
    fn it_finds_the_solutions_of_the_plain_search() {
        let (mut counts, mut has_forgotten) = (Vec::new(), false);
        for candidates in (0..60).map(pencilmarks) {
            let mut expected: Vec<Board> = Solutions::new(Start::Candidates(&candidates)).collect();
            let mut learner = Learner { most_nogoods: 20, ..Learner::new(candidates.into()) };
            let mut found = Vec::new();
            loop {
                match learner.next_within(5, &mut 0) {
                    Poll::Ready(Some(solution)) => found.push(solution.to_board().unwrap()),
                    Poll::Ready(None) => break,
                    Poll::Pending => {}
                }
            }
            expected.sort_by_key(|board| board.0);
            found.sort_by_key(|board| board.0);
            assert_eq!(found, expected);
            has_forgotten |= learner.most_nogoods > 20;
            counts.push(found.len());
        }
        assert!(has_forgotten);
        assert!(counts.contains(&0) && counts.iter().any(|&count| count > 2), "{counts:?}");
    }

    #[test]
    fn counting_keeps_every_solution() {
        let mut removed = 0;
        for index in (0..200).step_by(2) {
            let (mut candidates, grid) = (pencilmarks(index), Generator::new(2).grid(index));
            let known = index as usize / 10;
            candidates.0[..known].copy_from_slice(&Candidates::from(&grid).0[..known]);
            let narrowed = balance::narrowed(candidates.into());
            assert!(narrowed.allow(&grid.0), "{grid}");
            removed += (0..81).filter(|&cell| candidates.get(cell) != narrowed.get(cell)).count();
        }
        assert!(removed > 1000, "{removed}");
    }
}
