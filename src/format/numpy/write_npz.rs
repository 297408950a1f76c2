//! An array for each column, in a zip archive as `numpy.savez` writes it.
//!
//! An archive holds one whole array after another, so the columns wait in temporary files.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use rawzip::ZipArchiveWriter;
use tempfile::SpooledTempFile;

use super::header;
use super::row::NO_BOARD;
use crate::board::Shape;
use crate::format::write::packed::{self, Datum};
use crate::format::write::{ColumnType, Encoder, Row, Setup, View, Writer};

pub(crate) const NPZ_WRITER: Writer = Writer {
    has_one_size: true,
    why_not_resumable: Some("its arrays are written last; shards make shorter jobs"),
    ..Writer::binary(View::Table, new)
};

/// What all the columns together may keep in memory.
const HELD_IN_MEMORY: usize = 16 << 20;

struct Npz {
    /// `None` for a column that is left out.
    columns: Vec<Option<Column>>,
    rows: u64,
}

/// The texts without which a board or a rating could be misread.
const NEEDED_TEXTS: [&str; 5] = ["status", "technique", "box", "variant", "fpuzzles"];

/// Other text is left out unless the user has asked for its column.
fn new(setup: &Setup<'_>) -> Result<Box<dyn Encoder>, String> {
    let room = HELD_IN_MEMORY / setup.header.columns().count();
    let column = |(name, kind, _): (&str, ColumnType, _)| {
        let array_type = match kind {
            ColumnType::Board => ArrayType::Boards(setup.shape),
            ColumnType::Integer => ArrayType::Integers,
            ColumnType::Float => ArrayType::Floats,
            ColumnType::Carried => ArrayType::Texts {
                widest: 1,
                are_integers: !setup.is_part,
                are_floats: !setup.is_part,
            },
            _ if setup.header.is_chosen || NEEDED_TEXTS.contains(&name) => {
                ArrayType::Texts { widest: 1, are_integers: false, are_floats: false }
            }
            _ => return None,
        };
        let held = BufWriter::with_capacity(room.min(1 << 16), SpooledTempFile::new(room));
        Some(Column { name: name.into(), array_type, held, cells: Vec::new() })
    };
    Ok(Box::new(Npz { columns: setup.header.columns().map(column).collect(), rows: 0 }))
}

impl Encoder for Npz {
    fn row(&self, row: &Row<'_>, piece: &mut Vec<u8>) {
        row.pack(piece);
        row.refuse_more_than_digits();
    }

    fn append(&mut self, piece: &[u8], _: &mut dyn Write) -> io::Result<()> {
        for mut row in packed::rows(piece) {
            self.rows += 1;
            for column in &mut self.columns {
                let datum = row.take_cell();
                column.as_mut().map_or(Ok(()), |column| column.hold(datum))?;
            }
        }
        Ok(())
    }

    fn end(&mut self, file: &mut dyn Write) -> io::Result<()> {
        let mut archive = ZipArchiveWriter::new(BufWriter::with_capacity(1 << 16, file));
        for column in self.columns.drain(..).flatten() {
            let name = format!("{}.npy", column.name);
            let (mut entry, config) = archive.new_file(name.as_str()).start().map_err(unwrapped)?;
            let mut data = config.wrap(&mut entry);
            column.write(self.rows, &mut data)?;
            let (_, sums) = data.finish().map_err(unwrapped)?;
            entry.finish(sums).map_err(unwrapped)?;
        }
        archive.finish().map_err(unwrapped)?.flush()
    }
}

/// Keeps the original error of a failed write, so that a closed pipe can still be recognized.
fn unwrapped(error: rawzip::Error) -> io::Error {
    match error.into_kind() {
        rawzip::ErrorKind::IO(cause) => cause,
        other => io::Error::other(other.to_string()),
    }
}

struct Column {
    name: String,
    array_type: ArrayType,
    held: BufWriter<SpooledTempFile>,
    /// The memory for one board.
    cells: Vec<u8>,
}

enum ArrayType {
    Boards(Shape),
    Integers,
    Floats,
    /// Held as lengths and bytes. They become numbers if every one is a number, or missing.
    Texts {
        widest: usize,
        are_integers: bool,
        are_floats: bool,
    },
}

