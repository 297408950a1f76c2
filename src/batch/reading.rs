//! Jobs that read puzzles: turns their inputs into pieces of work.
//!
//! An input is counted in units: the lines of a list, or the records of another format. A shard is
//! a range of units, and a resumed job passes over the units that are done.

use std::cell::Cell;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::checkpoint::Position;
use super::run::{Event, Feeder, Milestone, Observer, Product, Work};
use super::tally::Count;
use super::task::{Context, Task};
use super::{Error, Input};
use crate::format::read::{self, Findings, LineSyntax, Lines, Options, ReadError, Sink};
use crate::format::write::Writer;
use crate::format::{Puzzle, Record};
use crate::solve::Outcome;

/// What every piece of one job shares.
pub(super) struct Plan {
    pub(super) task: Task,
    pub(super) writer: Writer,
}

/// Some records, or the lines that hold them.
#[derive(Default)]
pub(super) struct Batch {
    plan: Option<Arc<Plan>>,
    input: String,
    records: Vec<Record>,
    /// How to read `text`, and which lines it is.
    raw: Option<(Arc<LineSyntax>, Lines<'static>)>,
    text: Vec<u8>,
}

impl Work for Batch {
    type Scratch = (Vec<Record>, Vec<Outcome>);

    fn perform(&mut self, (records, outcomes): &mut Self::Scratch, product: &mut Product) {
        records.append(&mut self.records);
        if let Some((syntax, lines)) = self.raw.take() {
            let passed_over = syntax.parse(lines.with_text(&self.text), records);
            product.tally.add(Count::PassedOver, passed_over);
        }
        product.tally.add(Count::Records, records.len() as u64);
        if let Some(plan) = &self.plan {
            plan.task.process(
                records,
                outcomes,
                Context { input: &self.input, writer: &plan.writer, product },
            );
        }
        // The invalid are kept to be reported.
        self.records.extend(records.extract_if(.., |record| record.flaw().is_some()));
        records.clear();
    }

    fn report(&mut self, observer: &mut Observer<'_>) {
        for record in self.records.drain(..) {
            if let Some(reason) = record.flaw() {
                observer(Event::Invalid { input: &self.input, line: record.line, reason });
            }
        }
    }
}

/// Reads one input after another into a sink.
pub(super) struct Source<'a> {
    pub(super) inputs: &'a [Input],
    pub(super) options: &'a Options,
    pub(super) cancel: &'a AtomicBool,
    /// The input being read, and the bytes read from all so far.
    pub(super) current: Cell<usize>,
    pub(super) bytes_read: Cell<u64>,
}

impl Source<'_> {
    /// Stops early, with [`Error::Interrupted`], if the sink does.
    fn read_into(&self, sink: &mut dyn Sink, findings: &mut Vec<Findings>) -> Result<(), Error> {
        self.bytes_read.set(0);
        for (index, input) in self.inputs.iter().enumerate() {
            self.current.set(index);
            findings.push(Findings::default());
            let metered = Metered { inner: input.open()?, source: self };
            read::read(metered, self.options, sink, &mut findings[index]).map_err(|error| {
                match error {
                    _ if self.cancel.load(Ordering::Relaxed) => Error::Interrupted,
                    ReadError::Stopped => Error::Interrupted,
                    ReadError::Refused { line, reason } => input.error(line, reason),
                    ReadError::Io(error) => input.error(None, error),
                }
            })?;
        }
        Ok(())
    }

    pub(super) fn count_units(&self) -> Result<u64, Error> {
        let mut counter = UnitCounter(0);
        self.read_into(&mut counter, &mut Vec::new()).map(|()| counter.0)
    }
}

/// Counts the bytes that pass, and fails once the job is cancelled.
struct Metered<'a> {
    inner: Box<dyn Read + 'a>,
    source: &'a Source<'a>,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.source.cancel.load(Ordering::Relaxed) {
            return Err(io::Error::other("cancelled"));
        }
        let count = self.inner.read(buffer)?;
        self.source.bytes_read.update(|total| total + count as u64);
        Ok(count)
    }
}

struct UnitCounter(u64);

impl Sink for UnitCounter {
    fn appetite(&self) -> usize {
        1 << 13
    }

    fn records(&mut self, records: Vec<Record>) -> Result<(), ReadError> {
        self.0 += records.len() as u64;
        Ok(())
    }

    fn lines(&mut self, lines: Lines<'_>, _: &Arc<LineSyntax>) -> Result<(), ReadError> {
        self.0 += lines.count as u64;
        Ok(())
    }
}

/// The part of the input that a run works on.
pub(super) struct Extent {
    /// The shard's units. They end at `u64::MAX` for a whole input.
    pub(super) units: Range<u64>,
    /// Where an earlier run stopped.
    pub(super) resumed: Option<Position>,
    pub(super) total_bytes: Option<u64>,
    pub(super) has_header: bool,
}

/// Sends the units of `extent` to the workers, and says what each input turned out to be.
pub(super) fn produce(
    source: &Source<'_>,
    extent: Extent,
    plan: Plan,
    feeder: &mut Feeder<'_, Batch>,
) -> Result<Vec<Findings>, Error> {
    let mut window = Window {
        source,
        extent,
        plan: Arc::new(plan),
        feeder,
        seen: 0,
        digest: crc32fast::Hasher::new(),
        has_begun: false,
        halt: None,
    };
    let mut findings = Vec::new();
    let result = source.read_into(&mut window, &mut findings);
    let is_short = window.extent.resumed.is_some_and(|resumed| window.seen < resumed.units);
    match (result, window.halt) {
        (_, Some(Halt::InputChanged)) => Err(input_changed()),
        (Ok(()), _) if is_short => Err(input_changed()),
        (Ok(()), _) | (_, Some(Halt::ShardDone)) => Ok(findings),
        (Err(error), None) => Err(error),
    }
}

