//! The sizes and the rules that a task works on, and the refusal that names the task for any others.

use crate::board::{Genre, Shape};
use crate::corpus::Equivalence;
use crate::error::{Refusal, Remedy};

/// A part of a task that works on some sizes only.
#[derive(Clone, Copy)]
pub(super) struct SizeLimit {
    what: &'static str,
    sizes: &'static [usize],
    remedy: Option<Remedy>,
    /// Whether it takes variants, which may then have any size.
    takes_variants: bool,
    /// The column that it fills, if it matters only when that is written.
    pub(super) column: Option<&'static str>,
}

impl SizeLimit {
    pub(super) const fn classic(what: &'static str) -> Self {
        Self { what, sizes: &[9], remedy: None, takes_variants: false, column: None }
    }

    pub(super) const fn classic_rules(what: &'static str) -> Self {
        Self { sizes: Shape::SIZES, ..Self::classic(what) }
    }

    pub(super) const fn classic_column(name: &'static str) -> Self {
        Self { column: Some(name), ..Self::classic(name) }
    }

    /// For what needs the canonical form.
    pub(super) const fn canonical(what: &'static str) -> Self {
        Self { sizes: Genre::CANONICAL_SIZES, ..Self::classic(what) }
    }

    pub(super) fn of_equivalence(by: Equivalence) -> Option<Self> {
        let limit = Self::canonical("finding equivalent puzzles");
        matches!(by, Equivalence::Puzzle | Equivalence::Solution).then_some(Self {
            remedy: Some(Remedy::CompareExactly),
            takes_variants: true,
            ..limit
        })
    }

    pub(super) fn check(self, genre: Genre) -> Result<(), Refusal> {
        let (Self { what, sizes, remedy, takes_variants, column }, size) =
            (self, genre.shape.size());
        let what = || if column.is_some() { format!("the column {what}") } else { what.into() };
        match genre.is_variant() {
            true if !takes_variants => Err(Refusal::Variant { what: what() }),
            false if !sizes.contains(&size) => {
                Err(Refusal::Size { what: what(), sizes, size, remedy })
            }
            _ => Ok(()),
        }
    }
}
