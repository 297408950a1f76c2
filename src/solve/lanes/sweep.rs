//! Deduction without a branch: every lane revises the same box at the same time.

use fearless_simd::prelude::*;

use super::state::{STATE_CELLS, box_cells, corner};
use super::vector::Vector;
use crate::board::ANY_DIGIT;

/// How far a round deduces.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    pub(super) sweeps: usize,
    /// A lane guesses once the last sweep leaves this many boxes unchanged. Waiting for all nine
    /// would spend a round on proving that nothing more follows.
    pub(super) quiet_boxes: u16,
}

/// The candidates of each row and each column of one box.
///
/// ```text
///     a b c   rows[0] = a | b | c
///     d e f
///     g h i   columns[0] = a | d | g
/// ```
#[derive(Clone, Copy)]
struct Triads<V> {
    rows: [V; 3],
    columns: [V; 3],
}

impl<V: Vector> Triads<V> {
    #[inline(always)]
    fn of([a, b, c, d, e, f, g, h, i]: [V; 9]) -> Self {
        Self { rows: [a | b | c, d | e | f, g | h | i], columns: [a | d | g, b | e | h, c | f | i] }
    }
}

/// Where a round left the lanes, a bit for each. A lane in none of the sets goes on deducing.
pub(super) struct Survey {
    pub(super) dead: u64,
    pub(super) solved: u64,
    /// Deduction has all but stopped: time to guess.
    pub(super) stalled: u64,
}

/// The states of all lanes, transposed: vector `i` holds cell `i` of every puzzle.
pub(super) struct Grids<V> {
    pub(super) cells: [V; STATE_CELLS],
    /// By band and by stack.
    triads: [[Triads<V>; 3]; 3],
}

impl<V: Vector> Grids<V> {
    #[inline(always)]
    pub(super) fn new(simd: V::Isa) -> Self {
        let zero = V::splat(simd, 0);
        Self { cells: [zero; STATE_CELLS], triads: [[Triads::of([zero; 9]); 3]; 3] }
    }

