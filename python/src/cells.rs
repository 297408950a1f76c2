//! Boards as NumPy holds them: a number for each cell in reading order, with 0 for a blank.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::BitOr;

use gridmill::{Board, Digit, Grid, Location, Shape};
use num_traits::AsPrimitive;
use numpy::{Element, PyReadwriteArrayDyn};

/// A contiguous array for a call to fill with boards.
pub type BoardsOut<'py> = PyReadwriteArrayDyn<'py, u8>;

/// Texts for some rows, by their positions.
pub type ByRow = BTreeMap<usize, String>;

/// Any of NumPy's integer types.
pub trait Integer:
    Element + Copy + Default + Display + BitOr<Output = Self> + AsPrimitive<u64>
{
}
impl<T: Element + Copy + Default + Display + BitOr<Output = T> + AsPrimitive<u64>> Integer for T {}

/// Copies a grid into its row of an array. With none, the row stays all 0.
#[inline]
pub fn put(grid: Option<&Grid>, row: &mut [u8]) {
    if let Some(grid) = grid {
        row.copy_from_slice(grid.cells());
    }
}

/// The grid, or why the numbers are none. There must be one for each cell.
pub fn to_grid<T: Integer>(shape: Shape, values: impl Iterator<Item = T>) -> Result<Grid, String> {
    let (mut cells, size) = ([0; 625], shape.size());
    for (index, (cell, value)) in cells.iter_mut().zip(values).enumerate() {
        if value.as_() > size as u64 {
            let (row, column) = (index / size + 1, index % size + 1);
            return Err(format!(
                "r{row}c{column} holds {value}, but a cell is 1 to {size}, or 0 for a blank"
            ));
        }
        *cell = value.as_() as u8;
    }
    Grid::from_cells(shape, &cells[..shape.cell_count()]).map_err(|error| error.to_string())
}

/// The same for 9x9, much faster.
#[inline]
pub fn to_classic_grid<T: Integer>(values: &[T; 81]) -> Result<Grid, String> {
    // Cutting each value to a byte and checking the lost bits apart is vectorized; comparing
    // 64-bit values one by one is not.
    let all_bits = values.iter().fold(T::default(), |bits, &value| bits | value);
    let (mut board, mut largest) = (Board::EMPTY, 0);
    for (location, value) in Location::all().zip(values) {
        let byte = value.as_() as u8;
        largest = largest.max(byte);
        board.set(location, Digit::new(byte));
    }
    if largest > 9 || all_bits.as_() > 15 {
        return to_grid(Shape::CLASSIC, values.iter().copied());
    }
    Ok(board.into())
}
