//! Pencil marks, stored by cell, by digit and by unit, so that each technique can read them in the
//! form that it needs.
//!
//! A *slot* is a cell's position in a unit, from 0 to 8.

use super::Candidate;
use super::mask::{count, ones, with_count};
use super::unit::{Unit, Units};
use crate::board::{ANY_DIGIT, Board, CellSet};

/// A board with the candidates of its empty cells. Cells and digits are indices from 0.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(super) struct Marks {
    pub(super) board: Board,
    /// For each cell, its candidates. A filled cell has none.
    digits: [u16; 81],
    /// For each digit, the cells where it is a candidate.
    cells: [CellSet; 9],
    /// For each unit and digit, the slots where the digit is a candidate.
    places: [[u16; 9]; 27],
    /// For each unit, the slots of its empty cells.
    empty: [u16; 27],
}

impl Marks {
    pub(super) fn new(board: &Board) -> Self {
        let mut placed = [0; 27];
        for (cell, &value) in board.0.iter().enumerate() {
            for (unit, _) in Unit::homes_of(cell) {
                placed[unit.index()] |= 1 << value >> 1;
            }
        }
        let mut marks = Self {
            board: *board,
            digits: [0; 81],
            cells: [CellSet::NONE; 9],
            places: [[0; 9]; 27],
            empty: [0; 27],
        };
        for cell in (0..81).filter(|&cell| board.0[cell] == 0) {
            let homes = Unit::homes_of(cell);
            let digits =
                homes.iter().fold(ANY_DIGIT, |left, (unit, _)| left & !placed[unit.index()]);
            marks.digits[cell] = digits;
            let is_candidate: [u16; 9] = std::array::from_fn(|digit| digits >> digit & 1);
            for (unit, slot) in homes {
                let places = marks.places[unit.index()].iter_mut().zip(is_candidate);
                places.for_each(|(places, bit)| *places |= bit << slot);
                marks.empty[unit.index()] |= 1 << slot;
            }
        }
        for (row, unit) in Units::ROWS.iter().enumerate() {
            for (cells, columns) in marks.cells.iter_mut().zip(marks.places[unit.index()]) {
                *cells = *cells | CellSet::in_row(row, columns);
            }
        }
        marks
    }

    #[inline]
    fn toggle(&mut self, cell: usize, digit: usize) {
        self.digits[cell] ^= 1 << digit;
        self.cells[digit] = self.cells[digit] ^ CellSet::only(cell);
        for (unit, slot) in Unit::homes_of(cell) {
            self.places[unit.index()][digit] ^= 1 << slot;
        }
    }

    /// Rubs out a candidate, if it is there.
    #[inline]
    pub(super) fn eliminate(&mut self, candidate: Candidate) -> Focus {
        let (cell, digit) = candidate.indices();
        if self.digits[cell] >> digit & 1 == 0 {
            return Focus::NOTHING;
        }
        self.toggle(cell, digit);
        Focus::on(cell, 1 << digit)
    }

    /// Fills an empty cell, and rubs out what that rules out.
    pub(super) fn place(&mut self, candidate: Candidate) -> Focus {
        let (cell, digit) = candidate.indices();
        let mut changed = Focus::on(cell, self.digits[cell]);
        self.board.set(candidate.location, Some(candidate.digit));
        // Clearing all nine digits, candidates or not, needs no branch.
        self.digits[cell] = 0;
        self.cells.iter_mut().for_each(|cells| *cells = *cells - CellSet::only(cell));
        for (unit, slot) in Unit::homes_of(cell) {
            self.places[unit.index()].iter_mut().for_each(|places| *places &= !(1 << slot));
            self.empty[unit.index()] &= !(1 << slot);
        }
        for peer in self.cells[digit] & CellSet::peers_of(cell) {
            self.toggle(peer, digit);
            changed |= Focus::on(peer, 1 << digit);
        }
        changed
    }

    /// The candidates of a cell.
    #[inline]
    pub(super) fn digits(&self, cell: usize) -> u16 {
        self.digits[cell]
    }

