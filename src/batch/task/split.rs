//! The records that `split` writes, each to the part of its class.

use super::{Context, PASSED_COLUMNS, Traits};
use crate::batch::run::Product;
use crate::batch::tally::Count;
use crate::batch::{Equivalence, Parts};
use crate::format::Record;
use crate::solve::Outcome;

pub(super) const TRAITS: Traits = Traits {
    name: "split",
    columns: PASSED_COLUMNS,
    statuses: &[Count::Assigned, Count::Invalid],
    totals: &[],
};

#[derive(Clone, Debug)]
pub(in crate::batch) struct Splitting {
    pub(in crate::batch) parts: Parts,
    pub(in crate::batch) by: Equivalence,
    pub(in crate::batch) seed: u64,
}

impl Splitting {
    pub(super) fn write(
        &self,
        records: &[Record],
        outcomes: &[Outcome],
        context: &mut Context<'_>,
    ) {
        context.product.parts.resize(self.parts.names.len(), Vec::new());
        for (record, outcome) in records.iter().zip(outcomes) {
            let Some(puzzle) = record.board() else {
                context.count(record, Count::Invalid);
                continue;
            };
            let part = self.parts.assign(&self.by.representative(puzzle, outcome), self.seed);
            let start = context.product.text.len();
            context.count(record, Count::Assigned);
            context.pass_on(record);
            let Product { text, parts, tally, .. } = context.product;
            parts[part].extend(text.drain(start..));
            tally.parts.add(part, 1);
        }
    }
}
