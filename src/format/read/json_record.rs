//! The puzzle in one JSON value.

use std::borrow::Cow;

use serde_json::Value;

use super::field::{self, Likeness};
use super::roles::{self, Roles};
use super::{NESTING_LIMIT, Options};
use crate::board::Board;
use crate::format::{Extras, FieldValue, Fields, Flaw, Puzzle, Record};

pub(super) fn from_line(number: u64, line: &[u8], options: &Options) -> Record {
    match serde_json::from_slice(line.strip_prefix(field::BYTE_ORDER_MARK).unwrap_or(line)) {
        Ok(value) => Entry::new(&value).record(number, options),
        Err(error) => Record::bare(
            number,
            Flaw::Json(format!("{} at column {}", reason(&error), error.column())).into(),
        ),
    }
}

/// An error's message without its position.
pub(super) fn reason(error: &serde_json::Error) -> String {
    let message = error.to_string();
    match message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason) {
        "recursion limit exceeded" => {
            format!("it is nested {NESTING_LIMIT} levels deep, which is past the limit")
        }
        reason => reason.into(),
    }
}

/// A value seen as a record: a board by itself, an object, or an array of fields.
pub(super) struct Entry<'a> {
    names: Vec<String>,
    values: Vec<&'a Value>,
    likenesses: Vec<Likeness>,
}

impl<'a> Entry<'a> {
    pub(super) fn new(value: &'a Value) -> Self {
        let mut entry = Self { names: Vec::new(), values: Vec::new(), likenesses: Vec::new() };
        match value {
            Value::Array(fields) if cells(value).is_none() => {
                fields.iter().for_each(|field| entry.add(String::new(), field))
            }
            _ => entry.add(String::new(), value),
        }
        entry
    }

    /// The fields of a nested object get names such as `meta.rating`.
    fn add(&mut self, name: String, value: &'a Value) {
        match value {
            Value::Object(fields)
                if name.len() < 256 && (name.is_empty() || !fields.is_empty()) =>
            {
                for (key, field) in fields {
                    self.add(
                        if name.is_empty() { key.clone() } else { format!("{name}.{key}") },
                        field,
                    );
                }
            }
            _ => {
                self.likenesses.push(likeness(value));
                self.names.push(name);
                self.values.push(value);
            }
        }
    }

    /// Whether any field is a board, sound or damaged.
    pub(super) fn has_board(&self) -> bool {
        self.likenesses.iter().any(|&likeness| likeness != Likeness::Other)
    }

    /// Whether any field is a board that is not called a solution.
    pub(super) fn has_puzzle(&self) -> bool {
        self.likenesses
            .iter()
            .zip(&self.names)
            .any(|(&likeness, name)| likeness != Likeness::Other && !roles::is_solution_name(name))
    }

    /// Whether an object that has a board is a collection rather than one record: it holds further
    /// puzzles, and no key of its own says which is the puzzle.
    pub(super) fn is_collection(&self) -> bool {
        let fields = || {
            (0..self.values.len())
                .map(|index| (&self.names[index], self.values[index], self.likenesses[index]))
        };
        let is_named = fields().any(|(name, _, likeness)| {
            !name.contains('.') && roles::is_puzzle_name(name) && likeness != Likeness::Other
        });
        let puzzles = fields().filter(|(name, _, likeness)| {
            *likeness == Likeness::Puzzle && name.contains(|c: char| c == '.' || c.is_ascii_digit())
        });
        let has_list = fields().any(|(name, value, likeness)| {
            likeness == Likeness::Other
                && !roles::is_solution_name(name)
                && value
                    .as_array()
                    .is_some_and(|list| list.iter().any(|value| Self::new(value).has_board()))
        });
        !is_named && (puzzles.count() > 1 || has_list)
            || self.names.iter().any(|name| Likeness::of(name.as_bytes()).is_sound())
    }

    /// Whether the fields are one puzzle and what goes with it, as opposed to a list of puzzles.
    pub(super) fn is_one_record(&self) -> bool {
        let boards =
            self.likenesses.iter().filter(|&&likeness| likeness != Likeness::Other).count();
        let options = Options { solutions: true, ..Options::default() };
        let record = self.record(0, &options);
        match (&record.puzzle, record.solution()) {
            (Puzzle::Board(puzzle), Some(Ok(solution))) => boards == 2 && solution.solves(puzzle),
            _ => self.values.len() == 1 && boards == 1,
        }
    }

