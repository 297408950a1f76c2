//! An input that holds nothing but a model's answers, in the order of their puzzles.

use std::sync::Arc;

use super::{Input, Sequence};
use crate::board::{Grid, Shape};
use crate::error::Error;
use crate::format::Record;
use crate::format::read::{self, Answers, Options};

impl Input {
    /// The grid of each answer, if it has one.
    pub(crate) fn read_predictions(&self, shape: Shape) -> Result<Vec<Option<Grid>>, Error> {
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
        // The puzzle reader skips lines that hold only words, but here each such line is an answer.
        if is_doubtful
            && is_file
            && self.column.is_none()
            && let Some(by_line) =
                self.read_text().ok().and_then(|text| one_on_each_line(&text, shape))
        {
            return Ok(by_line);
        }
        Ok(read?.0.iter().map(|record| record.grid().cloned()).collect())
    }
}

/// `None` if the text is a JSON document, or its grids take several lines.
fn one_on_each_line(text: &str, shape: Shape) -> Option<Vec<Option<Grid>>> {
    let is_document = serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    let last_grid = |line: &str| {
        let unquoted: Option<String> = serde_json::from_str(line).ok();
        read::last_grid(unquoted.as_deref().unwrap_or(line).as_bytes(), shape)
    };
    let grids: Vec<Option<Grid>> = text.lines().map(last_grid).collect();
    (!is_document && grids.iter().any(Option::is_some)).then_some(grids)
}
