//! The links between candidates.
//!
//! Two candidates of a cell, or of a digit in a unit, have a *weak* link: if one holds, the other
//! does not. If there is no third, the link is also *strong*: if one does not hold, the other does.

use super::cases::Cases;
use super::set::Set;
use crate::board::CellSet;
use crate::logic::chain::{Chain, Ground};
use crate::logic::marks::Marks;
use crate::logic::mask::{count, ones, with_count};
use crate::logic::unit::Units;
use crate::logic::{Candidate, Fact, Inference, Unit};

/// The candidates of some marks, numbered cell by cell, with their links.
pub(super) struct Links<'a, const W: usize> {
    marks: &'a Marks,
    pub(super) candidates: Vec<Candidate>,
    /// The number of each cell's first candidate.
    firsts: [u16; 82],
    in_unit: [Set<W>; 27],
    of_digit: [Set<W>; 9],
    /// The strong links: first those within cells, then those within units.
    strong: Vec<[u16; 2]>,
    strong_in_cells: usize,
    /// The candidates with a strong link in their cell, and those with one in a unit.
    linked: [Set<W>; 2],
}

/// The links that a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Those within units, and so of one digit.
    X,
    /// Weak links within units, strong links within cells.
    Y,
    Mixed,
}

impl<'a, const W: usize> Links<'a, W> {
    pub(super) fn new(marks: &'a Marks) -> Self {
        let mut links = Self {
            marks,
            candidates: Vec::with_capacity(64 * W),
            firsts: [0; 82],
            in_unit: [Set::EMPTY; 27],
            of_digit: [Set::EMPTY; 9],
            strong: Vec::with_capacity(128),
            strong_in_cells: 0,
            linked: [Set::EMPTY; 2],
        };
        for cell in 0..81 {
            links.firsts[cell + 1] = links.firsts[cell] + count(marks.digits(cell)) as u16;
        }
        for cell in marks.with_at_least()[0] {
            let own = links.of_cell(cell);
            for (unit, _) in Unit::homes_of(cell) {
                links.in_unit[unit.index()] |= own;
            }
            for digit in ones(marks.digits(cell)) {
                links.of_digit[digit] |= Set::only(links.candidates.len());
                links.candidates.push(Candidate::at(cell, digit));
            }
        }
        let firsts = marks.bivalue().map(|cell| links.firsts[cell]);
        links.strong.extend(firsts.map(|first| [first, first + 1]));
        links.strong_in_cells = links.strong.len();
        for unit in Units::ALL.iter() {
            for digit in ones(with_count(marks.places(unit), 2)) {
                let places = marks.places(unit)[digit];
                let number = |slot: u32| links.number(unit.cell(slot as usize), digit);
                links.strong.push([number(places.trailing_zeros()), number(places.ilog2())]);
            }
        }
        links.linked = [Kind::Y, Kind::X].map(|kind| {
            let ends = links.strong(kind).as_flattened();
            ends.iter().fold(Set::EMPTY, |linked, &id| linked | Set::only(id.into()))
        });
        links
    }

    #[inline]
    fn number(&self, cell: usize, digit: usize) -> u16 {
        self.firsts[cell] + count(self.marks.digits(cell) & ((1 << digit) - 1)) as u16
    }

    /// The number of one of the candidates.
    #[inline]
    pub(super) fn id(&self, candidate: Candidate) -> usize {
        let (cell, digit) = candidate.indices();
        self.number(cell, digit).into()
    }

    #[inline]
    pub(super) fn cell(&self, id: usize) -> usize {
        self.candidates[id].location.index()
    }

    #[inline]
    pub(super) fn of_cell(&self, cell: usize) -> Set<W> {
        Set::below(self.firsts[cell + 1].into()) - Set::below(self.firsts[cell].into())
    }

    #[inline]
    pub(super) fn of_cases(&self, cases: Cases) -> Set<W> {
        match cases {
            Cases::DigitsOf { cell } => self.of_cell(cell),
            Cases::PlacesOf { digit, unit } => self.in_unit[unit.index()] & self.of_digit[digit],
        }
    }

    pub(super) fn of_candidates(&self, candidates: impl Iterator<Item = Candidate>) -> Set<W> {
        candidates.fold(Set::EMPTY, |all, candidate| all | Set::only(self.id(candidate)))
    }

    pub(super) fn of_digits(&self, digits: u16) -> Set<W> {
        ones(digits).fold(Set::EMPTY, |all, digit| all | self.of_digit[digit])
    }

    /// The candidates that one has a weak link to.
    #[inline(always)]
    pub(super) fn weak(&self, id: usize, kind: Kind) -> Set<W> {
        let (cell, digit) = self.candidates[id].indices();
        let [a, b, c] = Unit::homes_of(cell);
        let seen =
            self.in_unit[a.0.index()] | self.in_unit[b.0.index()] | self.in_unit[c.0.index()];
        let peers = seen & self.of_digit[digit];
        (if kind == Kind::Mixed { peers | self.of_cell(cell) } else { peers }) - Set::only(id)
    }

    /// The two ends of each strong link.
    pub(super) fn strong(&self, kind: Kind) -> &[[u16; 2]] {
        match kind {
            Kind::X => &self.strong[self.strong_in_cells..],
            Kind::Y => &self.strong[..self.strong_in_cells],
            Kind::Mixed => &self.strong,
        }
    }

    /// The candidates that have a strong link, which alone can be in the middle of a chain.
    pub(super) fn linked(&self, kind: Kind) -> Set<W> {
        let [in_cells, in_units] = self.linked;
        match kind {
            Kind::X => in_units,
            Kind::Y => in_cells,
            Kind::Mixed => in_cells | in_units,
        }
    }

    /// The candidates that a cycle through cells might use: each must see another of them.
    pub(super) fn in_y_cycles(&self) -> Set<W> {
        let ends =
            |&[a, b]: &[u16; 2]| [self.weak(a.into(), Kind::Y), self.weak(b.into(), Kind::Y)];
        let own = |&[a, b]: &[u16; 2]| Set::only(a.into()) | Set::only(b.into());
        let mut cells: Vec<_> =
            self.strong(Kind::Y).iter().map(|link| (own(link), ends(link))).collect();
        let mut left = self.linked(Kind::Y);
        loop {
            let before = left;
            cells.retain(|&(own, [a, b])| {
                let is_kept = !(a & left).is_empty() & !(b & left).is_empty();
                left = if is_kept { left } else { left - own };
                is_kept
            });
            if left == before {
                return left;
            }
        }
    }

    /// The chain through `path`, whose candidates alternate between holding and not holding.
    pub(super) fn chain(&self, path: &[usize]) -> Chain {
        let link = |(at, &id): (usize, &usize)| {
            let fact = Fact { candidate: self.candidates[id], holds: at % 2 == 0 };
            let cause = at.checked_sub(1);
            let ground = cause.map_or(Ground::Assumed, |cause| self.ground(path[cause], fact));
            Inference::new(fact, cause.into_iter().collect(), ground)
        };
        path.iter().enumerate().map(link).collect()
    }

    fn ground(&self, cause: usize, fact: Fact) -> Ground {
        let (cell, digit) = fact.candidate.indices();
        let cells = CellSet::only(cell) | CellSet::only(self.cell(cause));
        let is_enough = |&unit: &Unit| !fact.holds || count(self.marks.places(unit)[digit]) == 2;
        let unit = Units::shared_by(cells).iter().find(is_enough);
        unit.filter(|_| cells.has_several()).map_or(Ground::Cell, Ground::Unit)
    }
}
