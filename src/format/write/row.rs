//! One row, as an encoder sees it.

use super::cell::{Cell, Plain};
use super::header::{Header, Heading, Origin};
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
    /// Shows `visit` each column's position, heading and cell, in order. An iterator would move each
    /// cell just after it is made, which takes longer than writing it.
    #[inline(always)]
    pub(super) fn each_cell(&self, mut visit: impl FnMut(usize, &Heading, &Cell<'a>)) {
        for (index, heading) in self.header.columns.iter().enumerate() {
            visit(index, heading, &self.cell(&heading.origin));
        }
    }

    /// The cell of the first column that has this name, in either case.
    pub(super) fn cell_named(&self, name: &str) -> Option<Cell<'a>> {
        let mut headings = self.header.columns.iter();
        Some(self.cell(&headings.find(|heading| heading.name.eq_ignore_ascii_case(name))?.origin))
    }

    #[inline]
    pub(in crate::format) fn plain(&self) -> Plain<'a> {
        self.values.plain(self.record)
    }

    #[inline(always)]
    fn cell(&self, origin: &'a Origin) -> Cell<'a> {
        match origin {
            Origin::Own(column) => self.values.cell(*column, self.record),
            Origin::Constant(text) => Cell::Text(text.into()),
            Origin::Field(position) => {
                let place = self.places.map_or(Some(*position), |places| places[*position]);
                match place {
                    Some(place) => self.record.fields().get(place).value.into(),
                    None => Cell::Empty,
                }
            }
        }
    }
}
