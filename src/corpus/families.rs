//! Families: the puzzles of a corpus that are linked through relatives.
//!
//! Two puzzles are *relatives* if they are equivalent, or have equivalent solutions, or become
//! equivalent when each loses one clue, or have a tag in common, such as the walk that found them.
//! 4x4 and 6x6 have so few classes of solutions that the second and third rule do not hold there.

use std::collections::HashMap;

use super::classes::{Classes, Equivalence, Key, Keys};
use super::links;
use crate::board::{Grid, Shape};
use crate::error::Refusal;
use crate::solve::{Outcome, Status};

/// What has made two records one family.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Link {
    Puzzle,
    Solution,
    OneClue,
    Walk,
    Group,
}

/// What a worker finds out about a run of puzzles, for [`Families::add`].
#[derive(Default)]
pub(crate) struct Members {
    /// A board that is equivalent to the puzzle, and the same for all that are.
    puzzles: Keys,
    /// What `--by solution` goes by, or in a small grid the very solution.
    solutions: Keys,
    has_doubtful: bool,
}

impl Members {
    pub(crate) fn push(&mut self, puzzle: &Grid, outcome: &Outcome<Grid>) {
        let solution = outcome.solution.as_ref().filter(|_| outcome.status == Status::Unique);
        if let Some((solution, puzzle)) = solution.and_then(Grid::as_board).zip(puzzle.as_board())
            && let Some([solution, puzzle]) = solution.canonical_with(puzzle)
        {
            self.puzzles.push(&puzzle.into());
            self.solutions.push(&solution.into());
        } else {
            // At the other sizes a solution has no form, or else is not to be put in it.
            let form = Equivalence::Puzzle.representative(puzzle, outcome);
            self.puzzles.push(&form);
            let of_board = solution.and_then(Grid::as_board).map(|it| it.canonical().into());
            self.solutions.push(of_board.as_ref().or(solution).unwrap_or(&form));
        }
        self.has_doubtful |= outcome.status != Status::Unique;
    }
}

/// Whether the shape has so few classes of solutions that only equivalent puzzles are relatives.
pub(crate) fn is_small(shape: Shape) -> bool {
    shape.size() <= 6
}

/// A *member* is a class of equivalent puzzles, by its number in order of arrival. A family has the
/// number of its first member.
#[derive(Default)]
pub(crate) struct Families {
    puzzles: Classes,
    solutions: Classes,
    /// For each member, its solution. For each solution, the first member that has it.
    solution_of: Vec<u32>,
    first_with: Vec<u32>,
    /// For each member, an earlier one of its family, or itself.
    earlier: Vec<u32>,
    walks: HashMap<(String, String), u32>,
    groups: HashMap<String, u32>,
    has_doubtful: bool,
    /// How often each kind of [`Link`] has joined two families.
    pub(crate) links: [u64; 5],
    /// In a small grid, the records whose very solution an earlier one has.
    pub(crate) shared_solutions: u64,
}

impl Families {
    /// Adds some puzzles, and gives the member of each.
    pub(crate) fn add(&mut self, new: &Members) -> Result<Vec<u32>, Refusal> {
        self.has_doubtful |= new.has_doubtful;
        let keys = new.puzzles.iter().zip(new.solutions.iter());
        keys.map(|(puzzle, solution)| self.add_one(puzzle, solution)).collect()
    }

    fn add_one(&mut self, puzzle: Key<'_>, solution: Key<'_>) -> Result<u32, Refusal> {
        let (next, is_small) = (self.earlier.len() as u32, is_small(puzzle.0));
        let (known, shared) = (self.puzzles.insert(puzzle)?, self.solutions.insert(solution)?);
        self.shared_solutions += u64::from(is_small && shared.is_some());
        if shared.is_none() {
            self.first_with.push(known.map_or(next, |member| member as u32));
        }
        if let Some(member) = known {
            self.links[Link::Puzzle as usize] += 1;
            return Ok(member as u32);
        }
        self.earlier.push(next);
        self.solution_of.push(shared.unwrap_or(self.first_with.len() - 1) as u32);
        if let Some(solution) = shared.filter(|_| !is_small) {
            self.join(self.first_with[solution], next, Link::Solution);
        }
        Ok(next)
    }

