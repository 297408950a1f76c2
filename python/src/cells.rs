//! Boards as NumPy holds them: 81 numbers in reading order, with 0 for a blank.

use std::fmt::Display;
use std::ops::BitOr;

use gridmill::{Board, Digit, Location};
use num_traits::AsPrimitive;
use numpy::{Element, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::puzzles::Puzzles;

pub type Cells = [u8; 81];

/// A contiguous array for a call to fill with boards.
pub type BoardsOut<'py> = PyReadwriteArrayDyn<'py, u8>;

/// Any of NumPy's integer types.
pub trait Integer:
    Element + Copy + Default + Display + BitOr<Output = Self> + AsPrimitive<u64>
{
}
impl<T: Element + Copy + Default + Display + BitOr<Output = T> + AsPrimitive<u64>> Integer for T {}

pub fn rows_of<'a>(array: &'a mut BoardsOut<'_>) -> PyResult<&'a mut [Cells]> {
    Ok(array.as_slice_mut()?.as_chunks_mut().0)
}

#[inline]
pub fn from_board(board: &Board) -> Cells {
    let mut cells = [0; 81];
    for (cell, location) in cells.iter_mut().zip(Location::all()) {
        *cell = board.get(location).map_or(0, Digit::get);
    }
    cells
}

/// The board, or why the numbers are none.
#[inline]
pub fn to_board<T: Integer>(values: &[T; 81]) -> Result<Board, String> {
    // Cutting each value to a byte and checking the lost bits apart is vectorized; comparing
    // 64-bit values one by one is not.
    let all_bits = values.iter().fold(T::default(), |bits, &value| bits | value);
    let (mut board, mut largest) = (Board::EMPTY, 0);
    for (location, value) in Location::all().zip(values) {
        let byte = value.as_() as u8;
        largest = largest.max(byte);
        board.set(location, Digit::new(byte));
    }
    if (largest > 9 || all_bits.as_() > 15)
        && let Some((location, value)) =
            Location::all().zip(values).find(|(_, value)| value.as_() > 9)
    {
        return Err(format!("{location} holds {value}, but a cell is 1 to 9, or 0 for a blank"));
    }
    Ok(board)
}

#[pyfunction]
pub fn to_strings<'py>(py: Python<'py>, boards: Puzzles<'py>) -> PyResult<Bound<'py, PyList>> {
    let (rows, strings) = (boards.rows(), PyList::empty(py));
    for row in 0..rows.len() {
        let text =
            from_board(&rows.require(row)?).map(|cell| if cell == 0 { b'.' } else { b'0' + cell });
        strings.append(String::from_utf8_lossy(&text))?;
        py.check_signals()?;
    }
    Ok(strings)
}
