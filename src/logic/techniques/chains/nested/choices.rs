//! The rules of Sudoku as choices: sets of candidates, of which exactly one holds.

use super::super::cases::Cases;
use super::super::links::{Kind, Links};
use super::super::set::Set;
use crate::logic::marks::Marks;
use crate::logic::{Fact, Unit};

/// One for each cell, and then one for each digit of each unit.
pub(super) const CHOICES: usize = 81 + 27 * 9;

/// The choices of the marks that a step starts from. Inner chains keep the same numbering.
pub(super) struct Choices<'a, const W: usize> {
    pub(super) marks: &'a Marks,
    pub(super) links: Links<'a, W>,
    pub(super) members: [Set<W>; CHOICES],
    /// For each candidate, its four choices: its cell, box, row and column.
    pub(super) homes: Vec<[u16; 4]>,
    /// For each candidate, the other members of its four choices.
    pub(super) rivals: Vec<Set<W>>,
}

impl<'a, const W: usize> Choices<'a, W> {
    pub(super) fn new(marks: &'a Marks) -> Self {
        let links = Links::new(marks);
        let members = std::array::from_fn(|choice| links.of_cases(cases(choice)));
        let homes = (links.candidates.iter())
            .map(|candidate| {
                let (cell, digit) = candidate.indices();
                let [own_box, column, row] =
                    Unit::homes_of(cell).map(|(unit, _)| 81 + 9 * unit.index() + digit);
                [cell, own_box, row, column].map(|choice| choice as u16)
            })
            .collect();
        let rivals = (0..links.candidates.len()).map(|id| links.weak(id, Kind::Mixed)).collect();
        Self { marks, links, members, homes, rivals }
    }

    pub(super) fn fact(&self, id: usize, holds: bool) -> Fact {
        Fact { candidate: self.links.candidates[id], holds }
    }

    /// The position before any assumption.
    pub(super) fn start(&self) -> Position<W> {
        let alive = Set::below(self.homes.len());
        let tally =
            |members: Set<W>| Tally(members.iter().map(Tally::share).fold(0, u16::wrapping_add));
        Position { alive, held: Set::EMPTY, tallies: self.members.map(tally), watched: alive }
    }
}

pub(super) fn cases(choice: usize) -> Cases {
    match choice.checked_sub(81) {
        None => Cases::DigitsOf { cell: choice },
        Some(rest) => Cases::PlacesOf { digit: rest % 9, unit: Unit::from_index(rest / 9) },
    }
}

/// What is known under some assumptions.
#[derive(Clone)]
pub(super) struct Position<const W: usize> {
    /// The candidates that are not ruled out, and those of them that hold.
    pub(super) alive: Set<W>,
    pub(super) held: Set<W>,
    pub(super) tallies: [Tally; CHOICES],
    /// The candidates whose elimination can force a single. The tallies are not updated for others.
    pub(super) watched: Set<W>,
}

impl<const W: usize> Position<W> {
    /// Makes only the choices that have two members able to force a single, as in a static chain.
    pub(super) fn ignore_large_choices(&mut self, choices: &Choices<W>) {
        self.watched = Set::EMPTY;
        for (tally, &members) in self.tallies.iter_mut().zip(&choices.members) {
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
#[derive(Clone, Copy)]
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