    /// Notes that a member has this value in the column `walk` of an input.
    pub(crate) fn add_walk(&mut self, member: u32, input: &str, walk: String) {
        if !is_small(self.puzzles.get(member as usize).shape()) {
            let first = *self.walks.entry((input.into(), walk)).or_insert(member);
            self.join(first, member, Link::Walk);
        }
    }

    /// Notes that a member is in a group that the user wants to be kept together.
    pub(crate) fn add_group(&mut self, member: u32, group: String) {
        let first = *self.groups.entry(group).or_insert(member);
        self.join(first, member, Link::Group);
    }

    /// Makes the last links, on the current rayon pool. No puzzle can be added afterwards.
    /// `None` if stopped.
    pub(crate) fn settle(&mut self, stop: &(dyn Fn() -> bool + Sync)) -> Option<()> {
        self.puzzles.close();
        self.solutions.close();
        self.first_with = Vec::new();
        let puzzles = std::mem::take(&mut self.puzzles);
        let search = links::LinkFinder {
            puzzles: &puzzles,
            takes: |shape| !is_small(shape) && shape.is_supported(),
            are_unique: !self.has_doubtful,
        };
        search.run(stop, |one, other| self.join(one as u32, other as u32, Link::OneClue))?;
        self.puzzles = puzzles;
        for member in 0..self.earlier.len() {
            self.earlier[member] = self.earlier[self.earlier[member] as usize];
        }
        Some(())
    }

    pub(crate) fn members(&self) -> usize {
        self.earlier.len()
    }

    pub(crate) fn count(&self) -> u64 {
        self.members() as u64 - self.links[Link::Solution as usize..].iter().sum::<u64>()
    }

    /// Once they are [settled](Self::settle).
    pub(crate) fn family_of(&self, member: u32) -> usize {
        self.earlier[member as usize] as usize
    }

    /// For each family by its number, what `of_grid` gives for the least board that stands for a
    /// member. If it has groups, what `of_group` gives for the least of those.
    pub(crate) fn by_least<T: Copy>(
        &self,
        of_grid: impl Fn(&Grid) -> T,
        of_group: impl Fn(&str) -> T,
    ) -> Vec<T> {
        let board =
            |member: u32| match self.solutions.get(self.solution_of[member as usize] as usize) {
                solution
                    if is_small(solution.shape())
                        && is_small(self.puzzles.get(member as usize).shape()) =>
                {
                    self.puzzles.get(member as usize)
                }
                solution => solution,
            };
        let mut least: Vec<u32> = (0..self.members() as u32).collect();
        for member in 0..self.members() as u32 {
            let so_far = &mut least[self.family_of(member)];
            if *so_far != member && board(member) < board(*so_far) {
                *so_far = member;
            }
        }
        let mut results: Vec<T> = least.into_iter().map(|it| of_grid(&board(it))).collect();
        let mut groups: Vec<_> = self.groups.iter().collect();
        groups.sort_unstable();
        for (group, &member) in groups.into_iter().rev() {
            results[self.family_of(member)] = of_group(group);
        }
        results
    }

    fn join(&mut self, one: u32, other: u32, link: Link) {
        let [one, other] = [one, other].map(|mut member| {
            while self.earlier[member as usize] != member {
                let further = self.earlier[self.earlier[member as usize] as usize];
                (self.earlier[member as usize], member) = (further, further);
            }
            member
        });
        self.earlier[one.max(other) as usize] = one.min(other);
        self.links[link as usize] += u64::from(one != other);
    }
}
