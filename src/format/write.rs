//! Records as lines, grids, CSV or JSON Lines.

use std::collections::{HashSet, VecDeque};
use std::path::Path;

use serde_json::Value;

use super::compress::Compression;
use super::{Field, FieldValue, Fields, Puzzle};
use crate::board::{Board, Candidates};
use crate::logic::Rating;

/// How a job writes its records.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
#[non_exhaustive]
pub enum Format {
    /// A line for each record.
    #[default]
    Lines,
    /// Nine boxed rows for each board, and an empty line after each record.
    Grid,
    /// A header, then a row for each record.
    Csv,
    /// A JSON object on each line.
    Jsonl,
}

impl Format {
    /// The format that a file's name asks for, looking past `.gz` or `.zst`.
    pub(crate) fn of_path(path: &Path) -> Self {
        let inner = if Compression::of_path(path).is_some() {
            path.with_extension("")
        } else {
            path.into()
        };
        match inner.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str()
        {
            "csv" => Self::Csv,
            "jsonl" | "ndjson" | "json" => Self::Jsonl,
            "grid" => Self::Grid,
            _ => Self::Lines,
        }
    }

    /// The extension of a file's name, if it promises a format that gridmill does not write.
    pub(crate) fn unsupported_in(path: &Path) -> Option<String> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        ["xz", "bz2", "zip", "7z", "lz4", "parquet", "xlsx", "xls", "npy", "npz", "tsv", "xml"]
            .contains(&extension.as_str())
            .then_some(extension)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Grid => "grid",
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
        }
    }

    pub(crate) fn has_columns(self) -> bool {
        matches!(self, Self::Csv | Self::Jsonl)
    }
}

/// One value of a row.
#[derive(Clone, Copy)]
pub(crate) enum Cell<'a> {
    Number(u64),
    Rating(Rating),
    Board(&'a Board),
    Pencilmarks(&'a Candidates),
    Text(&'a str),
    /// A field of the input.
    Value(&'a Value),
    /// A JSON value that is serialized already.
    Json(&'a str),
    Empty,
}

impl<'a> From<&'a Puzzle> for Cell<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        match puzzle {
            Puzzle::Board(board) => Self::Board(board),
            Puzzle::Pencilmarks(candidates) => Self::Pencilmarks(candidates),
            Puzzle::Invalid(_) => Self::Empty,
        }
    }
}

impl<'a> From<&'a Board> for Cell<'a> {
    fn from(board: &'a Board) -> Self {
        Self::Board(board)
    }
}

impl<'a> From<&'a String> for Cell<'a> {
    fn from(text: &'a String) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<FieldValue<'a>> for Cell<'a> {
    fn from(value: FieldValue<'a>) -> Self {
        match value {
            FieldValue::Null => Self::Empty,
            FieldValue::Text(text) => Self::Text(text),
            FieldValue::Json(json) => Self::Json(json),
        }
    }
}

impl From<u64> for Cell<'_> {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// Where the values of a chosen column come from.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// The job's own column with this index.
    Own(usize),
    /// A field of the input, after so many others of the same name.
    Field(String, usize),
    Text(String),
}

/// Everything that decides how a job's records look.
#[derive(Clone, Debug)]
pub(crate) struct Writer {
    pub(crate) format: Format,
    /// Write boards as `="…"`, which a spreadsheet keeps as text.
    pub(crate) for_spreadsheet: bool,
    pub(crate) columns: &'static [&'static str],
    /// The names of the input's fields that a CSV has columns for.
    pub(crate) carried: Vec<String>,
    /// The columns to write in place of all those.
    pub(crate) chosen: Option<Vec<(String, Origin)>>,
}

impl Writer {
    /// The job's own columns and the carried ones, under their names in the output.
    pub(crate) fn offered(&self) -> Vec<(String, Origin)> {
        let own = (0..).zip(self.columns).map(|(index, &name)| (name.into(), Origin::Own(index)));
        let fields = self.carried.iter().enumerate().map(|(index, name)| {
            let namesakes = self.carried[..index].iter().filter(|other| *other == name);
            Origin::Field(name.clone(), namesakes.count())
        });
        own.chain(
            self.output_names(self.carried.iter().map(String::as_str)).into_iter().zip(fields),
        )
        .collect()
    }

