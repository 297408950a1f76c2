//! Stands between a task and an encoder, so that neither knows the other.

use super::encoder::{Encoder, Report, View, Writer};
use super::facet::Facets;
use super::header::{Header, Origin};
use super::row::{AnyValues, Row, Unwritable};
use super::schema::{Schema, Values};
use crate::error::{Error, Refusal, Remedy};
use crate::format::{Fields, Record};

pub(crate) struct Printer {
    /// The names of the kind of job and of the format, for messages.
    pub(crate) command: &'static str,
    pub(crate) format: &'static str,
    pub(crate) schema: Schema,
    pub(crate) header: Header,
    pub(crate) writer: &'static Writer,
    pub(crate) encoder: Box<dyn Encoder>,
    /// If not, the header has no fields, whatever a record has.
    pub(crate) carries_fields: bool,
}

/// How a record has fared as a row.
pub(crate) enum Printed {
    Whole,
    /// Its fields do not fit the columns.
    Misfit,
    /// In a box, so that the result stays in registers.
    Unwritable(Box<Unwritable>),
}

impl Printer {
    /// Adds a row to a piece.
    #[inline]
    pub(crate) fn print(
        &self,
        record: &Record,
        values: &impl Values,
        piece: &mut Vec<u8>,
    ) -> Printed {
        let has_columns = || {
            record.grid().is_none_or(|it| self.header.facets.hold_rules_of(it))
                || self.writer.view != View::Objects
        };
        if (!self.carries_fields || self.header.is_regular(record.fields())) && has_columns() {
            self.encode(&self.header, record, values, None, piece)
        } else {
            self.print_irregular(record, values, piece)
        }
    }

    /// The end of a job that has met such a row.
    #[cold]
    pub(crate) fn error(&self, why: Unwritable, input: &str, line: u64) -> Error {
        let reason = match why {
            Unwritable::Bytes => {
                let reason = "a field or its name is not UTF-8, and this output holds only text";
                return Error::in_input(input, Some(line), reason, Some(Remedy::ChooseEncoding));
            }
            Unwritable::Rule(rule) => format!(
                "it cannot show the rule {rule} of a puzzle; lines, csv, jsonl and parquet keep every rule"
            ),
            Unwritable::Pencilmarks => {
                "it cannot hold pencilmarks; leave the column puzzle out, or write csv, jsonl or parquet".into()
            }
        };
        Refusal::UnfitFormat { command: self.command, format: self.format, reason }.into()
    }

    /// Adds a report to a piece. False if the format would rather have the report's rows.
    pub(crate) fn print_report(&self, report: &Report, piece: &mut Vec<u8>) -> bool {
        self.encoder.report(report, piece)
    }

    /// Whether the task's column of this name is written.
    pub(crate) fn shows(&self, name: &str) -> bool {
        let is_it = |origin: &Origin| matches!(origin, Origin::Own(index) if self.schema.columns[*index].name == name);
        self.writer.view != View::Plain
            && self.header.columns.iter().any(|heading| is_it(&heading.origin))
    }

    /// Prints a record whose fields or kind of rules are not those of the first.
    fn print_irregular(
        &self,
        record: &Record,
        values: &dyn AnyValues,
        piece: &mut Vec<u8>,
    ) -> Printed {
        if self.writer.view == View::Objects && !self.header.is_chosen {
            let fields = if self.carries_fields { record.fields() } else { Fields::NONE };
            let of_rules =
                record.grid().filter(|it| it.has_rules()).map(Facets::of).unwrap_or_default();
            let header = Header::new(&self.schema, fields, self.header.facets.and(of_rules));
            return self.encode(&header, record, values, None, piece);
        }
        let (places, fits) = self.header.locate(record.fields());
        match self.encode(&self.header, record, values, Some(&places), piece) {
            Printed::Whole if !fits => Printed::Misfit,
            printed => printed,
        }
    }

    #[inline(always)]
    fn encode(
        &self,
        header: &Header,
        record: &Record,
        values: &dyn AnyValues,
        places: Option<&[Option<usize>]>,
        piece: &mut Vec<u8>,
    ) -> Printed {
        let (unwritable, with_unstated_rules) = Default::default();
        let row = Row { header, record, values, places, unwritable, with_unstated_rules };
        self.encoder.row(&row, piece);
        match row.unwritable.get() {
            None => Printed::Whole,
            Some(Unwritable::Bytes) if self.writer.keeps_bytes => Printed::Whole,
            Some(why) => Printed::Unwritable(why.into()),
        }
    }
}
