//! The search that suits any board: it tries every order of the columns, and for each the orders
//! of the rows that can still win.

use std::array;

use crate::board::Board;
use crate::symmetry::transform::{LINE_ORDERS, Transform, line_order};

/// Later than any label.
const UNKNOWN: u8 = 10;

pub(super) fn search(board: &Board) -> Transform {
    let mut best = Best { form: [UNKNOWN; 81], transform: Transform::IDENTITY };
    for transposes in [false, true] {
        let (rows, columns) = (Rows::of(board, transposes), Rows::of(board, !transposes));
        for order in (0..LINE_ORDERS as usize).map(line_order) {
            if order.into_iter().try_fold(0, |placed, line| columns.place(line, placed)).is_some() {
                let unlabelled = Transform {
                    transposes,
                    columns: order,
                    labels: [0; 10],
                    ..Transform::IDENTITY
                };
                best.extend(&rows, unlabelled, 0, 0);
            }
        }
    }
    best.transform
}

struct Rows {
    cells: [[u8; 9]; 9],
    /// For each row, a bit for each earlier one of its band that equals it.
    twins: [u16; 9],
}

impl Rows {
    fn of(board: &Board, transposes: bool) -> Self {
        let board = Transform { transposes, ..Transform::IDENTITY }.apply(board);
        let cells: [[u8; 9]; 9] = array::from_fn(|row| board.0.as_chunks().0[row]);
        let twins = array::from_fn(|row| {
            (row / 3 * 3..row).map(|other| u16::from(cells[other] == cells[row]) << other).sum()
        });
        Self { cells, twins }
    }

    /// Adds a row to the set `placed`, if it may come next. Twins go in order, or a board of ones
    /// would tie three million ways.
    fn place(&self, row: u8, placed: u16) -> Option<u16> {
        let is_next = placed >> row & 1 == 0 && self.twins[usize::from(row)] & !placed == 0;
        is_next.then_some(placed | 1 << row)
    }
}

struct Best {
    form: [u8; 81],
    transform: Transform,
}

impl Best {
    /// Tries each row below those that are `placed`, which equal the form's and hold `digits` digits.
    fn extend(&mut self, rows: &Rows, so_far: Transform, placed: u16, digits: u8) {
        let place = placed.count_ones() as usize;
        if place == 9 {
            self.transform = so_far;
            return;
        }
        let band = (!place.is_multiple_of(3)).then(|| so_far.rows[place - 1] / 3);
        for row in band.map_or(0..9, |band| 3 * band..3 * band + 3) {
            let Some(placed) = rows.place(row, placed) else { continue };
            let (mut next, mut digits) = (so_far, digits);
            let keeps_up = (9 * place..).zip(so_far.columns).all(|(cell, column)| {
                let value = rows.cells[usize::from(row)][usize::from(column)];
                let label = &mut next.labels[usize::from(value)];
                if value != 0 && *label == 0 {
                    digits += 1;
                    *label = digits;
                }
                self.offer(cell, *label)
            });
            if keeps_up {
                next.rows[place] = row;
                self.extend(rows, next, placed, digits);
            }
        }
    }

    /// Whether `label` is as small as any in this cell, after the same cells before it.
    fn offer(&mut self, cell: usize, label: u8) -> bool {
        if label < self.form[cell] {
            self.form[cell..].fill(UNKNOWN);
            self.form[cell] = label;
        }
        label == self.form[cell]
    }
}
