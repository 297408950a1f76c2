//! Aligned pair and triple exclusion.
//!
//! Take a *group* of two or three cells, and list each *filling*: a way to give each of them one of
//! its candidates. A *witness* is a peer of the whole group that has so few candidates that a
//! filling could use them all. Such a filling is impossible. A candidate that is in none of the
//! possible fillings is eliminated.

use crate::board::{ANY_DIGIT, CellSet};
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::ones;
use crate::logic::{Candidate, Step, Technique};

pub(super) fn find_pair(marks: &Marks, focus: Focus) -> Option<Step> {
    let [empty, two, three, _] = marks.with_at_least();
    let group = Group { marks, small: two - three, changed: focus.cells };
    (empty & group.threats_in_pairs())
        .find_map(|first| group.suspects([first]).find_map(|victim| group.exclude([first, victim])))
}

pub(super) fn find_triple(marks: &Marks, focus: Focus) -> Option<Step> {
    let [mut empty, two, _, four] = marks.with_at_least();
    let group = Group { marks, small: two - four, changed: focus.cells };
    while let Some(first) = empty.next() {
        for second in empty & group.partners(first) {
            let step = group.suspects([first, second]).find_map(|victim| {
                let cells = [first, second, victim];
                group.is_linked(cells.into_iter().collect()).then(|| group.exclude(cells))?
            });
            if step.is_some() {
                return step;
            }
        }
    }
    None
}

#[derive(Clone, Copy)]
struct Group<'a> {
    marks: &'a Marks,
    /// The cells that can be witnesses: they have no more candidates than a group has cells.
    small: CellSet,
    /// A group is looked at only if one of these is among its other cells or its witnesses.
    changed: CellSet,
}

