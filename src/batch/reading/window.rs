//! Lets through the part of the input that a shard, or a resumed run, has to do.

use std::ops::Range;
use std::sync::Arc;

use super::batch::{Batch, Plan};
use crate::batch::Error;
use crate::batch::checkpoint::Position;
use crate::batch::run::{Feeder, Milestone};
use crate::format::read::{Findings, LineSyntax, Lines, ReadError, Sink};
use crate::format::{FieldValue, Fields, Puzzle, Record};
use crate::input::Sequence;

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
    source: &Sequence<'_>,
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
        (_, Some(Halt::Failed(error))) => Err(error),
        (Ok(()), _) if is_short => Err(input_changed()),
        (Ok(()), _) | (_, Some(Halt::ShardDone)) => Ok(findings),
        (Err(error), None) => Err(error),
    }
}

fn input_changed() -> Error {
    Error::Refused("cannot resume: the input has changed. Leave out --resume to start again".into())
}

enum Halt {
    ShardDone,
    Failed(Error),
}

/// Lets through the units of an extent.
struct Window<'a, 'b> {
    source: &'a Sequence<'a>,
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
            return Err(self.stop(Halt::Failed(input_changed())));
        }
        Ok(position)
    }

    fn stop(&mut self, halt: Halt) -> ReadError {
        self.halt = Some(halt);
        ReadError::Stopped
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
                batch.input.clone_from(&self.source.current().name);
                batch.is_reference = self.source.current().is_reference;
                batch.first_unit = self.seen - size as u64;
                fill(batch);
            });
            sent.continue_value().ok_or(ReadError::Stopped)?;
        }
        if self.seen >= end { Err(self.stop(Halt::ShardDone)) } else { Ok(()) }
    }

    /// Takes a CSV's carried columns from the input's first records, whichever part this run does.
    fn begin(&mut self, records: &[Record]) -> Result<(), Error> {
        let Plan { writer, columns, .. } = Arc::make_mut(&mut self.plan);
        let fields = records.iter().map(Record::fields).find(|fields| !fields.is_empty());
        writer.carried =
            fields.unwrap_or(Fields::NONE).iter().map(|field| field.name.into()).collect();
        if let Some(columns) = columns {
            columns.impose(writer)?;
        }
        if self.extent.has_header {
            self.plan.writer.header(&mut self.feeder.header);
        }
        self.has_begun = true;
        Ok(())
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
            record.fields().iter().for_each(|field| {
                self.digest.update(
                    match field.value {
                        FieldValue::Null => serde_json::Value::Null,
                        FieldValue::Text(text) => text.into(),
                        FieldValue::Json(json) => serde_json::from_str(json).unwrap_or_default(),
                    }
                    .to_string()
                    .as_bytes(),
                )
            });
        }
    }
}

impl Sink for Window<'_, '_> {
    fn appetite(&self) -> usize {
        // Units that are passed over take no time, so the pace of the workers does not apply.
        let task = &self.plan.task;
        let pace = self.feeder.pace().max(task.smallest_piece()).min(task.largest_piece());
        pace.max(self.divide(1 << 12).0)
    }

    fn records(&mut self, mut records: Vec<Record>) -> Result<(), ReadError> {
        if !self.has_begun && !self.source.current().is_reference {
            self.begin(&records).map_err(|error| self.stop(Halt::Failed(error)))?;
        }
        let (skipped, wanted) = self.divide(records.len());
        self.digest_records(&records[..skipped]);
        self.advance(skipped)?;
        let mut rest = records.drain(skipped..skipped + wanted);
        loop {
            let size = rest.len().min(self.plan.task.largest_piece());
            self.digest_records(&rest.as_slice()[..size]);
            self.send(size, |batch| batch.records.extend(rest.by_ref().take(size)))?;
            if rest.len() == 0 {
                return Ok(());
            }
        }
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
