//! The slow search, which works on any board and on the smaller grids too. It tries every order of
//! the columns, and for each the orders of the rows that can still give the smallest form.

use std::array;

use crate::board::{Shape, bits};
use crate::symmetry::transform::Transform;

/// A cell of the form that is not known yet. It is larger than any label (a digit as it is
/// renumbered in the form).
const UNKNOWN: u8 = 10;

/// For a size below 9, only the first lines and digits of the transform mean anything.
pub(super) fn search(shape: Shape, cells: &[u8]) -> Transform {
    let mut best = Best { form: [UNKNOWN; 81], transform: Transform::IDENTITY };
    let is_square = shape.box_rows() == shape.box_columns();
    for transposes in [false, true].into_iter().filter(|&transposes| is_square || !transposes) {
        let rows = ParallelLines::of(cells, shape.size(), shape.box_rows(), transposes);
        let columns = ParallelLines::of(cells, shape.size(), shape.box_columns(), !transposes);
        let unlabelled = Transform { transposes, labels: [0; 10], ..Transform::IDENTITY };
        best.order_columns(&rows, &columns, unlabelled, 0);
    }
    best.transform
}

/// The rows of a grid, or its columns.
struct ParallelLines {
    size: usize,
    cells: [[u8; 9]; 9],
    /// For each line, a bit for each line of its band or stack.
    groups: [u16; 9],
    /// For each line, a bit for each earlier one of its band or stack that equals it.
    twins: [u16; 9],
}

impl ParallelLines {
    fn of(values: &[u8], size: usize, group_len: usize, are_columns: bool) -> Self {
        let mut cells = [[0; 9]; 9];
        for (row, values) in values.chunks(size).enumerate() {
            for (column, &value) in values.iter().enumerate() {
                let (line, place) = if are_columns { (column, row) } else { (row, column) };
                cells[line][place] = value;
            }
        }
        let first = |line: usize| line / group_len * group_len;
        let groups = array::from_fn(|line| ((1 << group_len) - 1) << first(line));
        let twins = array::from_fn(|line| {
            (first(line)..line).map(|other| u16::from(cells[other] == cells[line]) << other).sum()
        });
        Self { size, cells, groups, twins }
    }

    /// The lines that may come next, after those that are `placed` at the start of `order`. They
    /// are the rest of the last line's band or stack, or any line if that is complete. Equal lines
    /// must keep their order, or a board of all ones would have three million equally good orders
    /// to try.
    fn next(&self, order: &[u8; 9], placed: u16) -> impl Iterator<Item = usize> {
        let last = (placed.count_ones() as usize).checked_sub(1).map(|place| order[place]);
        let rest = last.map_or(0, |last| self.groups[usize::from(last)] & !placed);
        let lines = if rest != 0 { rest } else { ((1 << self.size) - 1) & !placed };
        bits(lines.into()).filter(move |&line| self.twins[line] & !placed == 0)
    }
}

struct Best {
    form: [u8; 81],
    transform: Transform,
}

impl Best {
    /// Tries each column to the right of those that are `placed`.
    fn order_columns(
        &mut self,
        rows: &ParallelLines,
        columns: &ParallelLines,
        so_far: Transform,
        placed: u16,
    ) {
        let place = placed.count_ones() as usize;
        if place == columns.size {
            return self.extend(rows, so_far, 0, 0);
        }
        for column in columns.next(&so_far.columns, placed) {
            let mut next = so_far;
            next.columns[place] = column as u8;
            self.order_columns(rows, columns, next, placed | 1 << column);
        }
    }

    /// Tries each row that can come after the rows in `placed`. Those match the best form so far,
    /// and hold `digits` different digits.
    fn extend(&mut self, rows: &ParallelLines, so_far: Transform, placed: u16, digits: u8) {
        let place = placed.count_ones() as usize;
        if place == rows.size {
            self.transform = so_far;
            return;
        }
        for row in rows.next(&so_far.rows, placed) {
            let (mut next, mut digits) = (so_far, digits);
            let keeps_up =
                (9 * place..).zip(&so_far.columns[..rows.size]).all(|(cell, &column)| {
                    let value = rows.cells[row][usize::from(column)];
                    let label = &mut next.labels[usize::from(value)];
                    if value != 0 && *label == 0 {
                        digits += 1;
                        *label = digits;
                    }
                    self.offer(cell, *label)
                });
            if keeps_up {
                next.rows[place] = row as u8;
                self.extend(rows, next, placed | 1 << row, digits);
            }
        }
    }

    /// Whether `label` is at least as small as the best form's value in this cell. If it is
    /// smaller, it replaces that value, and the later cells become unknown.
    fn offer(&mut self, cell: usize, label: u8) -> bool {
        if label < self.form[cell] {
            self.form[cell..].fill(UNKNOWN);
            self.form[cell] = label;
        }
        label == self.form[cell]
    }
}
