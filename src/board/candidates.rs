//! The digits that each cell may still take: the state that every engine starts from.

use super::Board;

/// The mask of a cell that may take any digit.
pub(crate) const ANY_DIGIT: u16 = 0x1ff;

/// A mask for each cell, in reading order. Bit `d - 1` allows digit `d`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Candidates(pub(crate) [u16; 81]);

impl Candidates {
    /// Allows a cell exactly the digits that it was not allowed.
    pub(crate) fn invert(&mut self, cell: usize) {
        self.0[cell] ^= ANY_DIGIT;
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

    /// Whether each digit of `board` is a candidate of its cell.
    pub(crate) fn allow(&self, board: &Board) -> bool {
        self.0.iter().zip(Self::from(board).0).all(|(mask, digit)| mask & digit != 0)
    }
}

impl From<&Board> for Candidates {
    /// Fixes the clues and leaves every other cell free, with no deduction.
    fn from(board: &Board) -> Self {
        Self(board.0.map(|value| if value == 0 { ANY_DIGIT } else { 1 << (value - 1) }))
    }
}
