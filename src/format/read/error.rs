//! Why an input cannot be read to its end.

use std::io;

use super::NESTING_LIMIT;
use crate::error::{Error, Remedy};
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
    pub(crate) fn flawed(line: u64, flaw: &Flaw) -> Self {
        Self::Refused { line: Some(line), reason: flaw.to_string(), remedy: flaw.remedy() }
    }

    pub(crate) fn at(line: u64, reason: impl ToString) -> Self {
        Self::Refused { line: Some(line), reason: reason.to_string(), remedy: None }
    }

    pub(crate) fn whole(reason: impl ToString) -> Self {
        Self::Refused { line: None, reason: reason.to_string(), remedy: None }
    }

    /// As the caller hears of it.
    pub(crate) fn of_input(self, input: &str) -> Error {
        match self {
            Self::Stopped => Error::Interrupted,
            Self::Refused { line, reason, remedy } => Error::in_input(input, line, reason, remedy),
            Self::Io(error) => Self::whole(error).of_input(input),
        }
    }

    pub(super) fn too_long(line: u64) -> Self {
        Self::flawed(line, &Flaw::TooLong)
    }

    pub(super) fn too_deep(line: u64, syntax: &str) -> Self {
        Self::at(
            line,
            format!("the {syntax} is nested {NESTING_LIMIT} levels deep, past the limit"),
        )
    }

    pub(crate) fn mended_by(remedy: Remedy, reason: impl ToString) -> Self {
        Self::Refused { line: None, reason: reason.to_string(), remedy: Some(remedy) }
    }

    pub(super) fn no_puzzle(reason: impl ToString) -> Self {
        Self::mended_by(Remedy::DescribeInput, reason)
    }
}
