//! Writes each piece's text in input order, and finishes whatever its worker left undone. This is
//! called the piece's *turn*, and comes once all earlier pieces are written.
//!
//! A worker leaves records when they prove far slower or longer than those before them. They go
//! through the pipeline again in small pieces, so that checkpoints keep coming and no core idles.

use std::ops::ControlFlow;

use super::extent::Span;
use super::outputs::Outputs;
use super::piece::{Invalid, Piece, Scratch};
use super::plan::RunPlan;
use super::task::Left;
use crate::error::Error;
use crate::event::Event;
use crate::format::read::Skipped;
use crate::pipeline::{self, Inlet};
use crate::report::{PASSED_OVER, RECORDS, SOLUTIONS_PASSED_OVER};

/// Runs the pieces that `produce` sends: `perform` on any thread, and then each one's turn.
/// A piece's failure comes before the producer's, which it may have caused.
pub(super) fn run_pieces<'a, T>(
    plan: &RunPlan<'a>,
    outputs: &mut Outputs<'_>,
    perform: &(dyn Fn(&mut Piece<'a>, &mut Scratch) + Sync),
    produce: &mut dyn FnMut(&mut Inlet<'_, Piece<'a>>) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut failure = None;
    let work = |piece: &mut Piece<'a>, scratch: &mut Scratch| {
        plan.chores.help();
        perform(piece, scratch);
    };
    let consume = |piece: &mut Piece<'a>| {
        failure = Turn { plan, outputs, piece, committed: 0 }.take().err();
        if failure.is_none() {
            return ControlFlow::Continue(());
        }
        plan.monitor.fail();
        ControlFlow::Break(())
    };
    let produced = pipeline::run(plan.workers(), produce, work, consume);
    failure.map_or(produced, Err)
}

struct Turn<'t, 'a, 'o> {
    plan: &'t RunPlan<'a>,
    outputs: &'t mut Outputs<'o>,
    piece: &'t mut Piece<'a>,
    /// The piece's records that the job's progress includes.
    committed: usize,
}

impl<'a> Turn<'_, 'a, '_> {
    fn take(mut self) -> Result<(), Error> {
        if self.piece.done.is_void {
            return self.piece.done.failure.take().map_or(Ok(()), Err);
        }
        self.outputs.write(self.plan, &mut self.piece.product)?;
        self.finish_backlog()?;
        if !self.piece.records.is_empty() {
            self.commit(self.piece.done.taken)?;
            self.piece.done.failure.take().map_or(Ok(()), Err)?;
            self.plan.monitor.check()?;
            self.finish_records()?;
        }
        self.commit_all()?;
        self.piece.done.failure.take().map_or(Ok(()), Err)
    }

    fn finish_backlog(&mut self) -> Result<(), Error> {
        let Some(mut backlog) = self.piece.done.backlog.take() else { return Ok(()) };
        loop {
            let Piece { span, product, .. } = self.piece;
            let left = backlog.go_on(&mut self.plan.work(span.place(), product));
            self.outputs.write(self.plan, product)?;
            match left? {
                Left::Nothing => return Ok(()),
                Left::Records(left) => self.commit(self.piece.done.taken - left)?,
                Left::PartOfARecord => self.plan.monitor.check()?,
            }
        }
    }

    /// Runs the records that the worker did not get to.
    fn finish_records(&mut self) -> Result<(), Error> {
        let Self { plan, outputs, piece, committed } = self;
        let size = plan.grain().min(piece.done.taken).max(1);
        let stops = &piece.stops[*committed..];
        let start = piece.stops[..*committed].last().copied().unwrap_or(piece.span.start);
        let (mut span, mut records) = (Span { end: start, ..piece.span }, piece.records.drain(..));
        let skips = &mut piece.skips;
        let mut produce = |inlet: &mut Inlet<'_, Piece<'a>>| {
            let sent = stops.chunks(size).try_for_each(|stops| {
                (span.start, span.end) = (span.end, stops[stops.len() - 1]);
                inlet(&mut |part| {
                    part.reset(span);
                    part.stops.extend(stops);
                    part.skips.extend(
                        skips.drain(..skips.partition_point(|it| it.unit < span.end.units)),
                    );
                    part.records.extend(records.by_ref().take(stops.len()));
                })
            });
            sent.continue_value().ok_or(Error::Interrupted)
        };
        run_pieces(plan, outputs, &|part, scratch| part.perform(plan, scratch), &mut produce)
    }

    /// Adds the piece's first `records` to the job's progress.
    fn commit(&mut self, records: usize) -> Result<(), Error> {
        self.piece.find_stops();
        let last = self.piece.stops[..records].last();
        self.outputs.progress.position = last.copied().unwrap_or(self.piece.span.start);
        self.account(records)
    }

    fn commit_all(&mut self) -> Result<(), Error> {
        self.outputs.progress.position = self.piece.span.end;
        self.account(self.piece.done.taken)
    }

    fn account(&mut self, records: usize) -> Result<(), Error> {
        let (Piece { span, product, done, skips, .. }, end) =
            (&mut *self.piece, self.outputs.progress.position);
        let (new, tally) = (self.committed..records, &mut self.outputs.progress.tally);
        tally.add(RECORDS, if span.is_reference { 0 } else { new.len() as u64 });
        for skip in skips.drain(..skips.partition_point(|skip| skip.unit < end.units)) {
            tally.add(PASSED_OVER, u64::from(skip.what == Skipped::Remark));
            tally.add(SOLUTIONS_PASSED_OVER, u64::from(skip.what == Skipped::Solution));
        }
        tally.absorb(&mut product.tally);
        self.committed = records;
        let records = tally.get(RECORDS);
        self.outputs.mark()?;
        if new.is_empty() {
            return Ok(());
        }

        let monitor = &self.plan.monitor;
        monitor.tell(Event::Progress { records, fraction: span.fraction });
        for Invalid { line, flaw, .. } in done.invalid.iter().filter(|it| new.contains(&it.index)) {
            monitor.tell(Event::invalid(span.input, *line, flaw));
        }
        Ok(())
    }
}
