//! Runs a task from start to end: checks, opens, sends the pieces, sums up and finishes.

use std::sync::Arc;
use std::time::Instant;

use super::extent::Extent;
use super::feeder::{Feeder, Pace};
use super::losses;
use super::outputs::Outputs;
use super::plan::RunPlan;
use super::search;
use super::shard::Shard;
use super::task::{Left, Supply};
use super::turn::run_pieces;
use super::window;
use super::work::{Product, Provenance};
use crate::board::Shape;
use crate::error::Error;
use crate::format::read::{Findings, Options};
use crate::input::{Input, Sequence, Stamp};
use crate::output::{Identity, Output};
use crate::report::{InputSummary, PASSED_OVER, RECORDS, SOLUTIONS_PASSED_OVER, Summary, Timing};

pub(super) fn run<'a>(
    plan: &RunPlan<'a>,
    inputs: &'a [Input],
    options: &'a Options,
    output: Output<'_>,
) -> Result<Summary, Error> {
    let started = Instant::now();
    let RunPlan { outline, settings, .. } = plan;
    let resuming = settings.resuming(outline, plan.format)?;
    settings.check_shard(outline)?;
    let stamps = inputs.iter().map(Input::stamp).collect::<Result<Vec<_>, _>>()?;

    let run = Run {
        plan,
        inputs,
        stamps,
        sequence: Sequence::new(inputs, options, &settings.cancel),
        started,
    };
    let mut extent = run.extent()?;

    let mut outputs = Outputs::open(plan, output, inputs, &run.identity(), resuming)?;
    extent.resumed = outputs.is_resumed.then_some(outputs.progress.position);
    extent.is_resumable = outputs.is_resumable();
    let result = run.complete(extent, &mut outputs);
    if result.is_err() {
        outputs.suspend(plan);
    }
    result
}

struct Run<'p, 'a> {
    plan: &'p RunPlan<'a>,
    inputs: &'a [Input],
    /// Taken before the inputs were read.
    stamps: Vec<Stamp>,
    sequence: Sequence<'a>,
    started: Instant,
}

