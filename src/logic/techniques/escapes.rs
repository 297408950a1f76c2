//! What unique loops and BUG share. Each is a pattern that would allow two solutions, but for a
//! few extra candidates: the escapes. One of those must hold, and four types of step follow.

use crate::board::{ANY_DIGIT, CellSet};
use crate::logic::marks::Marks;
use crate::logic::mask::{choices, count, ones, tight_sets};
use crate::logic::step::{Escape, Proof};
use crate::logic::unit::Units;
use crate::logic::{Candidate, Step, Unit};

pub(super) struct Escapes<'a> {
    marks: &'a Marks,
    /// The pattern, with the rating of the types that cost nothing extra.
    pattern: Step,
    candidates: Vec<Candidate>,
    cells: CellSet,
    digits: u16,
}

impl<'a> Escapes<'a> {
    pub(super) fn new(marks: &'a Marks, pattern: Step, mut candidates: Vec<Candidate>) -> Self {
        candidates.sort_unstable();
        let cells = candidates.iter().map(|escape| escape.location.index()).collect();
        let digits = candidates.iter().fold(0, |digits, escape| digits | 1 << escape.digit.index());
        Self { marks, pattern, candidates, cells, digits }
    }

    /// Type 1: the only cell with escapes takes one of them.
    pub(super) fn one_cell(&self) -> Option<Step> {
        (self.cells.len() == 1).then_some(())?;
        self.step(Escape::OneCell, self.cells, ANY_DIGIT ^ self.digits)
    }

    /// Type 2: all escapes are one digit, which a cell that sees them all cannot have.
    pub(super) fn one_digit(&self) -> Option<Step> {
        (self.cells.has_several() && count(self.digits) == 1).then_some(())?;
        self.step(Escape::OneDigit, self.cells.common_peers(), self.digits)
    }

    /// Type 3: within a unit, the escapes together act as one cell of a naked set.
    pub(super) fn naked_set(&self, unit: Unit, size: usize) -> Option<Step> {
        let own_slots = unit.slots_of(self.cells);
        let stand_in = ones(own_slots).next()?;
        let mut digits = self.marks.digits_in(unit);
        ones(own_slots).for_each(|slot| digits[slot] = 0);
        digits[stand_in] = self.digits;
        let mut sets = tight_sets(digits, size).filter(|(slots, _)| slots >> stand_in & 1 == 1);
        sets.find_map(|(slots, digits)| {
            let others = unit.cells_at(slots & !own_slots);
            let rest = unit.cells() - others - self.cells;
            let step = self.step(Escape::NakedSet(digits), rest, digits)?;
            Some(with_set(step, unit, others, size - 1))
        })
    }

    /// Type 3 with a hidden set. At most one of the two cells with escapes holds one of the loop's
    /// digits. So the two together act as one cell of a hidden set that includes those digits.
    pub(super) fn hidden_set(&self, unit: Unit, size: usize) -> Option<Step> {
        let (own_slots, places) = (unit.slots_of(self.cells), self.marks.places(unit));
        let spare = ones(ANY_DIGIT ^ self.digits ^ self.pattern.digits)
            .filter(|&digit| places[digit] != 0)
            .fold(0, |spare, digit| spare | 1 << digit);
        choices(spare, size - 2).find_map(|spare| {
            let digits = spare | self.pattern.digits;
            let slots = ones(digits).fold(0, |slots, digit| slots | places[digit]) & !own_slots;
            let others = (count(slots) == size - 1).then(|| unit.cells_at(slots))?;
            let step = self.step(Escape::HiddenSet(digits), others, ANY_DIGIT ^ digits)?;
            // The scale counts this set without the two cells.
            Some(with_set(step, unit, others, size - 2))
        })
    }

    /// Type 4: the escapes are in two cells, which are also the only places for some digit in their
    /// unit. One cell must hold an escape and the other that digit, so their other candidates are
    /// eliminated.
    pub(super) fn locked_digit(&self) -> Option<Step> {
        (self.cells.len() == 2).then_some(())?;
        self.units().iter().find_map(|unit| {
            let locked = ones(ANY_DIGIT ^ self.digits)
                .find(|&digit| self.marks.cells(digit) & unit.cells() == self.cells)?;
            let victims = self
                .marks
                .among(self.cells, ANY_DIGIT ^ 1 << locked)
                .filter(|candidate| !self.candidates.contains(candidate));
            self.proved_by(Escape::LockedDigit(1 << locked)).within(unit).eliminating(victims)
        })
    }

    /// The units in which type 3 or 4 can act.
    pub(super) fn units(&self) -> Units {
        if self.cells.has_several() { Units::shared_by(self.cells) } else { Units::default() }
    }

    /// The size of the smallest set that can hold the escapes, unless they are of type 2.
    pub(super) fn smallest_set(&self) -> Option<usize> {
        Some(count(self.digits)).filter(|&size| size > 1)
    }

    fn step(&self, escape: Escape, cells: CellSet, digits: u16) -> Option<Step> {
        self.marks.among(cells, digits).next()?;
        self.proved_by(escape).eliminating(self.marks.among(cells, digits))
    }

    fn proved_by(&self, escape: Escape) -> Step {
        Step { proof: Proof::Escapes(self.candidates.clone(), escape), ..self.pattern.clone() }
    }
}

fn with_set(step: Step, unit: Unit, helpers: CellSet, tenths: usize) -> Step {
    Step { helpers, rating: step.rating.plus_tenths(tenths), ..step }.within(unit)
}
