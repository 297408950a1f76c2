//! An input that holds nothing but a model's answers, in the order of their puzzles.
//!
//! The reader of puzzles passes over lines of mere words, but here each of those is an answer. So a
//! plain list of texts is divided here, and only the other forms go to that reader.

use std::sync::Arc;

use super::{Input, Sequence};
use crate::board::{Grid, Shape};
use crate::error::Error;
use crate::format::read::{self, Answers, Column, Options};

impl Input {
    /// The grid of each answer, if it has one.
    pub(crate) fn read_predictions(&self, shape: Shape) -> Result<Vec<Option<Grid>>, Error> {
        // A stream cannot be read twice, and a binary file is no text.
        let text = self.stamp()?.and_then(|_| self.read_text().ok());
        let last_grid = |answer: &String| {
            let answer = self
                .symbols
                .as_ref()
                .map_or(answer.as_bytes().into(), |own| own.respell(answer.as_bytes()));
            read::last_grid(&answer, shape)
        };
        let listed = text.as_deref().and_then(|text| self.listed_answers(text, shape));
        match listed {
            Some(answers) => Ok(answers.iter().map(last_grid).collect()),
            None => self.read_records(shape, text.is_some_and(|text| text.starts_with('{'))),
        }
    }

    /// The texts of a JSON list, of a table with a header, or of a file with one on each line.
    fn listed_answers(&self, text: &str, shape: Shape) -> Option<Vec<String>> {
        let has_grid = |line: &str| read::last_grid(line.as_bytes(), shape).is_some();
        let is_table = [".csv", ".tsv"].iter().any(|extension| self.name.contains(extension));
        let first = text.lines().next()?;
        let column = match &self.column {
            Some(Column::Name(name)) => read::named_column(text, name),
            _ if is_table && !first.contains([',', ';', '\t']) && !has_grid(first) => {
                read::named_column(text, first.trim().trim_matches('"'))
            }
            _ => None,
        };
        if let Some(answers) = column {
            // The column may be the first of several, which have a cell or a row each.
            let is_part = |answer: &String| {
                answer.len() <= shape.size() && answer.bytes().any(|byte| byte.is_ascii_digit())
            };
            return (!answers.iter().all(is_part)).then_some(answers);
        } else if self.column.is_some() || is_table || text.starts_with('{') {
            return None;
        } else if let Ok(serde_json::Value::Array(items)) = serde_json::from_str(text) {
            let as_text = |item: &serde_json::Value| {
                item.as_str().map(String::from).or(item.is_null().then(String::new))
            };
            return items.iter().map(as_text).collect();
        }
        // With no whole grid on any line, the grids take several lines each, unless all are bad.
        let unquoted = |line: &str| serde_json::from_str(line).unwrap_or_else(|_| line.to_owned());
        let lines: Vec<String> = text.lines().map(unquoted).collect();
        (lines.iter().any(|line| has_grid(line)) || !has_grid(text) && self.symbols.is_none())
            .then_some(lines)
    }

    /// `has_keys` says that the records are JSON objects.
    fn read_records(&self, shape: Shape, has_keys: bool) -> Result<Vec<Option<Grid>>, Error> {
        let is_unnamed = self.column.is_none();
        let answers = (!is_unnamed).then_some(Answers::AsPuzzles);
        let options =
            Options { answers, solutions: is_unnamed, fields: is_unnamed, ..Options::default() };
        let (inputs, never) = ([self.clone().shape(shape)], Arc::default());
        let refusal =
            || self.error(None, "it has named columns, so say which of them holds the answers");
        if is_unnamed && has_keys {
            return Err(refusal());
        }
        let records = Sequence::new(&inputs, &options, &never).take(usize::MAX)?;
        if is_unnamed
            && records.iter().any(|one| one.solution().is_some() || !one.fields().is_empty())
        {
            return Err(refusal());
        }
        Ok(records.iter().map(|record| record.grid().cloned()).collect())
    }
}