impl Group<'_> {
    /// The scale counts a triple only if one of its cells is small and sees another.
    fn is_linked(self, cells: CellSet) -> bool {
        (cells & self.small).any(|cell| !(CellSet::peers_of(cell) & cells).is_empty())
    }

    /// The cells that share two or more witnesses with `cell`, where one of the two cells or a
    /// shared witness has changed.
    fn partners(self, cell: usize) -> CellSet {
        let (mut once, mut twice) = (CellSet::NONE, CellSet::NONE);
        let mut changed = if self.changed.contains(cell) { CellSet::ALL } else { self.changed };
        for witness in self.small & CellSet::peers_of(cell) {
            let peers = CellSet::peers_of(witness);
            (once, twice) = (once | peers, twice | once & peers);
            if self.changed.contains(witness) {
                changed = changed | peers;
            }
        }
        twice & changed
    }

    /// The cells that could cost the other cell of a pair some digit. Each of their candidates is
    /// that digit, or is beside it in a witness. This tests all cells at once, and few pass.
    fn threats_in_pairs(self) -> CellSet {
        // For each two digits, the cells that see a witness with just those.
        let mut seeing = [[CellSet::NONE; 9]; 9];
        for witness in self.small {
            let digits = self.marks.digits(witness);
            let (low, high) = (digits.trailing_zeros() as usize, digits.ilog2() as usize);
            let cells = seeing[low][high] | CellSet::peers_of(witness);
            (seeing[low][high], seeing[high][low]) = (cells, cells);
        }
        (0..9).fold(CellSet::NONE, |threats, lost| {
            seeing[lost][lost] = CellSet::ALL;
            let harmless = (0..9).map(|own| self.marks.cells(own) - seeing[lost][own]);
            threats | harmless.fold(CellSet::ALL, |left, harmless| left - harmless)
        })
    }

    /// The small cells that see all of `cells`. The scale asks for two at least.
    fn witnesses<const N: usize>(self, cells: [usize; N]) -> Option<CellSet> {
        let common =
            cells.iter().fold(self.small, |common, &cell| common & CellSet::peers_of(cell));
        common.has_several().then_some(common)
    }

    /// The cells that might lose a candidate in a group with `others`. This avoids trying every
    /// group. A candidate is lost only if every filling of `others` rules it out, and each filling
    /// rules out few.
    fn suspects<const N: usize>(self, others: [usize; N]) -> CellSet {
        let Some(witnesses) = self.witnesses(others) else { return CellSet::NONE };
        if ((witnesses | others.into_iter().collect()) & self.changed).is_empty() {
            return CellSet::NONE;
        }
        // First find the digits that could be lost, in whatever cell.
        let digits = self.threatened(others, witnesses);
        // Then keep the cells that, in every filling, see a cell that rules the digit out.
        ones(digits).fold(CellSet::NONE, |suspects, digit| {
            let mut cells = self.marks.cells(digit) - others.into_iter().collect();
            self.all_fillings(others, |filling, taken| {
                let holders = (0..N).filter(|&at| filling[at] == digit).map(|at| others[at]);
                let emptied = witnesses - self.marks.with_any_but(taken | 1 << digit);
                let seen = holders.chain(emptied).map(CellSet::peers_of);
                cells = cells & seen.fold(CellSet::NONE, |all, peers| all | peers);
                !cells.is_empty()
            });
            suspects | cells
        })
    }

    /// The digits that every filling of `others` could rule out of one more cell. A filling rules
    /// out its own digits, the last digit that it leaves a witness, and all digits if it empties a
    /// witness.
    ///
    /// The witnesses go in an array of fixed size, so that the loop has no branch. If they do not
    /// fit, which is rare, all digits are returned.
    #[inline]
    fn threatened<const N: usize>(self, others: [usize; N], mut witnesses: CellSet) -> u16 {
        let mut lanes = [ANY_DIGIT; 8];
        for (lane, cell) in lanes.iter_mut().zip(&mut witnesses) {
            *lane = self.marks.digits(cell);
        }
        if !witnesses.is_empty() {
            return ANY_DIGIT;
        }
        let mut digits = ANY_DIGIT;
        self.all_fillings(others, |_, taken| {
            digits &= lanes.iter().fold(taken, |threatened, lane| {
                let left = lane & !taken;
                let last = if left == 0 { ANY_DIGIT } else { left };
                threatened | if left & left.wrapping_sub(1) == 0 { last } else { 0 }
            });
            digits != 0
        });
        digits
    }

    fn exclude<const N: usize>(self, cells: [usize; N]) -> Option<Step> {
        let witnesses = self.witnesses(cells)?;
        let (mut allowed, mut helpers) = ([0; N], CellSet::NONE);
        self.all_fillings(cells, |filling, taken| {
            match witnesses.into_iter().find(|&witness| self.marks.digits(witness) & !taken == 0) {
                Some(emptied) => helpers = helpers | CellSet::only(emptied),
                None => (0..N).for_each(|at| allowed[at] |= 1 << filling[at]),
            }
            true
        });
        let victims = cells.into_iter().zip(allowed).flat_map(|(cell, allowed): (usize, u16)| {
            ones(self.marks.digits(cell) & !allowed).map(move |digit| Candidate::at(cell, digit))
        });
        let technique = [Technique::AlignedPairExclusion, Technique::AlignedTripleExclusion][N - 2];
        let digits = cells.iter().fold(0, |digits, &cell| digits | self.marks.digits(cell));
        Step { helpers, ..Step::new(technique, cells.into_iter().collect(), digits) }
            .eliminating(victims)
            .map(|step| step.showing(self.marks))
    }

    /// Calls `visit` with each way to fill `cells` with no digit twice in a unit, and with the mask
    /// of the digits used. Stops when it returns false.
    #[inline]
    fn all_fillings<const N: usize>(
        self,
        cells: [usize; N],
        mut visit: impl FnMut([usize; N], u16) -> bool,
    ) {
        let options = |at: usize, earlier: &[usize]| {
            // A position past the last cell has one option, which takes no digit.
            let Some(&cell) = cells.get(at) else { return ones(1u16 << 9) };
            let clashing = earlier
                .iter()
                .zip(cells)
                .filter(|&(_, peer)| CellSet::peers_of(cell).contains(peer));
            ones(clashing.fold(self.marks.digits(cell), |left, (digit, _)| left & !(1 << digit)))
        };
        options(0, &[]).all(|a| {
            options(1, &[a]).all(|b| {
                options(2, &[a, b]).all(|c| {
                    let taken = (1 << a | 1 << b | 1 << c) & ANY_DIGIT;
                    visit(std::array::from_fn(|at| [a, b, c][at]), taken)
                })
            })
        });
    }
}
