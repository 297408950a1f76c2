//! The items of a list as grids: text, an integer for each cell, rows of them, or an f-puzzles object.

use gridmill::{Board, Grid, GridError, Shape};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyInt, PyList, PyString};

use crate::cells::{to_classic_grid, to_grid};

const AS_TEXT: &str = "read the column as text (in pandas and Dask, dtype=str)";

/// So many of the first items decide the size.
const SAMPLE: usize = 64;

pub fn parse_shape(name: &str) -> PyResult<Shape> {
    name.parse().map_err(|error| PyValueError::new_err(format!("box {name:?}: {error}")))
}

fn usual_shapes() -> impl Iterator<Item = Shape> {
    Shape::SIZES.iter().filter_map(|&size| Shape::of_size(size))
}

/// The rows and columns of a box: those that are named, or else the usual ones of a size.
#[pyfunction]
pub fn box_sides(size: Option<usize>, name: Option<&str>) -> PyResult<(usize, usize)> {
    let usual = || Shape::of_any_size(size.unwrap_or(9));
    let reason = match (name.map(parse_shape).transpose()?.or_else(usual), size) {
        (Some(shape), Some(size)) if shape.size() != size => {
            format!("boxes of {shape} make a {0}x{0} grid, not one of {size}x{size}", shape.size())
        }
        (Some(shape), _) => return Ok((shape.box_rows(), shape.box_columns())),
        (None, _) => {
            format!("size must be one of {:?}, or for a variant any from 4 to 16", Shape::SIZES)
        }
    };
    Err(PyValueError::new_err(reason))
}

/// That of a list's puzzles. As in a file, one 9x9 puzzle among the first decides.
#[pyfunction]
pub fn find_size(items: &Bound<'_, PyList>) -> usize {
    let first = || items.iter().take(SAMPLE);
    if first().any(|item| parse_as(&item, Shape::CLASSIC).is_ok()) {
        return 9;
    }
    first().find_map(|item| size_of(&item)).unwrap_or(9)
}

fn size_of(item: &Bound<'_, PyAny>) -> Option<usize> {
    let of_variant = variant(item).and_then(Result::ok).map(|grid| grid.shape());
    of_variant
        .or_else(|| usual_shapes().find(|&shape| parse_as(item, shape).is_ok()))
        .map(Shape::size)
}

pub fn to_json<'py>(item: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyString>> {
    Ok(item.py().import("gridmill._json")?.call_method1("to_json", (item,))?.cast_into()?)
}

/// Whether text is cells after boxes such as `3x2:`, and no game ID of Solo.
fn has_boxes(text: &str) -> bool {
    text.split_once(':').is_some_and(|(boxes, cells)| {
        boxes.parse().is_ok_and(|shape| Grid::parse(shape, cells).is_ok())
    })
}

/// `None` unless the item is an f-puzzles object, or text that has rules or is meant to.
fn variant(item: &Bound<'_, PyAny>) -> Option<Result<Grid, String>> {
    let text = if item.is_instance_of::<PyDict>() {
        to_json(item).ok()?
    } else {
        item.cast::<PyString>().ok()?.clone()
    };
    let text =
        Some(text.to_string_lossy()).filter(|it| it.contains(':') || it.starts_with("N4I"))?;
    match text.parse::<Grid>() {
        Ok(grid) => (grid.has_rules() || !has_boxes(&text)).then_some(Ok(grid)),
        Err(error) => (matches!(error, GridError::Rules { .. })
            || text.starts_with(char::is_alphabetic))
        .then(|| Err(error.to_string())),
    }
}

/// The item's grid, of whatever size it has. Its boxes are the `preferred` ones if they fit.
pub fn parse_any(item: &Bound<'_, PyAny>, preferred: Option<Shape>) -> Result<Grid, String> {
    if let Some(grid) = variant(item) {
        return grid;
    }
    let length = item.len().ok();
    let by_length = usual_shapes().find(|shape| Some(shape.cell_count()) == length);
    let likeliest = preferred.or(by_length).unwrap_or_default();
    let mut shapes = usual_shapes().chain(Shape::all());
    parse_as(item, likeliest)
        .or_else(|why| shapes.find_map(|shape| parse_as(item, shape).ok()).ok_or(why))
}

/// Whether the item is `None`, an empty text, or one of the missing values of pandas.
pub fn is_missing(item: &Bound<'_, PyAny>) -> bool {
    item.is_none()
        || item.cast::<PyString>().is_ok_and(|text| text.is_empty().unwrap_or(false))
        || item.cast::<PyFloat>().is_ok_and(|float| float.value().is_nan())
        || item.get_type().name().is_ok_and(|name| name == "NAType")
}

