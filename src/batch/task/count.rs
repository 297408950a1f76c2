//! The records that `count` writes: numbers of solutions, or the solutions themselves.
//!
//! A worker does what is quick. A big tree, or a long list, waits for its turn to be written, and
//! then has all the threads or the open output to itself.

use super::{Context, Traits, start};
use crate::batch::Error;
use crate::batch::run::{Event, Monitor};
use crate::batch::tally::Count;
use crate::format::Record;
use crate::format::write::Cell;
use crate::solve::{Each, Solutions, Solver, Verdict};

const STATUSES: &[Count] = &[Count::Counted, Count::Limited, Count::Invalid];

pub(super) const TRAITS: Traits = Traits {
    name: "count",
    columns: &["line", "puzzle", "count", "status", "clues", "detail"],
    statuses: STATUSES,
    totals: &[Count::Solutions],
};

pub(super) const LIST_TRAITS: Traits = Traits {
    name: "count",
    columns: &["line", "number", "solution", "detail"],
    statuses: STATUSES,
    totals: &[Count::Solutions],
};

/// The solutions that a puzzle may have and still keep to one lane.
const ONE_LANE: u64 = 128;

/// The solutions that it may have and still keep to the lanes of one thread.
const ONE_THREAD: u64 = 1 << 14;

/// How much of a list is held before it must be written.
const LIST_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub(in crate::batch) struct Counting {
    pub(in crate::batch) solver: Solver,
    pub(in crate::batch) limit: u64,
    pub(in crate::batch) lists: bool,
}

/// The records of a piece that are not yet written.
pub(in crate::batch) struct Uncounted {
    /// Last first, each with its count if that is known.
    records: Vec<(Record, Option<u64>)>,
    /// The list of the next record, if it is begun, and how far it has come.
    listing: Option<(Solutions, u64)>,
}

impl Counting {
    /// Writes the records as far as that is quick, and gives the rest.
    pub(super) fn begin(
        self,
        records: &[Record],
        context: &mut Context<'_>,
        monitor: &Monitor<'_>,
    ) -> Option<Box<Uncounted>> {
        let mut counts = vec![None; records.len()];
        if !self.lists {
            let starts = records
                .iter()
                .enumerate()
                .filter_map(|(index, record)| Some((index, start(record)?)));
            let report = |index: usize, verdict: &Verdict| {
                counts[index] = self.settled(verdict.count, ONE_LANE)
            };
            self.solver.run(self.limit.min(ONE_LANE), &mut Each::new(starts, report));
            for (record, count) in records.iter().zip(&mut counts) {
                if let (None, Some(start), false) = (*count, start(record), monitor.is_stopping()) {
                    *count = self.settled(
                        self.solver.count_on_lanes(start, self.limit.min(ONE_THREAD)),
                        ONE_THREAD,
                    );
                }
            }
        }
        let records = records.iter().cloned().zip(counts).rev().collect();
        self.write_ready(Box::new(Uncounted { records, listing: None }), context)
    }

    /// The final count, if a search that was content with `enough` has found it.
    fn settled(self, count: u64, enough: u64) -> Option<u64> {
        (count < enough || count >= self.limit).then_some(count.min(self.limit))
    }

    /// Gets on with the backlog, once all before it is written.
    pub(super) fn resume(
        self,
        mut backlog: Box<Uncounted>,
        context: &mut Context<'_>,
        monitor: &Monitor<'_>,
    ) -> Result<Option<Box<Uncounted>>, Error> {
        if let Some((record, count @ None)) = backlog.records.last_mut().filter(|_| !self.lists)
            && let Some(start) = start(record)
        {
            let input = context.input;
            let onlooker = |solutions: u64| {
                monitor.tell(Event::Counting { input, line: record.line, solutions });
                !monitor.is_stopping()
            };
            let found = monitor
                .on_all_threads(|| self.solver.count_on_threads(start, self.limit, &onlooker))?;
            if monitor.is_stopping() {
                onlooker(found);
                write_count(record, found.min(self.limit), Count::Limited, context);
                return Err(Error::Interrupted);
            }
            *count = Some(found.min(self.limit));
        }
        let rest = self.write_ready(backlog, context);
        if monitor.is_stopping() { Err(Error::Interrupted) } else { Ok(rest) }
    }

    fn write_ready(
        self,
        mut backlog: Box<Uncounted>,
        context: &mut Context<'_>,
    ) -> Option<Box<Uncounted>> {
        while let Some((record, known)) = backlog.records.last() {
            let count = match start(record) {
                None => Some(0),
                Some(start) if self.lists => self.list(
                    record,
                    backlog.listing.get_or_insert_with(|| (Solutions::new(start), 0)),
                    context,
                ),
                Some(_) => *known,
            };
            let Some(count) = count else { return Some(backlog) };
            let status = match record.flaw() {
                Some(_) => Count::Invalid,
                None if count >= self.limit => Count::Limited,
                None => Count::Counted,
            };
            context.product.tally.add(Count::Solutions, count);
            if !self.lists {
                write_count(record, count, status, context);
            } else if let (None, Some(flaw)) = (context.count(record, status), record.flaw()) {
                write_listed(
                    record,
                    [Cell::Empty, Cell::Empty, Cell::Text(&flaw.to_string())],
                    context,
                );
            }
            backlog.records.pop();
            backlog.listing = None;
        }
        None
    }

    /// Lists solutions until there is enough text. Gives their number once all are listed.
    fn list(
        self,
        record: &Record,
        (solutions, listed): &mut (Solutions, u64),
        context: &mut Context<'_>,
    ) -> Option<u64> {
        while context.product.text.len() < LIST_BYTES {
            let Some(solution) = (*listed < self.limit).then(|| solutions.next()).flatten() else {
                return Some(*listed);
            };
            *listed += 1;
            write_listed(
                record,
                [Cell::Number(*listed), Cell::Board(&solution), Cell::Empty],
                context,
            );
        }
        None
    }
}

fn write_listed(
    record: &Record,
    [number, solution, detail]: [Cell<'_>; 3],
    context: &mut Context<'_>,
) {
    match solution {
        _ if context.writer.format.has_columns() => {
            context.row(record, &[record.line.into(), number, solution, detail])
        }
        Cell::Board(board) => context.writer.plain(Some(board), None, &mut context.product.text),
        _ => context.writer.plain(None, Some(Count::Invalid.name()), &mut context.product.text),
    }
}

fn write_count(record: &Record, count: u64, status: Count, context: &mut Context<'_>) {
    let clues = context.count(record, status);
    if context.writer.format.has_columns() {
        let (count, detail) = (
            clues.map(|_| count),
            record
                .flaw()
                .map(ToString::to_string)
                .or_else(|| (count == 0).then(|| super::clash(record))?),
        );
        let (line, puzzle) = (record.line.into(), (&record.puzzle).into());
        return context.row(
            record,
            &[
                line,
                puzzle,
                count.into(),
                Cell::Text(status.name()),
                clues.into(),
                detail.as_ref().into(),
            ],
        );
    }
    let word = match status {
        Count::Counted => count.to_string(),
        Count::Limited => format!("{count}+"),
        _ => status.name().into(),
    };
    context.writer.plain(None, Some(&word), &mut context.product.text);
}
