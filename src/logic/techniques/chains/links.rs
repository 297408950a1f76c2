//! The links between candidates.
//!
//! Two candidates of a cell, or of a digit in a unit, have a *weak* link: if one holds, the other
//! does not. If there is no third, the link is also *strong*: if one does not hold, the other does.

use super::cases::Cases;
use super::set::Set;
use crate::board::IndexSet;
use crate::logic::chain::{Chain, Ground};
use crate::logic::marks::Marks;
use crate::logic::mask::ones;

use crate::logic::layout::Layout;
use crate::logic::{Candidate, Fact, Inference, Place};

/// The candidates of some marks, numbered cell by cell, with their links.
pub(super) struct Links<'a, L: Place, const W: usize> {
    pub(super) marks: &'a Marks<L>,
    pub(super) candidates: Vec<Candidate<L>>,
    /// The number of each cell's first candidate.
    firsts: L::List<u16, 82>,
    in_unit: L::List<Set<W>, 27>,
    of_digit: L::List<Set<W>, 9>,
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

impl<'a, L: Place, const W: usize> Links<'a, L, W> {
    pub(super) fn new(marks: &'a Marks<L>) -> Self {
        let mut links = Self {
            marks,
            candidates: Vec::with_capacity(64 * W),
            firsts: L::list(marks.layout.span() + 1, |_| 0),
            in_unit: L::list(marks.layout.unit_count(), |_| Set::EMPTY),
            of_digit: L::list(marks.layout.size(), |_| Set::EMPTY),
            strong: Vec::with_capacity(128),
            strong_in_cells: 0,
            linked: [Set::EMPTY; 2],
        };
        for cell in 0..marks.layout.span() {
            links.firsts[cell + 1] = links.firsts[cell] + L::count(marks.digits(cell)) as u16;
        }
        for cell in marks.with_at_least()[0] {
            let own = links.of_cell(cell);
            for &(unit, _) in marks.layout.homes(cell) {
                links.in_unit[unit.into()] |= own;
            }
            for digit in ones(marks.digits(cell)) {
                links.of_digit[digit] |= Set::only(links.candidates.len());
                links.candidates.push(Candidate::at(cell, digit));
            }
        }
        let firsts = marks.bivalue().map(|cell| links.firsts[cell]);
        links.strong.extend(firsts.map(|first| [first, first + 1]));
        links.strong_in_cells = links.strong.len();
        for unit in marks.layout.all_units() {
            for digit in ones(marks.with_places(unit, 2)) {
                let places = marks.places(unit, digit);
                let number =
                    |slot: u32| links.number(marks.layout.cell_at(unit, slot as usize), digit);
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
        self.firsts[cell] + L::count(self.marks.digits(cell) & ((1 << digit) - 1)) as u16
    }

    /// The number of one of the candidates.
    #[inline]
    pub(super) fn id(&self, candidate: Candidate<L>) -> usize {
        let (cell, digit) = candidate.indices();
        self.number(cell, digit).into()
    }

    #[inline]
    pub(super) fn cell(&self, id: usize) -> usize {
        self.candidates[id].location.cell()
    }

    #[inline]
    pub(super) fn of_cell(&self, cell: usize) -> Set<W> {
        Set::below(self.firsts[cell + 1].into()) - Set::below(self.firsts[cell].into())
    }

    #[inline]
    pub(super) fn of_cases(&self, cases: Cases) -> Set<W> {
        match cases {
            Cases::DigitsOf { cell } => self.of_cell(cell),
            Cases::PlacesOf { digit, unit } => self.in_unit[unit] & self.of_digit[digit],
        }
    }

    pub(super) fn of_candidates(&self, candidates: impl Iterator<Item = Candidate<L>>) -> Set<W> {
        candidates.fold(Set::EMPTY, |all, candidate| all | Set::only(self.id(candidate)))
    }

    pub(super) fn of_digits(&self, digits: u32) -> Set<W> {
        ones(digits).fold(Set::EMPTY, |all, digit| all | self.of_digit[digit])
    }

    /// The candidates that one has a weak link to.
    #[inline(always)]
    pub(super) fn weak(&self, id: usize, kind: Kind) -> Set<W> {
        let (cell, digit) = self.candidates[id].indices();
        let (layout, mut seen) = (&self.marks.layout, Set::EMPTY);
        layout.homes(cell).iter().for_each(|&(unit, _)| seen |= self.in_unit[unit.into()]);
        layout.loose_peers(cell).iter().for_each(|&peer| seen |= self.of_cell(peer.into()));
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
                let is_kept = a.meets(left) & b.meets(left);
                left = if is_kept { left } else { left - own };
                is_kept
            });
            if left == before {
                return left;
            }
        }
    }

    /// The chain through `path`, whose candidates alternate between holding and not holding.
    pub(super) fn chain(&self, path: &[usize]) -> Chain<L> {
        let link = |(at, &id): (usize, &usize)| {
            let fact = Fact { candidate: self.candidates[id], holds: at % 2 == 0 };
            let cause = at.checked_sub(1);
            let ground = cause.map_or(Ground::Assumed, |cause| self.ground(path[cause], fact));
            Inference::new(fact, cause.into_iter().collect(), ground)
        };
        path.iter().enumerate().map(link).collect()
    }

    fn ground(&self, cause: usize, fact: Fact<L>) -> Ground {
        let (cell, digit) = fact.candidate.indices();
        let cells = L::Cells::only(cell) | L::Cells::only(self.cell(cause));
        let is_enough =
            |&unit: &usize| !fact.holds || L::count(self.marks.places(unit, digit)) == 2;
        let unit = self.marks.layout.shared_units(cells).find(is_enough);
        let between = unit.map_or(Ground::Peer, |unit| Ground::Unit(unit as u8));
        if cells.has_several() { between } else { Ground::Cell }
    }
}
