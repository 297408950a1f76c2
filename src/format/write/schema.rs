//! How a task declares its columns: each one's name, type and value on one line.

use std::borrow::Cow;

use super::cell::{Cell, ColumnType, Plain};
use crate::board::Grid;
use crate::format::{Puzzle, Record};
use crate::logic::Rating;

/// What a task has found out about a record. A value is worked out only if its column is written.
pub(crate) trait Values: Sized + 'static {
    const COLUMNS: &[Column<Self>];
    /// Whether the plain form of a row is a board, as a rule.
    const HAS_PLAIN_BOARDS: bool = true;
    /// The fields that are true of the input's puzzle, but not of the one that the task writes.
    /// They are carried with `input_` before their names.
    const OUTDATED_FIELDS: &[&str] = &[];

    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a>;
}

/// A column whose cells come from a record and the values `V`.
pub(crate) struct Column<V> {
    name: &'static str,
    value: Getter<V>,
    is_default: bool,
}

type Get<V, T> = fn(&Record, &V) -> Option<T>;
type GetBoard<V> = for<'a> fn(&'a Record, &'a V) -> Option<&'a Grid>;
type GetText<V> = for<'a> fn(&'a Record, &'a V) -> Option<Cow<'a, str>>;

enum Getter<V> {
    Integer(Get<V, u64>),
    Boolean(Get<V, bool>),
    Rating(Get<V, Rating>),
    Decimal(Get<V, String>),
    Board(GetBoard<V>),
    /// The record's own board or pencilmarks.
    Puzzle,
    Text(GetText<V>),
    Words(Get<V, Vec<&'static str>>),
    Json(Get<V, String>),
}

impl<V> Column<V> {
    pub(crate) const LINE: Self = Self::integer("line", |record, _| Some(record.line));
    pub(crate) const PUZZLE: Self = Self::new("puzzle", Getter::Puzzle);
    pub(crate) const CLUES: Self =
        Self::integer("clues", |record, _| Some(record.clue_count()? as u64));
    /// The solution that the input gives beside the puzzle, unchecked.
    pub(crate) const GIVEN_SOLUTION: Self =
        Self::board("solution", |record, _| record.given_solution());
    /// Why the record is no puzzle.
    pub(crate) const FLAW: Self =
        Self::text("detail", |record, _| Some(record.flaw()?.to_string().into()));

    pub(crate) const fn integer(name: &'static str, value: Get<V, u64>) -> Self {
        Self::new(name, Getter::Integer(value))
    }

    pub(crate) const fn boolean(name: &'static str, value: Get<V, bool>) -> Self {
        Self::new(name, Getter::Boolean(value))
    }

    pub(crate) const fn rating(name: &'static str, value: Get<V, Rating>) -> Self {
        Self::new(name, Getter::Rating(value))
    }

    pub(crate) const fn decimal(name: &'static str, value: Get<V, String>) -> Self {
        Self::new(name, Getter::Decimal(value))
    }

    pub(crate) const fn board(name: &'static str, value: GetBoard<V>) -> Self {
        Self::new(name, Getter::Board(value))
    }

    pub(crate) const fn text(name: &'static str, value: GetText<V>) -> Self {
        Self::new(name, Getter::Text(value))
    }

    pub(crate) const fn words(name: &'static str, value: Get<V, Vec<&'static str>>) -> Self {
        Self::new(name, Getter::Words(value))
    }

    pub(crate) const fn json(name: &'static str, value: Get<V, String>) -> Self {
        Self::new(name, Getter::Json(value))
    }

    /// Written only if it is chosen, or if the task [shows](Schema::showing) it.
    pub(crate) const fn optional(mut self) -> Self {
        self.is_default = false;
        self
    }

    const fn new(name: &'static str, value: Getter<V>) -> Self {
        Self { name, value, is_default: true }
    }

    #[inline(always)]
    pub(super) fn cell<'a>(&self, record: &'a Record, values: &'a V) -> Cell<'a> {
        let cell = match self.value {
            Getter::Integer(get) => get(record, values).map(Cell::Integer),
            Getter::Boolean(get) => get(record, values).map(|it| Cell::Json(it.to_string().into())),
            Getter::Rating(get) => get(record, values).map(Cell::Rating),
            Getter::Decimal(get) => get(record, values).map(Cell::Decimal),
            Getter::Board(get) => get(record, values).map(Cell::Board),
            Getter::Puzzle => match &record.puzzle {
                Puzzle::Grid(board) => Some(Cell::Board(board)),
                Puzzle::Pencilmarks(candidates) => Some(Cell::Pencilmarks(candidates)),
                Puzzle::Invalid(_) => None,
            },
            Getter::Text(get) => get(record, values).map(Cell::Text),
            Getter::Words(get) => get(record, values).map(Cell::Words),
            Getter::Json(get) => get(record, values).map(|json| Cell::Json(json.into())),
        };
        cell.unwrap_or(Cell::Empty)
    }

    pub(super) fn kind(&self) -> ColumnType {
        match self.value {
            Getter::Integer(_) => ColumnType::Integer,
            Getter::Boolean(_) => ColumnType::Boolean,
            Getter::Rating(_) | Getter::Decimal(_) => ColumnType::Float,
            Getter::Board(_) | Getter::Puzzle => ColumnType::Board,
            Getter::Text(_) => ColumnType::Text,
            Getter::Words(_) => ColumnType::Words,
            Getter::Json(_) => ColumnType::Json,
        }
    }
}

/// The names and types of a task's columns.
#[derive(Clone, Debug)]
pub(crate) struct Schema {
    pub(super) columns: Vec<Declared>,
    pub(crate) has_plain_boards: bool,
    pub(super) outdated_fields: &'static [&'static str],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Declared {
    pub(super) name: &'static str,
    pub(super) kind: ColumnType,
    pub(super) is_default: bool,
}

impl Schema {
    pub(crate) fn of<V: Values>() -> Self {
        let declare = |column: &Column<V>| Declared {
            name: column.name,
            kind: column.kind(),
            is_default: column.is_default,
        };
        Self {
            columns: V::COLUMNS.iter().map(declare).collect(),
            has_plain_boards: V::HAS_PLAIN_BOARDS,
            outdated_fields: V::OUTDATED_FIELDS,
        }
    }

    /// Says whether a column is a default one, where that depends on the job.
    pub(crate) fn showing(mut self, name: &str, is_shown: bool) -> Self {
        for column in self.columns.iter_mut().filter(|column| column.name == name) {
            column.is_default = is_shown;
        }
        self
    }
}
