//! The column by which a job puts records into groups.

use crate::error::Error;
use crate::format::{FieldValue, Record};

/// Records can be grouped by this even if the input has no such column.
const CLUES: &str = "clues";

/// The name of the column. Case does not matter.
#[derive(Clone, Debug)]
pub(crate) struct Grouping(pub(crate) String);

impl Grouping {
    /// The record's value in the column. It is text, so that 7 in JSON and in CSV are one group.
    pub(crate) fn group_of(&self, record: &Record) -> String {
        self.value_of(record).unwrap_or_else(|| record.clue_count().unwrap_or(0).to_string())
    }

    /// The same, but `None` if the record lacks the column.
    pub(crate) fn value_of(&self, record: &Record) -> Option<String> {
        self.value(record).map(|value| match value {
            FieldValue::Text(text) | FieldValue::Json(text) => text.into(),
            FieldValue::Bytes(bytes) => bytes.escape_ascii().to_string(),
            FieldValue::Null => String::new(),
        })
    }

    /// Fails if one of the puzzles, which come from `input`, has no such column.
    pub(crate) fn check(&self, records: &[Record], input: &str) -> Result<(), Error> {
        let lacks_it = |record: &&Record| record.grid().is_some() && self.value(record).is_none();
        let lacking = records.iter().find(lacks_it).filter(|_| !self.0.eq_ignore_ascii_case(CLUES));
        let Some(record) = lacking else { return Ok(()) };
        let names = record.fields().iter().map(|field| field.name).filter(|&name| name != CLUES);
        let names: Vec<_> = names.chain([CLUES]).map(|name| format!("{name:?}")).collect();
        let reason =
            format!("there is no column {:?} to group by, only {}", self.0, names.join(", "));
        Err(Error::in_input(input, Some(record.line), reason, None))
    }

    fn value<'a>(&self, record: &'a Record) -> Option<FieldValue<'a>> {
        Some(record.fields().iter().find(|field| field.name.eq_ignore_ascii_case(&self.0))?.value)
    }
}
