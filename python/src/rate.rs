//! Rating puzzles on the Sudoku Explainer scale.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use gridmill::logic::{Grade, Technique};
use gridmill::{Grid, Status};
use pyo3::prelude::*;

use crate::puzzles::Puzzles;
use crate::solve::{INVALID, code};
use crate::workers::Workers;

/// One puzzle can take thousands of times as long as the next, so blocks are small.
const BLOCK: usize = 4;

/// An item in each column for each row.
#[derive(Default, IntoPyObject)]
pub struct Columns {
    codes: Vec<u8>,
    ratings: Vec<f64>,
    pearls: Vec<f64>,
    diamonds: Vec<f64>,
    nested: Vec<bool>,
    lower_bounds: Vec<bool>,
    /// Places in `names`.
    hardest: Vec<usize>,
    names: Vec<&'static str>,
    steps: Vec<usize>,
    invalid: BTreeMap<usize, String>,
}

impl Columns {
    fn push(&mut self, code: u8, grade: Option<Grade>) {
        let name = grade.and_then(|grade| grade.hardest).map_or("", Technique::name);
        let place = self.names.iter().position(|&known| known == name).unwrap_or_else(|| {
            self.names.push(name);
            self.names.len() - 1
        });
        self.codes.push(code);
        self.ratings.push(grade.map_or(f64::NAN, |grade| grade.rating.to_f64()));
        self.pearls.push(grade.map_or(f64::NAN, |grade| grade.pearl.to_f64()));
        self.diamonds.push(grade.map_or(f64::NAN, |grade| grade.diamond.to_f64()));
        self.nested.push(grade.is_some_and(|grade| grade.is_nested()));
        self.lower_bounds.push(grade.is_some_and(|grade| grade.rating.is_lower_bound()));
        self.hardest.push(place);
        self.steps.push(grade.map_or(0, |grade| grade.steps));
    }
}

#[pyfunction]
pub fn rate(
    py: Python<'_>,
    puzzles: Puzzles<'_>,
    nested: bool,
    coerce: bool,
    workers: Workers,
) -> PyResult<Columns> {
    let rows = puzzles.rows();
    if !coerce {
        rows.require_all(py)?;
    }
    let rate = if nested { Grid::rate_nested } else { Grid::rate };
    let mut results = vec![Ok(Err(Status::Unsolvable)); rows.len()];
    workers.run(py, results.chunks_mut(BLOCK).enumerate(), |(block, results), stop| {
        let wanted = (block * BLOCK..).take_while(|_| !stop.load(Ordering::Relaxed));
        for (row, result) in wanted.zip(results) {
            *result = rows.get(row).map(|puzzle| rate(&puzzle));
        }
        Ok(())
    })?;
    let mut columns = Columns::default();
    for (row, result) in results.into_iter().enumerate() {
        match result {
            Ok(Ok(grade)) => columns.push(code(Status::Unique), Some(grade)),
            Ok(Err(status)) => columns.push(code(status), None),
            Err(why) => {
                columns.push(INVALID, None);
                columns.invalid.insert(row, why);
            }
        }
    }
    Ok(columns)
}
