//! The rows of NumPy files as lines of text.

use std::io;

use super::array::Array;
use crate::error::Remedy;
use crate::format::FieldTypes;
use crate::format::json_text::append_string;
use crate::format::read::{
    self, BinaryReader, Column, Content, Options, RENDERED_BYTES, ReadError, Rendered, Rows, Zip,
};

pub(in crate::format) const NPY_READER: BinaryReader = BinaryReader { open: open_npy };
pub(in crate::format) const NPZ_READER: BinaryReader = BinaryReader { open: open_npz };

fn open_npy<'a>(mut content: Content<'a>, options: &Options) -> Result<Rendered<'a>, ReadError> {
    // The one name `npy` serves for both kinds of file.
    if content.head()?.starts_with(b"PK") {
        return open_npz(content, options);
    }
    let array = Array::open(content, true)?;
    // Two boards in a row are a puzzle and its solution.
    if !array.holds_boards() && !matches!(array.row_shape[..], [2, 81] | [2, 9, 9]) {
        return Err(array.not_boards().into());
    }
    let rows = Arrays::new(vec![(None, array)], options);
    Ok(Rendered::json_lines("NumPy array", rows, FieldTypes::default()))
}

/// The arrays that have a row for each board are the columns of a table.
fn open_npz<'a>(content: Content<'a>, options: &Options) -> Result<Rendered<'a>, ReadError> {
    let archive = Zip::open(content.into_seekable("an .npz archive")?)?;
    let (mut arrays, mut first_failure) = (Vec::new(), None);
    let members = archive.arrays().ok_or(ReadError::whole("this is no archive of NumPy arrays"))?;
    for (index, name) in members {
        match Array::open(archive.member(index)?, false) {
            Ok(array) => arrays.push((Some(name.to_owned()), array)),
            // Such as the settings of an experiment, kept as a Python object.
            Err(error) if error.kind() == io::ErrorKind::Unsupported => {
                first_failure.get_or_insert(ReadError::whole(format!("{name:?}: {error}")));
            }
            Err(error) => return Err(ReadError::whole(format!("{name:?}: {error}"))),
        }
    }
    let is_chosen = |(position, (name, _)): &(usize, &(Option<String>, _))| match &options.column {
        Some(Column::Name(wanted)) => {
            name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(wanted))
        }
        Some(Column::Number(number)) => number.get() == position + 1,
        None => false,
    };
    let chosen = arrays.iter().enumerate().find(is_chosen).map(|(_, (_, array))| array.rows);
    let boards: Vec<_> = arrays.iter().filter(|(_, array)| array.holds_boards()).collect();
    let rows = match (chosen, boards.first()) {
        (Some(rows), _) => rows,
        (None, Some((_, first))) if boards.iter().all(|(_, array)| array.rows == first.rows) => {
            first.rows
        }
        (None, Some(_)) => {
            let list = |(name, array): &&(Option<String>, Array<'_>)| {
                format!("{:?} has {}", name.as_deref().unwrap_or_default(), array.rows)
            };
            let sizes = boards.iter().take(20).map(list).collect::<Vec<_>>().join(", ");
            let reason = format!("the arrays hold different numbers of boards: {sizes}");
            return Err(ReadError::Refused {
                line: None,
                reason,
                remedy: Some(Remedy::ChooseColumn),
            });
        }
        (None, None) => {
            let none = "no array of the archive has the shape of boards, (n, 81) or (n, 9, 9)";
            return Err(first_failure.unwrap_or(ReadError::whole(none)));
        }
    };
    arrays.retain(|(_, array)| array.rows == rows);
    Ok(Rendered::json_lines("NumPy arrays", Arrays::new(arrays, options), FieldTypes::default()))
}

/// One array without a name, whose rows are bare values, or else arrays of one length.
struct Arrays<'a> {
    arrays: Vec<(Option<String>, Array<'a>)>,
    has_symbols: bool,
    next_row: u64,
}

impl<'a> Arrays<'a> {
    fn new(arrays: Vec<(Option<String>, Array<'a>)>, options: &Options) -> Self {
        Self { arrays, has_symbols: options.symbols.is_some(), next_row: 0 }
    }
}

impl Rows for Arrays<'_> {
    fn append_more(&mut self, text: &mut Vec<u8>) -> io::Result<()> {
        let (rows, is_object) = (self.arrays[0].1.rows, self.arrays[0].0.is_some());
        while self.next_row < rows && text.len() < RENDERED_BYTES {
            for (index, (name, array)) in self.arrays.iter_mut().enumerate() {
                if let Some(name) = name {
                    text.push(if index == 0 { b'{' } else { b',' });
                    append_string(name.as_bytes(), text);
                    text.push(b':');
                }
                let row = array.row(self.next_row)?;
                match row.digits().filter(|_| !self.has_symbols) {
                    // An array cannot leave a solution out, and has zeros in its place.
                    Some(digits)
                        if digits == [b'0'; 81]
                            && name.as_deref().is_some_and(read::is_solution_name) =>
                    {
                        text.extend_from_slice(b"null")
                    }
                    Some(digits) => {
                        text.push(b'"');
                        text.extend_from_slice(&digits);
                        text.push(b'"');
                    }
                    None => row.append_json(text),
                }
            }
            text.extend_from_slice(if is_object { b"}\n" } else { b"\n" });
            self.next_row += 1;
        }
        if text.is_empty() {
            self.arrays.iter_mut().try_for_each(|(_, array)| array.finish())
        } else {
            Ok(())
        }
    }
}
