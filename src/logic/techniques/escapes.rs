//! What unique loops and BUG share. Each is a pattern that would allow two solutions, but for a
//! few extra candidates: the escapes. One of those must hold, and four types of step follow.

use crate::board::IndexSet;
use crate::logic::layout::Layout;
use crate::logic::marks::Marks;
use crate::logic::mask::{Mask, choices, ones, tight_sets};
use crate::logic::step::{Escape, Proof};
use crate::logic::unit::Units;
use crate::logic::{Candidate, Place, Step};

pub(super) struct Escapes<'a, L: Place> {
    marks: &'a Marks<L>,
    /// The pattern, with the rating of the types that cost nothing extra.
    pattern: Step<L>,
    candidates: Vec<Candidate<L>>,
    cells: L::Cells,
    digits: u32,
}

impl<'a, L: Place> Escapes<'a, L> {
    pub(super) fn new(
        marks: &'a Marks<L>,
        pattern: Step<L>,
        mut candidates: Vec<Candidate<L>>,
    ) -> Self {
        candidates.sort_unstable();
        let cells = candidates.iter().map(|escape| escape.location.cell()).collect();
        let digits = candidates.iter().fold(0, |digits, escape| digits | 1 << escape.indices().1);
        Self { marks, pattern, candidates, cells, digits }
    }

    /// Type 1: the only cell with escapes takes one of them.
    pub(super) fn one_cell(&self) -> Option<Step<L>> {
        (self.cells.len() == 1).then_some(())?;
        self.step(Escape::OneCell, self.cells, self.marks.layout.any_digit() ^ self.digits)
    }

    /// Type 2: all escapes are one digit, which a cell that sees them all cannot have.
    pub(super) fn one_digit(&self) -> Option<Step<L>> {
        (self.cells.has_several() && L::count(self.digits) == 1).then_some(())?;
        self.step(Escape::OneDigit, self.marks.layout.common_peers(self.cells), self.digits)
    }

    /// Type 3: within a unit, the escapes together act as one cell of a naked set.
    pub(super) fn naked_set(&self, unit: usize, size: usize) -> Option<Step<L>> {
        let own_slots = self.marks.layout.slots_of(unit, self.cells);
        let stand_in = ones(own_slots).next()?;
        let mut masks = self.marks.digits_in(unit);
        let digits = &mut masks.as_mut()[..self.marks.layout.size()];
        ones(own_slots).for_each(|slot| digits[slot] = Mask::of(0));
        digits[stand_in] = Mask::of(self.digits);
        let mut sets = tight_sets(digits, size).filter(|(slots, _)| slots >> stand_in & 1 == 1);
        sets.find_map(|(slots, digits)| {
            let others = self.marks.layout.cells_at(unit, slots & !own_slots);
            let rest = self.marks.layout.cells_of(unit) - others - self.cells;
            let step = self.step(Escape::NakedSet(digits), rest, digits)?;
            Some(with_set(step, unit, others, size - 1))
        })
    }

    /// Type 3 with a hidden set. At most one of the two cells with escapes holds one of the loop's
    /// digits. So the two together act as one cell of a hidden set that includes those digits.
    pub(super) fn hidden_set(&self, unit: usize, size: usize) -> Option<Step<L>> {
        let own_slots = self.marks.layout.slots_of(unit, self.cells);
        let places = |digit| self.marks.places(unit, digit);
        let spare = ones(self.marks.layout.any_digit() ^ self.digits ^ self.pattern.digits)
            .filter(|&digit| places(digit) != 0)
            .fold(0, |spare, digit| spare | 1 << digit);
        choices::<L::Mask>(spare, size - 2).find_map(|spare| {
            let digits = spare | self.pattern.digits;
            let slots = ones(digits).fold(0, |slots, digit| slots | places(digit)) & !own_slots;
            let others =
                (L::count(slots) == size - 1).then(|| self.marks.layout.cells_at(unit, slots))?;
            let step = self.step(
                Escape::HiddenSet(digits),
                others,
                self.marks.layout.any_digit() ^ digits,
            )?;
            // The scale counts this set without the two cells.
            Some(with_set(step, unit, others, size - 2))
        })
    }

    /// Type 4: the escapes are in two cells, which are also the only places for some digit in their
    /// unit. One cell must hold an escape and the other that digit, so their other candidates are
    /// eliminated.
    pub(super) fn locked_digit(&self) -> Option<Step<L>> {
        (self.cells.len() == 2).then_some(())?;
        self.units().find_map(|unit| {
            let locked = ones(self.marks.layout.any_digit() ^ self.digits).find(|&digit| {
                self.marks.cells(digit) & self.marks.layout.cells_of(unit) == self.cells
            })?;
            let victims = self
                .marks
                .among(self.cells, self.marks.layout.any_digit() ^ 1 << locked)
                .filter(|candidate| !self.candidates.contains(candidate));
            self.proved_by(Escape::LockedDigit(1 << locked)).within(unit).eliminating(victims)
        })
    }

    /// The units in which type 3 or 4 can act.
    pub(super) fn units(&self) -> Units {
        if self.cells.has_several() {
            self.marks.layout.shared_units(self.cells)
        } else {
            Units::default()
        }
    }

    /// The size of the smallest set that can hold the escapes, unless they are of type 2.
    pub(super) fn smallest_set(&self) -> Option<usize> {
        Some(L::count(self.digits)).filter(|&size| size > 1)
    }

    fn step(&self, escape: Escape, cells: L::Cells, digits: u32) -> Option<Step<L>> {
        self.marks.among(cells, digits).next()?;
        self.proved_by(escape).eliminating(self.marks.among(cells, digits))
    }

    fn proved_by(&self, escape: Escape) -> Step<L> {
        Step { proof: Proof::Escapes(self.candidates.clone(), escape), ..self.pattern.clone() }
    }
}

fn with_set<L: Place>(step: Step<L>, unit: usize, helpers: L::Cells, tenths: usize) -> Step<L> {
    Step { helpers, rating: step.rating.plus_tenths(tenths), ..step }.within(unit)
}
