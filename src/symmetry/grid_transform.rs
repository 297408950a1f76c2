//! A transform for a grid of any shape.

use std::array;

use rand_xoshiro::rand_core::Rng;

use super::transform::{Transform, image, invert, seeded_stream};
use crate::board::{Grid, Shape, Sudoku, with_kind};
use crate::shuffle::shuffle;

/// Like a [`Transform`], for the grids of one [`Shape`]. It transposes only if the boxes are square,
/// so that the shape stays.
///
/// ```
/// use gridmill::{Grid, GridTransform};
///
/// let puzzle: Grid = "31.2 2... .21. .32.".parse()?;
/// let transform = GridTransform::seeded(puzzle.shape(), 7, 0, 0);
/// let disguised = transform.apply(&puzzle);
/// assert_eq!(disguised.canonical(), puzzle.canonical());
/// assert_eq!(transform.inverse().apply(&disguised), puzzle);
/// # Ok::<(), gridmill::GridError>(())
/// ```
// The fields are those of a `Transform`. Entries beyond the size stay in their places.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct GridTransform {
    shape: Shape,
    transposes: bool,
    rows: [u8; Shape::MAX_SIZE],
    columns: [u8; Shape::MAX_SIZE],
    labels: [u8; Shape::MAX_SIZE + 1],
}

impl GridTransform {
    /// One of the transforms of a shape, each as likely as any other.
    ///
    /// The same draws give the same transform in every release, and at 9x9 that of
    /// [`Transform::random`].
    pub fn random(shape: Shape, rng: &mut (impl Rng + ?Sized)) -> Self {
        if shape == Shape::CLASSIC {
            return Self::widened(shape, &Transform::random(rng));
        }
        let transposes = shape.box_rows() == shape.box_columns() && rng.next_u64() >> 63 == 1;
        let rows = random_lines(shape.bands(), shape.box_rows(), rng);
        let columns = random_lines(shape.stacks(), shape.box_columns(), rng);
        let mut labels = in_order();
        shuffle(rng, &mut labels[1..=shape.size()]);
        Self { shape, transposes, rows, columns, labels }
    }

    /// Like [`Transform::seeded`], and the same at 9x9.
    pub fn seeded(shape: Shape, seed: u64, record: u64, copy: u64) -> Self {
        Self::random(shape, &mut seeded_stream(seed, record, copy))
    }

    /// For a size up to 9, whose lines and digits are the first ones of `transform`.
    pub(super) fn widened(shape: Shape, transform: &Transform) -> Self {
        let (mut rows, mut columns, mut labels) = (in_order(), in_order(), in_order());
        let size = shape.size();
        rows[..size].copy_from_slice(&transform.rows[..size]);
        columns[..size].copy_from_slice(&transform.columns[..size]);
        labels[..=size].copy_from_slice(&transform.labels[..=size]);
        Self { shape, transposes: transform.transposes, rows, columns, labels }
    }

    /// The equivalent grid.
    ///
    /// # Panics
    ///
    /// If the grid has another shape than the transform, or rules of its own, which a transform would break.
    pub fn apply(&self, grid: &Grid) -> Grid {
        assert_eq!(grid.shape(), self.shape, "the transform is for another shape");
        assert!(!grid.has_rules(), "a transform is for classic rules");
        let Self { shape, transposes, rows, columns, labels } = self;
        with_kind!(*shape, B => Grid::of_kind(image(B::view(grid), *transposes, rows, columns, labels)))
    }

    /// The row and the column that a cell of the equivalent grid comes from.
    pub(crate) fn source(&self, row: usize, column: usize) -> (usize, usize) {
        let (row, column) = (self.rows[row].into(), self.columns[column].into());
        if self.transposes { (column, row) } else { (row, column) }
    }

    /// What a digit becomes.
    pub(crate) fn digit(&self, digit: usize) -> usize {
        self.labels[digit].into()
    }

    /// The transform that undoes this one.
    pub fn inverse(&self) -> Self {
        let (rows, columns) = (invert(self.rows), invert(self.columns));
        let (rows, columns) = if self.transposes { (columns, rows) } else { (rows, columns) };
        Self { rows, columns, labels: invert(self.labels), ..*self }
    }
}

fn in_order<const N: usize>() -> [u8; N] {
    array::from_fn(|index| index as u8)
}

/// An order of the rows, or the columns, that keeps each of the `groups` of `len` lines together.
fn random_lines(groups: usize, len: usize, rng: &mut (impl Rng + ?Sized)) -> [u8; Shape::MAX_SIZE] {
    let (mut order, mut lines) = (in_order::<{ Shape::MAX_SIZE }>(), in_order());
    shuffle(rng, &mut order[..groups]);
    for (lines, group) in lines.chunks_mut(len).zip(&order[..groups]) {
        (group * len as u8..).zip(&mut *lines).for_each(|(line, place)| *place = line);
        shuffle(rng, lines);
    }
    lines
}
