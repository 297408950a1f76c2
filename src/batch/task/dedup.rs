//! The records that `dedup` keeps.
//!
//! A worker finds each record's class and drafts its text. Which drafts are kept is decided in the
//! piece's turn, so the first of a class wins whatever the threads do.

use std::mem;
use std::ops::Range;

use super::{Context, Memory, PASSED_COLUMNS, Traits};
use crate::batch::classes::Key;
use crate::batch::tally::Count;
use crate::batch::{Equivalence, Error};
use crate::format::Record;
use crate::solve::Outcome;

pub(super) const TRAITS: Traits = Traits {
    name: "dedup",
    columns: PASSED_COLUMNS,
    statuses: &[Count::Kept, Count::Duplicate, Count::Leaked, Count::Invalid],
    totals: &[Count::Against, Count::AgainstInvalid],
};

/// The puzzles of a piece, waiting for its turn.
pub(in crate::batch) struct Drafts {
    /// Each one's class, and its place in `text`.
    entries: Vec<(Key, Range<usize>)>,
    text: Vec<u8>,
}

impl Drafts {
    pub(super) fn new(
        by: Equivalence,
        records: &[Record],
        outcomes: &[Outcome],
        context: &mut Context<'_>,
    ) -> Self {
        let header = mem::take(&mut context.product.text);
        let mut entries = Vec::with_capacity(records.len());
        for (record, outcome) in records.iter().zip(outcomes) {
            let start = context.product.text.len();
            let Some(puzzle) = record.board() else {
                let invalid =
                    if context.is_reference { Count::AgainstInvalid } else { Count::Invalid };
                context.product.tally.add(invalid, 1);
                continue;
            };
            if !context.is_reference {
                context.product.tally.clues.add(puzzle.clue_count(), 1);
                context.pass_on(record);
            }
            let key = by.representative(puzzle, outcome).into();
            entries.push((key, start..context.product.text.len()));
        }
        Self { entries, text: mem::replace(&mut context.product.text, header) }
    }

    /// Writes those whose class is new.
    pub(super) fn settle(
        self,
        memory: &mut Memory,
        context: &mut Context<'_>,
    ) -> Result<(), Error> {
        let tally = &mut context.product.tally;
        for (key, draft) in self.entries {
            match memory.classes.insert(key)? {
                _ if context.is_reference => memory.reference_classes = memory.classes.len(),
                Some(number) if number < memory.reference_classes => tally.add(Count::Leaked, 1),
                Some(_) => tally.add(Count::Duplicate, 1),
                None => {
                    tally.add(Count::Kept, 1);
                    context.product.text.extend_from_slice(&self.text[draft]);
                }
            }
        }
        Ok(())
    }
}
