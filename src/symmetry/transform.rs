//! One change of a board's layout and digits that keeps the rules.

use std::array;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::board::{Board, Digit, Location, Sudoku};

/// An order of the nine rows or columns: entry `i` is the line that moves to place `i`.
type LineOrder = [u8; 9];

const UNMOVED: LineOrder = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/// The orders of three things, in dictionary order.
const ORDERS_OF_THREE: [[u8; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The number of orders of the lines that keep each band or stack together.
pub(super) const LINE_ORDERS: u64 = 6 * 6 * 6 * 6;

/// The number of transforms: 3,359,232 layouts times 9! relabellings.
const TRANSFORMS: u64 = 2 * LINE_ORDERS * LINE_ORDERS * 362_880;

/// A change that turns any puzzle into an equivalent one. It may transpose the board, reorder the
/// bands, the stacks and the lines within each, and relabel the digits.
///
/// ```
/// use gridmill::{Generator, Transform};
///
/// let made = Generator::new(1).puzzles(0..1)?[0];
/// let transform = Transform::seeded(7, 0, 0);
/// let disguised = transform.apply(&made.puzzle);
/// assert!(transform.apply(&made.solution).solves(&disguised));
/// assert_eq!(transform.inverse().apply(&disguised), made.puzzle);
/// # Ok::<(), gridmill::GenerateError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Transform {
    /// Whether rows and columns trade places, before either is reordered.
    pub(super) transposes: bool,
    pub(super) rows: LineOrder,
    pub(super) columns: LineOrder,
    /// What each value of a cell becomes. A blank, 0, stays one.
    pub(super) labels: [u8; 10],
}

impl Transform {
    /// The transform that changes nothing.
    pub(super) const IDENTITY: Self = Self {
        transposes: false,
        rows: UNMOVED,
        columns: UNMOVED,
        labels: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    };

    /// One of the 1,218,998,108,160 transforms, each as likely as any other.
    ///
    /// The same draws give the same transform in every release.
    pub fn random(rng: &mut (impl Rng + ?Sized)) -> Self {
        loop {
            let number = rng.next_u64() >> TRANSFORMS.leading_zeros();
            if number < TRANSFORMS {
                return Self::numbered(number);
            }
        }
    }

    /// The random transform that `gridmill augment --seed SEED` uses for one copy of one record,
    /// both counted from 0. It is the same in every release and on every machine.
    pub fn seeded(seed: u64, record: u64, copy: u64) -> Self {
        Self::random(&mut seeded_stream(seed, record, copy))
    }

    /// Reads a number below `TRANSFORMS` as a series of choices, lowest place first.
    fn numbered(mut number: u64) -> Self {
        let mut choose = |options: u64| {
            let choice = number % options;
            number /= options;
            choice as usize
        };
        let transposes = choose(2) == 1;
        let rows = line_order(choose(LINE_ORDERS));
        let columns = line_order(choose(LINE_ORDERS));
        let mut labels = Self::IDENTITY.labels;
        for last in (2..=9).rev() {
            labels.swap(last, 1 + choose(last as u64));
        }
        Self { transposes, rows, columns, labels }
    }

    /// The equivalent board.
    pub fn apply(&self, board: &Board) -> Board {
        image(board, self.transposes, &self.rows, &self.columns, &self.labels)
    }

    /// The transform that undoes this one.
    pub fn inverse(&self) -> Self {
        let (rows, columns) = (invert(self.rows), invert(self.columns));
        let (rows, columns) = if self.transposes { (columns, rows) } else { (rows, columns) };
        Self { transposes: self.transposes, rows, columns, labels: invert(self.labels) }
    }

    /// Where the cell at `location` goes.
    pub fn location(&self, location: Location) -> Location {
        let (row, column) = (location.row(), location.column());
        let (row, column) = if self.transposes { (column, row) } else { (row, column) };
        Location::new(invert(self.rows)[row].into(), invert(self.columns)[column].into())
            .expect("lines are numbered below 9")
    }

    /// What `digit` becomes.
    pub fn digit(&self, digit: Digit) -> Digit {
        Digit::new(self.labels[usize::from(digit.get())]).expect("only a blank becomes a blank")
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

#[inline(always)]
pub(super) fn image<B: Sudoku>(
    grid: &B,
    transposes: bool,
    rows: &[u8],
    columns: &[u8],
    labels: &[u8],
) -> B {
    let (size, values, mut image) = (grid.shape().size(), grid.cells(), B::empty(grid.shape()));
    let (row_step, column_step) = if transposes { (1, size) } else { (size, 1) };
    for (cells, &row) in image.cells_mut().chunks_exact_mut(size).zip(rows) {
        for (cell, &column) in cells.iter_mut().zip(columns) {
            let value = values[usize::from(row) * row_step + usize::from(column) * column_step];
            *cell = labels[usize::from(value)];
        }
    }
    image
}

pub(super) fn seeded_stream(seed: u64, record: u64, copy: u64) -> SplitMix64 {
    let mix = |state, input: u64| SplitMix64::seed_from_u64(state ^ input).next_u64();
    SplitMix64::seed_from_u64([seed, record, copy].into_iter().fold(0, mix))
}

/// Reads a number below `LINE_ORDERS` in base 6: the order of the groups of three lines, then the
/// order within each.
pub(super) fn line_order(number: usize) -> LineOrder {
    let [groups, within @ ..] = [1, 6, 36, 216].map(|place| ORDERS_OF_THREE[number / place % 6]);
    array::from_fn(|line| 3 * groups[line / 3] + within[line / 3][line % 3])
}

pub(super) fn invert<const N: usize>(permutation: [u8; N]) -> [u8; N] {
    let mut inverse = [0; N];
    for (index, image) in (0..).zip(permutation) {
        inverse[usize::from(image)] = index;
    }
    inverse
}
