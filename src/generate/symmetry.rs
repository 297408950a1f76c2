//! The patterns that a puzzle's clues can be made to keep.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::board::Shape;

/// A symmetry of the places of a puzzle's clues.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// The same after a half turn.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The same with left and right exchanged.
    Mirror,
    /// The same with top and bottom exchanged.
    Flip,
    /// The same with rows and columns exchanged.
    Diagonal,
    /// Both [`Mirror`](Self::Mirror) and [`Flip`](Self::Flip).
    Quad,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[
        Self::None,
        Self::Rotate180,
        Self::Rotate90,
        Self::Mirror,
        Self::Flip,
        Self::Diagonal,
        Self::Quad,
    ];

    /// The name that `--symmetry` and [`parse`](str::parse) take.
    pub fn name(self) -> &'static str {
        ["none", "rotate180", "rotate90", "mirror", "flip", "diagonal", "quad"][self as usize]
    }

    /// The numbers in a range that the clues of a puzzle with this symmetry can come to.
    pub(super) fn clue_counts(
        self,
        shape: Shape,
        range: &RangeInclusive<usize>,
    ) -> impl Iterator<Item = usize> + Clone + use<> {
        let possible = *range.start()..=shape.cell_count().min(*range.end());
        // An odd size has a centre, which is an orbit of its own.
        let (step, centre) = (self.step(shape), shape.size() % 2);
        possible.filter(move |clues| clues % step <= centre)
    }

    /// Apart from one in the centre, the clues come in multiples of this.
    pub(super) fn step(self, shape: Shape) -> usize {
        let is_even = shape.size().is_multiple_of(2);
        match self {
            Self::Rotate90 => 4,
            Self::Quad if is_even => 4,
            Self::Rotate180 | Self::Mirror | Self::Flip if is_even => 2,
            _ => 1,
        }
    }

    /// A cell and its images.
    #[inline]
    pub(super) fn orbit<C: FromIterator<usize>>(self, shape: Shape, cell: usize) -> C {
        let (size, last) = (shape.size(), shape.size() - 1);
        let (r, c) = (cell / size, cell % size);
        let images: &[(usize, usize)] = match self {
            Self::None => &[],
            Self::Rotate180 => &[(last - r, last - c)],
            Self::Rotate90 => &[(c, last - r), (last - r, last - c), (last - c, r)],
            Self::Mirror => &[(r, last - c)],
            Self::Flip => &[(last - r, c)],
            Self::Diagonal => &[(c, r)],
            Self::Quad => &[(r, last - c), (last - r, c), (last - r, last - c)],
        };
        images.iter().map(|(row, column)| row * size + column).chain([cell]).collect()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Text that names no [`Symmetry`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("expected one of {}", Symmetry::ALL.iter().map(|each| each.name()).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct ParseSymmetryError;

impl FromStr for Symmetry {
    type Err = ParseSymmetryError;

    fn from_str(name: &str) -> Result<Self, ParseSymmetryError> {
        Self::ALL.iter().copied().find(|symmetry| symmetry.name() == name).ok_or(ParseSymmetryError)
    }
}
