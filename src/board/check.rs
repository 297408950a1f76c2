//! The rules of Sudoku, checked in the plainest way. Nothing here is shared with an engine.

use std::fmt;

use super::grid::symbol;
use super::rules::broken_rule;
use super::{Board, Digit, DigitSet, FEWEST_CLUES, Grid, Location, NO_REGION, Shape, Sudoku};

/// Two cells of one unit that hold the same digit.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub struct Clash {
    /// The earlier cell, in reading order.
    pub first: Location,
    /// The later cell.
    pub second: Location,
    /// The digit in both.
    pub digit: Digit,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} and {} both hold {}", self.first, self.second, self.digit)
    }
}

impl Board {
    /// Every pair of peers with the same digit, in reading order.
    ///
    /// ```
    /// use gridmill::Board;
    ///
    /// let board: Board = format!("{:.<81}", "7.7").parse()?;
    /// let clash = board.conflicts().next().unwrap();
    /// assert_eq!(clash.to_string(), "r1c1 and r1c3 both hold 7");
    /// # Ok::<(), gridmill::ParseBoardError>(())
    /// ```
    pub fn conflicts(&self) -> impl Iterator<Item = Clash> + use<> {
        let location = |(row, column)| Location::new(row, column);
        clashes(*self).filter_map(move |GridClash { first, second, digit }| {
            Some(Clash {
                first: location(first)?,
                second: location(second)?,
                digit: Digit::new(digit)?,
            })
        })
    }

    /// Whether every row, column and box holds each digit once.
    pub fn is_solved(&self) -> bool {
        is_solved(self)
    }

    /// A quick look for what rules out a single solution: fewer than 17 clues, fewer than eight
    /// different digits, or two empty rows in a band or columns in a stack. `false` proves nothing.
    ///
    /// ```
    /// assert!(gridmill::Board::EMPTY.cannot_be_unique());
    /// ```
    pub fn cannot_be_unique(&self) -> bool {
        let digits: DigitSet = Location::all().filter_map(|location| self.get(location)).collect();
        let has_empty_pair = |line_of: fn(Location) -> usize| {
            let used =
                self.filled_locations().fold(0u32, |used, location| used | 1 << line_of(location));
            (0..3).any(|band| (used >> (3 * band) & 0b111).count_ones() < 2)
        };
        self.clue_count() < FEWEST_CLUES
            || digits.len() < 8
            || has_empty_pair(Location::row)
            || has_empty_pair(Location::column)
    }

    /// Whether this board is solved and keeps every clue of `puzzle`.
    pub fn solves(&self, puzzle: &Board) -> bool {
        solves(self, puzzle)
    }
}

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
    /// Every pair of cells of one row, column and box or region with the same digit, in reading order.
    ///
    /// ```
    /// let grid: gridmill::Grid = "3... .3.. .... ....".parse()?;
    /// assert_eq!(grid.conflicts().next().unwrap().to_string(), "r1c1 and r2c2 both hold 3");
    /// # Ok::<(), gridmill::GridError>(())
    /// ```
    pub fn conflicts(&self) -> impl Iterator<Item = GridClash> {
        clashes(self.clone())
    }

    /// Whether every row, column and box holds each digit once, and the grid keeps its own rules.
    pub fn is_solved(&self) -> bool {
        if self.has_rules() { self.solves(self) } else { is_solved(self) }
    }

    /// Whether this grid is full, has the shape of `puzzle` and keeps each of its clues and rules.
    pub fn solves(&self, puzzle: &Grid) -> bool {
        match puzzle.rules() {
            None => solves(self, puzzle),
            Some(_) => fills(self, puzzle) && self.broken_rule(puzzle).is_none(),
        }
    }

    /// The first rule of `puzzle` that this grid breaks, in words. `None` too if the grid has a blank or
    /// another shape, or if `puzzle` has no rules of its own.
    pub fn broken_rule(&self, puzzle: &Grid) -> Option<String> {
        let is_full = self.shape() == puzzle.shape() && !self.cells().contains(&0);
        broken_rule(self.shape(), self.cells(), puzzle.rules().filter(|_| is_full)?)
    }
}

fn clashes(grid: impl Sudoku) -> impl Iterator<Item = GridClash> {
    let shape = grid.shape();
    let place = move |cell: usize| (cell / shape.size(), cell % shape.size());
    let regions = grid.as_grid().and_then(Grid::rules).and_then(|rules| rules.regions.clone());
    // Most grids have no clash, and need not pay for a look at every pair.
    let suspects = if regions.is_some() || has_conflicts(&grid) { shape.cell_count() } else { 0 };
    let are_peers = move |&GridClash { first, second, .. }: &GridClash| {
        let region = |(row, column): (usize, usize)| match &regions {
            Some(regions) => regions[row * shape.size() + column],
            None => shape.box_at(row, column) as u8,
        };
        first.0 == second.0
            || first.1 == second.1
            || region(first) == region(second) && region(first) != NO_REGION
    };
    let pairs = (0..suspects)
        .flat_map(move |first| (first + 1..suspects).map(move |second| (first, second)));
    let clash = move |(first, second): (usize, usize)| {
        let digit =
            Some(grid.cells()[first]).filter(|&it| it != 0 && it == grid.cells()[second])?;
        Some(GridClash { first: place(first), second: place(second), digit })
    };
    pairs.filter_map(clash).filter(are_peers)
}

fn has_conflicts(grid: &impl Sudoku) -> bool {
    let (size, width) = (grid.shape().size(), grid.shape().box_columns());
    let (mut in_columns, mut repeated) = ([0u32; Shape::MAX_SIZE], 0);
    for band in grid.cells().chunks(size * grid.shape().box_rows()) {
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

pub(crate) fn is_solved(grid: &impl Sudoku) -> bool {
    !grid.cells().contains(&0) && !has_conflicts(grid)
}

fn solves<B: Sudoku>(grid: &B, puzzle: &B) -> bool {
    fills(grid, puzzle) && !has_conflicts(grid)
}

fn fills<B: Sudoku>(grid: &B, puzzle: &B) -> bool {
    let keeps = |(digit, clue): (&u8, &u8)| *digit != 0 && (*clue == 0 || clue == digit);
    grid.shape() == puzzle.shape() && grid.cells().iter().zip(puzzle.cells()).all(keeps)
}
