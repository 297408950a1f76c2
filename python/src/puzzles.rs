//! The puzzles of a call: an integer array that is read in place, or a list that is parsed.

use gridmill::{Board, Grid, Shape, Variant};
use numpy::PyReadonlyArray3;
use numpy::ndarray::{ArrayView3, Axis};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::cells::{BoardsOut, Integer, to_classic_grid, to_grid};
use crate::items;

/// Rows that can be read from any thread, without the GIL.
pub trait Rows: Sync {
    fn len(&self) -> usize;

    /// The row's grid, or why it holds none.
    fn get(&self, row: usize) -> Result<Grid, String>;

    /// For a call that takes 9x9 alone.
    fn board(&self, row: usize) -> Result<Board, String> {
        self.get(row)?.to_board().ok_or_else(|| "this call is for classic 9x9 puzzles only".into())
    }

    fn require(&self, row: usize) -> PyResult<Grid> {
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

/// Rows and the names of their [`Shape`] and [`Variant`], as in `_puzzles.Batch.puzzles`. The rows are an
/// aligned array of shape (n, size, size) in native byte order, or a list.
pub struct Puzzles<'py> {
    owner: Box<dyn RowOwner + 'py>,
    pub shape: Shape,
    variant: Variant,
    /// Whether any row has other rules than the classic ones.
    pub has_rules: bool,
}

impl Puzzles<'_> {
    pub fn rows(&self) -> Box<dyn Rows + '_> {
        match (self.owner.rows(self.shape), self.variant) {
            (rows, Variant::CLASSIC) => rows,
            ruled => Box::new(ruled),
        }
    }
}

impl Rows for (Box<dyn Rows + '_>, Variant) {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn get(&self, row: usize) -> Result<Grid, String> {
        self.0.get(row)?.with_variant(self.1).map_err(|error| error.to_string())
    }
}

/// Gives the names back, if they say some rules in full.
#[pyfunction]
pub fn check_variant(names: String) -> PyResult<String> {
    named_variant(&Some(names)).map(|variant| variant.to_string())
}

/// For a call that takes its rules from their names.
pub fn named_variant(names: &Option<String>) -> PyResult<Variant> {
    let parse = |names: &str| names.parse().and_then(Variant::check_named);
    names
        .as_deref()
        .map_or(Ok(Variant::CLASSIC), parse)
        .map_err(|error| PyValueError::new_err(format!("variant: {error}")))
}

impl<'py> FromPyObject<'_, 'py> for Puzzles<'py> {
    type Error = PyErr;

    fn extract(triple: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        fn array<'py, T: Integer + 'py>(
            object: &Bound<'py, PyAny>,
        ) -> Option<Box<dyn RowOwner + 'py>> {
            Some(Box::new(object.extract::<PyReadonlyArray3<'py, T>>().ok()?))
        }
        let (object, shape, variant): (Bound<'py, PyAny>, String, Option<String>) =
            triple.extract()?;
        let (shape, variant) = (items::parse_shape(&shape)?, named_variant(&variant)?);
        let has_rules = variant != Variant::CLASSIC;
        let unsigned = [array::<u8>, array::<u16>, array::<u32>, array::<u64>];
        let signed = [array::<i8>, array::<i16>, array::<i32>, array::<i64>];
        if let Some(owner) = unsigned.iter().chain(&signed).find_map(|read| read(&object)) {
            return Ok(Self { owner, shape, variant, has_rules });
        }
        let list = object.cast::<PyList>()?;
        let mut parsed = Vec::with_capacity(list.len());
        // In spells, between which other Python threads and signal handlers get their turn.
        for (row, item) in list.iter().enumerate() {
            parsed.push(items::parse(&item, shape));
            if (row + 1) % (1 << 16) == 0 {
                object.py().detach(|| ());
                object.py().check_signals()?;
            }
        }
        let has_rules = has_rules || parsed.iter().flatten().any(Grid::has_rules);
        Ok(Self { owner: Box::new(parsed), shape, variant, has_rules })
    }
}

/// What keeps rows alive. It may be tied to the GIL.
trait RowOwner {
    fn rows(&self, shape: Shape) -> Box<dyn Rows + '_>;
}

impl<T: Integer> RowOwner for PyReadonlyArray3<'_, T> {
    fn rows(&self, shape: Shape) -> Box<dyn Rows + '_> {
        match self.as_array().to_slice().filter(|_| shape == Shape::CLASSIC) {
            Some(contiguous) => Box::new(contiguous.as_chunks::<81>().0),
            None => Box::new((self.as_array(), shape)),
        }
    }
}

impl RowOwner for Vec<Result<Grid, String>> {
    fn rows(&self, _: Shape) -> Box<dyn Rows + '_> {
        Box::new(self.as_slice())
    }
}

impl<T: Integer> Rows for &[[T; 81]] {
    fn len(&self) -> usize {
        <[_]>::len(self)
    }

    fn get(&self, row: usize) -> Result<Grid, String> {
        to_classic_grid(&self[row])
    }
}

impl<T: Integer> Rows for (ArrayView3<'_, T>, Shape) {
    fn len(&self) -> usize {
        self.0.len_of(Axis(0))
    }

    fn get(&self, row: usize) -> Result<Grid, String> {
        let grid = self.0.index_axis(Axis(0), row);
        if self.1 != Shape::CLASSIC {
            return to_grid(self.1, grid.iter().copied());
        }
        if let Some(contiguous) = grid.to_slice().and_then(<[T]>::first_chunk) {
            return to_classic_grid(contiguous);
        }
        // Known bounds let the gathering be unrolled, with no check for each cell.
        assert_eq!(grid.dim(), (9, 9));
        let mut values = [T::default(); 81];
        for (row, values) in values.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            *values = std::array::from_fn(|column| grid[[row, column]]);
        }
        to_classic_grid(&values)
    }
}

impl Rows for &[Result<Grid, String>] {
    fn len(&self) -> usize {
        <[_]>::len(self)
    }

    fn get(&self, row: usize) -> Result<Grid, String> {
        self[row].clone()
    }
}

#[pyfunction]
pub fn to_strings<'py>(py: Python<'py>, boards: Puzzles<'py>) -> PyResult<Bound<'py, PyList>> {
    let (rows, strings) = (boards.rows(), PyList::empty(py));
    for row in 0..rows.len() {
        strings.append(rows.require(row)?.to_string())?;
        py.check_signals()?;
    }
    Ok(strings)
}

#[pyfunction]
pub fn givens(py: Python<'_>, puzzles: Puzzles<'_>, mut boards: BoardsOut<'_>) -> PyResult<()> {
    let rows = puzzles.rows();
    for (row, cells) in boards.as_slice_mut()?.chunks_mut(puzzles.shape.cell_count()).enumerate() {
        cells.copy_from_slice(rows.require(row)?.cells());
        py.check_signals()?;
    }
    Ok(())
}
