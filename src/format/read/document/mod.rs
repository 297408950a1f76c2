//! JSON documents, read as a stream.
//!
//! A value is a record, or else a container that is gone into. Objects that are records are passed on
//! as they come. Bare values wait in `columns`, since other lists may belong to them.

mod columns;
mod json_text;
mod kinds;
mod list;

pub(super) use kinds::{is_line_of_its_own, is_row_of_a_grid};

use super::board::Notation;
use super::error::ReadError;
use super::plan::{Column, is_rule_name, is_solution_name, variant_in, variant_named};
use super::row::{Row, Value};
use super::stream::Stream;
use super::text::{JsonRows, Source};
use super::{MAX_RECORD_BYTES, NESTING_LIMIT};
use crate::format::json::Json;
use columns::Columns;
use json_text::JsonText;
use kinds::{Judge, Role, are_ids, is_column};
use list::{List, Place};

pub(super) fn read(source: Source<'_>, stream: &mut Stream<'_>) -> Result<(), ReadError> {
    let judge = Judge { notation: Notation::new(&stream.options), options: stream.options.clone() };
    let (rows, row, columns, containers) = Default::default();
    let mut document =
        Document { text: JsonText { source, stream }, judge, rows, row, columns, containers };
    while let Some(sign) = document.text.peek()? {
        // The end of a Markdown fence.
        if sign == b'`' {
            document.text.source.take(1);
            continue;
        }
        let mut top = Container { holds_boards: true, ..Container::default() };
        document.child(&mut top, Vec::new(), 0)?;
        document.close(top)?;
        document.columns.send(&document.judge, document.text.stream)?;
    }
    Ok(())
}

struct Document<'a, 's, 'o> {
    text: JsonText<'a, 's, 'o>,
    judge: Judge,
    /// Made for the last record that differed from those before it.
    rows: JsonRows,
    row: Row,
    columns: Columns,
    /// How many have been gone into.
    containers: u64,
}

#[derive(Default)]
struct Container {
    number: u64,
    is_array: bool,
    holds_boards: bool,
    is_too_long: bool,
    has_records: bool,
    has_ids: bool,
    /// The names of its records' [list](Row::list).
    path: Vec<u8>,
    /// Whether it is, or is within, the list that the user has named as the column.
    is_chosen: bool,
    /// The length of a list of boards among its members. Another of that length is a column beside it.
    rows: Option<usize>,
    /// Its children that are no records.
    list: List,
}

