//! The rows of NumPy files. The arrays of an archive that have a row for each board are its columns.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use super::array::{Array, BOARD_SHAPES};
use super::row::{RowType, grid_shape};
use crate::error::Remedy;
use crate::format::FieldTypes;
use crate::format::read::{
    BinaryTable, Column, Content, MAX_RECORD_BYTES, Names, NumberedRows, OpenTable, Options,
    ReadError, Row, StoredRows, Zip, is_solution_name,
};

/// Takes either kind of file.
pub(crate) fn open<'a>(
    mut content: Content<'a>,
    options: &Options,
) -> Result<OpenTable<'a>, ReadError> {
    let (name, arrays) = if content.head()?.starts_with(b"PK") {
        (
            "NumPy arrays",
            of_archive(&Zip::open(content.into_seekable("an .npz archive")?)?, options)?,
        )
    } else {
        let mut array = Array::open(content, true)?;
        array.join_rows(options.size)?;
        if !array.row_type.is_board() && !is_pair(&array.row_type) {
            return Err(array.not_boards().into());
        }
        ("NumPy array", vec![(String::new(), array)])
    };
    let names = arrays.iter().flat_map(|(name, array)| {
        let second = is_pair(&array.row_type).then(Vec::new);
        [name.clone().into_bytes()].into_iter().chain(second)
    });
    let (names, arrays) = (names.collect(), arrays);
    Ok((name, FieldTypes::default(), Box::new(Arrays { names, arrays, next_row: 0 })))
}

/// Two boards in a row are a puzzle and its solution.
fn is_pair(row: &RowType) -> bool {
    row.shape.strip_prefix(&[2]).and_then(grid_shape).is_some()
}

fn of_archive(
    archive: &Zip,
    options: &Options,
) -> Result<Vec<(String, Array<'static>)>, ReadError> {
    let mut arrays = Vec::new();
    for (index, name) in
        archive.arrays().ok_or(ReadError::whole("this is no archive of NumPy arrays"))?
    {
        match Array::open(archive.member(index)?, false) {
            Ok(array) => arrays.push((name.to_owned(), array)),
            // The settings of an experiment may be kept as one Python object.
            Err(error) if error.kind() == io::ErrorKind::Unsupported => {}
            Err(error) => return Err(of_array(name, error).into()),
        }
    }
    let is_chosen = |(position, (name, _)): &(usize, &(String, _))| match &options.column {
        Some(Column::Name(wanted)) => name.eq_ignore_ascii_case(wanted),
        Some(Column::Number(number)) => number.get() == position + 1,
        None => false,
    };
    let chosen = arrays.iter().enumerate().find(is_chosen).map(|(_, (_, array))| array.rows);
    // Beside 9x9 boards, arrays that could be small grids hold something else, and a long row that is
    // no board is a damaged one.
    let has_classic = arrays.iter().any(|(_, array)| array.row_type.is_classic_board());
    let is_board = |row: &RowType| {
        let cells: usize = row.shape.iter().product();
        if has_classic {
            row.is_classic_board() || (41..=162).contains(&cells)
        } else {
            row.is_board() || is_pair(row)
        }
    };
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
            return Err(ReadError::mended_by(Remedy::ChooseColumn, reason));
        }
        (None, None) => {
            return Err(ReadError::whole(format!(
                "no array of the archive has the shape of boards; {BOARD_SHAPES}"
            )));
        }
    };
    // Damage may be why an array does not fit, and its checksum shows that.
    for (name, array) in
        arrays.iter_mut().filter(|(_, array)| array.rows != rows && chosen.is_none())
    {
        io::copy(array, &mut io::sink()).map_err(|error| of_array(name, error))?;
    }
    arrays.retain(|(_, array)| array.rows == rows);
    Ok(arrays)
}

/// Only the arrays of an archive have names.
fn of_array(name: &str, error: io::Error) -> io::Error {
    if name.is_empty() { error } else { io::Error::other(format!("{name:?}: {error}")) }
}

/// Arrays of one length.
struct Arrays<'a> {
    names: Names,
    arrays: Vec<(String, Array<'a>)>,
    next_row: u64,
}

/// Some of their rows, as they are stored.
struct RowBlock {
    names: Names,
    first_row: u64,
    columns: Vec<StoredColumn>,
}

struct StoredColumn {
    row_type: RowType,
    /// The boards, or else 1, in each row.
    values: usize,
    is_solution: bool,
    bytes: Vec<u8>,
}

impl BinaryTable for Arrays<'_> {
    fn next(&mut self, most: usize) -> io::Result<Option<NumberedRows>> {
        let width: usize = self.arrays.iter().map(|(_, array)| array.row_type.bytes()).sum();
        let rows = (self.arrays[0].1.rows - self.next_row)
            .min(most.min(MAX_RECORD_BYTES.div_ceil(width)) as u64);
        let read = |(name, array): &mut (String, Array<'_>)| {
            let (mut bytes, mut row_type) =
                (vec![0; rows as usize * array.row_type.bytes()], array.row_type.clone());
            // An array checks itself when it is read past its end.
            let read = if rows == 0 {
                array.read(&mut [0]).map(drop)
            } else {
                array.read_exact(&mut bytes)
            };
            read.map_err(|error| of_array(name, error))?;
            let values = if is_pair(&row_type) { row_type.shape.remove(0) } else { 1 };
            Ok(StoredColumn { row_type, values, is_solution: is_solution_name(name), bytes })
        };
        let (columns, first_row) =
            (self.arrays.iter_mut().map(read).collect::<io::Result<_>>()?, self.next_row);
        self.next_row += rows;
        let stored = Arc::new(RowBlock { names: Arc::clone(&self.names), first_row, columns });
        Ok((rows > 0).then_some((stored, first_row..self.next_row)))
    }
}

impl RowBlock {
    #[inline]
    fn stored<'a>(&self, column: &'a StoredColumn, row: u64) -> &'a [u8] {
        let width = column.values * column.row_type.bytes();
        &column.bytes[(row - self.first_row) as usize * width..][..width]
    }
}

impl StoredRows for RowBlock {
    fn each(
        &self,
        rows: Range<u64>,
        _: &dyn Fn(usize) -> bool,
        visit: &mut dyn FnMut(&Row),
    ) -> io::Result<()> {
        let (mut row, mut text) = (Row::named(Arc::clone(&self.names)), Vec::new());
        for number in rows {
            row.begin(number + 1);
            for column in &self.columns {
                let stored = self.stored(column, number);
                for value in stored.chunks_exact(stored.len() / column.values) {
                    row.push(column.row_type.value(value, column.is_solution, &mut text));
                }
            }
            visit(&row);
        }
        Ok(())
    }

    fn bytes_of_boards(&self, column: usize, rows: Range<u64>) -> Option<&[u8]> {
        let StoredColumn { row_type, is_solution, bytes, .. } = self.columns.get(column)?;
        let start = |row: u64| 81 * (row - self.first_row) as usize;
        (row_type.is_board_of_bytes()
            && !is_solution
            && self.columns.iter().all(|it| it.values == 1))
        .then(|| &bytes[start(rows.start)..start(rows.end)])
    }

    fn digest(&self, row: u64, digest: &mut crc32fast::Hasher) {
        self.columns.iter().for_each(|column| digest.update(self.stored(column, row)));
    }
}
