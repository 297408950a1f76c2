//! One row, as an encoder sees it.

use super::cell::{Cell, ColumnType, Plain};
use super::facet::Facet;
use super::header::{Header, Heading, Origin};
use super::schema::Values;
use crate::board::Grid;
use crate::format::{Record, is_unusual};

pub(crate) struct Row<'a> {
    pub(super) header: &'a Header,
    pub(super) record: &'a Record,
    pub(super) values: &'a dyn AnyValues,
    /// Where the record has each field of the header, unless that is the same position.
    pub(super) places: Option<&'a [Option<usize>]>,
    pub(super) unwritable: std::cell::Cell<Option<Unwritable>>,
}

/// What a row has that a format may be unable to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unwritable {
    /// A cell or a name that is not UTF-8.
    Bytes,
    Rule(&'static str),
}

/// [`Values`] of any task, so that an encoder is compiled once.
pub(super) trait AnyValues {
    fn cell<'a>(&'a self, column: usize, record: &'a Record) -> Cell<'a>;

    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a>;

    fn board_columns(&self) -> Vec<usize>;

    /// See [`Row::append_bare_cells`]. `columns` has a bit for each one that is wanted.
    fn append_bare(&self, columns: u8, record: &Record, delimiter: u8, out: &mut Vec<u8>) -> usize;
}

impl<V: Values> AnyValues for V {
    fn cell<'a>(&'a self, column: usize, record: &'a Record) -> Cell<'a> {
        V::COLUMNS[column].cell(record, self)
    }

    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a> {
        Values::plain(self, record)
    }

    fn board_columns(&self) -> Vec<usize> {
        (0..V::COLUMNS.len())
            .filter(|&column| V::COLUMNS[column].kind() == ColumnType::Board)
            .collect()
    }

    fn append_bare(&self, columns: u8, record: &Record, delimiter: u8, out: &mut Vec<u8>) -> usize {
        let mut count = 0;
        // With constant indices, each column's own code is inlined.
        macro_rules! try_columns {
            ($($index:literal)*) => {$(
                if let Some(column) = V::COLUMNS.get($index).filter(|_| columns >> $index & 1 == 1) {
                    let start = out.len();
                    if count > 0 {
                        out.push(delimiter);
                    }
                    if !column.cell(record, self).append_if_bare(out) {
                        out.truncate(start);
                        return count;
                    }
                    count += 1;
                }
            )*};
        }
        try_columns!(0 1 2 3 4 5 6 7);
        count
    }
}

impl<'a> Row<'a> {
    /// Shows `visit` each column's position, heading and cell, in order. An iterator would move each
    /// cell just after it is made, which takes longer than writing it.
    #[inline(always)]
    pub(super) fn each_cell(&self, visit: impl FnMut(usize, &Heading, &Cell<'a>)) {
        self.each_cell_from(0, visit);
    }

    /// Appends the first cells with a `delimiter` between them, as far as they are the task's own and can need
    /// no quotes. Gives their number.
    #[inline]
    pub(super) fn append_bare_cells(&self, delimiter: u8, out: &mut Vec<u8>) -> usize {
        self.values.append_bare(self.header.leading, self.record, delimiter, out)
    }

    #[inline(always)]
    pub(super) fn each_cell_from(
        &self,
        first: usize,
        mut visit: impl FnMut(usize, &Heading, &Cell<'a>),
    ) {
        for (index, heading) in self.header.columns.iter().enumerate().skip(first) {
            if heading.undecoded.is_some() {
                self.unwritable.set(Some(Unwritable::Bytes));
            }
            let mut cell = self.cell(&heading.origin);
            if let Cell::Board(board) = cell {
                if !self.header.facets.hold_rules_of(board) {
                    cell = Cell::Text(board.to_string().into());
                } else if is_unusual(board.shape()) && !self.header.facets.has(Facet::Boxes) {
                    cell = Cell::BoardWithBoxes(board);
                }
            }
            visit(index, heading, &cell);
        }
    }

    /// The cell of the first column that has this name, in either case.
    pub(super) fn cell_named(&self, name: &str) -> Option<Cell<'a>> {
        let mut headings = self.header.columns.iter();
        Some(self.cell(&headings.find(|heading| heading.name.eq_ignore_ascii_case(name))?.origin))
    }

    #[inline]
    pub(crate) fn plain(&self) -> Plain<'a> {
        self.values.plain(self.record)
    }

    #[inline(always)]
    fn cell(&self, origin: &'a Origin) -> Cell<'a> {
        match origin {
            Origin::Own(column) => self.values.cell(*column, self.record),
            Origin::Facet(facet) => self.facet(*facet),
            Origin::Constant(text) => Cell::Text(text.into()),
            Origin::Field(position) => {
                let place = self.places.map_or(Some(*position), |places| places[*position]);
                let cell =
                    place.map_or(Cell::Empty, |place| self.record.fields().get(place).value.into());
                if let Cell::Bytes(_) = cell {
                    self.unwritable.set(Some(Unwritable::Bytes));
                }
                cell
            }
        }
    }

    #[cold]
    fn facet(&self, facet: Facet) -> Cell<'a> {
        self.first_board().map_or(Cell::Empty, |board| facet.of(board, self.header.is_chosen))
    }

    fn first_board(&self) -> Option<&'a Grid> {
        self.values.board_columns().into_iter().find_map(|column| {
            match self.values.cell(column, self.record) {
                Cell::Board(board) => Some(board),
                _ => None,
            }
        })
    }

    /// Ends the job, since the format cannot show this rule.
    pub(super) fn refuse_rule(&self, name: &'static str) {
        self.unwritable.set(Some(Unwritable::Rule(name)));
    }

    /// Ends the job if a board that is written as its cells alone has rules.
    #[inline]
    pub(crate) fn refuse_rules_of(&self, board: &Grid) {
        if let Some(rules) = board.rules() {
            self.refuse_rule(rules.list.first().map_or("region", |rule| rule.key.name()));
        }
    }

    /// The same, unless the columns have those rules.
    pub(crate) fn refuse_unstated_rules(&self) {
        for heading in self.header.columns.iter().filter(|it| it.kind == ColumnType::Board) {
            if let Cell::Board(board) = self.cell(&heading.origin)
                && !self.header.facets.hold_rules_of(board)
            {
                self.refuse_rules_of(board);
            }
        }
    }
}
