//! Uniform grids of 4x4 and 6x6, from a list of all of them.
//!
//! A grid is *reduced* if its first box holds the digits in order, and outside that box the first
//! row and the first column rise: within each box, and from each box's first cell to the next's.
//! Renaming the digits and moving lines turns any grid into one reduced grid, in just one way. So
//! each of those stands for equally many grids. There are 3 at 4x4, and 816 at 6x6.

use crate::board::{Grid, PerShape, Shape};
use crate::generate::random::Stream;
use crate::shuffle::below;

pub(super) fn draw(shape: Shape, rng: &mut Stream) -> Grid {
    static REDUCED: PerShape<Vec<Grid>> = PerShape::new();
    let all = REDUCED.get(shape, || {
        let mut all = Vec::new();
        complete(&mut Grid::empty(shape), 0, &mut [0; _], &mut all);
        all
    });
    all[below(rng, all.len())].clone()
}

/// Adds each reduced grid that agrees with `grid` before `cell`. `used` has the digits of each unit.
fn complete(grid: &mut Grid, cell: usize, used: &mut [u8; 18], all: &mut Vec<Grid>) {
    let shape = grid.shape();
    let Some(units) = shape.units_of_cells().get(cell) else { return all.push(grid.clone()) };
    let (size, height, width) = (shape.size(), shape.box_rows(), shape.box_columns());
    let (row, column) = (cell / size, cell % size);
    // The line that a line's first digit must exceed that of, where boxes are so many lines wide.
    let line_before = |line: usize, group: usize| match line % group {
        0 => Some(line - group).filter(|&before| before >= group),
        _ => Some(line - 1),
    };
    let digits = if row < height && column < width {
        let digit = (row * width + column + 1) as u8;
        digit..=digit
    } else {
        let before = match (row, column) {
            (0, _) => line_before(column, width),
            (_, 0) => line_before(row, height).map(|row| row * size),
            _ => None,
        };
        before.map_or(1, |before| grid.cells()[before] + 1)..=size as u8
    };
    let units = units.map(usize::from);
    for digit in digits {
        if units.iter().all(|&unit| used[unit] >> digit & 1 == 0) {
            grid.cells_mut()[cell] = digit;
            units.iter().for_each(|&unit| used[unit] ^= 1 << digit);
            complete(grid, cell + 1, used, all);
            units.iter().for_each(|&unit| used[unit] ^= 1 << digit);
        }
    }
}
