//! A piece of a job that reads: some records, parsed and processed on a worker.

use std::sync::{Arc, Mutex, PoisonError};

use crate::batch::run::{Event, Monitor, Product, Work};
use crate::batch::tally::Count;
use crate::batch::task::{Backlog, Context, Memory, Task};
use crate::batch::{Columns, Error};
use crate::format::Record;
use crate::format::read::{LineSyntax, Lines};
use crate::format::write::Writer;
use crate::solve::Outcome;

/// What every piece of one job shares.
#[derive(Clone)]
pub(super) struct Plan {
    pub(super) task: Task,
    pub(super) writer: Writer,
    /// To be imposed on the writer once the input's fields are known.
    pub(super) columns: Option<Columns>,
    /// Only the piece whose turn it is takes the lock.
    pub(super) memory: Arc<Mutex<Memory>>,
}

/// Some records, or the lines that hold them.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) plan: Option<Arc<Plan>>,
    pub(super) input: String,
    pub(super) is_reference: bool,
    pub(super) first_unit: u64,
    pub(super) records: Vec<Record>,
    /// How to read `text`, and which lines it is.
    pub(super) raw: Option<(Arc<LineSyntax>, Lines<'static>)>,
    pub(super) text: Vec<u8>,
    backlog: Option<Backlog>,
}

impl Batch {
    fn context<'a>(&'a self, plan: &'a Plan, product: &'a mut Product) -> Context<'a> {
        let Self { input, is_reference, first_unit, .. } = self;
        Context {
            input,
            is_reference: *is_reference,
            first_unit: *first_unit,
            writer: &plan.writer,
            product,
        }
    }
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
        let kind = if self.is_reference { Count::Against } else { Count::Records };
        product.tally.add(kind, records.len() as u64);
        if let Some(plan) = &self.plan {
            self.backlog =
                plan.task.process(records, outcomes, &mut self.context(plan, product), monitor);
        }
        // The invalid are kept to be reported.
        self.records.extend(records.extract_if(.., |record| record.flaw().is_some()));
        records.clear();
    }

    fn has_more(&self) -> bool {
        self.backlog.is_some()
    }

    fn go_on(&mut self, product: &mut Product, monitor: &Monitor<'_>) -> Result<(), Error> {
        if let (Some(backlog), Some(plan)) = (self.backlog.take(), &self.plan) {
            let mut memory = plan.memory.lock().unwrap_or_else(PoisonError::into_inner);
            self.backlog =
                plan.task.go_on(backlog, &mut memory, &mut self.context(plan, product), monitor)?;
        }
        Ok(())
    }

    fn report(&mut self, monitor: &Monitor<'_>) {
        for record in self.records.drain(..) {
            if let Some(reason) = record.flaw() {
                monitor.tell(Event::Invalid { input: &self.input, line: record.line, reason });
            }
        }
    }
}