impl<'a> Run<'_, 'a> {
    /// The units of this run's shard.
    fn extent(&self) -> Result<Extent, Error> {
        let shard = self.plan.settings.shard;
        let stream = self.inputs.iter().zip(&self.stamps).find(|(_, stamp)| !stamp.is_repeatable);
        let units = match (self.plan.outline.supply, stream) {
            (Supply::Blanks(count) | Supply::Search { count, .. }, _) => {
                self.plan.settle_own_columns()?;
                shard.range(count)
            }
            _ if shard == Shard::WHOLE => 0..u64::MAX,
            (_, Some((stream, _))) => {
                let reason = "shards cannot divide a stream, whose length is unknown until it ends; save it as a file";
                return Err(stream.error(None, reason));
            }
            (_, None) => shard.range(self.sequence.count_units()?),
        };
        let total_bytes =
            self.stamps.iter().map(|stamp| stamp.is_repeatable.then_some(stamp.bytes)).sum();
        Ok(Extent {
            units,
            resumed: None,
            is_resumable: false,
            total_bytes,
            is_from_first_release: self.plan.is_from_first_release,
            reached: Arc::default(),
        })
    }

    fn identity(&self) -> Identity {
        let mut identity = Identity::default();
        identity.set("the command", self.plan.outline.command);
        self.plan.settings.identify(self.plan.format, &mut identity);
        self.plan.task.identify(&mut identity);
        for ((input, stamp), number) in self.inputs.iter().zip(&self.stamps).zip(1..) {
            for (name, value) in input.settings() {
                identity.set(&format!("the {name} of input {number}"), value);
            }
            identity.set(&format!("input {number}"), stamp);
        }
        identity
    }

    fn complete(&self, extent: Extent, outputs: &mut Outputs<'_>) -> Result<Summary, Error> {
        let plan = self.plan;
        let resumed_records = outputs.progress.tally.get(RECORDS);
        let findings = match plan.outline.supply {
            Supply::Search { time_limit, .. } => {
                let deadline = time_limit.and_then(|limit| self.started.checked_add(limit));
                search::run(plan, &extent, deadline, outputs).map(|()| Vec::new())?
            }
            _ => self.send_pieces(&extent, outputs)?,
        };
        // Ctrl-C also ends the program that feeds a pipe, and that is not the input's real end.
        plan.monitor.check()?;
        self.check_inputs()?;
        if let Supply::Inputs(_) = plan.outline.supply {
            extent.check_reached()?;
        }
        let mut backlog = plan.task.conclude(&mut outputs.progress.tally, &plan.monitor)?;
        let mut last = Product::default();
        plan.settle_own_columns()?;
        while let Some(rows) = &mut backlog {
            if let Left::Nothing = rows.go_on(&mut plan.work(Provenance::default(), &mut last))? {
                backlog = None;
            }
            outputs.write(plan, &mut last)?;
            outputs.progress.tally.absorb(&mut last.tally);
            plan.monitor.check()?;
        }

        let mut summary = self.summarize(outputs, &findings, resumed_records);
        plan.task.report(&summary, &mut plan.work(Provenance::default(), &mut last));
        outputs.write(plan, &mut last)?;
        outputs.finish()?;
        summary.timing.elapsed = self.started.elapsed();
        Ok(summary)
    }

    /// A file that was cut short or rewritten gives no error as it is read.
    fn check_inputs(&self) -> Result<(), Error> {
        let mut inputs = self.inputs.iter().zip(&self.stamps);
        inputs.try_for_each(|(input, &stamp)| input.check_unchanged(stamp))
    }

    /// Says what each input turned out to be.
    fn send_pieces(
        &self,
        extent: &Extent,
        outputs: &mut Outputs<'_>,
    ) -> Result<Vec<Findings>, Error> {
        let (plan, pace) = (self.plan, &Pace::default());
        run_pieces(
            plan,
            outputs,
            &|piece, scratch| pace.perform(piece, plan, scratch),
            &mut |inlet| {
                let mut feeder = Feeder { plan, pace, inlet };
                let Supply::Blanks(_) = plan.outline.supply else {
                    return window::send_inputs(&self.sequence, extent, feeder);
                };
                feeder.send_blanks(extent.units.clone(), extent.start()).map(|()| Vec::new())
            },
        )
    }

    fn summarize(
        &self,
        outputs: &Outputs<'_>,
        findings: &[Findings],
        resumed_records: u64,
    ) -> Summary {
        let RunPlan { task, outline, .. } = self.plan;
        let mut tally = outputs.progress.tally.clone();
        tally.add(PASSED_OVER, findings.iter().map(|found| found.passed_over).sum());
        tally.add(
            SOLUTIONS_PASSED_OVER,
            findings.iter().map(|found| found.solutions_passed_over).sum(),
        );
        let timing = Timing {
            elapsed: self.started.elapsed(),
            threads: self.plan.monitor.threads,
            backend: outline.solver.engine_name().unwrap_or(outline.solver.backend.name()),
            resumed_records,
        };
        let mut summary =
            Summary::new(outline.command, outline.counts, self.plan.shape(), tally, timing);
        if let Supply::Inputs(needs) = outline.supply {
            let inputs: Vec<_> = self.inputs.iter().zip(findings).collect();
            let describe = |(input, found): &(&Input, &Findings)| InputSummary {
                name: input.name.clone(),
                format: format_of(found),
            };
            summary.describe_inputs(inputs.iter().map(describe).collect());
            losses::warn(self.plan, needs, &inputs, &mut summary);
        }
        outputs.warnings().for_each(|warning| summary.warn(warning, None));
        task.summarize(&mut summary);
        summary
    }
}

fn format_of(found: &Findings) -> String {
    let (size, shape) = (found.shape.size(), found.shape);
    let mut notes: Vec<String> = found.wrappers.iter().map(|&name| name.into()).collect();
    let boxes =
        if shape.box_rows() > 1 { format!(" with boxes of {shape}") } else { String::new() };
    notes.extend((shape != Shape::CLASSIC).then(|| format!("{size}x{size}{boxes}")));
    if notes.is_empty() {
        found.format.clone()
    } else {
        format!("{} ({})", found.format, notes.join(", "))
    }
}
