//! The rows of a count, and of an estimate.

use crate::batch::work::Work;
use crate::format::Record;
use crate::format::write::{Column, Plain, Values};
use crate::report::INVALID;
use crate::solve::Estimate;

pub(super) const COUNTED: &str = "counted";
pub(super) const LIMITED: &str = "limited";
/// The total number of solutions of all records.
pub(super) const SOLUTIONS: &str = "solutions";

const ESTIMATED: &str = "estimated";
const ROUGH: &str = "rough";
pub(super) const OF_ESTIMATES: &[&str] = &[COUNTED, ESTIMATED, ROUGH, INVALID];

pub(super) fn status(record: &Record, solutions: u64, limit: u64) -> &'static str {
    match record.flaw() {
        Some(_) => INVALID,
        None if solutions >= limit => LIMITED,
        None => COUNTED,
    }
}

pub(super) struct Counted {
    pub(super) solutions: u64,
    pub(super) status: &'static str,
}

impl Values for Counted {
    const COLUMNS: &[Column<Self>] = &[
        Column::LINE,
        Column::PUZZLE,
        Column::integer("count", |_, row| (row.status != INVALID).then_some(row.solutions)),
        Column::text("status", |_, row| Some(row.status.into())),
        Column::CLUES,
        Column::text("detail", |record, row| {
            (row.solutions == 0).then(|| record.fault())?.map(Into::into)
        }),
    ];
    const HAS_PLAIN_BOARDS: bool = false;

    fn plain<'a>(&'a self, _: &'a Record) -> Plain<'a> {
        let word = match self.status {
            COUNTED => self.solutions.to_string().into(),
            LIMITED => format!("{}+", self.solutions).into(),
            other => other.into(),
        };
        Plain::Answer(None, Some(word))
    }
}

pub(super) struct Estimated {
    /// `None` for an invalid record.
    estimate: Option<Estimate>,
    status: &'static str,
}

impl Estimated {
    pub(super) fn write(record: &Record, estimate: Estimate, work: &mut Work<'_>) {
        let estimate = record.flaw().is_none().then_some(estimate);
        let status = match estimate {
            None => INVALID,
            Some(estimate) if estimate.is_exact() => COUNTED,
            Some(estimate) if estimate.is_precise() => ESTIMATED,
            Some(_) => ROUGH,
        };
        work.count(record, status);
        work.write(record, &Self { estimate, status });
    }

    fn text(&self, figure: usize) -> Option<String> {
        self.estimate?.texts()[figure].take()
    }
}

impl Values for Estimated {
    const COLUMNS: &[Column<Self>] = &[
        Column::LINE,
        Column::PUZZLE,
        Column::decimal("estimate", |_, row| row.text(0)),
        Column::decimal("low", |_, row| row.text(1)),
        Column::decimal("high", |_, row| row.text(2)),
        Column::text("status", |_, row| Some(row.status.into())),
        Column::CLUES,
        Column::text("detail", |record, _| record.fault().map(Into::into)),
    ];
    const HAS_PLAIN_BOARDS: bool = false;

    fn plain<'a>(&'a self, _: &'a Record) -> Plain<'a> {
        let words = self.estimate.map(|estimate| match self.status {
            ROUGH => format!("{estimate} {ROUGH}"),
            _ => estimate.to_string(),
        });
        Plain::Answer(None, Some(words.map_or(INVALID.into(), Into::into)))
    }
}