impl Document<'_, '_, '_> {
    fn walk(&mut self, mut container: Container, depth: usize) -> Result<(), ReadError> {
        if depth == NESTING_LIMIT {
            return Err(ReadError::too_deep(self.text.source.line, "JSON"));
        }
        container.is_array = self.text.expect(b"[{")? == b'[';
        let closing = if container.is_array { b']' } else { b'}' };
        let mut is_closed =
            self.text.peek()? == Some(closing) && self.text.expect(&[closing]).is_ok();
        while !is_closed {
            let key = if container.is_array { Vec::new() } else { self.text.key()? };
            self.child(&mut container, key, depth)?;
            is_closed = self.text.expect(&[b',', closing])? == closing;
        }
        self.close(container)
    }

    fn close(&mut self, container: Container) -> Result<(), ReadError> {
        self.columns.add(container.list, &self.judge, self.text.stream)
    }

    fn child(
        &mut self,
        parent: &mut Container,
        key: Vec<u8>,
        depth: usize,
    ) -> Result<(), ReadError> {
        self.text.peek()?;
        let line = self.text.source.line;
        self.row.begin(line);
        if parent.has_records
            && let Some(length) = self.rows.read_framed(self.text.source.text(), &mut self.row)
            && length < self.text.source.text().len().min(MAX_RECORD_BYTES)
        {
            self.text.source.take(length);
            return self.send_row(parent, key);
        }
        let length = self.text.value_length(self.row.names.is_empty())?;
        let value = length.map(|length| Json(&self.text.source.text()[..length]));
        // Once a column is known to hold boards, its other strings need no judging.
        if let Some(Json(string @ [b'"', ..])) = value
            && parent.list.has_boards
            && key.iter().all(u8::is_ascii_digit)
            && !parent.has_records
        {
            parent.list.push(line, &key, string, true, &self.judge)?;
            self.text.source.take(string.len());
            return Ok(());
        }
        let name = String::from_utf8_lossy(&key).into_owned();
        let is_column = value.is_some_and(|value| is_column(value, &name, parent.rows));
        let role = match value {
            Some(_) if is_column => Role::Other,
            Some(value) => match self.judge.role(value, parent.is_array) {
                // The solution of one puzzle, under its id.
                Role::Record if is_solution_name(&name) && value.members().count() == 1 => {
                    Role::Collection
                }
                role => role,
            },
            None => Role::Collection,
        };
        let is_container = matches!(self.text.source.text()[0], b'[' | b'{');
        // Under a number stands a record, unless pandas has numbered its columns.
        let counts_from_0 =
            || value.and_then(|it| it.members().next()).is_some_and(|(key, _)| *key == *b"0");
        let may_be_list =
            is_column || name.parse::<u64>().is_err() || !parent.has_records && counts_from_0();
        let is_list_beside = parent.holds_boards && !parent.is_array && may_be_list;
        self.judge.check_key(&key, role == Role::Board && parent.is_too_long, line)?;
        let is_chosen = self.judge.options.has_chosen(&key);
        let holds_boards = role == Role::Collection;
        let is_entered = holds_boards || role == Role::Other && is_container && is_list_beside;
        let Some(value) = value.filter(|_| !is_entered) else {
            let (outer, owner) = (&parent.list.place, parent.number);
            let list = List::at(if parent.is_array {
                Place { owner, ..outer.clone() }
            } else {
                Place { name: key, groups: outer.path(), owner }
            });
            self.containers += 1;
            let rows = value.filter(|_| holds_boards).and_then(|value| self.judge.rows(value));
            let (is_too_long, is_chosen) = (length.is_none(), is_chosen || parent.is_chosen);
            let container = Container {
                number: self.containers,
                holds_boards,
                is_too_long,
                is_chosen,
                rows,
                list,
                ..Container::default()
            };
            return self.walk(container, depth + 1);
        };
        if is_rule_name(&key) && !is_container {
            let variant = variant_in(&key, Value::of_json(value), &self.judge.notation);
            variant.map_or(Ok(()), |flaw| Err(ReadError::flawed(line, &flaw)))?;
        } else if matches!(&*name, "title" | "name")
            && !is_container
            && let Some(flaw) = variant_named(&value.text(), &self.judge.notation)
        {
            self.text.stream.titled_variant = Some((line, flaw));
        }
        // Nothing can belong to the boards of the outermost list.
        let is_record =
            role == Role::Record || role == Role::Board && depth <= usize::from(parent.is_array);
        let bytes = value.0.len();
        if is_record || parent.has_records && parent.is_array {
            self.rows = JsonRows::like(value);
            self.rows.read(value, &mut self.row);
            self.send_record(parent, key)?;
        } else {
            parent.list.push(line, &key, value.0, role == Role::Board, &self.judge)?;
        }
        self.text.source.take(bytes);
        Ok(())
    }

    /// Sends the row, after all that came before it, unless the user has chosen another list.
    fn send_record(&mut self, parent: &mut Container, key: Vec<u8>) -> Result<(), ReadError> {
        if let (Some(wanted @ Column::Name(_)), false) =
            (&self.judge.options.column, parent.has_records)
            && !self.row.names.iter().any(|name| wanted.is_named(name))
            && !parent.list.place.name.is_empty()
        {
            if !parent.is_chosen {
                return Ok(());
            }
            self.text.stream.options.column = None;
        }
        if !parent.has_records {
            self.columns.send_puzzles(&self.judge, self.text.stream)?;
            // In a list of records, whatever came before the first is a damaged one.
            if parent.is_array {
                let (mut items, mut row) = (parent.list.items.drain()?, Row::default());
                while let Some((line, [_, value])) = items.next()? {
                    row.begin(line);
                    JsonRows::default().read(Json(value), &mut row);
                    self.text.stream.push(&row)?;
                }
            }
            parent.path = if parent.is_chosen { Vec::new() } else { parent.list.place.path() };
            (parent.has_records, parent.has_ids, self.columns.has_sent) =
                (true, are_ids(&key), true);
        }
        self.send_row(parent, key)
    }

    #[inline]
    fn send_row(&mut self, parent: &Container, key: Vec<u8>) -> Result<(), ReadError> {
        if parent.has_ids {
            self.row.key = key;
        }
        self.row.list.clone_from(&parent.path);
        self.text.stream.push(&self.row)
    }
}
