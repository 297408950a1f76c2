//! The options that every kind of job has.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::checkpoint::Identity;
use super::output::{Destination, Resuming};
use super::run::{Monitor, Observer, Run};
use super::task::Traits;
use super::{Column, Columns, Error, Format, Output, Shard};
use crate::format::write::Writer;

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) column: Option<Column>,
    pub(super) keep_columns: bool,
    pub(super) columns: Option<Columns>,
    pub(super) format: Option<Format>,
    pub(super) spreadsheet: bool,
    pub(super) threads: NonZeroUsize,
    pub(super) shard: Shard,
    pub(super) resume: bool,
    pub(super) cancel: Arc<AtomicBool>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            column: None,
            keep_columns: false,
            columns: None,
            format: None,
            spreadsheet: false,
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            shard: Shard::WHOLE,
            resume: false,
            cancel: Arc::default(),
        }
    }
}

impl Settings {
    pub(super) fn writer(&self, traits: &Traits, output: &Output<'_>) -> Result<Writer, Error> {
        if let (None, Output::File(path)) = (self.format, output)
            && let Some(extension) = Format::unsupported_in(path)
        {
            return Err(Error::Refused(format!(
                "gridmill does not write .{extension} files; it writes .txt, .grid, .csv and .jsonl, with .gz or .zst"
            )));
        }
        let format = self.format.unwrap_or(match output {
            _ if self.spreadsheet => Format::Csv,
            Output::File(path) => Format::of_path(path),
            Output::Stream(_) if self.columns.is_some() => Format::Csv,
            Output::Stream(_) => Format::default(),
        });
        if self.spreadsheet && format != Format::Csv {
            return Err(Error::Refused(format!("--spreadsheet writes CSV, not {}", format.name())));
        }
        let flags = [("--columns", self.columns.is_some()), ("--keep-columns", self.keep_columns)];
        match flags.into_iter().find(|&(_, is_set)| is_set) {
            Some((flag, _)) if traits.columns.is_empty() => {
                return Err(Error::Refused(format!(
                    "{} writes no records for {flag} to shape",
                    traits.name
                )));
            }
            Some((flag, _)) if !format.has_columns() => {
                return Err(Error::Refused(format!(
                    "{flag} needs an output with columns: add --format csv or --format jsonl"
                )));
            }
            _ => {}
        }
        Ok(Writer {
            format,
            for_spreadsheet: self.spreadsheet,
            columns: traits.columns,
            carried: Vec::new(),
            chosen: None,
        })
    }

    pub(super) fn resuming(&self) -> Resuming {
        if self.resume { Resuming::Wanted } else { Resuming::Possible }
    }

    /// Adds what these settings decide to the identity of a job.
    pub(super) fn identify(
        &self,
        traits: &Traits,
        format: Format,
        mut identity: Identity,
    ) -> Identity {
        identity.set("the command", traits.name);
        identity.set("--format", format.name());
        identity.option("--column", self.column.as_ref());
        identity.flag("--keep-columns", self.keep_columns);
        identity.option("--columns", self.columns.as_ref());
        identity.flag("--spreadsheet", self.spreadsheet);
        identity.option("--shard", (self.shard != Shard::WHOLE).then_some(self.shard));
        identity
    }

    pub(super) fn start<'a, 'b>(
        &'a self,
        destination: Destination<'b>,
        observer: &'a mut Observer<'a>,
    ) -> Run<'a, 'b> {
        Run {
            destination,
            monitor: Monitor::new(observer, &self.cancel, self.threads),
            threads: self.threads,
        }
    }
}
