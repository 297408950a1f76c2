//! The row-minlex form: the smallest of the boards that are equivalent to a given one.

mod exhaustive;
mod grid;
mod sieve;

use super::{GridTransform, Transform};
use crate::board::{ANY_DIGIT, Board, Grid, Shape, Sudoku};

impl Board {
    /// The row-minlex form: the smallest of all equivalent boards, compared in reading order with
    /// a blank before 1. Two boards are equivalent exactly when their forms are equal.
    ///
    /// Any board has one, even if it breaks the rules.
    ///
    /// ```
    /// use gridmill::Board;
    ///
    /// let board: Board = format!("{:.<81}", "7..4").parse()?;
    /// assert_eq!(board.canonical().to_string(), format!("{:.>81}", "1..2"));
    /// # Ok::<(), gridmill::ParseBoardError>(())
    /// ```
    pub fn canonical(&self) -> Board {
        self.canonical_transform().apply(self)
    }

    /// A transform that gives the [`canonical`](Self::canonical) form. If there are several, as
    /// for a board with symmetries of its own, another release may give another.
    ///
    /// ```
    /// use gridmill::Generator;
    ///
    /// let made = Generator::new(1).puzzles(0..1)?[0];
    /// let solution = made.puzzle.canonical_transform().apply(&made.solution);
    /// assert!(solution.solves(&made.puzzle.canonical()));
    /// # Ok::<(), gridmill::GenerateError>(())
    /// ```
    pub fn canonical_transform(&self) -> Transform {
        with_all_labels(match self.transforms_to_form() {
            Some(transforms) => transforms[0],
            None => exhaustive::search(Shape::CLASSIC, &self.0),
        })
    }

    /// `None` if a line holds a digit twice.
    fn transforms_to_form(&self) -> Option<Vec<Transform>> {
        let lines = Lines::without_repeats(self)?;
        Some(if lines.is_solved { grid::search(&lines, self) } else { sieve::search(&lines) })
    }

    /// The form of a solved grid, and the least board that a transform to that form makes of one of
    /// its puzzles. If the puzzle has no other solution, that board stands for its class as well as
    /// its own form would, and takes no second search.
    #[cfg(feature = "batch")]
    pub(crate) fn canonical_with(&self, puzzle: &Board) -> Option<[Board; 2]> {
        let transforms = self.transforms_to_form()?.into_iter();
        transforms.map(|transform| [transform.apply(self), transform.apply(puzzle)]).min()
    }

    /// For a puzzle with one solution, the number of transforms that give the canonical form. That
    /// is also the number that map the puzzle to itself. For other boards the count may be too low,
    /// since it leaves out swaps of blank lines and of unused digits.
    pub(crate) fn canonical_ties(&self) -> usize {
        self.transforms_to_form().map_or(1, |transforms| transforms.len())
    }
}

impl Grid {
    /// Like [`Board::canonical`], among the grids of this shape. Only classic 4x4, 6x6 and 9x9 have one.
    ///
    /// ```
    /// let grid: gridmill::Grid = "4... .... ..4. ...2".parse()?;
    /// assert_eq!(grid.canonical().unwrap().to_string(), ".......1.1..2...");
    /// # Ok::<(), gridmill::GridError>(())
    /// ```
    pub fn canonical(&self) -> Option<Grid> {
        match self.as_board() {
            Some(board) => Some(board.canonical().into()),
            None => Some(self.canonical_transform()?.apply(self)),
        }
    }

    /// Like [`Board::canonical_transform`], for the sizes that have a [form](Self::canonical).
    pub fn canonical_transform(&self) -> Option<GridTransform> {
        let transform = match self.to_board() {
            Some(board) => board.canonical_transform(),
            None if self.genre().has_canonical_form() => {
                with_all_labels(exhaustive::search(self.shape(), self.cells()))
            }
            None => return None,
        };
        Some(GridTransform::widened(self.shape(), &transform))
    }
}

/// Both searches leave 0 as the label of a digit that the board lacks.
fn with_all_labels(mut transform: Transform) -> Transform {
    let mut last = transform.labels.into_iter().fold(0, u8::max);
    for label in transform.labels[1..].iter_mut().filter(|label| **label == 0) {
        last += 1;
        *label = last;
    }
    transform
}

/// A table of 16 entries, indexed by four bits, so that looking up needs no bounds check.
#[derive(Clone, Copy, Default)]
struct Nibbles([u8; 16]);

impl Nibbles {
    #[inline(always)]
    fn get(&self, index: u8) -> u8 {
        self.0[usize::from(index & 15)]
    }

    #[inline(always)]
    fn set(&mut self, index: u8, value: u8) {
        self.0[usize::from(index & 15)] = value;
    }
}

/// The 18 lines that can be a row of the form: the board's rows, and then its columns.
struct Lines {
    cells: [Nibbles; 18],
    /// A bit for each line with no digit.
    empty: u32,
    is_solved: bool,
}

impl Lines {
    /// `None` if a line holds a digit twice.
    fn without_repeats(board: &Board) -> Option<Self> {
        let mut cells = [Nibbles::default(); 18];
        for (row, values) in board.0.as_chunks::<9>().0.iter().enumerate() {
            cells[row].0[..9].copy_from_slice(values);
            for (column, &value) in values.iter().enumerate() {
                cells[9 + column].0[row] = value;
            }
        }
        let (mut empty, mut digit_count, mut everywhere) = (0, 0, ANY_DIGIT);
        for (index, line) in cells.iter().enumerate() {
            let digits = line.0[..9].iter().fold(0u16, |seen, value| seen | 1 << value) >> 1;
            empty |= u32::from(digits == 0) << index;
            digit_count += digits.count_ones() as usize;
            everywhere &= digits;
        }
        let is_solved = everywhere == ANY_DIGIT && boxes_are_full(board);
        (digit_count == 2 * board.clue_count()).then_some(Self { cells, empty, is_solved })
    }
}

fn boxes_are_full(board: &Board) -> bool {
    let mut seen = [0u16; 9];
    for (triad, values) in board.0.as_chunks::<3>().0.iter().enumerate() {
        values.iter().for_each(|value| seen[triad / 9 * 3 + triad % 3] |= 1 << value);
    }
    seen == [ANY_DIGIT << 1; 9]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Generator;

    #[test]
    fn the_sieve_agrees_with_the_exhaustive_search_at_every_density() {
        for index in 0..4 * 82 {
            let mut board = Generator::new(8).grid(index);
            // Steps of 7, 14, 28 and 56 cells each reach all 81.
            (0..index % 82)
                .for_each(|step| board.0[(step * (7 << (index / 82)) % 81) as usize] = 0);
            assert_eq!(
                board.canonical(),
                exhaustive::search(Shape::CLASSIC, &board.0).apply(&board),
                "{board}"
            );
        }
    }

    #[test]
    fn the_search_for_solved_grids_finds_what_the_sieve_finds() {
        let shifted = std::array::from_fn(|at| ((at + at / 9 * 3 + at / 27) % 9 + 1) as u8);
        for grid in (0..300).map(|index| Generator::new(8).grid(index)).chain([Board(shifted)]) {
            let lines = Lines::without_repeats(&grid).unwrap();
            let [quick, slow] = [grid::search(&lines, &grid), sieve::search(&lines)];
            assert!(
                quick.len() == slow.len() && slow.iter().all(|it| quick.contains(it)),
                "{grid}"
            );
        }
    }
}
