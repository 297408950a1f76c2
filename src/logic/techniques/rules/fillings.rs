//! The ways to fill some empty cells so that they make a total.

use crate::board::{GridCells, IndexSet, Shape};
use crate::logic::layout::Layout;
use crate::logic::marks::Marks;
use crate::logic::mask::{Mask, ones};
use crate::logic::step::{Proof, Sum};
use crate::logic::{Candidate, Place, Step, Technique};

/// A cell, whether it is added or taken away, and its candidates.
#[derive(Clone, Copy, Default)]
struct Term {
    cell: usize,
    sign: i32,
    digits: u32,
    /// A bit for each earlier term that is its peer.
    peers: u32,
    /// The least and the most that it can make together with the later terms.
    reach: [i32; 2],
    /// Its digit in the filling so far, and the digits that it has in any whole one.
    chosen: u32,
    fitting: u32,
}

pub(super) struct Fillings {
    terms: Vec<Term>,
    total: i32,
    /// Whether all terms are added and are peers. The digits so far then decide what can follow.
    are_distinct: bool,
    /// For each such set of digits, whether it can be completed.
    known: Vec<Option<bool>>,
    /// The sets of digits that fillings have.
    sets: Vec<u32>,
}

/// The sum of the digits that are written in some cells.
pub(super) fn written<L: Place>(marks: &Marks<L>, cells: GridCells) -> i32 {
    cells.map(|cell| i32::from(marks.value(cell))).sum()
}

pub(super) fn are_all_peers<L: Place>(marks: &Marks<L>, cells: GridCells) -> bool {
    let cells: L::Cells = cells.collect();
    cells.into_iter().all(|cell| (cells - marks.layout.peers(cell)).len() == 1)
}

impl Fillings {
    /// The `added` cells, less the `taken` ones, make `total`. There are at most [`Shape::MAX_SIZE`].
    pub(super) fn new<L: Place>(
        marks: &Marks<L>,
        added: GridCells,
        taken: GridCells,
        total: i32,
    ) -> Self {
        let mut terms: Vec<Term> = Vec::with_capacity(Shape::MAX_SIZE);
        for (cell, sign) in added.map(|cell| (cell, 1)).chain(taken.map(|cell| (cell, -1))) {
            let sees = |term: &Term| u32::from(marks.layout.peers(cell).contains(term.cell));
            let peers = terms.iter().rfold(0, |peers, term| peers << 1 | sees(term));
            terms.push(Term { cell, sign, digits: marks.digits(cell), peers, ..Term::default() });
        }
        let mut reach = [0, 0];
        for term in terms.iter_mut().rev() {
            let ends = [term.digits.trailing_zeros() + 1, 32 - term.digits.leading_zeros()];
            let [low, high] = ends.map(|end| term.sign * end as i32);
            reach = [reach[0] + low.min(high), reach[1] + low.max(high)];
            term.reach = reach;
        }
        let sees_all = |(at, term): (usize, &Term)| term.sign == 1 && term.peers.count() == at;
        let are_distinct = terms.iter().enumerate().all(sees_all);
        let known = vec![None; usize::from(are_distinct && terms.len() > 3) << marks.layout.size()];
        let mut fillings = Self { terms, total, are_distinct, known, sets: Vec::new() };
        fillings.complete(0, total, 0);
        fillings.sets.sort_unstable_by_key(|set| !set.reverse_bits());
        fillings.sets.dedup();
        fillings
    }

    /// Whether the terms from `at` on can make what is `left`, after the digits `used`.
    fn complete(&mut self, at: usize, left: i32, used: u32) -> bool {
        let Some(&Term { sign, digits, peers, reach, .. }) = self.terms.get(at) else {
            self.sets.extend((left == 0).then_some(used));
            return left == 0;
        };
        if !(reach[0]..=reach[1]).contains(&left) {
            return false;
        } else if let Some(&Some(known)) = self.known.get(used as usize) {
            return known;
        }
        let mut options = ones(peers).fold(digits, |left, peer| left & !self.terms[peer].chosen);
        if at + 1 == self.terms.len() {
            options &= 1u32.unbounded_shl((sign * left - 1) as u32);
        }
        let mut fitting = 0;
        for digit in ones(options) {
            self.terms[at].chosen = 1 << digit;
            let fits = self.complete(at + 1, left - sign * (digit as i32 + 1), used | 1 << digit);
            fitting |= u32::from(fits) << digit;
        }
        self.terms[at].fitting |= fitting;
        if let Some(known) = self.known.get_mut(used as usize) {
            *known = Some(fitting != 0);
        }
        fitting != 0
    }

    pub(super) fn exist(&self) -> bool {
        !self.sets.is_empty()
    }

    /// The sum as a step with no conclusion yet.
    pub(super) fn pattern<L: Place>(
        &self,
        marks: &Marks<L>,
        technique: Technique,
        cage: Option<(u16, L)>,
    ) -> Step<L> {
        let with =
            |sign| self.terms.iter().filter(move |term| term.sign == sign).map(|term| term.cell);
        let sets = if self.are_distinct { self.sets.clone() } else { Vec::new() };
        let digits = self.sets.iter().fold(0, |digits, set| digits | set);
        let proof = Proof::Sum(Sum { total: self.total, cage, sets }.into());
        Step {
            helpers: with(-1).collect(),
            proof,
            ..Step::new(marks, technique, with(1).collect(), digits)
        }
    }

    /// The digit of the only cell.
    pub(super) fn placement<L: Place>(&self) -> Option<Candidate<L>> {
        let [term] = self.terms[..] else { return None };
        ones(term.fitting).next().map(|digit| Candidate::at(term.cell, digit))
    }

    /// The candidates that are in no filling.
    pub(super) fn misfits<L: Place>(&self) -> impl Iterator<Item = Candidate<L>> {
        let misfits = |&Term { cell, digits, fitting, .. }: &Term| {
            ones(digits & !fitting).map(move |digit| Candidate::at(cell, digit))
        };
        self.terms.iter().flat_map(misfits)
    }

    /// The digits that every filling has, in the cells that see all their places.
    pub(super) fn onlookers<L: Place>(
        &self,
        marks: &Marks<L>,
    ) -> impl Iterator<Item = Candidate<L>> {
        let required = self.sets.iter().fold(marks.layout.any_digit(), |all, set| all & set);
        ones(required).flat_map(|digit| {
            let places = self.terms.iter().filter(|term| term.fitting >> digit & 1 == 1);
            marks.among(
                marks.layout.common_peers(places.map(|term| term.cell).collect()),
                1 << digit,
            )
        })
    }
}
