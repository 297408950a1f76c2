//! An input that holds nothing but a model's answers, in the order of their puzzles.

use std::sync::Arc;

use super::{Input, Sequence};
use crate::board::{Grid, Shape};
use crate::error::Error;
use crate::format::read::{self, Answers, Options};
use crate::format::{Flaw, Puzzle, Record};

/// The grid that an answer gives, or why it gives none.
pub(crate) type Prediction = Result<Grid, Box<Flaw>>;

impl Input {
    pub(crate) fn read_predictions(&self, shape: Shape) -> Result<Vec<Prediction>, Error> {
        let is_file = self.stamp()?.is_some();
        let answers = self.column.as_ref().map(|_| Answers::AsPuzzles);
        let (inputs, never) = ([self.clone().shape(shape)], Arc::default());
        let options = Options { answers, ..Options::default() };
        let read = Sequence::new(&inputs, &options, &never).take_all();
        let is_doubtful = read.as_ref().map_or(true, |(records, found)| {
            let is_plain =
                |(record, line): (&Record, u64)| record.line == line && record.grid().is_some();
            !found.row.is_named && (found.passed_over > 0 || !records.iter().zip(1..).all(is_plain))
        });
        // The reader of puzzles passes over lines of mere words, but each of those is an answer here.
        if is_doubtful
            && is_file
            && self.column.is_none()
            && let Some(by_line) =
                self.read_text().ok().and_then(|text| one_on_each_line(&text, shape))
        {
            return Ok(by_line);
        }
        Ok(read?.0.into_iter().map(prediction).collect())
    }
}

fn prediction(record: Record) -> Prediction {
    match record.puzzle {
        Puzzle::Grid(grid) => Ok(grid),
        Puzzle::Invalid(flaw) => Err(flaw),
        Puzzle::Pencilmarks(_) => Err(Flaw::NoPuzzle.into()),
    }
}

/// `None` if the text is a JSON document, or its grids take several lines.
fn one_on_each_line(text: &str, shape: Shape) -> Option<Vec<Prediction>> {
    let is_document = serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    let last_grid = |line: &str| {
        let unquoted: Option<String> = serde_json::from_str(line).ok();
        read::last_grid(unquoted.as_deref().unwrap_or(line).as_bytes(), shape)
    };
    let grids: Vec<Option<Grid>> = text.lines().map(last_grid).collect();
    let prediction = |grid: Option<Grid>| grid.ok_or_else(|| Flaw::NoPuzzle.into());
    (!is_document && grids.iter().any(Option::is_some))
        .then(|| grids.into_iter().map(prediction).collect())
}