    pub(crate) fn header(&self, out: &mut Vec<u8>) {
        if self.format == Format::Csv && !self.columns.is_empty() {
            let columns = self.chosen.clone().unwrap_or_else(|| self.offered());
            self.csv_cells(columns.iter().map(|(name, _)| Cell::Text(name)), out);
            out.push(b'\n');
        }
    }

    /// A line with a puzzle and its solution.
    #[inline]
    pub(crate) fn pair(&self, puzzle: &Board, solution: &Board, out: &mut Vec<u8>) {
        out.extend_from_slice(&puzzle.to_ascii());
        out.push(b' ');
        self.plain(Some(solution), None, out);
    }

    /// A record of the formats without columns: a board, a word, or a board and then a word.
    #[inline]
    pub(crate) fn plain(&self, board: Option<&Board>, word: Option<&str>, out: &mut Vec<u8>) {
        let as_grid = self.format == Format::Grid;
        match board {
            Some(board) if as_grid => board.write_grid(out),
            Some(board) => out.extend_from_slice(&board.to_ascii()),
            None => {}
        }
        if let Some(word) = word {
            out.extend(board.map(|_| if as_grid { b'\n' } else { b' ' }));
            out.extend_from_slice(word.as_bytes());
        }
        out.push(b'\n');
        if as_grid {
            out.push(b'\n');
        }
    }

