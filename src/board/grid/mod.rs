//! A grid of any shape.

mod location;
mod text;
mod variant;

use std::sync::Arc;

use super::{Board, Rules, Shape};
pub use location::GridLocation;
pub(crate) use text::symbol;

/// The cells of a puzzle or a solution of any [`Shape`]. For 9x9 alone, [`Board`] is handier.
///
/// A cell is a byte: 0 for a blank, or a digit from 1 to the size. In text, the digits from 10 to
/// 25 are `A` to `P`. A grid may break the rules; [`conflicts`](Self::conflicts) says where.
///
/// A grid may have [rules of its own](Self::has_rules), which every search obeys.
///
/// ```
/// use gridmill::{Grid, Shape};
///
/// let mut grid: Grid = "31.2 2... .21. .32.".parse()?;
/// assert_eq!((grid.shape().size(), grid.clue_count()), (4, 8));
/// grid.set(0, 2, 4)?;
/// assert_eq!(grid.cells()[..4], [3, 1, 4, 2]);
///
/// let tall = Grid::parse(Shape::new(3, 2).unwrap(), &format!("{:.<36}", "123456"))?;
/// assert_eq!(tall.get(0, 5), Some(6));
/// # Ok::<(), gridmill::GridError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    shape: Shape,
    /// The cells up to 9x9, where an allocation would cost as much as solving. The unused ones are 0.
    /// An enum of the two fields would be copied in odd pieces, which slows whole jobs by a tenth.
    inline: Board,
    /// The cells of a larger grid, and otherwise empty.
    boxed: Box<[u8]>,
    rules: Option<Arc<Rules>>,
}

/// Why some cells or some text make no [`Grid`]. Rows and columns count from 0.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// No size of grid has this number of cells.
    #[error("found {found} cells, and no size of grid has that many")]
    #[non_exhaustive]
    Size {
        /// The number of cells.
        found: usize,
    },
    /// The shape has another number of cells.
    #[error("expected {expected} cells, found {found}")]
    #[non_exhaustive]
    Length {
        /// The cells of the shape.
        expected: usize,
        /// The number of cells.
        found: usize,
    },
    /// A cell holds neither a blank nor a digit of this size.
    #[error("r{}c{} holds {found}, which is no digit of a {size}x{size} grid", row + 1, column + 1)]
    #[non_exhaustive]
    Digit {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        column: usize,
        /// What it holds, as a number or a quoted character.
        found: String,
        /// The largest digit.
        size: usize,
    },
    /// There is no such cell.
    #[error("a {size}x{size} grid has no cell in row {row} and column {column}, counted from 0")]
    #[non_exhaustive]
    Outside {
        /// The row.
        row: usize,
        /// The column.
        column: usize,
        /// The number of rows and of columns.
        size: usize,
    },
    /// The rules of a variant are unknown or malformed.
    #[error("{reason}")]
    #[non_exhaustive]
    Rules {
        /// What is wrong, and where.
        reason: String,
    },
}

impl GridError {
    fn rules(reason: String) -> Self {
        Self::Rules { reason }
    }

    fn digit(shape: Shape, cell: usize, found: String) -> Self {
        let size = shape.size();
        Self::Digit { row: cell / size, column: cell % size, found, size }
    }

    fn check_length(shape: Shape, found: usize) -> Result<(), Self> {
        let expected = shape.cell_count();
        if found == expected { Ok(()) } else { Err(Self::Length { expected, found }) }
    }
}

impl Grid {
    /// The grid with no digit.
    #[inline]
    pub fn empty(shape: Shape) -> Self {
        let boxed = match shape.cell_count() {
            ..=81 => Box::default(),
            count => vec![0; count].into(),
        };
        Self { shape, inline: Board::EMPTY, boxed, rules: None }
    }

    /// The grid with these cells, in reading order and with 0 for a blank.
    #[inline]
    pub fn from_cells(shape: Shape, cells: &[u8]) -> Result<Self, GridError> {
        GridError::check_length(shape, cells.len())?;
        if let Some(cell) = cells.iter().position(|&value| usize::from(value) > shape.size()) {
            return Err(GridError::digit(shape, cell, cells[cell].to_string()));
        }
        let mut grid = Self::empty(shape);
        grid.cells_mut().copy_from_slice(cells);
        Ok(grid)
    }

    /// The shape of the boxes, and with it the size.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells in reading order, with 0 for a blank.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        self.inline.0.get(..self.shape.cell_count()).unwrap_or(&self.boxed)
    }

    /// No value may be set above the size.
    #[inline]
    pub(crate) fn cells_mut(&mut self) -> &mut [u8] {
        self.inline.0.get_mut(..self.shape.cell_count()).unwrap_or(&mut self.boxed)
    }

    /// The cell in a row and a column, both from 0: its digit, or 0. `None` outside the grid.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> Option<u8> {
        Some(self.cells()[self.index(row, column).ok()?])
    }

    /// Writes a digit in a cell, or 0 to empty it.
    #[inline]
    pub fn set(&mut self, row: usize, column: usize, value: u8) -> Result<(), GridError> {
        let cell = self.index(row, column)?;
        if usize::from(value) > self.shape.size() {
            return Err(GridError::digit(self.shape, cell, value.to_string()));
        }
        self.cells_mut()[cell] = value;
        Ok(())
    }

    /// The number of filled cells.
    #[inline]
    pub fn clue_count(&self) -> usize {
        match &*self.boxed {
            [] => self.inline.clue_count(),
            cells => cells.iter().map(|&value| u16::from(value != 0)).sum::<u16>().into(),
        }
    }

    /// The same cells as a [`Board`], if the grid is 9x9 and has no rules of its own.
    #[inline]
    pub fn to_board(&self) -> Option<Board> {
        self.as_board().copied()
    }

    #[inline]
    pub(crate) fn as_board(&self) -> Option<&Board> {
        (self.shape == Shape::CLASSIC && self.rules.is_none()).then_some(&self.inline)
    }

    #[inline]
    pub(crate) fn as_board_mut(&mut self) -> Option<&mut Board> {
        (self.shape == Shape::CLASSIC && self.rules.is_none()).then_some(&mut self.inline)
    }

    #[inline]
    fn index(&self, row: usize, column: usize) -> Result<usize, GridError> {
        let size = self.shape.size();
        if row < size && column < size {
            Ok(row * size + column)
        } else {
            Err(GridError::Outside { row, column, size })
        }
    }
}

impl From<Board> for Grid {
    #[inline]
    fn from(board: Board) -> Self {
        Self { shape: Shape::CLASSIC, inline: board, boxed: Box::default(), rules: None }
    }
}
