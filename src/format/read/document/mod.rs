//! JSON documents, read as a stream.
//!
//! A value is a record, or else a container that is gone into. Objects that are records are passed on
//! as they come. Bare values wait in `columns`, since other lists may belong to them.

mod columns;
mod container;
mod headings;
mod json_text;
mod kinds;
mod list;
mod place;

pub(super) use kinds::{is_line_of_its_own, is_row_of_a_grid};

use super::board::Notation;
use super::error::ReadError;
use super::plan::{Column, is_rule_name, variant_in, variant_named};
use super::row::{Row, Value};
use super::stream::Stream;
use super::text::{JsonRows, Source};
use super::{MAX_RECORD_BYTES, NESTING_LIMIT};
use crate::format::json::{Json, Kind};
use columns::Columns;
use container::Container;
use headings::Headings;
use json_text::JsonText;
use kinds::{Judge, Role, are_ids, is_other_number};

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
        let mut top = Container::outermost();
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

impl Document<'_, '_, '_> {
    fn walk(&mut self, mut container: Container, depth: usize) -> Result<(), ReadError> {
        if depth == NESTING_LIMIT {
            return Err(ReadError::too_deep(self.text.source.line, "JSON"));
        }
        self.containers += 1;
        container.number = self.containers;
        container.is_array = self.text.expect(b"[{")? == b'[';
        let closing = if container.is_array { b']' } else { b'}' };
        while self.text.peek()? != Some(closing) {
            let key = if container.is_array { Vec::new() } else { self.text.key()? };
            self.child(&mut container, key, depth)?;
            if self.text.expect(&[b',', closing])? == closing {
                return self.close(container);
            }
        }
        self.text.expect(&[closing])?;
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
        if parent.has_records()
            && parent.headings.is_none()
            && let Some(length) = self.rows.read_framed(self.text.source.text(), &mut self.row)
            && length < self.text.source.text().len().min(MAX_RECORD_BYTES)
        {
            self.text.source.take(length);
            return self.send_row(parent, key);
        }
        let length = self.text.value_length(self.row.names.is_empty())?;
        let value = length.map(|length| Json(&self.text.source.text()[..length]));
        if let (Some(value), Some(headings)) = (value, &mut parent.headings) {
            if headings.read(value, &mut self.row)? {
                self.text.source.take(value.0.len());
                return self.send_record(parent, key);
            }
            self.row.begin(line);
        }
        // Once a column is known to hold boards, its other strings need no judging.
        if let Some(Json(string @ [b'"', ..])) = value
            && parent.list.has_boards
            && key.iter().all(u8::is_ascii_digit)
            && !parent.has_records()
        {
            parent.list.push(line, &key, string, true, &self.judge)?;
            self.text.source.take(string.len());
            return Ok(());
        }
        let name = String::from_utf8_lossy(&key).into_owned();
        let (role, is_entered) =
            value.map_or((Role::Collection, true), |value| parent.judge(&name, value, &self.judge));
        self.judge.check_key(&key, role == Role::Board && parent.is_too_long, line)?;
        let Some(value) = value.filter(|_| !is_entered) else {
            let text = self.text.source.text();
            let start = Json(&text[..length.unwrap_or(text.len().min(MAX_RECORD_BYTES))]);
            let mut container = parent.enter(key, (start, length.is_none()), role, &self.judge);
            let inside = text.strip_prefix(b"[").unwrap_or_default();
            if name == "data" && inside.trim_ascii_start().starts_with(b"[") {
                container.headings = Headings::take(&mut self.columns, parent.number)?;
            }
            return self.walk(container, depth + 1);
        };
        let is_container = matches!(value.kind(), Kind::Array | Kind::Object);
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
        if is_record || parent.has_records() && parent.is_array {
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
            (&self.judge.options.column, parent.has_records())
            && !self.row.names.iter().any(|name| wanted.is_named(name))
            && !parent.list.place.name.is_empty()
        {
            if !parent.is_chosen {
                return Ok(());
            }
            self.text.stream.options.column = None;
        }
        if !parent.has_records() {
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
            (parent.has_ids, self.columns.has_sent) = (parent.has_ids || are_ids(&key), true);
        }
        self.send_row(parent, key)
    }

    #[inline]
    fn send_row(&mut self, parent: &mut Container, key: Vec<u8>) -> Result<(), ReadError> {
        parent.has_ids |= is_other_number(&key, parent.records);
        parent.records += 1;
        if parent.has_ids {
            self.row.key = key;
        }
        self.row.list.clone_from(&parent.path);
        self.text.stream.push(&self.row)
    }
}
