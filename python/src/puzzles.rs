//! The puzzles of a call: an integer array that is read in place, or a list that is parsed.

use gridmill::{Board, Location};
use numpy::PyReadonlyArray3;
use numpy::ndarray::{ArrayView3, Axis};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyList, PyString};

use crate::cells::{Integer, to_board};

const AS_TEXT: &str = "read the column as text (in pandas and Dask, dtype=str)";

/// Rows that can be read from any thread, without the GIL.
pub trait Rows: Sync {
    fn len(&self) -> usize;

    /// The row's board, or why it holds none.
    fn get(&self, row: usize) -> Result<Board, String>;

    fn require(&self, row: usize) -> PyResult<Board> {
        self.get(row).map_err(|why| bad_row(row, &why))
    }

    /// Finds a bad row before slow work begins, not hours into it.
    fn require_all(&self, py: Python<'_>) -> PyResult<()> {
        const ROWS_BETWEEN_SIGNALS: usize = 1 << 18;
        for first in (0..self.len()).step_by(ROWS_BETWEEN_SIGNALS) {
            let mut rows = first..self.len().min(first + ROWS_BETWEEN_SIGNALS);
            py.detach(|| rows.try_for_each(|row| self.require(row).map(drop)))?;
            py.check_signals()?;
        }
        Ok(())
    }
}

pub fn bad_row(row: usize, why: &str) -> PyErr {
    PyValueError::new_err(format!("row {row}: {why}"))
}

/// An aligned array of shape (n, 9, 9) in native byte order, or a list of rows.
pub struct Puzzles<'py>(Box<dyn RowOwner + 'py>);

impl Puzzles<'_> {
    pub fn rows(&self) -> Box<dyn Rows + '_> {
        self.0.rows()
    }
}

impl<'py> FromPyObject<'_, 'py> for Puzzles<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        fn array<'py, T: Integer + 'py>(object: &Bound<'py, PyAny>) -> Option<Puzzles<'py>> {
            Some(Puzzles(Box::new(object.extract::<PyReadonlyArray3<'py, T>>().ok()?)))
        }
        let unsigned = [array::<u8>, array::<u16>, array::<u32>, array::<u64>];
        let signed = [array::<i8>, array::<i16>, array::<i32>, array::<i64>];
        if let Some(array) = unsigned.iter().chain(&signed).find_map(|read| read(&object)) {
            return Ok(array);
        }
        let list = object.cast::<PyList>()?;
        let mut parsed = Vec::with_capacity(list.len());
        // In spells, between which other Python threads and signal handlers get their turn.
        for (row, item) in list.iter().enumerate() {
            parsed.push(parse(&item));
            if (row + 1) % (1 << 16) == 0 {
                object.py().detach(|| ());
                object.py().check_signals()?;
            }
        }
        Ok(Self(Box::new(parsed)))
    }
}

/// What keeps rows alive. It may be tied to the GIL.
trait RowOwner {
    fn rows(&self) -> Box<dyn Rows + '_>;
}

impl<T: Integer> RowOwner for PyReadonlyArray3<'_, T> {
    fn rows(&self) -> Box<dyn Rows + '_> {
        match self.as_array().to_slice() {
            Some(contiguous) => Box::new(contiguous.as_chunks::<81>().0),
            None => Box::new(self.as_array()),
        }
    }
}

impl RowOwner for Vec<Result<Board, String>> {
    fn rows(&self) -> Box<dyn Rows + '_> {
        Box::new(self.as_slice())
    }
}

impl<T: Integer> Rows for &[[T; 81]] {
    fn len(&self) -> usize {
        <[_]>::len(self)
    }

    fn get(&self, row: usize) -> Result<Board, String> {
        to_board(&self[row])
    }
}

impl<T: Integer> Rows for ArrayView3<'_, T> {
    fn len(&self) -> usize {
        self.len_of(Axis(0))
    }

    fn get(&self, row: usize) -> Result<Board, String> {
        let grid = self.index_axis(Axis(0), row);
        if let Some(contiguous) = grid.to_slice().and_then(<[T]>::first_chunk) {
            return to_board(contiguous);
        }
        // Known bounds let the gathering be unrolled, with no check for each cell.
        assert_eq!(grid.dim(), (9, 9));
        let mut values = [T::default(); 81];
        for (row, values) in values.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            *values = std::array::from_fn(|column| grid[[row, column]]);
        }
        to_board(&values)
    }
}

impl Rows for &[Result<Board, String>] {
    fn len(&self) -> usize {
        <[_]>::len(self)
    }

    fn get(&self, row: usize) -> Result<Board, String> {
        self[row].clone()
    }
}

/// One item of a list: text, 81 integers, or nine rows of nine.
fn parse(item: &Bound<'_, PyAny>) -> Result<Board, String> {
    if let Ok(text) = item.cast::<PyString>() {
        return parse_text(&text.to_string_lossy());
    }
    if let Ok(bytes) = item.cast::<PyBytes>() {
        return parse_text(&String::from_utf8_lossy(bytes.as_bytes()));
    }
    if let Ok(values) = item.extract::<[i64; 81]>() {
        return to_board(&values);
    }
    if let Ok(grid) = item.extract::<[[i64; 9]; 9]>() {
        return to_board(&std::array::from_fn(|cell| grid[cell / 9][cell % 9]));
    }
    let kind = item.get_type().name().map_err(|error| error.to_string())?;
    let float = item.cast::<PyFloat>().ok().map(|float| float.value());
    Err(if item.is_none() || kind == "NAType" || float.is_some_and(f64::is_nan) {
        "the puzzle is missing".into()
    } else if float.is_some() || item.is_instance_of::<PyInt>() {
        format!("a number is not a puzzle; if it was 81 digits, {AS_TEXT}")
    } else if let Ok(cells) = item.extract::<[Bound<'_, PyAny>; 81]>()
        && let Some((location, cell)) =
            Location::all().zip(cells).find(|(_, cell)| cell.extract::<i64>().is_err())
    {
        format!("{location} holds {cell:?}, which is not an integer from 0 to 9")
    } else {
        let length = item.len().map(|length| format!(" of length {length}")).unwrap_or_default();
        format!("expected text, 81 integers or 9 rows of 9, found {kind}{length}")
    })
}

fn parse_text(text: &str) -> Result<Board, String> {
    text.parse().map_err(|error| {
        let is_short_number = (40..81).contains(&text.len())
            && !text.starts_with('0')
            && text.bytes().all(|byte| byte.is_ascii_digit());
        if is_short_number {
            format!("{error}; if it lost its leading zeros as a number, {AS_TEXT}")
        } else {
            format!("{error}")
        }
    })
}
