//! Pencil marks, stored by cell, by digit and by unit, so that each technique can read them in the
//! form that it needs.

use super::layout::Layout;
use super::mask::{Mask, ones};
use super::unit::Units;
use super::{Candidate, Place};
use crate::board::{IndexSet, Sudoku};

/// A puzzle with the candidates of its empty cells.
#[derive(Clone, Debug)]
pub(super) struct Marks<L: Place> {
    pub(super) layout: L::Layout,
    pub(super) board: L::Puzzle,
    /// A rating needs only what each step concludes, so it spares spelling out the chains.
    pub(super) wants_proofs: bool,
    /// For each cell, its candidates. A filled cell has none.
    digits: L::List<L::Mask, 81>,
    /// For each digit, the cells where it is a candidate.
    cells: L::List<L::Cells, 9>,
    /// For each unit and digit, the slots where the digit is a candidate.
    places: L::List<L::Masks, 27>,
    /// For each unit, the slots of its empty cells.
    empty: L::List<L::Mask, 27>,
}

impl<L: Place> Marks<L> {
    pub(super) fn new(board: &L::Puzzle) -> Self {
        let layout = L::Layout::of(board);
        let (size, units, none) = (layout.size(), layout.unit_count(), L::Mask::default());
        let bit = |cell: usize| 1u32 << board.cells()[layout.index_of(cell)] >> 1;
        let mut placed = L::list::<u32, 27>(units, |_| 0);
        for cell in layout.all_cells() {
            layout.homes(cell).iter().for_each(|&(unit, _)| placed[unit.into()] |= bit(cell));
        }
        let mut marks = Self {
            board: board.clone(),
            wants_proofs: true,
            digits: L::list(layout.span(), |_| none),
            cells: L::list(size, |_| Default::default()),
            places: L::list(units, |_| Default::default()),
            empty: L::list(units, |_| none),
            layout: layout.clone(),
        };
        for cell in layout.all_cells().filter(|&cell| bit(cell) == 0) {
            let in_units = layout.homes(cell).iter().map(|&(unit, _)| placed[unit.into()]);
            let loose = layout.loose_peers(cell).iter().map(|&peer| bit(peer.into()));
            let digits = in_units.chain(loose).fold(layout.any_digit(), |left, seen| left & !seen);
            marks.digits[cell] = Mask::of(digits);
            let mut is_candidate = L::Masks::default();
            for (digit, bit) in is_candidate.as_mut()[..size].iter_mut().enumerate() {
                *bit = Mask::of(digits >> digit & 1);
            }
            for &(unit, slot) in layout.homes(cell) {
                let places = marks.places[unit.into()].as_mut()[..size].iter_mut();
                places.zip(is_candidate.as_ref()).for_each(|(places, &bit)| *places |= bit << slot);
                marks.empty[unit.into()] |= Mask::of(1 << slot);
            }
        }
        for row in 0..size {
            let places = marks.places[layout.first_row() + row];
            for (cells, columns) in marks.cells.as_mut().iter_mut().zip(places.as_ref()) {
                *cells = *cells | layout.in_row(row, columns.bits());
            }
        }
        marks
    }

    #[inline]
    fn toggle(&mut self, cell: usize, digit: usize) {
        self.digits[cell] ^= Mask::of(1 << digit);
        self.cells[digit].toggle(cell);
        for &(unit, slot) in self.layout.homes(cell) {
            self.places[unit.into()].as_mut()[digit] ^= Mask::of(1 << slot);
        }
    }

    #[inline]
    pub(super) fn has(&self, candidate: Candidate<L>) -> bool {
        let (cell, digit) = candidate.indices();
        let digits = self.digits.as_ref().get(cell).map_or(0, |digits| digits.bits());
        digits.unbounded_shr(digit as u32) & 1 == 1
    }

    /// Rubs out a candidate, if it is there, and adds that to `changed`.
    #[inline]
    pub(super) fn eliminate(&mut self, candidate: Candidate<L>, changed: &mut Focus<L>) {
        let (cell, digit) = candidate.indices();
        if self.has(candidate) {
            self.toggle(cell, digit);
            changed.add(&self.layout, cell, 1 << digit);
        }
    }

