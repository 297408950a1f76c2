//! N queens.

use super::{Matrix, MatrixError, Problem};

/// The ways to put N queens on an N by N board so that none attacks another.
///
/// A choice is a square, as `(row, column)`. A solution is the queen's column in each row.
///
/// ```
/// use gridmill::cover::{Problem, Queens};
///
/// let solutions: Vec<_> = Queens::new(4).unwrap().solutions()?.collect();
/// assert_eq!(solutions, [[1, 3, 0, 2], [2, 0, 3, 1]]);
/// # Ok::<(), gridmill::cover::MatrixError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Queens {
    size: usize,
}

impl Queens {
    /// The side of the largest board.
    pub const MAX_SIZE: usize = 1000;

    /// The problem for a board of side `size`, if that is from 1 to [`MAX_SIZE`](Self::MAX_SIZE).
    pub fn new(size: usize) -> Option<Self> {
        (1..=Self::MAX_SIZE).contains(&size).then_some(Self { size })
    }

    /// The classical arrangement in knight's moves, which is a solution unless the size is 2 or 3.
    fn staircase(self) -> Vec<usize> {
        let mut odd: Vec<_> = (1..self.size).step_by(2).collect();
        let mut even: Vec<_> = (0..self.size).step_by(2).collect();
        match self.size % 6 {
            2 if self.size > 2 => {
                even.swap(0, 1);
                even[2..].rotate_left(1);
            }
            3 => {
                odd.rotate_left(1);
                even.rotate_left(2);
            }
            _ => {}
        }
        [odd, even].concat()
    }
}

impl Problem for Queens {
    type Choice = (usize, usize);
    type Solution = Vec<usize>;

    fn matrix(&self) -> Result<Matrix<(usize, usize)>, MatrixError> {
        let (size, mut matrix) = (self.size, Matrix::new());
        // The search breaks ties by the order of items. Central rows and columns cross the most
        // diagonals, so they are added first.
        let mut outwards: Vec<_> = (0..size).collect();
        outwards.sort_by_key(|line| (2 * line + 1).abs_diff(size));
        let mut lines = Vec::new();
        for line in outwards {
            let items =
                ["r", "c"].map(|kind| matrix.add_primary(format_args!("{kind}{}", line + 1)));
            lines.push((line, items));
        }
        lines.sort_by_key(|&(line, _)| line);
        let diagonals: Vec<_> = (1..2 * size)
            .map(|line| ["/", "\\"].map(|kind| matrix.add_secondary(format_args!("{kind}{line}"))))
            .collect();

        // With a known solution tried first, even the largest board gives one with no backtracking.
        let staircase = self.staircase();
        let squares = (0..size).flat_map(|row| (0..size).map(move |column| (row, column)));
        let others = squares.filter(|&(row, column)| staircase[row] != column);
        for (row, column) in staircase.iter().copied().enumerate().chain(others) {
            let ((_, [rank, _]), (_, [_, file])) = (lines[row], lines[column]);
            let (rising, falling) =
                (diagonals[row + column][0], diagonals[size - 1 + row - column][1]);
            matrix.add_option((row, column), [rank, file, rising, falling])?;
        }
        Ok(matrix)
    }

    fn solution(&self, chosen: &[&(usize, usize)]) -> Vec<usize> {
        let mut columns = vec![0; self.size];
        chosen.iter().for_each(|&&(row, column)| columns[row] = column);
        columns
    }
}
