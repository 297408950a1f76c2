//! Why an input cannot be read to its end.

use std::io;

use crate::error::Remedy;
use crate::format::Flaw;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{reason}")]
    Refused { line: Option<u64>, reason: String, remedy: Option<Remedy> },
    #[error("stopped by the sink")]
    Stopped,
}

impl ReadError {
    /// Refuses a whole file for the flaw of one record.
    pub(in crate::format) fn flawed(line: u64, flaw: &Flaw) -> Self {
        Self::Refused { line: Some(line), reason: flaw.to_string(), remedy: flaw.remedy() }
    }

    pub(in crate::format) fn at(line: u64, reason: impl ToString) -> Self {
        Self::Refused { line: Some(line), reason: reason.to_string(), remedy: None }
    }

    pub(crate) fn whole(reason: impl ToString) -> Self {
        Self::Refused { line: None, reason: reason.to_string(), remedy: None }
    }
}