    /// The candidates of each slot of a unit.
    #[inline]
    pub(super) fn digits_in(&self, unit: Unit) -> [u16; 9] {
        std::array::from_fn(|slot| self.digits[unit.cell(slot)])
    }

    /// The cells where a digit is a candidate.
    #[inline]
    pub(super) fn cells(&self, digit: usize) -> CellSet {
        self.cells[digit]
    }

    /// For each digit, the slots of a unit where it is a candidate.
    #[inline]
    pub(super) fn places(&self, unit: Unit) -> &[u16; 9] {
        &self.places[unit.index()]
    }

    /// The slots of a unit's empty cells.
    #[inline]
    pub(super) fn empty_slots(&self, unit: Unit) -> u16 {
        self.empty[unit.index()]
    }

    #[inline]
    pub(super) fn empty_count(&self, unit: Unit) -> usize {
        count(self.empty_slots(unit))
    }

    /// The units that have one empty cell.
    #[inline]
    pub(super) fn nearly_full(&self) -> Units {
        let nines = self.empty.as_chunks().0.iter().rev();
        Units(nines.fold(0, |units, empty| units << 9 | u32::from(with_count(empty, 1))))
    }

    pub(super) fn is_full(&self) -> bool {
        self.empty[..9] == [0; 9]
    }

    /// The cells with at least one candidate, those with at least two, and so on to four.
    #[inline]
    pub(super) fn with_at_least(&self) -> [CellSet; 4] {
        self.cells.iter().fold([CellSet::NONE; 4], |[one, two, three, four], &cells| {
            [one | cells, two | one & cells, three | two & cells, four | three & cells]
        })
    }

    /// The cells that have a candidate which is not among `digits`.
    #[inline]
    pub(super) fn with_any_but(&self, digits: u16) -> CellSet {
        ones(ANY_DIGIT ^ digits).fold(CellSet::NONE, |cells, digit| cells | self.cells[digit])
    }

    /// The cells with exactly two candidates.
    pub(super) fn bivalue(&self) -> CellSet {
        let [_, two, three, _] = self.with_at_least();
        two - three
    }

    /// The candidates that are among `digits` and in `cells`.
    #[inline]
    pub(super) fn among(&self, cells: CellSet, digits: u16) -> impl Iterator<Item = Candidate> {
        ones(digits).flat_map(move |digit| {
            (self.cells[digit] & cells).map(move |cell| Candidate::at(cell, digit))
        })
    }

    /// Every candidate, cell by cell.
    pub(super) fn candidates(&self) -> impl Iterator<Item = Candidate> {
        Candidate::all_in(&self.digits)
    }

    pub(super) fn candidate_count(&self) -> usize {
        self.digits.iter().map(|&digits| count(digits)).sum()
    }
}

/// The cells, units and digits whose candidates have changed. A technique that found nothing
/// before need only look at patterns that involve them.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Focus {
    pub(super) cells: CellSet,
    pub(super) units: Units,
    pub(super) digits: u16,
}

impl Focus {
    pub(super) const NOTHING: Self = Self { cells: CellSet::NONE, units: Units(0), digits: 0 };
    pub(super) const EVERYTHING: Self =
        Self { cells: CellSet::ALL, units: Units::ALL, digits: ANY_DIGIT };

    #[inline]
    fn on(cell: usize, digits: u16) -> Self {
        Self { cells: CellSet::only(cell), units: Units::of(cell), digits }
    }

    /// Calls `find` on each unit until it finds something. The units in which it found nothing are
    /// removed from the focus.
    #[inline]
    pub(super) fn find_in_units<T>(&mut self, find: impl Fn(Unit) -> Option<T>) -> Option<T> {
        while let Some(unit) = self.units.iter().next() {
            if let found @ Some(_) = find(unit) {
                return found;
            }
            self.units.0 &= self.units.0 - 1;
        }
        None
    }
}

impl std::ops::BitOrAssign for Focus {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.cells = self.cells | other.cells;
        self.units.0 |= other.units.0;
        self.digits |= other.digits;
    }
}