fn input_changed() -> Error {
    Error::Refused("cannot resume: the input has changed. Leave out --resume to start again".into())
}

#[derive(Clone, Copy)]
enum Halt {
    ShardDone,
    InputChanged,
}

/// Lets through the units of an extent.
struct Window<'a, 'b> {
    source: &'a Source<'a>,
    extent: Extent,
    plan: Arc<Plan>,
    feeder: &'a mut Feeder<'b, Batch>,
    seen: u64,
    /// Of all units seen.
    digest: crc32fast::Hasher,
    has_begun: bool,
    halt: Option<Halt>,
}

impl Window<'_, '_> {
    /// Of the next `count` units, how many to pass over and how many after those to work on.
    fn divide(&self, count: usize) -> (usize, usize) {
        let start = self.extent.resumed.map_or(self.extent.units.start, |resumed| resumed.units);
        let before = |bound: u64| bound.saturating_sub(self.seen).min(count as u64) as usize;
        (before(start), before(self.extent.units.end).saturating_sub(before(start)))
    }

    /// Counts units that the digest has just taken in, and checks them against the earlier run's.
    fn advance(&mut self, count: usize) -> Result<Position, ReadError> {
        self.seen += count as u64;
        let position = Position { units: self.seen, digest: self.digest.clone().finalize() };
        if self
            .extent
            .resumed
            .is_some_and(|resumed| resumed.units == position.units && resumed != position)
        {
            self.halt = Some(Halt::InputChanged);
            return Err(ReadError::Stopped);
        }
        Ok(position)
    }

    fn send(&mut self, size: usize, mut fill: impl FnMut(&mut Batch)) -> Result<(), ReadError> {
        let position = self.advance(size)?;
        let Range { start, end } = self.extent.units;
        if size > 0 || (self.seen >= end && !self.feeder.header.is_empty()) {
            let fraction = match self.extent.total_bytes {
                _ if end != u64::MAX => {
                    Some(self.seen.saturating_sub(start) as f64 / (end - start).max(1) as f64)
                }
                total => {
                    total.map(|total| self.source.bytes_read.get() as f64 / total.max(1) as f64)
                }
            };
            let sent = self.feeder.send(Milestone { position, fraction, size }, |batch| {
                batch.plan = Some(Arc::clone(&self.plan));
                batch.input.clone_from(&self.source.inputs[self.source.current.get()].name);
                fill(batch);
            });
            sent.continue_value().ok_or(ReadError::Stopped)?;
        }
        if self.seen >= end {
            self.halt = Some(Halt::ShardDone);
            return Err(ReadError::Stopped);
        }
        Ok(())
    }

    /// Takes a CSV's carried columns from the input's first records, whichever part this run does.
    fn begin(&mut self, records: &[Record]) {
        if let Some(plan) = Arc::get_mut(&mut self.plan) {
            let fields = records.iter().map(Record::fields).find(|fields| !fields.is_empty());
            plan.writer.carried =
                fields.unwrap_or_default().iter().map(|field| field.name.clone()).collect();
        }
        if self.extent.has_header {
            self.plan.writer.header(&mut self.feeder.header);
        }
        self.has_begun = true;
    }

    fn digest_records(&mut self, records: &[Record]) {
        for record in records {
            self.digest.update(&record.line.to_le_bytes());
            match &record.puzzle {
                Puzzle::Board(board) => self.digest.update(&board.0),
                Puzzle::Pencilmarks(candidates) => {
                    candidates.0.iter().for_each(|mask| self.digest.update(&mask.to_le_bytes()))
                }
                Puzzle::Invalid(_) => {}
            }
            if let Some(Ok(solution)) = record.solution() {
                self.digest.update(&solution.0);
            }
            record
                .fields()
                .iter()
                .for_each(|field| self.digest.update(field.value.to_string().as_bytes()));
        }
    }
}

impl Sink for Window<'_, '_> {
    fn appetite(&self) -> usize {
        // Units that are passed over take no time, so the pace of the workers does not apply.
        self.feeder.appetite().max(self.divide(1 << 12).0)
    }

    fn records(&mut self, mut records: Vec<Record>) -> Result<(), ReadError> {
        if !self.has_begun {
            self.begin(&records);
        }
        let (skipped, wanted) = self.divide(records.len());
        self.digest_records(&records[..skipped]);
        self.advance(skipped)?;
        self.digest_records(&records[skipped..][..wanted]);
        self.send(wanted, |batch| batch.records.extend(records.drain(skipped..skipped + wanted)))
    }

    fn lines(&mut self, lines: Lines<'_>, syntax: &Arc<LineSyntax>) -> Result<(), ReadError> {
        let (skipped, wanted) = self.divide(lines.count);
        let (skipped, rest) = lines.split(skipped);
        let (wanted, _) = rest.split(wanted);
        self.digest.update(skipped.text);
        self.advance(skipped.count)?;
        self.digest.update(wanted.text);
        self.send(wanted.count, |batch| {
            batch.raw = Some((Arc::clone(syntax), wanted.with_text(&[])));
            batch.text.clear();
            batch.text.extend_from_slice(wanted.text);
        })
    }
}
