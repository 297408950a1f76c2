//! Aligned pair and triple exclusion.
//!
//! Take a *group* of two or three cells, and list each *filling*: a way to give each of them one of
//! its candidates. A *witness* is a peer of the whole group that has so few candidates that a
//! filling could use them all. Such a filling is impossible. A candidate that is in none of the
//! possible fillings is eliminated.

use crate::board::IndexSet;
use crate::logic::layout::Layout;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::{Mask, ones};
use crate::logic::{Candidate, Place, Step, Technique};

pub(super) fn find_pair<L: Place>(marks: &Marks<L>, focus: Focus<L>) -> Option<Step<L>> {
    let [empty, two, three, _] = marks.with_at_least();
    let group = Group { marks, small: two - three, changed: focus.cells };
    (empty & group.threats_in_pairs())
        .find_map(|first| group.suspects([first]).find_map(|victim| group.exclude([first, victim])))
}

pub(super) fn find_triple<L: Place>(marks: &Marks<L>, focus: Focus<L>) -> Option<Step<L>> {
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
struct Group<'a, L: Place> {
    marks: &'a Marks<L>,
    /// The cells that can be witnesses: they have no more candidates than a group has cells.
    small: L::Cells,
    /// A group is looked at only if one of these is among its other cells or its witnesses.
    changed: L::Cells,
}

