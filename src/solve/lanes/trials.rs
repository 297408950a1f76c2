//! Trials: the same candidates under many assumptions at once, followed by singles alone.
//!
//! Here a lane is one bit. Each candidate has a vector that says in which lanes it is still alive,
//! and another that says in which it holds.
//!
//! ```text
//!                 lane 0   lane 1   lane 2
//! r1c1 is 3       alive    holds    -          lane 1 assumes that r1c1 is 3,
//! r1c1 is 5       alive    -        holds      and lane 2 that it is 5
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};

use crate::board::{BitSet, Candidates, IndexSet};

/// A candidate is `9 * cell + digit`, both from 0.
const CANDIDATES: usize = 729;

/// A *choice* is a set of candidates of which exactly one holds: those of a cell, or those of a
/// digit in a row, a column or a box.
static CHOICES: [[u16; 9]; 324] = {
    let mut choices = [[0; 9]; 324];
    let mut candidate = 0;
    while candidate < CANDIDATES {
        let (row, column, digit) = (candidate / 81, candidate / 9 % 9, candidate % 9);
        let (own_box, slot) = (row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
        choices[9 * row + column][digit] = candidate as u16;
        choices[81 + 9 * row + digit][column] = candidate as u16;
        choices[162 + 9 * column + digit][row] = candidate as u16;
        choices[243 + 9 * own_box + digit][slot] = candidate as u16;
        candidate += 1;
    }
    choices
};

pub(crate) const LANES: usize = 256;

/// A set of lanes.
pub(crate) type Lanes = BitSet<{ LANES / 64 }>;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Mark {
    alive: Lanes,
    held: Lanes,
}

pub(crate) struct Trials {
    /// Padded, so that masking an index spares its check.
    marks: Box<[Mark; CANDIDATES.next_power_of_two()]>,
    /// The candidates that the lanes started with.
    start: Candidates,
    /// For each size from 2 up, the members of the choices that started with so many. Choices of
    /// one size share a loop of fixed length, which the CPU never mispredicts.
    open: [Vec<u16>; 8],
    /// The lanes that have met a contradiction.
    pub(crate) dead: Lanes,
}

impl Trials {
    pub(crate) fn new() -> Self {
        let marks = Box::new([Mark { alive: Lanes::EMPTY, held: Lanes::EMPTY }; _]);
        Self { marks, start: Candidates([0; 81]), open: Default::default(), dead: Lanes::ALL }
    }

    /// Gives every lane these candidates, and no assumption.
    pub(crate) fn reset(&mut self, start: &Candidates) {
        (self.start, self.dead) = (*start, Lanes::EMPTY);
        self.open.iter_mut().for_each(Vec::clear);
        let mut is_alive = [false; CANDIDATES];
        for candidate in start.numbers() {
            is_alive[candidate] = true;
            self.marks[candidate] = Mark { alive: Lanes::ALL, held: Lanes::EMPTY };
        }
        for choice in &CHOICES {
            let (mut members, mut size) = ([0; 9], 0);
            for &candidate in choice {
                members[size] = candidate;
                size += usize::from(is_alive[usize::from(candidate)]);
            }
            match size {
                0 => self.dead = Lanes::ALL,
                1 => self.marks[usize::from(members[0])].held = Lanes::ALL,
                _ => {
                    // Copying all nine is quicker than copying a number that varies.
                    let open = &mut self.open[size - 2];
                    open.extend(members);
                    open.truncate(open.len() - (9 - size));
                }
            }
        }
    }

    /// Assumes in one lane that a candidate holds.
    pub(crate) fn assume(&mut self, lane: usize, candidate: usize) {
        self.marks[candidate].held.insert(lane);
    }

    /// Takes a candidate from every lane.
    pub(crate) fn eliminate(&mut self, candidate: usize) {
        self.marks[candidate] = Mark { alive: Lanes::EMPTY, held: Lanes::EMPTY };
    }

    /// The lanes that have a candidate alive, dead lanes among them.
    pub(crate) fn alive(&self, candidate: usize) -> Lanes {
        self.marks[candidate].alive
    }

    /// Takes a candidate from every lane but those `kept`.
    pub(crate) fn restrict(&mut self, candidate: usize, kept: Lanes) {
        let Mark { alive, held } = self.marks[candidate];
        self.marks[candidate] = Mark { alive: alive & kept, held: held & kept };
    }

    /// Revises each choice once. False if nothing changed in any lane that is not dead.
    pub(crate) fn sweep(&mut self) -> bool {
        dispatch!(Level::new(), simd => self.sweep_on(simd))
    }

    #[inline(always)]
    fn sweep_on<S: Simd>(&mut self, simd: S) -> bool {
        let mut news = News { changed: load(simd, Lanes::EMPTY), living: !load(simd, self.dead) };
        let [two, three, four, five, six, seven, eight, nine] = &self.open;
        let marks = &mut *self.marks;
        revise_all(simd, two.chunks_exact(2), marks, &mut news);
        revise_all(simd, three.chunks_exact(3), marks, &mut news);
        revise_all(simd, four.chunks_exact(4), marks, &mut news);
        for (members, size) in [five, six, seven, eight, nine].into_iter().zip(5..) {
            revise_all(simd, members.chunks_exact(size), marks, &mut news);
        }
        self.dead = BitSet((!news.living).into());
        BitSet((news.changed & news.living).into()) != Lanes::EMPTY
    }

    /// The candidates that a lane has left.
    pub(crate) fn candidates(&self, lane: usize) -> Candidates {
        let mut left = Candidates([0; 81]);
        for candidate in self.start.numbers() {
            let is_alive = self.marks[candidate].alive.contains(lane);
            left.0[candidate / 9] |= u16::from(is_alive) << (candidate % 9);
        }
        left
    }

    /// Whether, now that sweeps change nothing, some lane that is not dead has filled every cell.
    pub(crate) fn has_solved_any(&self) -> bool {
        let unsolved = self.start.numbers().fold(self.dead, |unsolved, candidate| {
            let Mark { alive, held } = self.marks[candidate];
            unsolved | (alive - held)
        });
        unsolved != Lanes::ALL
    }
}

/// The lanes that a sweep has changed, and those that have met no contradiction.
struct News<S: Simd> {
    changed: u64x4<S>,
    living: u64x4<S>,
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: Lanes) -> u64x4<S> {
    u64x4::load_array(simd, lanes.0)
}

/// In each choice, a member that holds rules out the others, and the last member holds.
#[inline(always)]
fn revise_all<'a, S: Simd, const N: usize>(
    simd: S,
    choices: impl Iterator<Item = &'a [u16]>,
    marks: &mut [Mark; N],
    news: &mut News<S>,
) {
    for members in choices {
        let [mut once, mut twice, mut taken] = [load(simd, Lanes::EMPTY); 3];
        for &member in members {
            let mark = &marks[usize::from(member) % N];
            let alive = load(simd, mark.alive);
            twice |= once & alive;
            once |= alive;
            // XOR, not OR: two members that both hold then rule each other out.
            taken ^= load(simd, mark.held);
        }
        news.living &= once;
        for &member in members {
            let mark = &mut marks[usize::from(member) % N];
            let (alive, held) = (load(simd, mark.alive), load(simd, mark.held));
            let (lost, won) = (alive & (taken ^ held), alive & !twice & !held);
            news.changed |= lost | won;
            *mark =
                Mark { alive: BitSet((alive ^ lost).into()), held: BitSet((held | won).into()) };
        }
    }
}
