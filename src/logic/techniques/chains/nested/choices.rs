//! The rules of Sudoku as choices: sets of candidates, of which exactly one holds.

use super::super::cases::Cases;
use super::super::links::{Kind, Links};
use super::super::set::Set;
use super::super::trial::homes_of;

use crate::logic::layout::Layout;
use crate::logic::marks::Marks;
use crate::logic::{Fact, Place};

/// On a board: one for each cell, and then one for each digit of each unit.
const CHOICES: usize = 81 + 27 * 9;

/// The choices of the marks that a step starts from. Inner chains keep the same numbering.
pub(super) struct Choices<'a, L: Place, const W: usize> {
    pub(super) marks: &'a Marks<L>,
    pub(super) links: Links<'a, L, W>,
    pub(super) members: L::List<Set<W>, CHOICES>,
    /// For each candidate, its choices: its cell, box, row and column, and any other units.
    pub(super) homes: Vec<L::List<u16, 4>>,
    /// For each candidate, those that it rules out.
    pub(super) rivals: Vec<Set<W>>,
}

impl<'a, L: Place, const W: usize> Choices<'a, L, W> {
    pub(super) fn new(marks: &'a Marks<L>) -> Self {
        let (links, layout) = (Links::new(marks), &marks.layout);
        let (span, size) = (layout.span(), layout.size());
        let count = span + layout.unit_count() * size;
        let members = L::list(count, |choice| links.of_cases(cases(marks, choice)));
        let homes = (links.candidates.iter())
            .map(|candidate| {
                let (cell, digit) = candidate.indices();
                let in_units = homes_of(marks, cell).map(|(unit, _)| span + size * unit + digit);
                let mut all = std::iter::once(cell).chain(in_units);
                L::list(1 + layout.homes(cell).len(), |_| all.next().unwrap_or(cell) as u16)
            })
            .collect();
        let rivals = (0..links.candidates.len()).map(|id| links.weak(id, Kind::Mixed)).collect();
        Self { marks, links, members, homes, rivals }
    }

    pub(super) fn fact(&self, id: usize, holds: bool) -> Fact<L> {
        Fact { candidate: self.links.candidates[id], holds }
    }

    /// The position before any assumption.
    pub(super) fn start(&self) -> Position<L, W> {
        let alive = Set::below(self.homes.len());
        let tally =
            |members: Set<W>| Tally(members.iter().map(Tally::share).fold(0, u16::wrapping_add));
        let tallies = L::list(self.members.as_ref().len(), |choice| tally(self.members[choice]));
        Position { alive, held: Set::EMPTY, tallies, watched: alive }
    }
}

pub(super) fn cases<L: Place>(marks: &Marks<L>, choice: usize) -> Cases {
    let size = marks.layout.size();
    match choice.checked_sub(marks.layout.span()) {
        None => Cases::DigitsOf { cell: choice },
        Some(rest) => Cases::PlacesOf { digit: rest % size, unit: rest / size },
    }
}

/// What is known under some assumptions.
#[derive(Clone)]
pub(super) struct Position<L: Place, const W: usize> {
    /// The candidates that are not ruled out, and those of them that hold.
    pub(super) alive: Set<W>,
    pub(super) held: Set<W>,
    pub(super) tallies: L::List<Tally, CHOICES>,
    /// The candidates whose elimination can force a single. The tallies are not updated for others.
    pub(super) watched: Set<W>,
}

impl<L: Place, const W: usize> Position<L, W> {
    /// Makes only the choices that have two members able to force a single, as in a static chain.
    pub(super) fn ignore_large_choices(&mut self, choices: &Choices<L, W>) {
        self.watched = Set::EMPTY;
        for (tally, &members) in self.tallies.as_mut().iter_mut().zip(choices.members.as_ref()) {
            if tally.count() == 2 {
                self.watched |= members;
            } else {
                *tally = Tally::IGNORED;
            }
        }
    }
}

/// The members that a choice has left: how many in the low six bits, and the sum of their numbers
/// above those. When one is left, the sum is its number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally(u16);

impl Tally {
    /// The tally of a choice that must never force a single: its count is too high to fall to one.
    pub(super) const IGNORED: Self = Self(63);

    #[inline(always)]
    fn share(id: usize) -> u16 {
        (id as u16) << 6 | 1
    }

    #[inline(always)]
    pub(super) fn count(self) -> u16 {
        self.0 & 63
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, id: usize) {
        self.0 = self.0.wrapping_sub(Self::share(id));
    }

    /// The last member, if no other is left.
    #[inline(always)]
    pub(super) fn last(self) -> Option<usize> {
        (self.count() == 1).then_some(usize::from(self.0 >> 6))
    }
}
