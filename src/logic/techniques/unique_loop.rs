//! Unique rectangles and loops.
//!
//! A *loop* is a set of cells that has exactly two cells in each unit that it touches. They must
//! not all be left with the same two digits, because those could be swapped to give a second
//! solution. This is valid only if the puzzle has one solution.

use super::escapes::Escapes;
use crate::board::IndexSet;
use crate::logic::layout::Layout;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::ones;
use crate::logic::step::{Escape, Proof};
use crate::logic::unit::Units;
use crate::logic::{Place, Rating, Step, Technique};

/// The cheapest step of any loop, and of those the one of the lowest type.
pub(super) fn find<L: Place>(marks: &Marks<L>, focus: Focus<L>) -> Option<Step<L>> {
    // Types 2 to 4 involve other cells of a loop's units, so a change to any of those counts.
    let (bivalue, near_changes) = (marks.bivalue(), marks.layout.cells_of_all(focus.units));
    let mut best: Option<Step<L>> = None;
    let mut tried = L::Cells::default();
    for start in bivalue {
        let digits = marks.digits(start);
        // A loop through an earlier start has been seen from there.
        let room = ones(digits)
            .fold(marks.layout.all_cells() - tried, |room, digit| room & marks.cells(digit));
        tried = tried | L::Cells::only(start);
        let has_partners = marks
            .layout
            .units_of(start)
            .all(|unit| (room & marks.layout.cells_of(unit)).has_several());
        if has_partners && room.meets(near_changes) {
            let mut search = LoopFinder { marks, digits, room, bivalue, best: &mut best };
            search.extend(
                Loop {
                    cells: Default::default(),
                    units_of_side: [Units::NONE; 2],
                    extra_digits: 0,
                },
                start,
                0,
            );
        }
    }
    best
}

/// Part of a loop. Its cells are divided into two sides: one would hold the first digit, and the
/// other the second.
#[derive(Clone, Copy)]
struct Loop<L: Place> {
    cells: L::Cells,
    units_of_side: [Units; 2],
    extra_digits: u32,
}

struct LoopFinder<'a, L: Place> {
    marks: &'a Marks<L>,
    digits: u32,
    /// The cells that have both digits.
    room: L::Cells,
    bivalue: L::Cells,
    best: &'a mut Option<Step<L>>,
}

impl<L: Place> LoopFinder<'_, L> {
    fn extend(&mut self, mut part: Loop<L>, cell: usize, side: usize) {
        part.cells = part.cells | L::Cells::only(cell);
        part.units_of_side[side] = part.units_of_side[side] | self.marks.layout.units_of(cell);
        part.extra_digits |= self.marks.digits(cell) ^ self.digits;
        // No type of step can use several extra digits in more than two cells.
        if L::count(part.extra_digits) > 1 && (part.cells - self.bivalue).len() > 2 {
            return;
        }
        let [first, second] = part.units_of_side;
        let Some(unit) = (first ^ second).first() else {
            return self.weigh(part.cells);
        };
        let side = usize::from(first.contains(unit));
        for next in (self.room & self.marks.layout.cells_of(unit)) - part.cells {
            if (self.marks.layout.units_of(next) & part.units_of_side[side]).is_empty() {
                self.extend(part, next, side);
            }
        }
    }

    fn weigh(&mut self, cells: L::Cells) {
        let (technique, rating) = match cells.len() {
            4 => (Technique::UniqueRectangle, Rating(45)),
            6 => (Technique::UniqueLoop, Rating(46)),
            8 => (Technique::UniqueLoop, Rating(47)),
            _ => (Technique::UniqueLoop, Rating(50)),
        };
        let pattern = Step { rating, ..Step::new(self.marks, technique, cells, self.digits) };
        let extras = self.marks.among(cells, self.marks.layout.any_digit() ^ self.digits).collect();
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
    fn with_set(&self, escapes: &Escapes<L>) -> Option<Step<L>> {
        let mut steps = Vec::new();
        for size in escapes.smallest_set()?..=4 {
            for unit in escapes.units() {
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

fn cost<L: Place>(step: &Step<L>) -> (Rating, u8) {
    let kind = match step.proof {
        Proof::Escapes(_, Escape::OneCell) => 1,
        Proof::Escapes(_, Escape::OneDigit) => 2,
        Proof::Escapes(_, Escape::NakedSet(_) | Escape::HiddenSet(_)) => 3,
        _ => 4,
    };
    (step.rating, kind)
}
