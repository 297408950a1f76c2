//! One row, as an encoder sees it.

use super::cell::{Cell, Plain};
use super::header::{Header, Origin};
use super::schema::Values;
use crate::format::Record;

pub(crate) struct Row<'a> {
    pub(super) header: &'a Header,
    pub(super) record: &'a Record,
    pub(super) values: &'a dyn AnyValues,
    /// Where the record has each field of the header, unless that is the same position.
    pub(super) places: Option<&'a [Option<usize>]>,
}

/// [`Values`] of any task, so that an encoder is compiled once.
pub(super) trait AnyValues {
    fn cell<'a>(&'a self, column: usize, record: &'a Record) -> Cell<'a>;

    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a>;
}

impl<V: Values> AnyValues for V {
    fn cell<'a>(&'a self, column: usize, record: &'a Record) -> Cell<'a> {
        V::COLUMNS[column].cell(record, self)
    }

    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a> {
        Values::plain(self, record)
    }
}

impl<'a> Row<'a> {
    /// Each column's name and cell, in order.
    #[inline]
    pub(super) fn cells(&self) -> impl Iterator<Item = (&'a str, Cell<'a>)> {
        self.header.columns.iter().map(|heading| (&*heading.name, self.cell(&heading.origin)))
    }

    #[inline]
    pub(in crate::format) fn plain(&self) -> Plain<'a> {
        self.values.plain(self.record)
    }

    #[inline]
    fn cell(&self, origin: &'a Origin) -> Cell<'a> {
        match origin {
            Origin::Own(column) => self.values.cell(*column, self.record),
            Origin::Constant(text) => Cell::Text(text.into()),
            Origin::Field(position) => {
                let place = self.places.map_or(Some(*position), |places| places[*position]);
                place.map_or(Cell::Empty, |place| self.record.fields().get(place).value.into())
            }
        }
    }
}
