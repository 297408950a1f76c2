//! The row of the tasks that choose among records, and write them as they came.

use crate::batch::task::{GivenSolutions, Needs};
use crate::batch::work::Work;
use crate::corpus::Equivalence;
use crate::format::Record;
use crate::format::write::{Column, Plain, Values};

pub(super) struct PassedOn;

impl PassedOn {
    pub(super) const NEEDS: Needs = Needs {
        solutions: GivenSolutions::ForColumns,
        originals: true,
        pencilmarks: false,
        fields: false,
        passes_fields: true,
        walks: false,
        numbers: false,
    };

    /// Families go by the column `walk`, among other things.
    pub(super) fn needs(by: Equivalence) -> Needs {
        Needs { walks: by == Equivalence::Family, ..Self::NEEDS }
    }
}

impl Values for PassedOn {
    /// No other column is added, so that chained commands do not pile up columns.
    const COLUMNS: &[Column<Self>] = &[Column::PUZZLE, Column::GIVEN_SOLUTION];

    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a> {
        record.text().map_or(Plain::Answer(record.grid(), None), |line| Plain::Text(line.into()))
    }
}

/// The rows of a piece, for a backlog that will decide whether to keep them.
#[derive(Default)]
pub(super) struct Drafts {
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl Drafts {
    pub(super) fn push(&mut self, record: &Record, work: &mut Work<'_>) {
        work.count_dropped_solution(record);
        work.draft(record, &PassedOn, &mut self.text);
        self.ends.push(self.text.len());
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let starts = [0].iter().chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.text[start..end])
    }
}
