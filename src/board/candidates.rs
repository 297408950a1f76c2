//! The digits that each cell may still take: the state that every engine starts from.

use std::sync::Arc;

use super::{ANY_DIGIT, Board, Genre, Grid, Rules, Shape};

/// A mask for each cell, in reading order. Bit `d - 1` allows digit `d`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Candidates(pub(crate) [u16; 81]);

impl Candidates {
    /// Fixes the clues, and gives every other cell the digits that its peers leave.
    pub(crate) fn left_by(board: &Board) -> Self {
        let units_of = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
        let (mut left, mut taken) = (Self::from(board), [0; 27]);
        for cell in (0..81).filter(|&cell| board.0[cell] != 0) {
            units_of(cell).iter().for_each(|&unit| taken[unit] |= left.0[cell]);
        }
        for cell in (0..81).filter(|&cell| board.0[cell] == 0) {
            units_of(cell).iter().for_each(|&unit| left.0[cell] &= !taken[unit]);
        }
        left
    }

    /// The cells with one candidate, as clues.
    #[cfg(feature = "batch")]
    pub(crate) fn singles(&self) -> Board {
        Board(
            self.0.map(
                |mask| if mask.is_power_of_two() { mask.trailing_zeros() as u8 + 1 } else { 0 },
            ),
        )
    }

    /// Each candidate as a number: nine times its cell, plus its digit from 0.
    #[inline]
    pub(crate) fn numbers(&self) -> impl Iterator<Item = usize> {
        let (mut cell, mut rest) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while rest == 0 {
                cell += 1;
                rest = *self.0.get(cell)?;
            }
            let number = 9 * cell + rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(number)
        })
    }

    /// Whether the candidate with this [number](Self::numbers) is there.
    #[inline]
    pub(crate) fn has(&self, number: usize) -> bool {
        self.0[number / 9] >> (number % 9) & 1 == 1
    }
}

impl From<&Board> for Candidates {
    /// Fixes the clues and leaves every other cell free, with no deduction.
    fn from(board: &Board) -> Self {
        Self(board.0.map(|value| if value == 0 { ANY_DIGIT } else { 1 << (value - 1) }))
    }
}

/// The same for a grid of any shape.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct GridCandidates {
    pub(crate) shape: Shape,
    pub(crate) masks: Box<[u32]>,
    pub(crate) rules: Option<Arc<Rules>>,
}

impl GridCandidates {
    pub(crate) fn genre(&self) -> Genre {
        Genre::of(self.shape, self.rules.as_deref())
    }

    /// The candidates of both.
    pub(crate) fn union(mut self, other: Self) -> Self {
        self.masks.iter_mut().zip(other.masks).for_each(|(mask, other)| *mask |= other);
        self
    }
}

impl From<&Grid> for GridCandidates {
    fn from(grid: &Grid) -> Self {
        let shape = grid.shape();
        let masks = grid.cells().iter().map(|&value| shape.mask_of(value)).collect();
        Self { shape, masks, rules: grid.rules().cloned() }
    }
}

impl From<Candidates> for GridCandidates {
    fn from(candidates: Candidates) -> Self {
        Self { shape: Shape::CLASSIC, masks: candidates.0.map(u32::from).into(), rules: None }
    }
}

/// What both kinds of candidates can do.
pub(crate) trait Masks: Clone + Send + Sync {
    fn get(&self, cell: usize) -> u32;

    fn set(&mut self, cell: usize, mask: u32);

    /// The number of candidates in all cells.
    fn count(&self) -> u32;

    /// Whether each digit of a full grid is a candidate of its cell.
    fn allow(&self, digits: &[u8]) -> bool {
        digits.iter().enumerate().all(|(cell, digit)| self.get(cell) << 1 >> digit & 1 == 1)
    }
}

impl Masks for Candidates {
    #[inline]
    fn get(&self, cell: usize) -> u32 {
        self.0[cell].into()
    }

    #[inline]
    fn set(&mut self, cell: usize, mask: u32) {
        self.0[cell] = mask as u16;
    }

    fn count(&self) -> u32 {
        self.0.iter().map(|mask| mask.count_ones()).sum()
    }
}

impl Masks for GridCandidates {
    #[inline]
    fn get(&self, cell: usize) -> u32 {
        self.masks[cell]
    }

    #[inline]
    fn set(&mut self, cell: usize, mask: u32) {
        self.masks[cell] = mask;
    }

    fn count(&self) -> u32 {
        self.masks.iter().map(|mask| mask.count_ones()).sum()
    }
}

/// The indices of a mask's bits, lowest first.
#[inline]
pub(crate) fn bits(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}
