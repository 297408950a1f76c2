//! The rules of Sudoku, checked in the plainest way. Nothing here is shared with an engine.

use std::fmt;

use super::{Board, Digit, DigitSet, FEWEST_CLUES, Location};

/// Two cells of one unit that hold the same digit.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub struct Clash {
    /// The earlier cell, in reading order.
    pub first: Location,
    /// The later cell.
    pub second: Location,
    /// The digit in both.
    pub digit: Digit,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} and {} both hold {}", self.first, self.second, self.digit)
    }
}

impl Board {
    /// Every pair of peers with the same digit, in reading order.
    ///
    /// ```
    /// use gridmill::Board;
    ///
    /// let board: Board = format!("{:.<81}", "7.7").parse()?;
    /// let clash = board.conflicts().next().unwrap();
    /// assert_eq!(clash.to_string(), "r1c1 and r1c3 both hold 7");
    /// # Ok::<(), gridmill::ParseBoardError>(())
    /// ```
    pub fn conflicts(&self) -> impl Iterator<Item = Clash> + use<> {
        let board = *self;
        Location::all().filter_map(move |first| Some((first, board.get(first)?))).flat_map(
            move |(first, digit)| {
                first
                    .peers()
                    .filter(move |&second| second > first && board.get(second) == Some(digit))
                    .map(move |second| Clash { first, second, digit })
            },
        )
    }

    /// Whether every row, column and box holds each digit once.
    pub fn is_solved(&self) -> bool {
        let mut seen = [0u16; 27];
        for location in Location::all() {
            for unit in [location.row(), 9 + location.column(), 18 + location.box_index()] {
                seen[unit] |= 1 << self.0[location.index()];
            }
        }
        seen == [0b11_1111_1110; 27]
    }

    /// A quick look for what rules out a single solution: fewer than 17 clues, fewer than eight
    /// different digits, or two empty rows in a band or columns in a stack. `false` proves nothing.
    ///
    /// ```
    /// assert!(gridmill::Board::EMPTY.cannot_be_unique());
    /// ```
    pub fn cannot_be_unique(&self) -> bool {
        let digits: DigitSet = Location::all().filter_map(|location| self.get(location)).collect();
        let has_empty_pair = |line_of: fn(Location) -> usize| {
            let used =
                self.filled_locations().fold(0u32, |used, location| used | 1 << line_of(location));
            (0..3).any(|band| (used >> (3 * band) & 0b111).count_ones() < 2)
        };
        self.clue_count() < FEWEST_CLUES
            || digits.len() < 8
            || has_empty_pair(Location::row)
            || has_empty_pair(Location::column)
    }

    /// Whether this board is solved and keeps every clue of `puzzle`.
    pub fn solves(&self, puzzle: &Board) -> bool {
        self.is_solved()
            && self.0.iter().zip(&puzzle.0).all(|(digit, clue)| *clue == 0 || clue == digit)
    }
}