    /// Fills an empty cell, and rubs out what that rules out.
    pub(super) fn place(&mut self, candidate: Candidate<L>, changed: &mut Focus<L>) {
        let ((cell, digit), size) = (candidate.indices(), self.layout.size());
        changed.add(&self.layout, cell, self.digits(cell));
        self.board.cells_mut()[self.layout.index_of(cell)] = digit as u8 + 1;
        // Clearing all digits, candidates or not, needs no branch.
        self.digits[cell] = Mask::of(0);
        self.cells.as_mut().iter_mut().for_each(|cells| cells.remove(cell));
        for &(unit, slot) in self.layout.homes(cell) {
            let others = Mask::of(!(1 << slot));
            self.places[unit.into()].as_mut()[..size].iter_mut().for_each(|it| *it &= others);
            self.empty[unit.into()] &= others;
        }
        (self.cells[digit] & self.layout.peers(cell)).for_each(|peer| {
            self.toggle(peer, digit);
            changed.add(&self.layout, peer, 1 << digit);
        });
    }

    /// Places the hidden singles that follow from what has `changed`, and the naked ones if asked. The puzzle
    /// must have a solution.
    pub(super) fn place_singles(&mut self, with_naked: bool, changed: &mut Focus<L>) {
        let mut unsearched = changed.units;
        loop {
            let mut news = Focus::nothing();
            let [some, several, ..] = self.with_at_least();
            if with_naked && some != several {
                for cell in some - several {
                    let digit = self.digits(cell).trailing_zeros() as usize;
                    self.place(Candidate::at(cell, digit), &mut news);
                }
            } else if let Some(unit) = unsearched.find(|&unit| self.with_places(unit, 1) != 0) {
                for digit in ones(self.with_places(unit, 1)) {
                    let slot = self.places(unit, digit).trailing_zeros() as usize;
                    self.place(Candidate::at(self.layout.cell_at(unit, slot), digit), &mut news);
                }
            } else {
                return;
            }
            unsearched = unsearched | news.units;
            *changed |= news;
        }
    }

    /// The digit in a cell, from 1, or 0 if it is empty.
    #[inline]
    pub(super) fn value(&self, cell: usize) -> u8 {
        self.board.cells()[self.layout.index_of(cell)]
    }

    pub(super) fn empty_cells(&self) -> impl Iterator<Item = usize> {
        self.layout.all_cells().filter(|&cell| self.value(cell) == 0)
    }

    /// The candidates of a cell.
    #[inline]
    pub(super) fn digits(&self, cell: usize) -> u32 {
        self.digits[cell].bits()
    }

    /// A mask for each digit or slot.
    #[inline]
    pub(super) fn masks(&self, mask_at: impl Fn(usize) -> u32) -> L::Masks {
        let mut masks = L::Masks::default();
        let own = masks.as_mut()[..self.layout.size()].iter_mut().enumerate();
        own.for_each(|(at, mask)| *mask = Mask::of(mask_at(at)));
        masks
    }

    /// The candidates of each slot of a unit.
    #[inline]
    pub(super) fn digits_in(&self, unit: usize) -> L::Masks {
        self.masks(|slot| self.digits(self.layout.cell_at(unit, slot)))
    }

    /// The cells where a digit is a candidate.
    #[inline]
    pub(super) fn cells(&self, digit: usize) -> L::Cells {
        self.cells[digit]
    }

    /// The slots of a unit where a digit is a candidate.
    #[inline]
    pub(super) fn places(&self, unit: usize, digit: usize) -> u32 {
        self.places[unit].as_ref()[digit].bits()
    }

    /// The same for each digit.
    #[inline]
    pub(super) fn all_places(&self, unit: usize) -> &[L::Mask] {
        &self.places[unit].as_ref()[..self.layout.size()]
    }

    /// The digits that have so many places in a unit.
    #[inline(always)]
    pub(super) fn with_places(&self, unit: usize, count: usize) -> u32 {
        Mask::with_count(self.all_places(unit), count)
    }

    /// The slots of a unit's empty cells.
    #[inline]
    pub(super) fn empty_slots(&self, unit: usize) -> u32 {
        self.empty[unit].bits()
    }

