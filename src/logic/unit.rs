//! Rows, columns, boxes, and the other sets of cells that hold each digit once.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor, Range};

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

/// A set of a layout's units: bit `i` stands for the one with number `i`.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub(crate) struct Units(pub(super) u128);

impl Units {
    pub(super) const NONE: Self = Self(0);
    pub(super) const MOST: usize = 128;

    #[inline]
    pub(super) const fn only(unit: usize) -> Self {
        Self(1 << unit)
    }

    #[inline]
    pub(super) fn range(units: Range<usize>) -> Self {
        Self(!u128::MAX.unbounded_shl(units.len() as u32) << units.start)
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(super) fn contains(self, unit: usize) -> bool {
        self.0 >> unit & 1 == 1
    }

    #[inline]
    pub(super) fn first(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    #[inline]
    pub(super) fn drop_first(&mut self) {
        self.0 &= self.0.wrapping_sub(1);
    }

    #[inline]
    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            let unit = self.first();
            self.drop_first();
            unit
        })
    }
}

impl FromIterator<usize> for Units {
    fn from_iter<I: IntoIterator<Item = usize>>(units: I) -> Self {
        units.into_iter().fold(Self::NONE, |set, unit| set | Self::only(unit))
    }
}

impl BitAnd for Units {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Units {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitXor for Units {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}