    pub(super) fn record(&self, line: u64, options: &Options) -> Record {
        let roles = match Roles::assign(&self.likenesses, &self.names, options.column.as_ref()) {
            Ok(roles)
                if roles.tentative
                    && self.values.iter().any(|value| value.is_null() || **value == "") =>
            {
                return Record::bare(line, Flaw::Missing.into());
            }
            Ok(roles) => roles,
            // A value by itself can only be meant as a puzzle.
            Err(Flaw::NoPuzzle) if self.names == [""] => {
                Roles { puzzle: 0, solution: None, tentative: false }
            }
            Err(flaw) => return Record::bare(line, flaw.into()),
        };
        let puzzle = text(self.values[roles.puzzle])
            .map_or_else(Puzzle::from, |text| field::puzzle(text.as_bytes(), options.pencilmarks));
        let extras = (options.solutions || options.fields).then(|| {
            let others = (0..self.values.len()).filter(|&index| {
                options.fields && index != roles.puzzle && Some(index) != roles.solution
            });
            let name = |index: usize| match &self.names[index] {
                name if name.is_empty() => format!("column{}", index + 1),
                name => name.clone(),
            };
            let mut fields = Fields::default();
            for index in others {
                match self.values[index] {
                    Value::Null => fields.push(&name(index), FieldValue::Null),
                    Value::String(text) => fields.push(&name(index), FieldValue::Text(text)),
                    other => fields.push(&name(index), FieldValue::Json(&other.to_string())),
                }
            }
            Box::new(Extras {
                solution: roles
                    .solution
                    .filter(|_| options.solutions)
                    .map(|index| solution(self.values[index])),
                fields,
                text: None,
            })
        });
        Record { line, puzzle, extras }
    }
}

pub(super) fn likeness(value: &Value) -> Likeness {
    match text(value) {
        Ok(text) => Likeness::of(text.as_bytes()),
        Err(Flaw::Missing | Flaw::NoPuzzle) => Likeness::Other,
        Err(_) => Likeness::DamagedPuzzle,
    }
}

fn solution(value: &Value) -> Result<Board, Flaw> {
    match (text(value), value) {
        (Err(Flaw::NoPuzzle), Value::Array(list)) if list.len() > 1 => {
            Err(Flaw::SeveralSolutions(list.len()))
        }
        (text, _) => field::board(text?.as_bytes()),
    }
}

/// The text of a value that may be a board. A list of one board is that board.
fn text(value: &Value) -> Result<Cow<'_, str>, Flaw> {
    match value {
        Value::Null => Err(Flaw::Missing),
        Value::String(text) => Ok(text.into()),
        // Parsing has rounded it already.
        Value::Number(number)
            if number.as_f64().is_some_and(|number| (1e40..1e81).contains(&number)) =>
        {
            Err(Flaw::Scientific(format!("{:.5E}", number.as_f64().unwrap_or_default())))
        }
        Value::Array(list) => match &list[..] {
            [] => Err(Flaw::Missing),
            [only] => text(only),
            _ => cells(value).map(Cow::Owned).ok_or(Flaw::NoPuzzle),
        },
        _ => Err(Flaw::NoPuzzle),
    }
}

/// The cells of an array of cells, or of rows, which are set apart so that a short one is noticed.
/// `None` for an array that is something else, or far too small.
fn cells(value: &Value) -> Option<String> {
    let cell = |value: &Value| match value {
        Value::Null => Some('.'),
        // Anything but a digit becomes a mark that no board has.
        Value::Number(number) => Some(
            number
                .as_f64()
                .filter(|value| value.fract() == 0.0 && (0.0..=9.0).contains(value))
                .map_or('#', |value| char::from(b'0' + value as u8)),
        ),
        Value::String(text) if text.chars().count() <= 1 => {
            Some(text.trim().chars().next().unwrap_or('.'))
        }
        _ => None,
    };
    let row = |value: &Value| match value {
        Value::Array(cells) if cells.len() <= 25 => cells.iter().map(cell).collect(),
        Value::String(text) if text.len() <= 25 => Some(text.replace([' ', '|'], "")),
        _ => None,
    };
    let list = value.as_array()?;
    let flat: Option<String> = list.iter().map(cell).collect();
    let text =
        flat.or_else(|| Some(list.iter().map(row).collect::<Option<Vec<String>>>()?.join(" ")))?;
    (text.len() >= field::LONG_RUN).then_some(text)
}
