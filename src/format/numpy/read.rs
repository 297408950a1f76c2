//! The rows of NumPy files as records.

use std::io::{self, BufReader, Read};

use super::array::{Array, BOARD_SHAPES};
use super::row::{RowType, grid_shape};
use crate::board::{Grid, Shape};
use crate::error::Remedy;
use crate::format::FieldTypes;
use crate::format::json_text::append_string;
use crate::format::read::{
    self, BinaryReader, Column, Content, Options, RENDERED_BYTES, ReadError, Rendered, Rows,
    StoredRow, Zip,
};

pub(in crate::format) const NPY_READER: BinaryReader = BinaryReader { open: open_npy };
pub(in crate::format) const NPZ_READER: BinaryReader = BinaryReader { open: open_npz };

fn open_npy<'a>(mut content: Content<'a>, options: &Options) -> Result<Rendered<'a>, ReadError> {
    // The one name `npy` serves for both kinds of file.
    if content.head()?.starts_with(b"PK") {
        return open_npz(content, options);
    }
    let mut array = Array::open(content, true)?;
    array.join_rows(options.shape.size())?;
    // Two boards in a row are a puzzle and its solution.
    let is_pair = array.row_type.shape.strip_prefix(&[2]).and_then(grid_shape).is_some();
    if !array.row_type.is_board() && !is_pair {
        return Err(array.not_boards().into());
    }
    Ok(Rendered::stored("NumPy array", array.row_type.clone(), array))
}

/// The arrays that have a row for each board are the columns of a table.
fn open_npz<'a>(content: Content<'a>, options: &Options) -> Result<Rendered<'a>, ReadError> {
    let archive = Zip::open(content.into_seekable("an .npz archive")?)?;
    let (mut arrays, mut first_failure) = (Vec::new(), None);
    let members = archive.arrays().ok_or(ReadError::whole("this is no archive of NumPy arrays"))?;
    for (index, name) in members {
        match Array::open(archive.member(index)?, false) {
            Ok(array) => arrays.push((name.to_owned(), array)),
            // This is no column. It may be the settings of an experiment, kept as a Python object.
            Err(error) if error.kind() == io::ErrorKind::Unsupported => {
                first_failure.get_or_insert(ReadError::whole(format!("{name:?}: {error}")));
            }
            Err(error) => return Err(ReadError::whole(format!("{name:?}: {error}"))),
        }
    }
    let is_chosen = |(position, (name, _)): &(usize, &(String, _))| match &options.column {
        Some(Column::Name(wanted)) => name.eq_ignore_ascii_case(wanted),
        Some(Column::Number(number)) => number.get() == position + 1,
        None => false,
    };
    let chosen = arrays.iter().enumerate().find(is_chosen).map(|(_, (_, array))| array.rows);
    // Beside 9x9 boards, arrays that could be small grids hold something else.
    let has_classic = arrays.iter().any(|(_, array)| array.row_type.is_classic_board());
    let is_board = if has_classic { RowType::is_classic_board } else { RowType::is_board };
    let boards: Vec<_> = arrays.iter().filter(|(_, array)| is_board(&array.row_type)).collect();
    let rows = match (chosen, boards.first()) {
        (Some(rows), _) => rows,
        (None, Some((_, first))) if boards.iter().all(|(_, array)| array.rows == first.rows) => {
            first.rows
        }
        (None, Some(_)) => {
            let list =
                |(name, array): &&(String, Array<'_>)| format!("{name:?} has {}", array.rows);
            let sizes = boards.iter().take(20).map(list).collect::<Vec<_>>().join(", ");
            let reason = format!("the arrays hold different numbers of boards: {sizes}");
            return Err(ReadError::Refused {
                line: None,
                reason,
                remedy: Some(Remedy::ChooseColumn),
            });
        }
        (None, None) => {
            let none = format!("no array of the archive has the shape of boards; {BOARD_SHAPES}");
            return Err(first_failure.unwrap_or(ReadError::whole(none)));
        }
    };
    arrays.retain(|(_, array)| array.rows == rows);
    let columns = arrays.into_iter().map(ArrayColumn::new).collect();
    let table = Table { columns, has_symbols: options.symbols.is_some(), rows_left: rows };
    Ok(Rendered::json_lines("NumPy arrays", table, FieldTypes::default()))
}

/// Arrays of one length.
struct Table<'a> {
    columns: Vec<ArrayColumn<'a>>,
    has_symbols: bool,
    rows_left: u64,
}

struct ArrayColumn<'a> {
    name: String,
    is_solution: bool,
    /// The shape of the grids in its rows, if they may be grids.
    shape: Option<Shape>,
    row_type: RowType,
    rows: BufReader<Array<'a>>,
    /// The last one that was read.
    row: Vec<u8>,
}

impl<'a> ArrayColumn<'a> {
    fn new((name, array): (String, Array<'a>)) -> Self {
        Self {
            is_solution: read::is_solution_name(&name),
            shape: grid_shape(&array.row_type.shape),
            name,
            row: vec![0; array.row_type.bytes()],
            row_type: array.row_type.clone(),
            rows: BufReader::with_capacity(1 << 15, array),
        }
    }

    fn append_next(&mut self, has_symbols: bool, text: &mut Vec<u8>) -> io::Result<()> {
        self.rows.read_exact(&mut self.row)?;
        let grid = self
            .shape
            .and_then(|shape| self.row_type.grid(&self.row, shape))
            .filter(|_| !has_symbols);
        match (&grid, grid.as_ref().and_then(Grid::as_board)) {
            // Other programs have zeros for a missing solution, as version 0.1.0 had.
            (Some(grid), _) if self.is_solution && grid.clue_count() == 0 => {
                text.extend_from_slice(b"null")
            }
            // A string is parsed much faster than a list.
            (_, Some(board)) => append_string(&board.0.map(|cell| b'0' + cell), text),
            _ => self.row_type.append_json(&self.row, text),
        }
        Ok(())
    }
}

impl Rows for Table<'_> {
    fn append_more(&mut self, text: &mut Vec<u8>) -> io::Result<()> {
        if self.rows_left == 0 {
            // An array checks itself when it is read past its end.
            return self
                .columns
                .iter_mut()
                .try_for_each(|column| column.rows.read(&mut [0]).map(drop));
        }
        while self.rows_left > 0 && text.len() < RENDERED_BYTES {
            for (index, column) in self.columns.iter_mut().enumerate() {
                text.push(if index == 0 { b'{' } else { b',' });
                append_string(column.name.as_bytes(), text);
                text.push(b':');
                column.append_next(self.has_symbols, text)?;
            }
            text.extend_from_slice(b"}\n");
            self.rows_left -= 1;
        }
        Ok(())
    }
}
