//! One array of boards, with a byte for each cell.

use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;

use super::header::{self, WRITTEN_BYTES};
use super::row::NO_BOARD;
use crate::format::write::{Encoder, Plain, Row, Setup, View, Writer, held_back};

pub(crate) const NPY_WRITER: Writer =
    Writer { has_one_size: true, ..Writer::binary(View::Plain, new) };

/// The header says how many boards there are. In a file it is corrected at the end.
struct Npy {
    /// The number of cells in each board.
    cells: usize,
    is_continued: bool,
    /// The boards, if the output cannot be corrected and they have to wait for their header.
    held: Option<SpooledTempFile>,
}

fn new(setup: &Setup<'_>) -> Result<Box<dyn Encoder>, String> {
    if !setup.schema.has_plain_boards {
        return Err("that holds boards alone; npz has a place for numbers".into());
    }
    let held = (!setup.is_correctable).then(held_back);
    Ok(Box::new(Npy { cells: setup.shape.cell_count(), is_continued: setup.is_continued, held }))
}

impl Encoder for Npy {
    fn row(&self, row: &Row<'_>, piece: &mut Vec<u8>) {
        match row.plain() {
            Plain::Answer(Some(board), _) | Plain::Pair(board, _) => {
                row.refuse_rules_of(board);
                piece.extend_from_slice(board.cells())
            }
            _ => piece.resize(piece.len() + self.cells, NO_BOARD),
        }
    }

    fn begin(&mut self, file: &mut dyn Write) -> io::Result<()> {
        if self.is_continued || self.held.is_some() {
            Ok(())
        } else {
            file.write_all(&header_for(0, self.cells))
        }
    }

    fn append(&mut self, piece: &[u8], file: &mut dyn Write) -> io::Result<()> {
        match &mut self.held {
            Some(held) => held.write_all(piece),
            None => file.write_all(piece),
        }
    }

    fn end(&mut self, file: &mut dyn Write) -> io::Result<()> {
        let Some(held) = &mut self.held else { return Ok(()) };
        file.write_all(&header_for(held.stream_position()?, self.cells))?;
        held.rewind()?;
        io::copy(held, file).map(drop)
    }

    fn corrected_beginning(&self, file_bytes: u64) -> Option<Vec<u8>> {
        Some(header_for(file_bytes - WRITTEN_BYTES as u64, self.cells))
    }
}

fn header_for(data_bytes: u64, cells: usize) -> Vec<u8> {
    header::written("|u1", data_bytes / cells as u64, &format!(" {cells}"))
}
