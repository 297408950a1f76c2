//! Records as lines, grids, CSV or JSON Lines.

use std::collections::{HashSet, VecDeque};
use std::path::Path;

use super::compress::Compression;
use super::{Field, Puzzle};
use crate::board::{Board, Candidates};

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
    Board(&'a Board),
    Pencilmarks(&'a Candidates),
    Text(&'a str),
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

/// Everything that decides how a job's records look.
#[derive(Clone, Debug)]
pub(crate) struct Writer {
    pub(crate) format: Format,
    /// Write boards as `="…"`, which a spreadsheet keeps as text.
    pub(crate) for_spreadsheet: bool,
    pub(crate) columns: &'static [&'static str],
    /// The names of the input's fields that a CSV has columns for.
    pub(crate) carried: Vec<String>,
}

impl Writer {
    pub(crate) fn header(&self, out: &mut Vec<u8>) {
        if self.format == Format::Csv {
            out.extend_from_slice(self.columns.join(",").as_bytes());
            for name in self.output_names(self.carried.iter()) {
                out.push(b',');
                csv_text(&name, out);
            }
            out.push(b'\n');
        }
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

    /// A record of the formats with columns. False if the CSV has no column for one of `fields`.
    #[inline]
    pub(crate) fn row(&self, cells: &[Cell<'_>], fields: &[Field], out: &mut Vec<u8>) -> bool {
        debug_assert_eq!(cells.len(), self.columns.len());
        if self.format == Format::Csv {
            return self.csv_row(cells, fields, out);
        }
        self.json_row(cells, fields, out);
        true
    }

    #[inline]
    fn csv_row(&self, cells: &[Cell<'_>], fields: &[Field], out: &mut Vec<u8>) -> bool {
        let quotes: [&[u8]; 2] =
            if self.for_spreadsheet { [b"\"=\"\"", b"\"\"\""] } else { [b"", b""] };
        for (index, cell) in cells.iter().enumerate() {
            if index > 0 {
                out.push(b',');
            }
            match cell {
                Cell::Text(text) => csv_text(text, out),
                Cell::Empty => {}
                _ => unescaped(cell, quotes, out),
            }
        }
        // Fields go by name, since records of JSON may order them freely. Names may repeat.
        let mut unused: VecDeque<&Field> = fields.iter().collect();
        for name in &self.carried {
            out.push(b',');
            match unused
                .iter()
                .position(|field| field.name == *name)
                .and_then(|index| Some(&unused.remove(index)?.value))
            {
                None | Some(serde_json::Value::Null) => {}
                Some(serde_json::Value::String(text)) => csv_text(text, out),
                Some(other) => csv_text(&other.to_string(), out),
            }
        }
        out.push(b'\n');
        unused.iter().all(|field| field.value.is_null() || field.value == "")
    }

    #[inline]
    fn json_row(&self, cells: &[Cell<'_>], fields: &[Field], out: &mut Vec<u8>) {
        for (index, (name, cell)) in self.columns.iter().zip(cells).enumerate() {
            for part in [if index == 0 { "{\"" } else { ",\"" }, name, "\":"] {
                out.extend_from_slice(part.as_bytes());
            }
            match cell {
                Cell::Text(text) => json(text, out),
                Cell::Empty => out.extend_from_slice(b"null"),
                _ => unescaped(cell, [b"\"", b"\""], out),
            }
        }
        for (name, field) in
            self.output_names(fields.iter().map(|field| &field.name)).iter().zip(fields)
        {
            out.push(b',');
            json(name, out);
            out.push(b':');
            json(&field.value, out);
        }
        out.extend_from_slice(b"}\n");
    }

    /// Carried names, with `input_` before any that is taken.
    fn output_names<'a>(&self, names: impl Iterator<Item = &'a String>) -> Vec<String> {
        let mut taken = HashSet::new();
        let free_name = |(name, number): (&String, usize)| {
            let choices = [name.clone(), format!("input_{name}")]
                .into_iter()
                .chain((number..).map(|number| format!("input_{name}_{number}")));
            choices
                .filter(|name| !self.columns.contains(&name.as_str()))
                .find(|name| taken.insert(name.clone()))
        };
        names.zip(1..).filter_map(free_name).collect()
    }
}

/// Writes the kinds of cell that need no escaping, with `quotes` around a board.
#[inline]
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
