//! Why a job did not finish.

mod refusal;
mod remedy;

use std::io;

pub use refusal::Refusal;
pub use remedy::Remedy;

/// Why a job did not finish. A bad record is no error: it is counted, and the job goes on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input cannot be opened, or cannot be read to its end.
    #[error("{input}{}: {reason}", line.map(|line| format!(":{line}")).unwrap_or_default())]
    #[non_exhaustive]
    Input {
        /// The input's name.
        input: String,
        /// The line at fault, from 1, if there is one.
        line: Option<u64>,
        /// What is wrong, for people to read.
        reason: String,
        /// The setting that would let it be read, if there is one.
        remedy: Option<Remedy>,
    },
    /// The output cannot be written.
    #[error("cannot write {output}: {cause}")]
    #[non_exhaustive]
    Output {
        /// The output's name.
        output: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The job cannot be run as it was asked for.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The generator's options are impossible, or it ran out of attempts.
    #[error(transparent)]
    Generate(#[from] crate::GenerateError),
    /// The job's cancel flag was raised.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub(crate) fn in_input(
        input: &str,
        line: Option<u64>,
        reason: impl ToString,
        remedy: Option<Remedy>,
    ) -> Self {
        Self::Input { input: input.into(), line, reason: reason.to_string(), remedy }
    }

    /// A refusal that has no cause but its `reason`.
    pub(crate) fn unworkable(reason: impl Into<String>) -> Self {
        Refusal::Unworkable { reason: reason.into() }.into()
    }
}
