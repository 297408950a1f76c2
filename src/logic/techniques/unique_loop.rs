//! Unique rectangles and loops.
//!
//! A *loop* is a set of cells that has exactly two cells in each unit that it touches. They must
//! not all be left with the same two digits, because those could be swapped to give a second
//! solution. This is valid only if the puzzle has one solution.

use super::escapes::Escapes;
use crate::board::{ANY_DIGIT, CellSet};
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::{count, ones};
use crate::logic::step::{Escape, Proof};
use crate::logic::unit::Units;
use crate::logic::{Rating, Step, Technique};

/// The cheapest step of any loop, and of those the one of the lowest type.
pub(super) fn find(marks: &Marks, focus: Focus) -> Option<Step> {
    // Types 2 to 4 involve other cells of a loop's units, so a change to any of those counts.
    let (bivalue, near_changes) = (marks.bivalue(), focus.units.cells());
    let mut best: Option<Step> = None;
    let mut tried = CellSet::NONE;
    for start in bivalue {
        let digits = marks.digits(start);
        // A loop through an earlier start has been seen from there.
        let room = ones(digits).fold(CellSet::ALL - tried, |room, digit| room & marks.cells(digit));
        tried = tried | CellSet::only(start);
        let has_partners = Units::of(start).iter().all(|unit| (room & unit.cells()).has_several());
        if has_partners && !(room & near_changes).is_empty() {
            let mut search = LoopFinder { marks, digits, room, bivalue, best: &mut best };
            search.extend(Loop::default(), start, 0);
        }
    }
    best
}

/// Part of a loop. Its cells are divided into two sides: one would hold the first digit, and the
/// other the second.
#[derive(Clone, Copy, Default)]
struct Loop {
    cells: CellSet,
    units_of_side: [u32; 2],
    extra_digits: u16,
}

struct LoopFinder<'a> {
    marks: &'a Marks,
    digits: u16,
    /// The cells that have both digits.
    room: CellSet,
    bivalue: CellSet,
    best: &'a mut Option<Step>,
}

impl LoopFinder<'_> {
    fn extend(&mut self, mut part: Loop, cell: usize, side: usize) {
        part.cells = part.cells | CellSet::only(cell);
        part.units_of_side[side] |= Units::of(cell).0;
        part.extra_digits |= self.marks.digits(cell) ^ self.digits;
        // No type of step can use several extra digits in more than two cells.
        if count(part.extra_digits) > 1 && (part.cells - self.bivalue).len() > 2 {
            return;
        }
        let [first, second] = part.units_of_side;
        let Some(unit) = Units(first ^ second).iter().next() else {
            return self.weigh(part.cells);
        };
        let side = (first >> unit.index() & 1) as usize;
        for next in (self.room & unit.cells()) - part.cells {
            if Units::of(next).0 & part.units_of_side[side] == 0 {
                self.extend(part, next, side);
            }
        }
    }

    fn weigh(&mut self, cells: CellSet) {
        let (technique, rating) = match cells.len() {
            4 => (Technique::UniqueRectangle, Rating(45)),
            6 => (Technique::UniqueLoop, Rating(46)),
            8 => (Technique::UniqueLoop, Rating(47)),
            _ => (Technique::UniqueLoop, Rating(50)),
        };
        let pattern = Step { rating, ..Step::new(technique, cells, self.digits) };
        let extras = self.marks.among(cells, ANY_DIGIT ^ self.digits).collect();
        let escapes = Escapes::new(self.marks, pattern, extras);
        let steps = [
            self.best.take(),
            escapes.one_cell(),
            escapes.one_digit(),
            self.with_set(&escapes),
            escapes.locked_digit(),
        ];
        *self.best = steps.into_iter().flatten().min_by_key(cost);
    }

    /// Type 3, with the smaller of a naked set and the hidden set that complements it.
    fn with_set(&self, escapes: &Escapes) -> Option<Step> {
        let mut steps = Vec::new();
        for size in escapes.smallest_set()?..=4 {
            for unit in escapes.units().iter() {
                let empty = self.marks.empty_count(unit);
                if 2 * size <= empty {
                    steps.extend(escapes.naked_set(unit, size));
                }
                if 2 * size < empty {
                    steps.extend(escapes.hidden_set(unit, size));
                }
            }
        }
        steps.into_iter().min_by_key(Step::rating)
    }
}

fn cost(step: &Step) -> (Rating, u8) {
    let kind = match step.proof {
        Proof::Escapes(_, Escape::OneCell) => 1,
        Proof::Escapes(_, Escape::OneDigit) => 2,
        Proof::Escapes(_, Escape::NakedSet(_) | Escape::HiddenSet(_)) => 3,
        _ => 4,
    };
    (step.rating, kind)
}