impl<L: Place> Group<'_, L> {
    /// The scale counts a triple only if one of its cells is small and sees another.
    fn is_linked(self, cells: L::Cells) -> bool {
        (cells & self.small).any(|cell| !(self.marks.layout.peers(cell) & cells).is_empty())
    }

    /// The cells that share two or more witnesses with `cell`, where one of the two cells or a
    /// shared witness has changed.
    fn partners(self, cell: usize) -> L::Cells {
        let (mut once, mut twice) = (L::Cells::default(), L::Cells::default());
        let mut changed =
            if self.changed.contains(cell) { self.marks.layout.all_cells() } else { self.changed };
        for witness in self.small & self.marks.layout.peers(cell) {
            let peers = self.marks.layout.peers(witness);
            (once, twice) = (once | peers, twice | once & peers);
            if self.changed.contains(witness) {
                changed = changed | peers;
            }
        }
        twice & changed
    }

    /// The cells that could cost the other cell of a pair some digit. Each of their candidates is
    /// that digit, or is beside it in a witness. This tests all cells at once, and few pass.
    fn threats_in_pairs(self) -> L::Cells {
        // For each two digits, the cells that see a witness with just those.
        let size = self.marks.layout.size();
        let mut seeing = L::list::<L::Cells, 81>(size * size, |_| Default::default());
        for witness in self.small {
            let digits = self.marks.digits(witness);
            let (low, high) = (digits.trailing_zeros() as usize, digits.ilog2() as usize);
            let cells = seeing[low * size + high] | self.marks.layout.peers(witness);
            (seeing[low * size + high], seeing[high * size + low]) = (cells, cells);
        }
        (0..size).fold(L::Cells::default(), |threats, lost| {
            seeing[lost * size + lost] = self.marks.layout.all_cells();
            let harmless = (0..size).map(|own| self.marks.cells(own) - seeing[lost * size + own]);
            threats | harmless.fold(self.marks.layout.all_cells(), |left, harmless| left - harmless)
        })
    }

    /// The small cells that see all of `cells`. The scale asks for two at least.
    fn witnesses<const N: usize>(self, cells: [usize; N]) -> Option<L::Cells> {
        let common =
            cells.iter().fold(self.small, |common, &cell| common & self.marks.layout.peers(cell));
        common.has_several().then_some(common)
    }

    /// The cells that might lose a candidate in a group with `others`. This avoids trying every
    /// group. A candidate is lost only if every filling of `others` rules it out, and each filling
    /// rules out few.
    fn suspects<const N: usize>(self, others: [usize; N]) -> L::Cells {
        let Some(witnesses) = self.witnesses(others) else { return L::Cells::default() };
        if ((witnesses | others.into_iter().collect()) & self.changed).is_empty() {
            return L::Cells::default();
        }
        // First find the digits that could be lost, in whatever cell.
        let digits = self.threatened(others, witnesses);
        // Then keep the cells that, in every filling, see a cell that rules the digit out.
        ones(digits).fold(L::Cells::default(), |suspects, digit| {
            let mut cells = self.marks.cells(digit) - others.into_iter().collect();
            self.all_fillings(others, |filling, taken| {
                let holders = (0..N).filter(|&at| filling[at] == digit).map(|at| others[at]);
                let emptied = witnesses - self.marks.with_any_but(taken | 1 << digit);
                let seen = holders.chain(emptied).map(|cell| self.marks.layout.peers(cell));
                cells = cells & seen.fold(L::Cells::default(), |all, peers| all | peers);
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
    fn threatened<const N: usize>(self, others: [usize; N], mut witnesses: L::Cells) -> u32 {
        let any = self.marks.layout.any_digit();
        let mut lanes = [L::Mask::of(any); 8];
        for (lane, cell) in lanes.iter_mut().zip(&mut witnesses) {
            *lane = Mask::of(self.marks.digits(cell));
        }
        if !witnesses.is_empty() {
            return any;
        }
        let mut digits = any;
        self.all_fillings(others, |_, taken| {
            let mut threatened = L::Mask::of(taken);
            for mut left in lanes {
                left &= Mask::of(!taken);
                let left = left.bits();
                let last = if left == 0 { any } else { left };
                threatened |= Mask::of(if left & left.wrapping_sub(1) == 0 { last } else { 0 });
            }
            digits &= threatened.bits();
            digits != 0
        });
        digits
    }

    fn exclude<const N: usize>(self, cells: [usize; N]) -> Option<Step<L>> {
        let witnesses = self.witnesses(cells)?;
        let (mut allowed, mut helpers) = ([0; N], L::Cells::default());
        self.all_fillings(cells, |filling, taken| {
            match witnesses.into_iter().find(|&witness| self.marks.digits(witness) & !taken == 0) {
                Some(emptied) => helpers = helpers | L::Cells::only(emptied),
                None => (0..N).for_each(|at| allowed[at] |= 1 << filling[at]),
            }
            true
        });
        let victims = cells.into_iter().zip(allowed).flat_map(|(cell, allowed): (usize, u32)| {
            ones(self.marks.digits(cell) & !allowed).map(move |digit| Candidate::at(cell, digit))
        });
        let technique = [Technique::AlignedPairExclusion, Technique::AlignedTripleExclusion][N - 2];
        let digits = cells.iter().fold(0, |digits, &cell| digits | self.marks.digits(cell));
        Step { helpers, ..Step::new(self.marks, technique, cells.into_iter().collect(), digits) }
            .eliminating(victims)
            .map(|step| step.showing(self.marks))
    }

    /// Calls `visit` with each way to fill `cells` with no digit twice in a unit, and with the mask
    /// of the digits used. Stops when it returns false.
    #[inline]
    fn all_fillings<const N: usize>(
        self,
        cells: [usize; N],
        mut visit: impl FnMut([usize; N], u32) -> bool,
    ) {
        let options = |at: usize, earlier: &[usize]| {
            // A position past the last cell has one option, which takes no digit.
            let Some(&cell) = cells.get(at) else { return ones(1 << 31) };
            let clashing = earlier
                .iter()
                .zip(cells)
                .filter(|&(_, peer)| self.marks.layout.peers(cell).contains(peer));
            ones(clashing.fold(self.marks.digits(cell), |left, (digit, _)| left & !(1 << digit)))
        };
        options(0, &[]).all(|a| {
            options(1, &[a]).all(|b| {
                options(2, &[a, b]).all(|c| {
                    let taken = (1 << a | 1 << b | 1 << c) & self.marks.layout.any_digit();
                    visit(std::array::from_fn(|at| [a, b, c][at]), taken)
                })
            })
        });
    }
}
