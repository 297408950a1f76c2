//! The options that every kind of job has.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::shard::Shard;
use super::task::{GivenSolutions, Needs, Outline};
use crate::error::Refusal;
use crate::format::read::{AnswerColumn, Labels, Options};
use crate::format::table::Format;
use crate::format::write::{Book, Columns, Style, View, check_book};
use crate::output::{FORMAT, Identity, Output, Resuming};
use crate::threads;

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) keep_columns: bool,
    pub(super) columns: Option<Columns>,
    pub(super) format: Option<Format>,
    pub(super) style: Style,
    pub(super) book: Book,
    pub(super) threads: NonZeroUsize,
    pub(super) shard: Shard,
    pub(super) resume: bool,
    pub(super) cancel: Arc<AtomicBool>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            keep_columns: false,
            columns: None,
            format: None,
            style: Style::default(),
            book: Book::default(),
            threads: threads::all_cores(),
            shard: Shard::WHOLE,
            resume: false,
            cancel: Arc::default(),
        }
    }
}

impl Settings {
    /// The format of `output`, if these settings make sense in it.
    pub(super) fn format(&self, outline: &Outline, output: &Output<'_>) -> Result<Format, Refusal> {
        let format = match output {
            Output::File(path) => Format::for_file(path, self.format)?,
            Output::Stream(_) if self.columns.is_some() => self.format.unwrap_or(Format::Csv),
            Output::Stream(_) => self.format.unwrap_or_default(),
        };
        match format {
            _ if self.shapes_columns() && !outline.writes_records => {
                Err(Refusal::NoRecords { command: outline.command })
            }
            _ if self.book != Book::default() && format != Format::Pdf => {
                let reason =
                    "only pdf has a title, a paper size and the other choices of a book".into();
                Err(Refusal::UnfitFormat {
                    command: outline.command,
                    format: format.name(),
                    reason,
                })
            }
            // The name has not asked for any format.
            Format::Lines if self.style.spreadsheet && self.format.is_none() => Ok(Format::Csv),
            _ if self.style.spreadsheet && format != Format::Csv => {
                Err(Refusal::SpreadsheetFormat { format: format.name() })
            }
            _ if self.shapes_columns() && format.writer().view == View::Plain => {
                Err(Refusal::NoColumns { format: format.name() })
            }
            Format::Pdf => check_book(&self.book).map(|()| format),
            _ => Ok(format),
        }
    }

    pub(super) fn resuming(&self, outline: &Outline, format: Format) -> Result<Resuming, Refusal> {
        let of_task = outline.why_not_resumable.map(|(what, reason)| (what.into(), reason));
        let of_format = format.writer().why_not_resumable;
        match of_task.or(of_format.map(|reason| (format!("{format} output"), reason))) {
            Some((what, reason)) if self.resume => Err(Refusal::NotResumable { what, reason }),
            Some(_) => Ok(Resuming::Impossible),
            None if self.resume => Ok(Resuming::Wanted),
            None => Ok(Resuming::Possible),
        }
    }

    pub(super) fn check_shard(&self, outline: &Outline) -> Result<(), Refusal> {
        let reason = outline.why_not_shardable.filter(|_| self.shard != Shard::WHOLE);
        reason.map_or(Ok(()), |reason| {
            Err(Refusal::NotShardable { command: outline.command, reason })
        })
    }

    /// What the reader has to give, for a task with these needs to write `format`.
    pub(super) fn read_options(&self, needs: Needs, format: Format) -> Options {
        let writer = format.writer();
        // To look for them on each line of a plain list takes ten times as long as solving it.
        let has_chosen_labels =
            self.columns.as_ref().is_some_and(|it| it.takes("label") || it.takes("note"));
        Options {
            solutions: match needs.solutions {
                GivenSolutions::Never => false,
                GivenSolutions::ForColumns => writer.view != View::Plain,
                _ => true,
            },
            needs_solutions_paired: needs.solutions == GivenSolutions::Paired,
            fields: needs.walks || self.carries_fields(needs, format),
            labels: match self.carries_fields(needs, format) {
                true if self.keep_columns || needs.fields || has_chosen_labels => Labels::Always,
                true => Labels::IfAny,
                false => Labels::Never,
            },
            answers: match needs.solutions {
                GivenSolutions::Answers => Some(AnswerColumn::AsSolutions),
                GivenSolutions::Positions => Some(AnswerColumn::Positions),
                _ => None,
            },
            pencilmarks: needs.pencilmarks,
            text: needs.originals && writer.copies_lines,
            records_only: needs.numbers,
            ..Options::default()
        }
    }

    /// Adds what these settings decide to the identity of a job.
    pub(super) fn identify(&self, format: Format, identity: &mut Identity) {
        let Self { keep_columns, columns, style, shard, .. } = self;
        let Style { spreadsheet, verbatim } = *style;
        identity.set(FORMAT, format);
        identity.flag("keep-columns", *keep_columns);
        identity.option("columns", columns.as_ref());
        identity.flag("spreadsheet", spreadsheet);
        identity.flag("verbatim", verbatim);
        identity.option("shard", (*shard != Shard::WHOLE).then_some(shard));
    }

    /// Whether the output has a use for the inputs' fields.
    pub(super) fn carries_fields(&self, needs: Needs, format: Format) -> bool {
        let writer = format.writer();
        let passes_them_on = needs.passes_fields && writer.view != View::Plain;
        needs.fields || passes_them_on || self.shapes_columns() || writer.reads_fields
    }

    fn shapes_columns(&self) -> bool {
        self.keep_columns || self.columns.is_some()
    }
}
