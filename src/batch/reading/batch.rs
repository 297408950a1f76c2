//! A piece of a job that reads: some records, parsed and processed on a worker.

use std::sync::Arc;

use crate::batch::Error;
use crate::batch::run::{Event, Monitor, Product, Work};
use crate::batch::tally::Count;
use crate::batch::task::{Backlog, Context, Task};
use crate::format::Record;
use crate::format::read::{LineSyntax, Lines};
use crate::format::write::Writer;
use crate::solve::Outcome;

/// What every piece of one job shares.
pub(super) struct Plan {
    pub(super) task: Task,
    pub(super) writer: Writer,
}

/// Some records, or the lines that hold them.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) plan: Option<Arc<Plan>>,
    pub(super) input: String,
    pub(super) records: Vec<Record>,
    /// How to read `text`, and which lines it is.
    pub(super) raw: Option<(Arc<LineSyntax>, Lines<'static>)>,
    pub(super) text: Vec<u8>,
    backlog: Backlog,
}

impl Work for Batch {
    type Scratch = (Vec<Record>, Vec<Outcome>);

    fn perform(
        &mut self,
        (records, outcomes): &mut Self::Scratch,
        product: &mut Product,
        monitor: &Monitor<'_>,
    ) {
        records.append(&mut self.records);
        if let Some((syntax, lines)) = self.raw.take() {
            let passed_over = syntax.parse(lines.with_text(&self.text), records);
            product.tally.add(Count::PassedOver, passed_over);
        }
        product.tally.add(Count::Records, records.len() as u64);
        if let Some(plan) = &self.plan {
            let mut context = Context { input: &self.input, writer: &plan.writer, product };
            plan.task.process(records, outcomes, &mut self.backlog, &mut context, monitor);
        }
        // The invalid are kept to be reported.
        self.records.extend(records.extract_if(.., |record| record.flaw().is_some()));
        records.clear();
    }

    fn has_more(&self) -> bool {
        !self.backlog.is_empty()
    }

    fn go_on(&mut self, product: &mut Product, monitor: &Monitor<'_>) -> Result<(), Error> {
        let Some(Plan { task: Task::Count(counting), writer }) = self.plan.as_deref() else {
            unreachable!("only counting leaves a backlog");
        };
        counting.resume(
            &mut self.backlog,
            &mut Context { input: &self.input, writer, product },
            monitor,
        )
    }

    fn report(&mut self, monitor: &Monitor<'_>) {
        for record in self.records.drain(..) {
            if let Some(reason) = record.flaw() {
                monitor.tell(Event::Invalid { input: &self.input, line: record.line, reason });
            }
        }
    }
}
