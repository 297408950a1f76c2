//! JSON documents of any size: finds each series of puzzles, and streams it. A series is a list, or
//! the values under an object's ids.

use std::fmt;
use std::io::Read;

use super::recognize;
use super::series::{Fate, Matcher};
use super::stream::JsonStream;
use crate::board::{Grid, Shape};
use crate::format::Flaw;
use crate::format::read::bytes::to_utf8;
use crate::format::read::cell::long_run;
use crate::format::read::emit::Emitter;
use crate::format::read::error::ReadError;
use crate::format::read::field::Likeness;
use crate::format::read::limits::{self, MAX_RECORD_BYTES, NESTING_LIMIT};
use crate::format::read::options::Options;
use crate::format::read::reader::{Dialect, Reader, Text};
use crate::format::read::roles::{self, Column};
use crate::format::read::value::{self, Kind, Problem, RecordReader, SyntaxError, Tree, Value};
use crate::format::read::variant::RuleField;

pub(crate) const DOCUMENT: Reader =
    Reader { recognizes: recognize::is_document, sniff: |_| Ok(Box::new(JsonDocument)) };

struct JsonDocument;

impl fmt::Display for JsonDocument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }
}

impl Dialect for JsonDocument {
    fn read(self: Box<Self>, text: &mut Text<'_>) -> Result<(), ReadError> {
        let without_columns = text.options.without_columns();
        let mut walker = Walker {
            stream: JsonStream::new(&mut text.lines),
            options: text.options,
            records: RecordReader::new(text.options),
            bare_boards: RecordReader::new(&without_columns),
            matcher: Matcher::new(text.options.needs_solutions_paired),
            emitter: &mut text.emitter,
        };
        let result = walker.documents();
        text.findings.has_lists_apart = walker.matcher.has_lists_apart;
        walker.matcher.release(walker.emitter).and(result)
    }
}

/// Where in a document a value stands.
#[derive(Clone, Copy)]
enum Place<'a> {
    Root,
    /// In a list. An array here is a record, unless it is plainly a list of boards.
    Element,
    Under(&'a str),
}

/// What became of a value.
enum Walked {
    /// It has no series of puzzles in it.
    Kept(Tree),
    /// It has none either, and is too long to be a record or a part of one.
    TooLong,
    /// Its records have gone out.
    Emitted,
}

/// A list, or the values under an object's ids.
struct Series<'a> {
    place: Place<'a>,
    fate: Fate,
}

struct Walker<'a, 'b, R> {
    stream: JsonStream<R>,
    options: &'a Options,
    records: RecordReader<'a>,
    bare_boards: RecordReader<'a>,
    matcher: Matcher,
    emitter: &'a mut Emitter<'b>,
}

impl<R: Read> Walker<'_, '_, R> {
    /// Several documents may follow one another.
    fn documents(&mut self) -> Result<(), ReadError> {
        while self.stream.peek()?.is_some() {
            let line = self.stream.line();
            match self.value(Place::Root, 0)? {
                Walked::Kept(tree)
                    if tree.value().kind() == Kind::Array
                        && tree.value().children().next().is_none() => {}
                Walked::Kept(tree) => {
                    self.emit(&mut Series { place: Place::Root, fate: Fate::Emitted }, line, &tree)?
                }
                Walked::TooLong => return Err(ReadError::at(line, limits::record_too_long())),
                Walked::Emitted => {}
            }
            // As at the end of a script's statement.
            self.stream.accept(b';')?;
        }
        Ok(())
    }

