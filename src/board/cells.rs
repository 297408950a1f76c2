//! Sets of cells, for a board and for a grid of any size.

use std::array;
use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use super::{Shape, Sudoku};

/// Iterating takes the cells' indices out of the set, in reading order. The default is empty.
pub(crate) trait Cells:
    Copy
    + Default
    + Eq
    + Debug
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Sub<Output = Self>
    + Iterator<Item = usize>
    + FromIterator<usize>
    + Send
    + Sync
    + 'static
{
    fn only(cell: usize) -> Self;

    fn contains(self, cell: usize) -> bool;

    fn is_empty(self) -> bool;

    fn len(self) -> usize;

    #[inline]
    fn insert(&mut self, cell: usize) {
        *self = *self | Self::only(cell);
    }

    #[inline]
    fn remove(&mut self, cell: usize) {
        *self = *self - Self::only(cell);
    }

    #[inline]
    fn toggle(&mut self, cell: usize) {
        *self = *self ^ Self::only(cell);
    }

    /// Whether there are two cells or more.
    fn has_several(mut self) -> bool {
        self.next();
        !self.is_empty()
    }

    fn filled_in(puzzle: &impl Sudoku) -> Self {
        let cells = puzzle.cells();
        (0..cells.len()).filter(|&cell| cells[cell] != 0).collect()
    }
}

/// A bit for each cell: of the largest grid, unless it has fewer words.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct GridCells<const WORDS: usize = { Shape::LARGEST.cell_count().div_ceil(64) }>(
    [u64; WORDS],
);

impl<const WORDS: usize> Default for GridCells<WORDS> {
    #[inline]
    fn default() -> Self {
        Self([0; WORDS])
    }
}

impl<const WORDS: usize> Cells for GridCells<WORDS> {
    #[inline]
    fn only(cell: usize) -> Self {
        [cell].into_iter().collect()
    }

    #[inline]
    fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    #[inline]
    fn remove(&mut self, cell: usize) {
        self.0[cell / 64] &= !(1 << (cell % 64));
    }

    #[inline]
    fn toggle(&mut self, cell: usize) {
        self.0[cell / 64] ^= 1 << (cell % 64);
    }

    #[inline]
    fn contains(self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}

impl<const WORDS: usize> Iterator for GridCells<WORDS> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let cell = 64 * index + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(cell)
    }

    /// Quicker than `next`, which starts from the first word each time.
    #[inline]
    fn fold<B, F: FnMut(B, usize) -> B>(self, mut all: B, mut add: F) -> B {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                all = add(all, 64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
        all
    }
}

impl<const WORDS: usize> FromIterator<usize> for GridCells<WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const WORDS: usize> $operator for GridCells<WORDS> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let word = |$a: u64, $b: u64| $word;
                Self(array::from_fn(|index| word(self.0[index], other.0[index])))
            }
        }
    };
}

word_by_word!(BitAnd, bitand, |a, b| a & b);
word_by_word!(BitOr, bitor, |a, b| a | b);
word_by_word!(BitXor, bitxor, |a, b| a ^ b);
word_by_word!(Sub, sub, |a, b| a & !b);
