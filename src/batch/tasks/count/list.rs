//! `count --list`: the solutions themselves, as they are found.

use std::num::NonZeroU64;

use super::rows::{self, COUNTED, LIMITED, SOLUTIONS};
use crate::batch::engines::NextSolution;
use crate::batch::job::Job;
use crate::batch::task::{Backlog, Left, Needs, Outline, Processed, Task};
use crate::batch::work::Work;
use crate::board::Grid;
use crate::error::Error;
use crate::format::Record;
use crate::format::write::{Column, Plain, Values};
use crate::input::Input;
use crate::output::Identity;
use crate::report::INVALID;
use crate::solve::{Engine, Solver};

impl Job {
    /// Writes each puzzle's solutions, up to `limit`, as they are found. It cannot be resumed.
    pub fn list(limit: NonZeroU64, inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(inputs, move || List { limit: limit.get() })
    }
}

struct List {
    limit: u64,
}

impl Task for List {
    fn outline(&self) -> Outline {
        Outline {
            grain: 1,
            solver: Solver::new().engine(Engine::Scalar),
            why_not_resumable: Some(("a list of solutions", "one puzzle's list may have no end")),
            ..Outline::new::<Listed>("count", &[COUNTED, LIMITED, INVALID])
                .taking_variants()
                .totalling(&[SOLUTIONS])
                .reading(Needs { pencilmarks: true, ..Needs::default() })
        }
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { limit } = self;
        identity.flag("list", true);
        identity.set("limit", limit);
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        while let Some([record]) = work.take_some() {
            let Some(next) = work.engines.solutions(record) else {
                work.count(record, INVALID);
                work.write(record, &Listed(None));
                continue;
            };

            let mut listing =
                Listing { record: record.clone(), next, listed: 0, limit: self.limit };
            if !matches!(listing.go_on(work)?, Left::Nothing) {
                return Ok(Some(Box::new(listing)));
            }
        }
        Ok(None)
    }
}

/// One puzzle's list, as far as it has come.
struct Listing {
    record: Record,
    next: NextSolution,
    listed: u64,
    limit: u64,
}

impl Backlog for Listing {
    fn go_on(&mut self, work: &mut Work<'_>) -> Result<Left, Error> {
        let monitor = work.monitor;
        while self.listed < self.limit {
            let solution = match (self.next)(&|| monitor.is_stopping()) {
                Ok(Some(solution)) => solution,
                Ok(None) => break,
                Err(_) => return Ok(Left::PartOfARecord),
            };
            self.listed += 1;
            let row = Listed(Some((self.listed, solution)));
            if self.listed == 1 {
                work.write(&self.record, &row);
            } else {
                work.write_another(&self.record, &row);
            }
            if work.is_full() {
                return Ok(Left::PartOfARecord);
            }
        }
        work.count(&self.record, rows::status(&self.record, self.listed, self.limit));
        work.tally.add(SOLUTIONS, self.listed);
        Ok(Left::Nothing)
    }
}

/// A solution and its number, from 1. `None` for an invalid record.
struct Listed(Option<(u64, Grid)>);

impl Listed {
    fn solution(&self) -> Option<&Grid> {
        self.0.as_ref().map(|(_, solution)| solution)
    }
}

impl Values for Listed {
    const COLUMNS: &[Column<Self>] = &[
        Column::LINE,
        Column::integer("number", |_, row| Some(row.0.as_ref()?.0)),
        Column::board("solution", |_, row| row.solution()),
        Column::FLAW,
    ];

    fn plain<'a>(&'a self, _: &'a Record) -> Plain<'a> {
        Plain::board_or(self.solution(), INVALID)
    }
}
