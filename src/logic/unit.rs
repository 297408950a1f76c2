//! Rows, columns, boxes, and the other sets of cells that hold each digit once.

use std::fmt;
use std::ops::Range;

use crate::board::word_set;

/// A set of cells that holds each digit once. It is displayed as `row 3`, `box 9` or `diagonal 1`,
/// counted from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Unit {
    pub(super) kind: UnitKind,
    pub(super) index: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) enum UnitKind {
    Box,
    Region,
    Column,
    Row,
    Diagonal,
    DisjointGroup,
    ExtraRegion,
    HiddenWindow,
}

impl Unit {
    pub(super) fn is_box(self) -> bool {
        matches!(self.kind, UnitKind::Box | UnitKind::Region)
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            UnitKind::Box => "box",
            UnitKind::Region => "region",
            UnitKind::Column => "column",
            UnitKind::Row => "row",
            UnitKind::Diagonal => "diagonal",
            UnitKind::DisjointGroup => "disjoint group",
            UnitKind::ExtraRegion => "extra region",
            UnitKind::HiddenWindow => "hidden window",
        };
        write!(f, "{kind} {}", self.index + 1)
    }
}

impl fmt::Debug for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The number of a unit of some cell, and the cell's slot in it.
pub(super) type Home = (u8, u8);

word_set! {
    /// A set of a layout's units, by their numbers.
    Units(u128)
}

impl Units {
    pub(super) const NONE: Self = Self(0);
    pub(super) const MOST: usize = 128;

    #[inline]
    pub(super) fn range(units: Range<usize>) -> Self {
        Self(!u128::MAX.unbounded_shl(units.len() as u32) << units.start)
    }

    #[inline]
    pub(super) fn first(mut self) -> Option<usize> {
        self.next()
    }
}
