//! The names and the index of a table whose rows are plain lists, as in pandas' orient `split`:
//! `{"columns": ["puzzle", "level"], "index": [7, 9], "data": [["53..7…", 1], ["..3.2…", 4]]}`.

use std::io;

use super::columns::Columns;
use super::list::Partner;
use crate::format::json::{Json, Kind};
use crate::format::read::error::ReadError;
use crate::format::read::row::{Names, Row, Value};

/// Enough for a column for each cell of two 25x25 grids.
const MOST_COLUMNS: u64 = 2000;

pub(super) struct Headings {
    /// With that of the index last, if there is one.
    names: Names,
    index: Option<Partner>,
}

impl Headings {
    /// Takes them from the lists that have come in the container with this number.
    pub(super) fn take(lists: &mut Columns, owner: u64) -> io::Result<Option<Self>> {
        let Some(mut columns) = lists.take(b"columns", owner, MOST_COLUMNS) else {
            return Ok(None);
        };
        let (mut names, mut items) = (Vec::new(), columns.items.drain()?);
        while let Some((_, [_, name])) = items.next()? {
            names.push(Value::of_json(Json(name)).text().into_owned());
        }
        let index = lists.take(b"index", owner, u64::MAX).as_mut().map(Partner::of).transpose()?;
        names.extend(index.is_some().then(|| b"index".into()));
        Ok(Some(Self { names: names.into(), index }))
    }

    /// Fills an empty `row`, if `value` is a list with an item for each column.
    pub(super) fn read(&mut self, value: Json<'_>, row: &mut Row) -> Result<bool, ReadError> {
        value.items().for_each(|item| row.push(Value::of_json(item)));
        if let Some(index) = &mut self.index {
            index.give(b"", row, &mut 0)?;
        }
        row.take_names(&self.names);
        Ok(value.kind() == Kind::Array && row.len() == self.names.len())
    }
}
