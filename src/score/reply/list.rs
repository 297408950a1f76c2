//! The replies in a JSON value, which may be a text, a board, a chat or a list of several.

use serde_json::{Map, Value};

use super::Finder;
use super::judge::Attempt;
use crate::score::answers::Answers;

/// The keys under which a message has its text, or what leads to it.
const TEXT_KEYS: [&str; 5] = ["content", "text", "value", "parts", "message"];

impl Finder<'_> {
    pub(super) fn in_json(self, value: &str) -> Answers {
        let answer = |value| self.in_value(value).and_then(Attempt::whole);
        match &serde_json::from_str(value).unwrap_or(Value::Null) {
            Value::Array(items) if items.is_empty() => Answers::One(None),
            Value::Array(rows) if rows.iter().all(|row| row.get("row").is_some()) => {
                self.one_in_text(value)
            }
            Value::Array(items) if !self.is_board(items) && !is_one_reply(items) => {
                Answers::Several(items.iter().map(answer).collect())
            }
            value => Answers::One(answer(value)),
        }
    }

    fn in_value(self, value: &Value) -> Option<Attempt> {
        match value {
            Value::String(text) => self.in_text(text),
            Value::Number(digits) => self.in_text(&digits.to_string()),
            Value::Array(items) if self.is_board(items) => Some(self.in_marked(&board_text(value))),
            // Of a chat, the last turn of the model's that has an attempt counts.
            Value::Array(items) => items.iter().rev().find_map(|item| self.in_value(item)),
            Value::Object(fields) if is_no_answer(fields) => None,
            Value::Object(fields) => match TEXT_KEYS.iter().find_map(|&key| fields.get(key)) {
                Some(text) => self.in_value(text),
                None => self.in_text(&value.to_string()),
            },
            Value::Null | Value::Bool(_) => None,
        }
    }

    /// Whether the items are the cells or the rows of one board.
    fn is_board(self, items: &[Value]) -> bool {
        let size = self.puzzle.shape().size();
        let is_short = |text: &str| {
            let words = text.split(|sign: char| !sign.is_alphanumeric());
            // Past 9x9, a cell may take two characters.
            words.map(str::len).sum::<usize>() <= if size > 9 { 2 * size } else { size + 1 }
                && !text.contains(char::is_lowercase)
        };
        let is_cell = |item: &Value| match item {
            Value::Number(number) => number.as_f64().is_some_and(|number| number < 1e9),
            Value::String(text) => is_short(text),
            _ => item.is_null(),
        };
        let is_row = |item: &Value| {
            item.as_array().is_some_and(|row| {
                row.len() < 2 * size
                    && row
                        .iter()
                        .all(|cell| cell.as_str().map_or(is_cell(cell), |it| it.len() <= 2))
            })
        };
        let has_digit =
            |item: &Value| board_text(item).contains(|sign: char| sign.is_ascii_digit());
        items.iter().all(|item| is_cell(item) || is_row(item)) && items.iter().any(has_digit)
    }
}

fn board_text(part: &Value) -> String {
    match part {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(board_text).collect::<Vec<_>>().join(" "))
        }
        Value::String(text) if !text.trim().is_empty() => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => ".".into(),
    }
}

fn speaker(turn: &Map<String, Value>) -> Option<&str> {
    turn.get("role").or(turn.get("from"))?.as_str()
}

/// Whether an object is somebody else's turn in a chat, or the model's thinking.
fn is_no_answer(fields: &Map<String, Value>) -> bool {
    let kind = fields.get("type").and_then(Value::as_str);
    matches!(speaker(fields), Some("user" | "human" | "system" | "developer" | "tool"))
        || matches!(kind, Some("thinking" | "reasoning"))
        || fields.get("thought") == Some(&Value::Bool(true))
}

/// Whether the items are the turns of a chat, or the parts of one message. Several messages that
/// are all the model's are so many replies.
fn is_one_reply(items: &[Value]) -> bool {
    let objects = || items.iter().filter_map(Value::as_object);
    let is_part = |item: &Map<_, _>| item.contains_key("type") && speaker(item).is_none();
    objects().any(|item| is_no_answer(item) || is_part(item) || items.len() == 1)
}
