//! Finds the first two rows of the canonical form of a solved grid. A *stack* is three columns that
//! share their boxes.
//!
//! The first row of the form is always `123456789`, because relabelling makes it so for any line
//! and any of the 1,296 orders of the columns. So the second row decides.
//!
//! Say that a column *points to* the column whose first-row digit equals its own second-row digit.
//! In the form, a column's second digit is then the position of the column that it points to. To
//! make the second row small, each column that is pointed to must take the earliest position that
//! it can. So the order of the first stack fixes the order of all the other columns.
//!
//! There are two cases. If the columns of a stack all point into one other stack, the second row
//! begins `456`. Otherwise two point into one stack and the third into the other, and it begins
//! `457`. The smallest start is then `4571`, which needs a first column that points to one that
//! points back.

use super::{Lines, Nibbles};

/// The other two columns of each column's stack.
const MATES: [[u8; 2]; 9] =
    [[1, 2], [0, 2], [0, 1], [4, 5], [3, 5], [3, 4], [7, 8], [6, 8], [6, 7]];

/// Each first line and order of the columns that allow the smallest second row.
pub(super) fn openings(lines: &Lines) -> Vec<(u8, [u8; 9])> {
    let pairs = Pair::all(lines);
    let mut best = Best { second_row: u64::MAX, openings: Vec::new() };
    best.try_first_columns(&pairs, Pair::begins_456);
    if best.openings.is_empty() {
        best.try_first_columns(&pairs, Pair::points_back);
    }
    if best.openings.is_empty() {
        best.try_first_columns(&pairs, |_| 0o777);
    }
    best.openings
}

/// Two lines of a band, as the first and second rows.
#[derive(Clone, Copy, Default)]
struct Pair {
    top: u8,
    /// For each column, the column whose first-row digit equals its second-row digit.
    points_to: Nibbles,
}

impl Pair {
    fn all(lines: &Lines) -> [Self; 36] {
        let mut pairs = [Self::default(); 36];
        for (top, pairs) in (0..).zip(pairs.as_chunks_mut::<2>().0) {
            let mut column_of = Nibbles::default();
            (0..9).for_each(|column| {
                column_of.set(lines.cells[usize::from(top)].get(column), column)
            });
            for (pair, second) in pairs.iter_mut().zip(MATES[usize::from(top % 3)]) {
                let below = &lines.cells[usize::from(top - top % 3 + second)];
                (0..9).for_each(|column| {
                    pair.points_to.set(column, column_of.get(below.get(column)))
                });
                pair.top = top;
            }
        }
        pairs
    }

    #[inline(always)]
    fn stack_pointed_to(&self, column: u8) -> u8 {
        self.points_to.get(column) / 3
    }

    /// A bit for each first column that gives `456`. What holds for one stack holds for all.
    fn begins_456(&self) -> u16 {
        let [a, b, c] = [0, 1, 2].map(|column| self.stack_pointed_to(column));
        if (a == b) & (b == c) { 0o777 } else { 0 }
    }

    /// A bit for each column that points to one that points back.
    fn points_back(&self) -> u16 {
        let returns = |column| self.points_to.get(self.points_to.get(column)) == column;
        (0..9).map(|column| u16::from(returns(column)) << column).sum()
    }

    /// The order that follows from a first stack whose first two columns point into one stack.
    #[inline(always)]
    fn order(&self, first_stack: [u8; 3]) -> [u8; 9] {
        let pointed_to = |column| self.points_to.get(column);
        let third_of = |a: u8, b: u8| a / 3 * 9 + 3 - a - b;
        let [a, b, c] = first_stack;
        let [d, e] = [a, b].map(pointed_to);
        let f = third_of(d, e);
        // The last stack goes in the order in which its columns are pointed to.
        let (mut last, mut count) = ([0; 4], 0);
        for column in [c, d, e, f].map(pointed_to) {
            last[count] = column;
            count += usize::from(column / 3 == 3 - a / 3 - d / 3);
        }
        [a, b, c, d, e, f, last[0], last[1], last[2]]
    }

    /// The second row under an order of the columns, four bits to a cell.
    #[inline(always)]
    fn second_row(&self, order: [u8; 9]) -> u64 {
        let mut place_of = Nibbles::default();
        (0..).zip(order).for_each(|(place, column)| place_of.set(column, place));
        let cell = |column| u64::from(place_of.get(self.points_to.get(column)));
        order.into_iter().fold(0, |row, column| row << 4 | cell(column))
    }
}

struct Best {
    second_row: u64,
    openings: Vec<(u8, [u8; 9])>,
}

impl Best {
    /// For each pair, tries the orders whose first column is one of its `firsts`, and whose second
    /// row begins `45`.
    #[inline(always)]
    fn try_first_columns(&mut self, pairs: &[Pair], firsts: impl Fn(&Pair) -> u16) {
        for pair in pairs {
            let mut firsts = firsts(pair);
            while firsts != 0 {
                let first = firsts.trailing_zeros() as u8;
                firsts &= firsts - 1;
                let [a, b] = MATES[usize::from(first)];
                for [second, third] in [[a, b], [b, a]] {
                    if pair.stack_pointed_to(first) == pair.stack_pointed_to(second) {
                        self.offer(pair, pair.order([first, second, third]));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, pair: &Pair, order: [u8; 9]) {
        let second_row = pair.second_row(order);
        if second_row < self.second_row {
            self.second_row = second_row;
            self.openings.clear();
        }
        if second_row == self.second_row {
            self.openings.push((pair.top, order));
        }
    }
}
