//! The rules for a grid of any shape, checked in the plainest way. Nothing here is shared with an
//! engine.

use std::fmt;

use super::Grid;
use super::text::symbol;
use crate::board::Shape;

/// Two cells of one unit of a [`Grid`] that hold the same digit.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub struct GridClash {
    /// The row and the column of the earlier cell, both from 0.
    pub first: (usize, usize),
    /// Those of the later cell.
    pub second: (usize, usize),
    /// The digit in both.
    pub digit: u8,
}

impl fmt::Display for GridClash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] =
            [self.first, self.second].map(|(row, column)| format!("r{}c{}", row + 1, column + 1));
        write!(f, "{first} and {second} both hold {}", char::from(symbol(self.digit)))
    }
}

impl Grid {
    /// Every pair of peers with the same digit, in reading order.
    ///
    /// ```
    /// let grid: gridmill::Grid = "3... .3.. .... ....".parse()?;
    /// assert_eq!(grid.conflicts().next().unwrap().to_string(), "r1c1 and r2c2 both hold 3");
    /// # Ok::<(), gridmill::GridError>(())
    /// ```
    pub fn conflicts(&self) -> impl Iterator<Item = GridClash> {
        let (shape, cells) = (self.shape, self.cells());
        let place = move |cell: usize| (cell / shape.size(), cell % shape.size());
        let are_peers = move |GridClash { first, second, .. }: &GridClash| {
            first.0 == second.0
                || first.1 == second.1
                || shape.box_at(first.0, first.1) == shape.box_at(second.0, second.1)
        };
        // Most grids have no clash, and need not pay for a look at every pair.
        let suspects = if self.has_conflicts() { cells.len() } else { 0 };
        (0..suspects).filter(move |&cell| cells[cell] != 0).flat_map(move |first| {
            let digit = cells[first];
            (first + 1..cells.len())
                .filter(move |&second| cells[second] == digit)
                .map(move |second| GridClash { first: place(first), second: place(second), digit })
                .filter(are_peers)
        })
    }

    fn has_conflicts(&self) -> bool {
        let (size, width) = (self.shape.size(), self.shape.box_columns());
        let (mut in_columns, mut repeated) = ([0u32; Shape::MAX_SIZE], 0);
        for band in self.cells().chunks(size * self.shape.box_rows()) {
            let mut in_boxes = [0u32; Shape::MAX_SIZE];
            for row in band.chunks(size) {
                let mut in_row = 0;
                let parts = row.chunks(width).zip(in_columns.chunks_mut(width));
                for ((values, in_columns), in_box) in parts.zip(&mut in_boxes) {
                    for (value, in_column) in values.iter().zip(in_columns) {
                        for seen in [&mut in_row, in_column, &mut *in_box] {
                            repeated |= *seen & 1 << value;
                            *seen |= 1 << value;
                        }
                    }
                }
            }
        }
        // Bit 0 stands for a blank.
        repeated > 1
    }

    /// Whether every row, column and box holds each digit once.
    pub fn is_solved(&self) -> bool {
        !self.cells().contains(&0) && !self.has_conflicts()
    }

    /// Whether this grid is solved, has the shape of `puzzle` and keeps each of its clues.
    pub fn solves(&self, puzzle: &Grid) -> bool {
        let keeps = |(digit, clue): (&u8, &u8)| *clue == 0 || clue == digit;
        self.shape == puzzle.shape
            && self.is_solved()
            && self.cells().iter().zip(puzzle.cells()).all(keeps)
    }
}
