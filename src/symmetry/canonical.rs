//! The row-minlex form.

use super::transform::{LINE_ORDERS, Transform, line_order};
use crate::board::Board;

impl Board {
    /// The row-minlex form: the smallest of all equivalent boards, compared in reading order with
    /// a blank before 1. Two boards are equivalent exactly when their forms are equal.
    ///
    /// ```
    /// use gridmill::Board;
    ///
    /// let board: Board = format!("{:.<81}", "7..4").parse()?;
    /// assert_eq!(board.canonical().to_string(), format!("{:.>81}", "1..2"));
    /// # Ok::<(), gridmill::ParseBoardError>(())
    /// ```
    pub fn canonical(&self) -> Board {
        self.canonical_transform().apply(self)
    }

    /// A transform that gives the [`canonical`](Self::canonical) form. If there are several, as
    /// for a board with symmetries of its own, another release may give another.
    pub fn canonical_transform(&self) -> Transform {
        let mut best = ([[10; 9]; 9], Transform::IDENTITY);
        for transposes in [false, true] {
            for order in 0..LINE_ORDERS as usize {
                let layout =
                    Transform { transposes, columns: line_order(order), ..Transform::IDENTITY };
                let board = layout.apply(self);
                let start = Transform { labels: [0; 10], ..layout };
                place_row(board.0.as_chunks().0, 0, start, &mut best);
            }
        }
        let (_, mut transform) = best;
        for digit in 1..=9 {
            transform.label(digit);
        }
        transform
    }
}

impl Transform {
    fn label(&mut self, value: u8) -> u8 {
        if value != 0 && self.labels[usize::from(value)] == 0 {
            self.labels[usize::from(value)] = 1 + self.labels.into_iter().fold(0, u8::max);
        }
        self.labels[usize::from(value)]
    }
}

fn place_row(
    rows: &[[u8; 9]],
    place: usize,
    so_far: Transform,
    best: &mut ([[u8; 9]; 9], Transform),
) {
    if place == 9 {
        best.1 = so_far;
        return;
    }
    let placed = &so_far.rows[..place];
    let is_free = |row: u8| !placed.contains(&row);
    for row in (0..9).filter(|&row| is_free(row)) {
        let cells = rows[usize::from(row)];
        let leaves_band = !place.is_multiple_of(3) && placed[place - 1] / 3 != row / 3;
        let has_twin =
            (row / 3 * 3..row).any(|twin| is_free(twin) && rows[usize::from(twin)] == cells);
        if leaves_band || has_twin {
            continue;
        }
        let mut next = so_far;
        next.rows[place] = row;
        let text = cells.map(|value| next.label(value));
        if text < best.0[place] {
            best.0[place] = text;
            best.0[place + 1..].fill([10; 9]);
        }
        if text == best.0[place] {
            place_row(rows, place + 1, next, best);
        }
    }
}