    fn value(&mut self, place: Place<'_>, depth: usize) -> Result<Walked, ReadError> {
        let opener = self.stream.peek()?;
        if !matches!(opener, Some(b'{' | b'[')) {
            return self.stream.take(depth).map(Walked::Kept);
        }
        let is_record = opener == Some(b'[') && matches!(place, Place::Element);
        // After a syntax error the walk goes on up to it, so that the records before it go out.
        let whole = match self.stream.look(depth)? {
            Ok(ahead)
                if is_whole(ahead.tree.value(), place, self.options.shape)
                    || is_record && !self.is_list(ahead.tree.value()) =>
            {
                return Ok(Walked::Kept(self.stream.pass(ahead)));
            }
            Err(error) if is_record && error.offset < MAX_RECORD_BYTES => {
                return Err(self.stream.error(error));
            }
            ahead => ahead.ok(),
        };
        let place = if is_record { Place::Under("") } else { place };
        let has_series = match opener {
            Some(b'{') => self.object(place, depth + 1)?,
            _ => self.list(place, depth + 1)?,
        };
        Ok(match whole {
            _ if has_series => Walked::Emitted,
            Some(ahead) => Walked::Kept(ahead.tree),
            None => Walked::TooLong,
        })
    }

    /// Whether an array in a list starts with boards of one kind that cannot be the fields of a
    /// record: three of them, or two that differ in a digit.
    fn is_list(&self, array: Value<'_>) -> bool {
        let mut likenesses = array.children().map(|child| value::likeness(child, self.options));
        let board = |index| value::plain(array.children().nth(index)?, self.options);
        let differ = |(one, other): (Grid, Grid)| {
            one.cells()
                .iter()
                .zip(other.cells())
                .any(|(&one, &other)| one != other && one.min(other) > 0)
        };
        !self.options.chosen().is_any()
            && (array.children().nth(2).is_some() || board(0).zip(board(1)).is_some_and(differ))
            && likenesses.next().is_some_and(|first| {
                first.is_sound() && likenesses.take(2).all(|other| other == first)
            })
    }

    /// Calls `item` at each item of the array or object that `opener` starts.
    fn items(
        &mut self,
        opener: u8,
        depth: usize,
        mut item: impl FnMut(&mut Self) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        if depth >= NESTING_LIMIT {
            return Err(self.stream.error(SyntaxError { offset: 0, problem: Problem::TooDeep }));
        }
        let (closer, expected) =
            if opener == b'{' { (b'}', "`,` or `}`") } else { (b']', "`,` or `]`") };
        self.stream.accept(opener)?;
        let mut is_first = true;
        while !self.stream.accept(closer)? {
            if !std::mem::take(&mut is_first) && !self.stream.accept(b',')? {
                return Err(self.stream.expected(expected));
            }
            self.stream.peek()?;
            item(self)?;
        }
        Ok(())
    }

    fn key(&mut self, depth: usize) -> Result<String, ReadError> {
        if self.stream.peek()? != Some(b'"') {
            return Err(self.stream.expected("a key in double quotes"));
        }
        let key = to_utf8(&self.stream.take(depth)?.value().text()).into_owned();
        if self.stream.accept(b':')? { Ok(key) } else { Err(self.stream.expected("`:`")) }
    }

    /// Elements are kept until one shows that this is a list of puzzles. True if it is.
    fn list(&mut self, place: Place<'_>, depth: usize) -> Result<bool, ReadError> {
        let mut series = Series { place, fate: Fate::Undecided };
        let (mut kept, mut kept_bytes, mut is_series) = (Vec::new(), 0, false);
        self.items(b'[', depth, |walker| {
            let line = walker.stream.line();
            let too_long = || Err(ReadError::at(line, limits::record_too_long()));
            let tree = match walker.value(Place::Element, depth)? {
                Walked::Kept(tree) => Some(tree),
                Walked::Emitted => None,
                Walked::TooLong => return too_long(),
            };
            match tree {
                Some(tree) if !is_series && !walker.is_record(tree.value(), place) => {
                    kept_bytes += tree.value().raw().len() + 1;
                    if kept_bytes <= MAX_RECORD_BYTES {
                        kept.push((line, tree));
                    } else if matches!(place, Place::Root) {
                        return too_long();
                    }
                    Ok(())
                }
                _ if kept_bytes > MAX_RECORD_BYTES => too_long(),
                tree => {
                    is_series = true;
                    let mut elements = kept.drain(..).chain(tree.map(|tree| (line, tree)));
                    elements.try_for_each(|(line, tree)| walker.emit(&mut series, line, &tree))
                }
            }
        })?;
        Ok(is_series)
    }

