//! The sizes that a task works on, and the refusal that names the task for any other size.

use crate::board::Shape;
use crate::corpus::Equivalence;
use crate::error::{Refusal, Remedy};

/// A part of a task that works on some sizes only.
#[derive(Clone, Copy)]
pub(super) struct SizeLimit {
    what: &'static str,
    sizes: &'static [usize],
    remedy: Option<Remedy>,
    /// The column that it fills, if it matters only when that is written.
    pub(super) column: Option<&'static str>,
}

impl SizeLimit {
    pub(super) const fn classic(what: &'static str) -> Self {
        Self { what, sizes: &[9], remedy: None, column: None }
    }

    pub(super) const fn classic_column(name: &'static str) -> Self {
        Self { column: Some(name), ..Self::classic(name) }
    }

    /// For what needs the canonical form.
    pub(super) const fn canonical(what: &'static str) -> Self {
        Self { sizes: &[4, 6, 9], ..Self::classic(what) }
    }

    pub(super) fn of_equivalence(by: Equivalence) -> Option<Self> {
        let limit = Self::canonical("finding equivalent puzzles");
        matches!(by, Equivalence::Puzzle | Equivalence::Solution)
            .then_some(Self { remedy: Some(Remedy::CompareExactly), ..limit })
    }

    pub(super) fn check(self, shape: Shape) -> Result<(), Refusal> {
        let (Self { what, sizes, remedy, column }, size) = (self, shape.size());
        if sizes.contains(&size) {
            return Ok(());
        }
        let what = if column.is_some() { format!("the column {what}") } else { what.into() };
        Err(Refusal::Size { what, sizes, size, remedy })
    }
}
