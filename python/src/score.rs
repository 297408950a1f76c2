//! Grading a model's answers, by the job that the command runs.

use std::sync::{Arc, OnceLock};

use gridmill::batch::{Column, Format, Input, InputFormat, Job, Output, Predictions};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::items::parse_shape;
use crate::workers::Workers;

const COLUMNS: &str = "status,blanks,correct_blanks";

/// `records` are JSON Lines with the keys `puzzle`, `prediction` and, if they are `grouped`,
/// `group`. Gives the rows as an .npz file, the summary as JSON, and its table.
#[pyfunction]
pub fn score(
    py: Python<'_>,
    records: &[u8],
    shape: &str,
    grouped: bool,
    workers: Workers,
) -> PyResult<(Vec<u8>, String, String)> {
    let refused = |error: gridmill::batch::Error| PyValueError::new_err(error.to_string());
    let input = Input::bytes("the puzzles", records)
        .format("jsonl".parse::<InputFormat>().map_err(refused)?)
        .shape(parse_shape(shape)?)
        .column(Column::Name("puzzle".into()));
    let predictions = Predictions::Column(Column::Name("prediction".into()));
    let job = Job::score(predictions, grouped.then_some("group"), [input])
        .format(Format::Npz)
        .columns(COLUMNS.parse().map_err(refused)?)
        .threads(workers.count());
    let result = OnceLock::new();
    workers.run(py, [job].into_iter(), |job, stop| {
        let mut rows = Vec::new();
        let job = job.cancel_on(Arc::clone(stop));
        let summary = job.run(Output::Stream(&mut rows), |_| {}).map_err(refused)?;
        result
            .get_or_init(|| (rows, summary.to_json(), summary.table().unwrap_or_default().into()));
        Ok(())
    })?;
    Ok(result.into_inner().unwrap_or_default())
}