    /// A record of the formats with columns. False if `fields` do not fit: the CSV has no column
    /// for one, or a chosen one is lacking.
    #[inline]
    pub(crate) fn row(&self, cells: &[Cell<'_>], fields: &Fields, out: &mut Vec<u8>) -> bool {
        debug_assert_eq!(cells.len(), self.columns.len());
        let fits = match &self.chosen {
            Some(chosen) => self.chosen_row(chosen, cells, fields, out),
            None if self.format == Format::Csv => self.csv_row(cells, fields, out),
            None => {
                self.json_row(cells, fields, out);
                true
            }
        };
        out.push(b'\n');
        fits
    }

    fn chosen_row(
        &self,
        chosen: &[(String, Origin)],
        cells: &[Cell<'_>],
        fields: &Fields,
        out: &mut Vec<u8>,
    ) -> bool {
        let mut fits = true;
        let values = chosen.iter().map(|(_, origin)| match origin {
            Origin::Own(index) => cells[*index],
            Origin::Text(text) => Cell::Text(text),
            Origin::Field(name, namesakes) => {
                let field = fields.iter().filter(|field| field.name == name).nth(*namesakes);
                fits &= field.is_some();
                field.map_or(Cell::Empty, |field| field.value.into())
            }
        });
        if self.format == Format::Csv {
            self.csv_cells(values, out);
        } else {
            for (index, ((name, _), value)) in chosen.iter().zip(values).enumerate() {
                out.push(if index == 0 { b'{' } else { b',' });
                json(name, out);
                json_value(&value, out);
            }
            out.push(b'}');
        }
        fits
    }

    #[inline]
    fn csv_row(&self, cells: &[Cell<'_>], fields: &Fields, out: &mut Vec<u8>) -> bool {
        self.csv_cells(cells.iter().copied(), out);
        if fields.is_empty() && self.carried.is_empty() {
            return true;
        }
        // Fields go by name, since records of JSON may order them freely. Names may repeat.
        let mut unused: VecDeque<Field<'_>> = fields.iter().collect();
        for name in &self.carried {
            out.push(b',');
            let index = unused.iter().position(|field| field.name == name);
            if let Some(field) = index.and_then(|index| unused.remove(index)) {
                self.csv_cells([field.value.into()].into_iter(), out);
            }
        }
        unused.iter().all(|field| matches!(field.value, FieldValue::Null | FieldValue::Text("")))
    }

    #[inline]
    fn csv_cells<'a>(&self, cells: impl Iterator<Item = Cell<'a>>, out: &mut Vec<u8>) {
        let quotes: [&[u8]; 2] =
            if self.for_spreadsheet { [b"\"=\"\"", b"\"\"\""] } else { [b"", b""] };
        for (index, cell) in cells.enumerate() {
            if index > 0 {
                out.push(b',');
            }
            match cell {
                Cell::Text(text) | Cell::Json(text) => csv_text(text, out),
                Cell::Rating(rating) => out.extend_from_slice(rating.to_string().as_bytes()),
                Cell::Value(value) => csv_value(value, out),
                Cell::Empty => {}
                _ => unescaped(&cell, quotes, out),
            }
        }
    }

    #[inline]
    fn json_row(&self, cells: &[Cell<'_>], fields: &Fields, out: &mut Vec<u8>) {
        for (index, (name, cell)) in self.columns.iter().zip(cells).enumerate() {
            for part in [if index == 0 { "{\"" } else { ",\"" }, name, "\""] {
                out.extend_from_slice(part.as_bytes());
            }
            json_value(cell, out);
        }
        for (name, field) in
            self.output_names(fields.iter().map(|field| field.name)).iter().zip(fields.iter())
        {
            out.push(b',');
            json(name, out);
            json_value(&field.value.into(), out);
        }
        out.push(b'}');
    }

    /// Carried names, with `input_` before any that is taken.
    fn output_names<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<String> {
        let mut taken = HashSet::new();
        let free_name = |(name, number): (&str, usize)| {
            let choices = [name.into(), format!("input_{name}")]
                .into_iter()
                .chain((number..).map(|number| format!("input_{name}_{number}")));
            choices
                .filter(|name| !self.columns.contains(&name.as_str()))
                .find(|name| taken.insert(name.clone()))
        };
        names.zip(1..).filter_map(free_name).collect()
    }
}

/// What follows a member's name.
#[inline(always)]
fn json_value(cell: &Cell<'_>, out: &mut Vec<u8>) {
    out.push(b':');
    match cell {
        Cell::Text(text) => json(text, out),
        Cell::Json(text) => out.extend_from_slice(text.as_bytes()),
        Cell::Rating(Rating::NESTED) => json(&Rating::NESTED.to_string(), out),
        Cell::Rating(rating) => json(&rating.to_f64(), out),
        Cell::Value(value) => json(value, out),
        Cell::Empty => out.extend_from_slice(b"null"),
        _ => unescaped(cell, [b"\"", b"\""], out),
    }
}

/// Writes the kinds of cell that need no escaping, with `quotes` around a board.
#[inline(always)]
fn unescaped(cell: &Cell<'_>, quotes: [&[u8]; 2], out: &mut Vec<u8>) {
    if let Cell::Number(number) = cell {
        return out.extend_from_slice(itoa::Buffer::new().format(*number).as_bytes());
    }
    out.extend_from_slice(quotes[0]);
    match cell {
        Cell::Board(board) => out.extend_from_slice(&board.to_ascii()),
        Cell::Pencilmarks(candidates) => {
            let marks = |mask: u16| {
                (0..9).map(move |bit| if mask >> bit & 1 == 1 { b'1' + bit } else { b'.' })
            };
            out.extend(candidates.0.into_iter().flat_map(marks));
        }
        _ => {}
    }
    out.extend_from_slice(quotes[1]);
}

fn json(value: &impl serde::Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(out, value)
        .expect("strings and JSON values serialize, and a Vec takes any write");
}

fn csv_value(value: &Value, out: &mut Vec<u8>) {
    match value {
        Value::Null => {}
        Value::String(text) => csv_text(text, out),
        other => csv_text(&other.to_string(), out),
    }
}

/// Quotes where needed, and puts `'` before text that a spreadsheet would run as a formula.
fn csv_text(text: &str, out: &mut Vec<u8>) {
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula = text.starts_with(['\t', '\r'])
        || text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number();
    // A spreadsheet may split at semicolons and tabs too, and find a formula after one.
    let quote = if text.contains([',', '"', '\n', '\r', ';', '\t']) { "\"" } else { "" };
    out.extend_from_slice(quote.as_bytes());
    out.extend(is_formula.then_some(b'\''));
    if quote.is_empty() {
        out.extend_from_slice(text.as_bytes());
    } else {
        out.extend_from_slice(text.replace('"', "\"\"").as_bytes());
    }
    out.extend_from_slice(quote.as_bytes());
}