    /// Runs the sweeps of one round, and says where that leaves each lane.
    #[inline(always)]
    pub(super) fn deduce(&mut self, depth: Depth) -> Survey {
        // The first diagonal is revised before any other box reads its triads.
        for (band, stack) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            self.triads[band][stack] = Triads::of(box_cells(&self.cells, band, stack));
        }
        let mut sums = [[self.cells[0]; 3]; 3];
        for left in (0..depth.sweeps).rev() {
            if left == 0 {
                sums = self.sums();
            }
            self.sweep();
        }
        self.survey(&sums, depth.quiet_boxes)
    }

    /// Revises the boxes, diagonal by diagonal. Boxes of a diagonal share no line, so their
    /// revisions overlap in the CPU, and each diagonal sees all that the last one found.
    #[inline(always)]
    fn sweep(&mut self) {
        for first in 0..3 {
            let (second, third) = ((first + 1) % 3, (first + 2) % 3);
            self.revise([0, 1, 2], [first, second, third]);
            self.revise([1, 2, 0], [second, third, first]);
            self.revise([2, 0, 1], [third, first, second]);
        }
    }

    /// The sum of each box's masks. Masks only lose bits, so it changes exactly when the box does.
    #[inline(always)]
    fn sums(&self) -> [[V; 3]; 3] {
        let mut sums = [[self.cells[0]; 3]; 3];
        for (band, sums) in sums.iter_mut().enumerate() {
            for (stack, total) in sums.iter_mut().enumerate() {
                *total = sum(box_cells(&self.cells, band, stack));
            }
        }
        sums
    }

    #[inline(always)]
    fn survey(&self, earlier_sums: &[[V; 3]; 3], quiet_boxes: u16) -> Survey {
        let zero = self.cells[0].filled(0);
        let (mut unchanged, mut largest_sum, mut smallest_mask) = (zero, zero, !zero);
        for (band, earlier_sums) in earlier_sums.iter().enumerate() {
            for (stack, &earlier) in earlier_sums.iter().enumerate() {
                let cells = box_cells(&self.cells, band, stack);
                unchanged -= (sum(cells) ^ earlier).ones_if_zero();
                largest_sum = largest_sum.max(sum(cells));
                for &mask in &cells {
                    smallest_mask = smallest_mask.min(mask);
                }
            }
        }
        let alive =
            self.placeable_everywhere().lanes_equal(ANY_DIGIT) & !smallest_mask.lanes_equal(0);
        // Nine masks, none empty, that cover nine digits and add up to no more are nine singles.
        let solved = alive & largest_sum.lanes_equal(ANY_DIGIT);
        let quiet = unchanged.simd_ge(quiet_boxes).to_bitmask();
        Survey { dead: !alive, solved, stalled: alive & !solved & quiet }
    }

    /// The digits that have a place in every row, column and box. The last three boxes of a sweep
    /// tell, since each has kept a digit only if the rest of its band and its stack can place it.
    #[inline(always)]
    fn placeable_everywhere(&self) -> V {
        let mut placeable = self.cells[0].filled(ANY_DIGIT);
        for band in 0..3 {
            let [top, middle, bottom] = self.triads[band][(band + 2) % 3].rows;
            placeable &= top | middle | bottom;
        }
        placeable
    }

    /// Narrows the box in the first of `bands` and of `stacks`: by the boxes beside it, by those
    /// above and below it, and then by its own singles.
    #[inline(always)]
    fn revise(&mut self, bands: [usize; 3], stacks: [usize; 3]) {
        let (band, stack, triads) = (bands[0], stacks[0], &self.triads);
        let rows = allowed(triads[band][stacks[1]].rows, triads[band][stacks[2]].rows);
        let columns = allowed(triads[bands[1]][stack].columns, triads[bands[2]][stack].columns);
        let mut cells = box_cells(&self.cells, band, stack);
        for i in 0..9 {
            cells[i] &= rows[i / 3] & columns[i % 3];
        }
        remove_naked_singles(&mut cells);
        fix_hidden_singles(&mut cells);
        self.triads[band][stack] = Triads::of(cells);
        let home = &mut self.cells[corner(band, stack)..][..21];
        for i in 0..9 {
            home[i / 3 * 9 + i % 3] = cells[i];
        }
    }
}

/// The digits that a box may keep in each of its three lines: those that the other two boxes
/// can take in the other two lines, one way round or the other.
///
/// This is locked candidates. It also carries placed digits along lines, and turns the hidden
/// singles of a line into hidden singles of a box.
#[inline(always)]
fn allowed<V: Vector>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    [a[1] & b[2] | a[2] & b[1], a[0] & b[2] | a[2] & b[0], a[0] & b[1] | a[1] & b[0]]
}

#[inline(always)]
fn remove_naked_singles<V: Vector>(cells: &mut [V; 9]) {
    let mut singles = *cells;
    let mut placed = cells[0].filled(0);
    for single in &mut singles {
        *single = single.if_single();
        // XOR, not OR: two cells with the same single then empty each other, at no cost.
        placed ^= *single;
    }
    for (cell, single) in cells.iter_mut().zip(singles) {
        *cell &= !(placed ^ single);
    }
}

#[inline(always)]
fn fix_hidden_singles<V: Vector>(cells: &mut [V; 9]) {
    let Triads { rows, columns } = Triads::of(*cells);
    let repeated = in_two_or_more(rows) | in_two_or_more(columns);
    for cell in cells {
        let hidden = *cell & !repeated;
        *cell &= !repeated.zero_unless(hidden);
    }
}

#[inline(always)]
fn in_two_or_more<V: Vector>([a, b, c]: [V; 3]) -> V {
    a & b | (a | b) & c
}

#[inline(always)]
fn sum<V: Vector>([a, b, c, d, e, f, g, h, i]: [V; 9]) -> V {
    a + b + c + d + e + f + g + h + i
}
