//! Explanations and hints. Steps travel as the JSON of a trace.

use std::sync::atomic::Ordering;

use gridmill::Grid;
use gridmill::logic::{HintError, Position, Rating, Step};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::puzzles::{Puzzles, bad_row};
use crate::workers::Workers;

/// The status, the rating, the steps, and the cells after them.
type Explained = (&'static str, Option<f64>, String, String);
/// The status, the step, and its text.
type Hinted = (&'static str, Option<String>, String);

/// Gives `work` each puzzle and its row, one at a time, since one may take thousands of times as long
/// as the next.
fn each<T: Clone + Default + Send>(
    py: Python<'_>,
    puzzles: &Puzzles<'_>,
    workers: Workers,
    work: impl Fn(Grid, usize) -> Result<T, String> + Sync,
) -> PyResult<Vec<T>> {
    let rows = puzzles.rows();
    rows.require_all(py)?;
    let mut results = vec![T::default(); rows.len()];
    workers.run(py, results.iter_mut().enumerate(), |(row, result), stop| {
        if !stop.load(Ordering::Relaxed) {
            *result = work(rows.require(row)?, row).map_err(|why| bad_row(row, &why))?;
        }
        Ok(())
    })?;
    Ok(results)
}

#[pyfunction]
pub fn explain(
    py: Python<'_>,
    puzzles: Puzzles<'_>,
    max_rating: Option<String>,
    nested: bool,
    search: bool,
    workers: Workers,
) -> PyResult<Vec<Explained>> {
    let ceiling = max_rating.map_or(Ok(Rating::NESTED), |text| text.parse());
    let ceiling = ceiling.map_err(|error| PyValueError::new_err(format!("max_rating: {error}")))?;
    each(py, &puzzles, workers, |puzzle, _| {
        let explanation = match (search, nested) {
            (true, _) => puzzle.explain_search(),
            (_, true) => puzzle.explain_nested(ceiling),
            _ => puzzle.explain(ceiling),
        };
        let rating = explanation.rating().filter(|_| !search).map(Rating::to_f64);
        let steps = Vec::from_iter(explanation.steps.iter().map(Step::to_json)).join(",");
        let board = explanation.sheet.board().without_rules().to_string();
        Ok((explanation.ending.name(), rating, format!("[{steps}]"), board))
    })
}

/// There is a position for each puzzle.
#[pyfunction]
pub fn hint(
    py: Python<'_>,
    puzzles: Puzzles<'_>,
    positions: Vec<String>,
    workers: Workers,
) -> PyResult<Vec<Hinted>> {
    each(py, &puzzles, workers, |puzzle, row| {
        let position =
            Position::parse(puzzle.shape(), &positions[row]).map_err(|it| it.to_string())?;
        match puzzle.hint(&position) {
            Ok(hint) => Ok((hint.status(), hint.step().map(Step::to_json), hint.to_string())),
            Err(why @ HintError::Unsolvable) => Ok(("unsolvable", None, why.to_string())),
            Err(why) => Err(why.to_string()),
        }
    })
}