    #[inline]
    pub(super) fn empty_count(&self, unit: usize) -> usize {
        self.empty[unit].count()
    }

    /// The units that have one empty cell.
    #[inline]
    pub(super) fn nearly_full(&self) -> Units {
        let (size, empty) = (self.layout.size(), self.empty.as_ref());
        let runs = empty.chunks(size).rev().map(|run| u128::from(Mask::with_count(run, 1)));
        Units(runs.fold(0, |units, run| units << size | run))
    }

    pub(super) fn is_full(&self) -> bool {
        let columns = &self.empty.as_ref()[self.layout.first_column()..self.layout.first_row()];
        columns.iter().fold(0, |any, empty| any | empty.bits()) == 0
    }

    /// The cells with at least one candidate, those with at least two, and so on to four.
    #[inline]
    pub(super) fn with_at_least(&self) -> [L::Cells; 4] {
        self.cells.as_ref().iter().fold(Default::default(), |[one, two, three, four], &cells| {
            [one | cells, two | one & cells, three | two & cells, four | three & cells]
        })
    }

    /// The cells that have a candidate which is not among `digits`.
    #[inline]
    pub(super) fn with_any_but(&self, digits: u32) -> L::Cells {
        let others = ones(self.layout.any_digit() ^ digits);
        others.fold(Default::default(), |cells, digit| cells | self.cells[digit])
    }

    /// The cells with exactly two candidates.
    pub(super) fn bivalue(&self) -> L::Cells {
        let [_, two, three, _] = self.with_at_least();
        two - three
    }

    /// The candidates that are among `digits` and in `cells`. Bits past the last digit are ignored.
    #[inline]
    pub(super) fn among(&self, cells: L::Cells, digits: u32) -> impl Iterator<Item = Candidate<L>> {
        ones(digits & self.layout.any_digit()).flat_map(move |digit| {
            (self.cells[digit] & cells).map(move |cell| Candidate::at(cell, digit))
        })
    }

    /// Every candidate, cell by cell.
    pub(super) fn candidates(&self) -> impl Iterator<Item = Candidate<L>> {
        candidates_in::<L>(self.digits.as_ref())
    }

    pub(super) fn candidate_count(&self) -> usize {
        self.digits.as_ref().iter().map(|digits| digits.count()).sum()
    }
}

/// The candidates that `masks` lists, cell by cell. It has a mask of digits for each cell.
#[inline]
pub(super) fn candidates_in<L: Place>(masks: &[L::Mask]) -> impl Iterator<Item = Candidate<L>> {
    let cells = masks.iter().enumerate();
    cells.flat_map(|(cell, mask)| ones(mask.bits()).map(move |digit| Candidate::at(cell, digit)))
}

/// The cells, units and digits whose candidates have changed. A technique that found nothing
/// before need only look at patterns that involve them.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Focus<L: Place> {
    pub(super) cells: L::Cells,
    pub(super) units: Units,
    pub(super) digits: u32,
}

impl<L: Place> Focus<L> {
    #[inline]
    pub(super) fn nothing() -> Self {
        Self { cells: Default::default(), units: Units::NONE, digits: 0 }
    }

    pub(super) fn everything(layout: &L::Layout) -> Self {
        Self { cells: layout.all_cells(), units: layout.all_units(), digits: layout.any_digit() }
    }

    #[inline]
    fn add(&mut self, layout: &L::Layout, cell: usize, digits: u32) {
        self.cells.insert(cell);
        self.units = self.units | layout.units_of(cell);
        self.digits |= digits;
    }

    /// Calls `find` on each unit until it finds something. The units in which it found nothing are
    /// removed from the focus.
    #[inline]
    pub(super) fn find_in_units<T>(&mut self, find: impl Fn(usize) -> Option<T>) -> Option<T> {
        while let Some(unit) = self.units.first() {
            if let found @ Some(_) = find(unit) {
                return found;
            }
            self.units.next();
        }
        None
    }
}

impl<L: Place> std::ops::BitOrAssign for Focus<L> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.cells = self.cells | other.cells;
        self.units = self.units | other.units;
        self.digits |= other.digits;
    }
}