    /// Under a key, a string that mentions a puzzle is likelier a remark than a prompt.
    fn is_record(&mut self, element: Value<'_>, list: Place<'_>) -> bool {
        let object = self.records.examine(element);
        match (list, element.is_container()) {
            (Place::Under(_), false) => object.has_board(),
            _ => object.is_about_a_puzzle(),
        }
    }

    /// True if the object has a series in it, or is one.
    fn object(&mut self, place: Place<'_>, depth: usize) -> Result<bool, ReadError> {
        let mut seen = Members::default();
        let mut series = Series { place, fate: Fate::Undecided };
        self.items(b'{', depth, |walker| walker.member(&mut seen, &mut series, depth))?;
        let is_collection = seen.has_list || seen.has_ids;
        if is_collection && (seen.has_puzzle || seen.first_under_id.is_some()) {
            return Err(ReadError::at(
                self.stream.line(),
                "an object holds both a puzzle and a list of boards, so it is unclear which are the puzzles",
            ));
        }
        Ok(is_collection)
    }

    fn member(
        &mut self,
        seen: &mut Members,
        series: &mut Series<'_>,
        depth: usize,
    ) -> Result<(), ReadError> {
        let key = self.key(depth)?;
        let line = self.stream.line();
        if Likeness::of(key.as_bytes(), self.options.shape).is_sound() {
            return Err(ReadError::at(line, "the puzzles are keys of an object; make them values"));
        }
        let is_solution = !is_called(&self.options.column, &key)
            && (roles::is_solution_name(&key) || is_called(&self.options.solution_column, &key));
        if is_solution {
            seen.has_solutions |= self.skip(depth)?;
            return self.check_lists(seen, line);
        }
        let walked = match seen.has_puzzle {
            true => Walked::Kept(self.stream.take(depth)?),
            false => self.value(Place::Under(&key), depth)?,
        };
        let Walked::Kept(tree) = walked else {
            seen.has_list |= matches!(walked, Walked::Emitted);
            seen.has_other_list |= matches!(walked, Walked::TooLong);
            return self.check_lists(seen, line);
        };
        let value = tree.value();
        let is_id = key.contains(|c: char| c.is_ascii_digit());
        if seen.has_ids && is_id {
            return self.emit(series, line, &tree);
        }
        let is_board = value::likeness(value, self.options) != Likeness::Other;
        let is_record = !seen.has_puzzle
            && (is_board && is_id
                || value.kind() == Kind::Object && self.records.examine(value).has_puzzle());
        if !is_record {
            seen.has_puzzle |= is_board && !is_id;
            seen.has_other_list |= !is_board && value.children().nth(1).is_some();
            let variant = || {
                RuleField::named(&key)
                    .filter(|_| !is_id)?
                    .variant(&value.text(), self.options.shape)
            };
            seen.variant = seen.variant.or_else(variant);
            return self.check_lists(seen, line);
        }
        if let Some((line, first)) = seen.first_under_id.take() {
            seen.has_ids = true;
            self.emit(series, line, &first)?;
        }
        if seen.has_ids {
            return self.emit(series, line, &tree);
        }
        seen.first_under_id = Some((line, tree));
        Ok(())
    }

