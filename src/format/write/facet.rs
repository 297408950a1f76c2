//! The columns that say what a puzzle's cells do not: its boxes and its rules.

use super::cell::{Cell, ColumnType};
use crate::board::{Grid, Shape, Variant};
use crate::format::is_unusual;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Facet {
    Boxes,
    Names,
    Object,
    Link,
}

impl Facet {
    pub(super) const ALL: [Self; 4] = [Self::Boxes, Self::Names, Self::Object, Self::Link];

    pub(super) fn name(self) -> &'static str {
        ["box", "variant", "fpuzzles", "link"][self as usize]
    }

    pub(super) fn kind(self) -> ColumnType {
        if self == Self::Object { ColumnType::Json } else { ColumnType::Text }
    }

    /// A classic puzzle gets no long object, unless that `is_chosen`.
    pub(super) fn of(self, puzzle: &Grid, is_chosen: bool) -> Cell<'static> {
        let names = puzzle.rules().map_or(Some(Default::default()), |rules| rules.names);
        match self {
            Self::Boxes => Cell::Text(puzzle.shape().to_string().into()),
            Self::Names => names.map_or(Cell::Empty, |names| Cell::Text(names.to_string().into())),
            Self::Object if puzzle.has_rules() || is_chosen => {
                Cell::Json(puzzle.to_fpuzzles().into())
            }
            Self::Object => Cell::Empty,
            Self::Link => Cell::Text(puzzle.to_link().into()),
        }
    }
}

/// Those that some puzzles need, or that a table has.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct Facets(u8);

impl Facets {
    pub(crate) fn of(puzzle: &Grid) -> Self {
        let rules = puzzle.rules();
        Self::default()
            .with(Facet::Boxes, is_unusual(puzzle.shape()))
            .with(Facet::Names, rules.is_some_and(|it| it.names.is_some()))
            .with(Facet::Object, rules.is_some_and(|it| it.names.is_none() || it.source.is_some()))
    }

    /// For puzzles that are yet to be made.
    pub(crate) fn of_variant(shape: Shape, variant: Variant) -> Self {
        let is_named = variant == variant.named() && shape.is_supported();
        Self::of(&Grid::empty(shape))
            .with(Facet::Names, is_named && variant != Variant::CLASSIC)
            .with(Facet::Object, !is_named)
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn with(self, facet: Facet, is_there: bool) -> Self {
        Self(self.0 & !(1 << facet as u8) | u8::from(is_there) << facet as u8)
    }

    #[inline]
    pub(super) fn has(self, facet: Facet) -> bool {
        self.0 >> facet as u8 & 1 == 1
    }

    /// Whether a table with these columns has the puzzle's rules.
    #[inline]
    pub(super) fn hold_rules_of(self, puzzle: &Grid) -> bool {
        puzzle.rules().is_none_or(|rules| {
            self.has(Facet::Object)
                || self.has(Facet::Link)
                || self.has(Facet::Names) && rules.names.is_some()
        })
    }
}
