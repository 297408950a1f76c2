//! One row, as an encoder sees it.

use super::cell::{Cell, ColumnType, Plain};
use super::facet::Facet;
use super::header::{Header, Heading, Origin};
use super::packed;
use super::schema::Values;
use super::spelling::Spelling;
use crate::board::Grid;
use crate::format::{FieldValue, Puzzle, Record, is_unusual};

pub(crate) struct Row<'a> {
    pub(super) header: &'a Header,
    pub(super) record: &'a Record,
    pub(super) values: &'a dyn AnyValues,
    /// Where the record has each field of the header, unless that is the same position.
    pub(super) places: Option<&'a [Option<usize>]>,
    pub(super) unwritable: std::cell::Cell<Option<Unwritable>>,
    /// The first board that was spelled as text, because no column has its rules.
    pub(super) with_unstated_rules: std::cell::Cell<Option<&'a Grid>>,
}

/// What a row has that a format may be unable to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unwritable {
    /// A cell or a name that is not UTF-8.
    Bytes,
    Rule(&'static str),
    Pencilmarks,
}

/// [`Values`] of any task, so that an encoder is compiled once.
pub(super) trait AnyValues {
    fn cell<'a>(&'a self, column: usize, record: &'a Record) -> Cell<'a>;

    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a>;

    /// Appends the plain form, with no need to hand that over first.
    fn append_line(&self, record: &Record, out: &mut Vec<u8>);

    fn board_columns(&self) -> Vec<usize>;

    /// Appends the header's [leading](Header::leading) cells, up to any board that is not classic, and gives
    /// their number.
    fn spell_leading(
        &self,
        header: &Header,
        record: &Record,
        spelling: Spelling<'_>,
        out: &mut Vec<u8>,
    ) -> usize;
}

impl<V: Values> AnyValues for V {
    fn cell<'a>(&'a self, column: usize, record: &'a Record) -> Cell<'a> {
        V::COLUMNS[column].cell(record, self)
    }

    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a> {
        Values::plain(self, record)
    }

    fn append_line(&self, record: &Record, out: &mut Vec<u8>) {
        Values::plain(self, record).append_line(out);
    }

    fn board_columns(&self) -> Vec<usize> {
        (0..V::COLUMNS.len())
            .filter(|&column| V::COLUMNS[column].kind() == ColumnType::Board)
            .collect()
    }

    fn spell_leading(
        &self,
        header: &Header,
        record: &Record,
        spelling: Spelling<'_>,
        out: &mut Vec<u8>,
    ) -> usize {
        let mut count = 0;
        // With constant indices, each column's own code is inlined, and the kind of its cell is known.
        macro_rules! try_columns {
            ($($index:literal)*) => {$(
                if let Some(column) = V::COLUMNS.get($index).filter(|_| header.leading >> $index & 1 == 1) {
                    let start = out.len();
                    spelling.begin(&header.columns, count, out);
                    match column.cell(record, self) {
                        Cell::Board(board) if board.as_board().is_none() => {
                            out.truncate(start);
                            return count;
                        }
                        cell => spelling.append(cell, out),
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
    /// Appends all its cells.
    #[inline(always)]
    pub(super) fn spell(&self, spelling: Spelling<'_>, out: &mut Vec<u8>) {
        let leading = self.values.spell_leading(self.header, self.record, spelling, out);
        if leading < self.header.columns.len() {
            self.spell_from(leading, spelling, out);
        }
    }

    /// Appends it as a [`packed`] row.
    pub(crate) fn pack(&self, piece: &mut Vec<u8>) {
        packed::append_row(piece, |piece| self.spell(Spelling::Packed, piece));
    }

    fn spell_from(&self, first: usize, spelling: Spelling<'_>, out: &mut Vec<u8>) {
        for (index, heading) in self.header.columns.iter().enumerate().skip(first) {
            if heading.undecoded.is_some() {
                self.unwritable.set(Some(Unwritable::Bytes));
            }
            spelling.begin(&self.header.columns, index, out);
            let mut cell = self.cell(&heading.origin);
            if let Cell::Board(board) = cell {
                if !self.header.facets.hold_rules_of(board) {
                    self.with_unstated_rules.set(self.with_unstated_rules.get().or(Some(board)));
                    cell = Cell::Text(board.to_string().into());
                } else if is_unusual(board.shape()) && !self.header.facets.has(Facet::Boxes) {
                    cell = Cell::BoardWithBoxes(board);
                }
            }
            spelling.append(cell, out);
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

    #[inline]
    pub(super) fn append_line(&self, out: &mut Vec<u8>) {
        self.values.append_line(self.record, out);
    }

    #[inline(always)]
    fn cell(&self, origin: &'a Origin) -> Cell<'a> {
        match origin {
            Origin::Own(column) => self.values.cell(*column, self.record),
            Origin::Facet(facet) => self.facet(*facet),
            Origin::Constant(text) => Cell::Text(text.into()),
            Origin::Field(position) => {
                let place = self.places.map_or(Some(*position), |places| places[*position]);
                let Some(place) = place else { return Cell::Empty };
                let value = self.record.fields().get(place).value;
                if let FieldValue::Bytes(_) = value {
                    self.unwritable.set(Some(Unwritable::Bytes));
                }
                value.into()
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

    /// For a spelled row whose boards are stored as digits: ends the job if no column has their rules, or if
    /// one is pencilmarks.
    pub(crate) fn refuse_more_than_digits(&self) {
        let is_marks =
            |heading: &'a Heading| matches!(self.cell(&heading.origin), Cell::Pencilmarks(_));
        if matches!(self.record.puzzle, Puzzle::Pencilmarks(_))
            && self.header.columns.iter().any(is_marks)
        {
            self.unwritable.set(Some(Unwritable::Pencilmarks));
        }
        self.with_unstated_rules.get().into_iter().for_each(|board| self.refuse_rules_of(board));
    }
}
