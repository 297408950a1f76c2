//! Stands between a task and an encoder, so that neither knows the other.

use super::encoder::{Encoder, Report, View};
use super::header::{Header, Origin};
use super::row::{AnyValues, Row};
use super::schema::{Schema, Values};
use crate::format::Record;

pub(crate) struct Printer {
    pub(crate) schema: Schema,
    pub(crate) header: Header,
    pub(crate) view: View,
    pub(crate) encoder: Box<dyn Encoder>,
    /// If not, the header has no fields, whatever a record has.
    pub(crate) carries_fields: bool,
}

impl Printer {
    /// Adds a row to a piece. False if the record's fields do not fit the columns.
    #[inline]
    pub(crate) fn print(&self, record: &Record, values: &impl Values, piece: &mut Vec<u8>) -> bool {
        let row = Row { header: &self.header, record, values, places: None };
        if !self.carries_fields || self.header.is_regular(record.fields()) {
            self.encoder.row(&row, piece);
            true
        } else {
            self.print_irregular(record, values, piece)
        }
    }

    /// Adds a report to a piece. False if the format would rather have the report's rows.
    pub(crate) fn print_report(&self, report: &Report, piece: &mut Vec<u8>) -> bool {
        self.encoder.report(report, piece)
    }

    /// Whether the task's column of this name is written.
    pub(crate) fn shows(&self, name: &str) -> bool {
        let is_it = |origin: &Origin| matches!(origin, Origin::Own(index) if self.schema.columns[*index].name == name);
        self.view != View::Plain && self.header.columns.iter().any(|heading| is_it(&heading.origin))
    }

    /// Prints a record whose fields are not those of the first.
    fn print_irregular(
        &self,
        record: &Record,
        values: &dyn AnyValues,
        piece: &mut Vec<u8>,
    ) -> bool {
        if self.view == View::Objects && !self.header.is_chosen {
            let header = &Header::new(&self.schema, record.fields());
            self.encoder.row(&Row { header, record, values, places: None }, piece);
            return true;
        }
        let (places, fits) = self.header.locate(record.fields());
        let row = Row { header: &self.header, record, values, places: Some(&places) };
        self.encoder.row(&row, piece);
        fits
    }
}
