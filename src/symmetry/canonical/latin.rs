//! The best ways to begin the form of a board whose every line holds all nine digits.
//!
//! Any line, in any of 1,296 orders, makes the first row `123456789`. The second row then reads,
//! in each place, the place of the column that has its digit on top. So once a column is placed,
//! the column that it points to must take the earliest place that it can, which leaves few choices.

use super::{Lines, Nibbles};

const UNPLACED: u8 = 9;

/// Each first line and order of the columns that allow the smallest second row.
pub(super) fn openings(lines: &Lines) -> Vec<(u8, [u8; 9])> {
    let mut search =
        Search { top: 0, points_to: Nibbles::default(), best: u64::MAX, openings: Vec::new() };
    for (top, cells) in (0..).zip(&lines.cells) {
        let mut column_of = Nibbles::default();
        (0..9).for_each(|column| column_of.set(cells.get(column), column));
        for second in (top / 3 * 3..top / 3 * 3 + 3).filter(|&second| second != top) {
            let below = &lines.cells[usize::from(second)];
            (search.top, search.points_to) = (top, Nibbles(below.0.map(|d| column_of.get(d))));
            search.extend(Order::EMPTY, 0, 0);
        }
    }
    search.openings
}

/// Some of the columns, in their places. A stack's places fill from the left.
#[derive(Clone, Copy)]
struct Order {
    column_at: Nibbles,
    place_of: Nibbles,
    /// The place for the next column of each stack that has begun.
    next_in: [u8; 3],
    /// The place where the next stack will begin.
    next_stack: u8,
}

impl Order {
    const EMPTY: Self = Self {
        column_at: Nibbles([UNPLACED; 16]),
        place_of: Nibbles([UNPLACED; 16]),
        next_in: [UNPLACED + 1; 3],
        next_stack: 0,
    };

    /// The earliest place for a column that has none.
    #[inline(always)]
    fn earliest(&self, column: u8) -> u8 {
        // A stack that has begun did so before `next_stack`.
        self.next_in[usize::from(column / 3)].min(self.next_stack)
    }

    /// The column's place: the earliest, if it had none.
    #[inline(always)]
    fn place(&mut self, column: u8) -> u8 {
        if self.place_of.get(column) == UNPLACED {
            let place = self.earliest(column);
            self.place_of.set(column, place);
            self.column_at.set(place, column);
            self.next_in[usize::from(column / 3)] = place + 1;
            self.next_stack += 3 * u8::from(place == self.next_stack);
        }
        self.place_of.get(column)
    }
}

struct Search {
    top: u8,
    /// For each column, the one whose top digit is its second.
    points_to: Nibbles,
    /// The smallest second row so far, four bits to a cell.
    best: u64,
    openings: Vec<(u8, [u8; 9])>,
}

impl Search {
    /// Goes on with a second row that reads `text` before `start`.
    fn extend(&mut self, mut order: Order, start: u8, mut text: u64) {
        for place in start..9 {
            let column = order.column_at.get(place);
            if column == UNPLACED {
                return self.branch(&order, place, text);
            }
            text = text << 4 | u64::from(order.place(self.points_to.get(column)));
            if text > self.best >> (4 * (8 - place)) {
                return;
            }
        }
        if text < self.best {
            self.best = text;
            self.openings.clear();
        }
        self.openings.push((self.top, std::array::from_fn(|place| order.column_at.0[place])));
    }

    fn branch(&mut self, order: &Order, place: u8, text: u64) {
        let stack = (!place.is_multiple_of(3)).then(|| order.column_at.get(place - 1) / 3);
        for column in stack.map_or(0..9, |stack| 3 * stack..3 * stack + 3) {
            if order.place_of.get(column) == UNPLACED {
                let mut next = *order;
                next.place(column);
                self.extend(next, place, text);
            }
        }
    }
}