    /// Refuses an object's lists if its other members show a variant, or hold solutions that the
    /// job needs beside their puzzles.
    fn check_lists(&mut self, seen: &Members, line: u64) -> Result<(), ReadError> {
        self.matcher.has_lists_apart |= seen.has_list && seen.has_other_list;
        match seen.variant {
            _ if !seen.has_list => Ok(()),
            Some(kind) => Err(ReadError::flawed(line, &Flaw::Variant(kind))),
            None if seen.has_solutions => self.matcher.allow_solutions_apart(line),
            None => Ok(()),
        }
    }

    /// Passes over a value that may be a list of any length. True if it has a board in it.
    fn skip(&mut self, depth: usize) -> Result<bool, ReadError> {
        let Some(opener @ (b'[' | b'{')) = self.stream.peek()? else {
            return self.stream.take(depth).map(|_| false);
        };
        let mut has_board = false;
        self.items(opener, depth + 1, |walker| {
            if opener == b'{' {
                walker.key(depth + 1)?;
            }
            let item = walker.stream.take(depth + 1)?;
            has_board = has_board || walker.records.examine(item.value()).has_board();
            Ok(())
        })?;
        Ok(has_board)
    }

    fn emit(&mut self, series: &mut Series<'_>, line: u64, tree: &Tree) -> Result<(), ReadError> {
        let value = tree.value();
        let key = if let Place::Under(key) = series.place { Some(key) } else { None };
        // Where a series is a column of bare boards, a chosen column is the name of a series.
        let is_column = key.is_some()
            && (self.options.column.is_some() || self.options.solution_column.is_some())
            && value.kind() != Kind::Object;
        let is_chosen = key.is_some_and(|key| is_called(&self.options.column, key));
        let object = match &self.options.column {
            Some(Column::Name(_)) if is_column && !is_chosen => return Ok(()),
            None | Some(Column::Name(_))
                if is_column && value::likeness(value, self.options) != Likeness::Other =>
            {
                self.bare_boards.examine(value)
            }
            _ => self.records.examine(value),
        };
        let may_be_solution = key.is_some() && !is_chosen && series.fate != Fate::Emitted;
        let full_grid = may_be_solution.then(|| object.full_grid()).flatten();
        self.matcher.push(&mut series.fate, object.record(line), full_grid, self.emitter)
    }
}

/// What an object has shown so far.
#[derive(Default)]
struct Members {
    /// Values under ids, such as `"17": {…}`, are records once there are two of them.
    first_under_id: Option<(u64, Tree)>,
    has_ids: bool,
    has_puzzle: bool,
    has_list: bool,
    has_solutions: bool,
    /// A list or an object with no boards, which may be a further column of the list that has.
    has_other_list: bool,
    variant: Option<&'static str>,
}

fn is_called(column: &Option<Column>, key: &str) -> bool {
    matches!(column, Some(Column::Name(name)) if name.eq_ignore_ascii_case(key))
}

/// Whether an array or object plainly has no series in it, which spares walking through it.
fn is_whole(value: Value<'_>, place: Place<'_>, shape: Shape) -> bool {
    let is_short = |value: Value<'_>| value.raw().len() < long_run(shape);
    let is_board = |array: Value<'_>| {
        let is_row = |row: Value<'_>| {
            row.children().all(|cell| !cell.is_container() && cell.raw().len() <= 4)
        };
        array.kind() == Kind::Array
            && array.children().count() == shape.size()
            && array.children().all(|row| {
                row.kind() == Kind::Array && row.children().count() == shape.size() && is_row(row)
            })
    };
    let is_field = |(key, value): (Value<'_>, Value<'_>)| {
        let is_id = key.raw().iter().any(u8::is_ascii_digit);
        is_short(key) && (is_short(value) || !is_id && (!value.is_container() || is_board(value)))
    };
    match place {
        Place::Element if value.kind() == Kind::Object && value.members().all(is_field) => true,
        Place::Under(_) if value::is_chat(value) => true,
        // If every turn is the user's, each is a record of its own.
        Place::Root => value::is_chat(value) && !value.children().all(value::is_users_turn),
        _ => false,
    }
}
