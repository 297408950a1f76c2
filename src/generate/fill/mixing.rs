//! Brings a grid of any shape near to uniform, by random swaps of cycles.
//!
//! Take two rows of one band, and swap their digits in one column. That puts a digit twice in a
//! row, so swap in its other column too, and so on until the *cycle* closes. The same works for two
//! columns of one stack. Each swap is as likely as its own undoing, so they favour no grid.

use crate::board::{Grid, Shape};
use crate::generate::random::Stream;
use crate::shuffle::below;

/// One swap of each kind for each cell. The number of swappable rectangles stops drifting after half
/// as many:
///
/// | Swaps for each cell | 0 | 1/4 | 1/2 | 1 | 16 | Standard error |
/// | --- | --- | --- | --- | --- | --- | --- |
/// | 8x8 | 9.40 | 11.58 | 11.68 | 11.73 | 11.69 | 0.01 |
/// | 12x12 | 17.14 | 19.20 | 19.25 | 19.23 | 19.24 | 0.02 |
/// | 16x16 | 27.56 | 30.11 | 30.13 | 30.14 | 30.16 | 0.04 |
/// | 25x25 | 56.3 | 60.0 | 60.0 | 60.3 | 59.9 | 0.12 |
pub(super) fn mixed(mut grid: Grid, rng: &mut Stream) -> Grid {
    let shape = grid.shape();
    let mut lines = Mixer::new(shape, grid.cells_mut());
    for _ in 0..shape.cell_count() {
        lines.swap_cycle(ROWS, shape.box_rows(), rng);
        lines.swap_cycle(COLUMNS, shape.box_columns(), rng);
    }
    grid
}

const ROWS: usize = 0;
const COLUMNS: usize = 1;

struct Mixer<'a> {
    size: usize,
    cells: &'a mut [u8],
    /// For the rows and for the columns: where each line has each digit.
    places: [[[u8; 32]; 32]; 2],
}

impl<'a> Mixer<'a> {
    fn new(shape: Shape, cells: &'a mut [u8]) -> Self {
        let mut lines = Self { size: shape.size(), cells, places: [[[0; _]; _]; _] };
        for cell in 0..shape.cell_count() {
            lines.set(ROWS, cell / lines.size, cell % lines.size, lines.cells[cell]);
        }
        lines
    }

    #[inline]
    fn cell(&self, kind: usize, line: usize, place: usize) -> usize {
        if kind == ROWS { line * self.size + place } else { place * self.size + line }
    }

    #[inline]
    fn set(&mut self, kind: usize, line: usize, place: usize, digit: u8) {
        self.cells[self.cell(kind, line, place)] = digit;
        self.places[kind][line % 32][usize::from(digit % 32)] = place as u8;
        self.places[1 - kind][place % 32][usize::from(digit % 32)] = line as u8;
    }

    /// The lines are two of a `group` that crosses the same boxes.
    #[inline(always)]
    fn swap_cycle(&mut self, kind: usize, group: usize, rng: &mut Stream) {
        let line = below(rng, self.size);
        let other = line - line % group + (line + 1 + below(rng, group - 1)) % group;
        let start = below(rng, self.size);
        let (mut place, first) = (start, self.cells[self.cell(kind, line, start)]);
        loop {
            let [leaving, coming] = [line, other].map(|it| self.cells[self.cell(kind, it, place)]);
            let next = self.places[kind][line % 32][usize::from(coming % 32)];
            self.set(kind, line, place, coming);
            self.set(kind, other, place, leaving);
            if coming == first {
                return;
            }
            place = next.into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::matched;
    use super::*;
    use crate::generate::random::stream;

    /// The same method at 9x9, where uniform grids are known to have 11.58 swappable rectangles.
    #[test]
    fn mixing_takes_biased_grids_to_the_uniform_mean() {
        let rectangles = |grid: &Grid| {
            let at = |row: usize, column: usize| grid.cells()[9 * row + column];
            let pairs =
                || (0..9).flat_map(|first| (first + 1..9).map(move |second| (first, second)));
            let corners = pairs().flat_map(|rows| pairs().map(move |columns| (rows, columns)));
            let in_two_boxes =
                corners.filter(|((a, b), (c, d))| (a / 3 == b / 3) != (c / 3 == d / 3));
            in_two_boxes
                .filter(|&((a, b), (c, d))| at(a, c) == at(b, d) && at(a, d) == at(b, c))
                .count()
        };
        let (mut rng, count, mut sums) = (stream(1, 0, 0), 40_000, [0; 2]);
        for _ in 0..count {
            let biased = matched::draw(Shape::CLASSIC, &mut rng);
            sums[0] += rectangles(&biased);
            sums[1] += rectangles(&mixed(biased, &mut rng));
        }
        let [before, after] = sums.map(|sum| sum as f64 / f64::from(count));
        assert!(before < 11.0 && (after - 11.58).abs() < 0.07, "{before} {after}");
    }
}
