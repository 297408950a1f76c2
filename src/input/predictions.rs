//! An input that holds nothing but a model's answers, in the order of their puzzles.
//!
//! The reader of puzzles passes over lines of mere words, but here each of those is an answer. So a
//! plain list of texts is divided here, and only the other forms go to that reader.

use std::sync::Arc;

use serde_json::Value;

use super::{Input, Sequence};
use crate::board::Shape;
use crate::error::Error;
use crate::format::read::{AnswerColumn, Column, Labels, Options};
use crate::format::{Record, Reply, ReplyValue};

impl Input {
    /// `has_grid` says whether a reply holds a grid.
    pub(crate) fn read_predictions(
        &self,
        shape: Shape,
        has_grid: impl Fn(&Reply) -> bool,
    ) -> Result<Vec<Reply>, Error> {
        // A stream cannot be read twice, and a binary file is no text.
        let text = self.stamp()?.is_repeatable.then(|| self.read_text().ok()).flatten();
        let reply = |value| Reply { value, symbols: self.symbols.clone() };
        let has_grid = |text: &str| has_grid(&reply(ReplyValue::Text(text.into())));
        // A table of one column needs no choice.
        if let Some(header) =
            text.as_deref().and_then(|text| text.lines().next()).filter(|_| self.is_table())
            && self.column.is_none()
            && !header.contains([',', ';', '\t'])
            && !has_grid(header)
        {
            let column = Column::Name(header.trim().trim_matches('"').into());
            return self.clone().column(column).read_records(false);
        }
        match text.as_deref().and_then(|text| self.listed_answers(text, shape, has_grid)) {
            Some(answers) => Ok(answers.into_iter().map(reply).collect()),
            None => self.read_records(text.is_some_and(|text| text.starts_with('{'))),
        }
    }

    fn is_table(&self) -> bool {
        [".csv", ".tsv"].iter().any(|extension| self.name.contains(extension))
    }

    /// The items of a JSON list, or of a file with one on each line.
    fn listed_answers(
        &self,
        text: &str,
        shape: Shape,
        has_grid: impl Fn(&str) -> bool,
    ) -> Option<Vec<ReplyValue>> {
        if self.column.is_some() || self.is_table() || text.starts_with('{') {
            return None;
        } else if let Ok(Value::Array(items)) = serde_json::from_str(text) {
            // Objects have named columns, and short lists are the rows of one board.
            let is_reply = |item: &Value| match item {
                Value::Array(inner) => {
                    inner.len() > shape.size() || !inner.iter().all(Value::is_number)
                }
                _ => item.is_string() || item.is_null(),
            };
            let value = |item: &Value| is_reply(item).then(|| ReplyValue::Json(item.to_string()));
            return items.iter().map(value).collect();
        }
        // With no whole grid on any line, the grids take several lines each, unless all are bad.
        let value = |line| {
            serde_json::from_str(line)
                .map_or_else(|_| ReplyValue::written_out(line), ReplyValue::Text)
        };
        (text.lines().any(&has_grid) || !has_grid(text) && self.symbols.is_none())
            .then(|| text.lines().map(value).collect())
    }

    /// `has_keys` says that the records are JSON objects.
    fn read_records(&self, has_keys: bool) -> Result<Vec<Reply>, Error> {
        let is_unnamed = self.column.is_none();
        let answers = (!is_unnamed).then_some(AnswerColumn::AsPuzzles);
        let options = Options {
            answers,
            solutions: is_unnamed,
            fields: is_unnamed,
            labels: if is_unnamed { Labels::IfAny } else { Labels::Never },
            ..Options::default()
        };
        let (inputs, never) = ([self.clone()], Arc::default());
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
        let reply = |record: Record| {
            let value = record.grid().cloned().map_or(ReplyValue::missing(), ReplyValue::Board);
            let reply = record.extras.and_then(|extras| extras.reply);
            reply.map_or(Reply { value, symbols: None }, |reply| *reply)
        };
        Ok(records.into_iter().map(reply).collect())
    }
}