impl Column {
    fn hold(&mut self, datum: Datum<'_>) -> io::Result<()> {
        let text = match datum {
            Datum::Text(text) | Datum::Json(text) => text,
            _ => b"",
        };
        match (&mut self.array_type, datum) {
            (&mut ArrayType::Boards(shape), _) => {
                let value = |byte: &u8| match *byte {
                    b'.' => 0,
                    byte => byte - if byte > b'9' { b'A' - 10 } else { b'0' },
                };
                self.cells.clear();
                match text.split_at(text.len().saturating_sub(shape.cell_count())) {
                    // An array has no place for a prefix such as `3x2:`.
                    ([] | [.., b':'], cells) if cells.len() == shape.cell_count() => {
                        self.cells.extend(cells.iter().map(value))
                    }
                    _ => self.cells.resize(shape.cell_count(), NO_BOARD),
                }
                self.held.write_all(&self.cells)
            }
            (ArrayType::Integers, Datum::Integer(number)) => {
                self.held.write_all(&i64::try_from(number).map_err(io::Error::other)?.to_le_bytes())
            }
            (ArrayType::Integers, _) => self.held.write_all(&(-1i64).to_le_bytes()),
            (ArrayType::Floats, Datum::Float(number)) => self.held.write_all(&number.to_le_bytes()),
            (ArrayType::Floats, _) => self.held.write_all(&f64::NAN.to_le_bytes()),
            (ArrayType::Texts { widest, are_integers, are_floats }, _) => {
                if text.len() > *widest || *are_floats || *are_integers {
                    let shown = String::from_utf8_lossy(text);
                    *widest = shown.chars().count().max(*widest);
                    *are_integers &=
                        shown.parse::<i64>().is_ok_and(|number| number.to_string() == shown);
                    *are_floats &=
                        shown.is_empty() || is_float(&shown, matches!(datum, Datum::Json(_)));
                }
                self.held.write_all(&(text.len() as u32).to_le_bytes())?;
                self.held.write_all(text)
            }
        }
    }

    fn write(self, rows: u64, out: &mut dyn Write) -> io::Result<()> {
        let mut held = self.held.into_inner()?;
        held.rewind()?;
        let (mut held, mut out) =
            (BufReader::with_capacity(1 << 16, held), BufWriter::with_capacity(1 << 16, out));
        let (descr, inner) = match self.array_type {
            ArrayType::Boards(shape) => ("|u1".into(), Some(format!(" {}", shape.cell_count()))),
            ArrayType::Integers | ArrayType::Texts { are_integers: true, .. } => {
                ("<i8".into(), None)
            }
            ArrayType::Floats | ArrayType::Texts { are_floats: true, .. } => ("<f8".into(), None),
            ArrayType::Texts { widest, .. } => (format!("<U{widest}"), None),
        };
        out.write_all(&header::written(&descr, rows, &inner.unwrap_or_default()))?;
        let ArrayType::Texts { widest, are_integers, are_floats } = self.array_type else {
            return io::copy(&mut held, &mut out).and_then(|_| out.flush());
        };
        let (mut length, mut bytes, mut last_bytes, mut element) =
            ([0; 4], Vec::new(), None::<Vec<u8>>, Vec::new());
        for _ in 0..rows {
            held.read_exact(&mut length)?;
            bytes.resize(u32::from_le_bytes(length) as usize, 0);
            held.read_exact(&mut bytes)?;
            // A status is nearly always that of the row before.
            if last_bytes.as_ref() != Some(&bytes) {
                let text = str::from_utf8(&bytes).map_err(io::Error::other)?;
                element.clear();
                if are_integers {
                    element.extend(text.parse().unwrap_or(-1i64).to_le_bytes());
                } else if are_floats {
                    element.extend(text.parse().unwrap_or(f64::NAN).to_le_bytes());
                } else {
                    element.extend(text.chars().flat_map(|sign| u32::from(sign).to_le_bytes()));
                    element.resize(4 * widest, 0);
                }
                last_bytes.get_or_insert_default().clone_from(&bytes);
            }
            out.write_all(&element)?;
        }
        out.flush()
    }
}

/// Whether a float can stand for the text without loss. It cannot for a long id, nor for a text that
/// it would spell otherwise, such as `007`, `1.10` or `12e3`, unless that `is_json` and so a number.
fn is_float(text: &str, is_json: bool) -> bool {
    if serde_json::from_str::<f64>(text).is_err() {
        return matches!(text, "NaN" | "Infinity" | "-Infinity");
    }
    let digits = text.trim_start_matches('-');
    if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return digits.len() <= 15;
    }
    is_json || text.parse().is_ok_and(|exact: f64| format!("{exact:?}") == text)
}