/// The item's grid, or why it is none of this shape.
pub fn parse(item: &Bound<'_, PyAny>, shape: Shape) -> Result<Grid, String> {
    parse_as(item, shape).map_err(|why| match size_of(item) {
        Some(size) => format!(
            "{why}: this is a {size}x{size} puzzle, and the others are {0}x{0}",
            shape.size()
        ),
        None => why,
    })
}

pub fn parse_as(item: &Bound<'_, PyAny>, shape: Shape) -> Result<Grid, String> {
    parse_cells(item, shape).or_else(|why| match variant(item) {
        Some(Ok(grid)) if grid.shape().size() != shape.size() => Err("the sizes differ".into()),
        other => other.unwrap_or(Err(why)),
    })
}

fn parse_cells(item: &Bound<'_, PyAny>, shape: Shape) -> Result<Grid, String> {
    if let Ok(text) = item.cast::<PyString>() {
        return parse_text(&text.to_string_lossy(), shape);
    }
    if let Ok(bytes) = item.cast::<PyBytes>() {
        return parse_text(&String::from_utf8_lossy(bytes.as_bytes()), shape);
    }
    let (size, cells, length) = (shape.size(), shape.cell_count(), item.len().ok());
    let values = match length {
        Some(length) if length == cells => item.extract::<Vec<i64>>().ok(),
        Some(length) if length == size => {
            let rows = item.extract::<Vec<Vec<i64>>>().ok();
            rows.filter(|rows| rows.iter().all(|row| row.len() == size)).map(|rows| rows.concat())
        }
        _ => None,
    };
    match values.filter(|values| values.len() == cells) {
        Some(values) => values[..]
            .try_into()
            .map_or_else(|_| to_grid(shape, values.iter().copied()), to_classic_grid),
        None => Err(why_not_numbers(item, shape)),
    }
}

fn why_not_numbers(item: &Bound<'_, PyAny>, shape: Shape) -> String {
    let (size, cells, length) = (shape.size(), shape.cell_count(), item.len().ok());
    let kind = item.get_type().name().map_or(String::new(), |name| name.to_string());
    if is_missing(item) {
        "the puzzle is missing".into()
    } else if item.is_instance_of::<PyFloat>() || item.is_instance_of::<PyInt>() {
        format!("a number is not a puzzle; if it was a row of digits, {AS_TEXT}")
    } else if length == Some(cells)
        && let Ok(values) = item.extract::<Vec<Bound<'_, PyAny>>>()
        && let Some(cell) = values.iter().position(|value| value.extract::<i64>().is_err())
    {
        let (row, column, value) = (cell / size + 1, cell % size + 1, &values[cell]);
        format!("r{row}c{column} holds {value:?}, which is not an integer from 0 to {size}")
    } else {
        let length = length.map(|length| format!(" of length {length}")).unwrap_or_default();
        format!("expected text, {cells} integers or {size} rows of {size}, found {kind}{length}")
    }
}

fn parse_text(text: &str, shape: Shape) -> Result<Grid, String> {
    let grid = match shape {
        Shape::CLASSIC => text.parse::<Board>().map(Grid::from).map_err(|error| error.to_string()),
        _ => parse_other_size(text, shape),
    };
    grid.map_err(|why| {
        let is_short_number = (shape.cell_count() / 2..shape.cell_count()).contains(&text.len())
            && !text.starts_with('0')
            && text.bytes().all(|byte| byte.is_ascii_digit());
        if is_short_number {
            format!("{why}; if it lost its leading zeros as a number, {AS_TEXT}")
        } else {
            why
        }
    })
}

fn parse_other_size(text: &str, shape: Shape) -> Result<Grid, String> {
    let stated = text.split_once(':').and_then(|(boxes, cells)| Some((boxes.parse().ok()?, cells)));
    let (boxes, text) = stated.unwrap_or((shape, text));
    if boxes != shape {
        return Err(format!("this puzzle has boxes of {boxes}, and the others of {shape}"));
    }
    let with_dots = |error| {
        Grid::parse(shape, &text.replace(['_', '-', '*', 'x', 'X', '?'], ".")).map_err(|_| error)
    };
    let grid = Grid::parse(shape, text).or_else(with_dots).map_err(|error| error.to_string())?;
    if text.contains('0') && text.contains('.') && !grid.cells().contains(&(shape.size() as u8)) {
        return Err(
            "the digits seem to start at 0; gridmill.read takes such puzzles from a file".into()
        );
    }
    Ok(grid)
}
