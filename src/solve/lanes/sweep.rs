//! Deduction without a branch: every lane revises the same box at the same time.

use fearless_simd::prelude::*;

use super::state::STATE_CELLS;
use super::vector::Vector;
use crate::board::ANY_DIGIT;

/// The boxes, diagonal by diagonal. Boxes of a diagonal share no line, so their revisions overlap
/// in the CPU, and each diagonal sees all that the last one found.
const BOX_ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// A lane guesses once a sweep leaves this many boxes unchanged. Waiting for all nine would
/// spend a round on proving that nothing more follows.
const QUIET_BOXES: u16 = 6;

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
    triads: [Triads<V>; 9],
}

impl<V: Vector> Grids<V> {
    #[inline(always)]
    pub(super) fn new(simd: V::Isa) -> Self {
        let zero = V::splat(simd, 0);
        Self { cells: [zero; STATE_CELLS], triads: [Triads::of([zero; 9]); 9] }
    }

    /// Runs the sweeps of one round, and says where that leaves each lane.
    #[inline(always)]
    pub(super) fn deduce(&mut self, sweeps: usize) -> Survey {
        for index in 0..9 {
            self.triads[index] = Triads::of(self.box_cells(index));
        }
        for _ in 1..sweeps {
            for index in BOX_ORDER {
                self.revise(index);
            }
        }
        // Masks only lose bits, so a box has changed exactly when the sum of its masks has.
        let mut sums = [self.cells[0]; 9];
        for (index, total) in sums.iter_mut().enumerate() {
            *total = sum(self.box_cells(index));
        }
        for index in BOX_ORDER {
            self.revise(index);
        }
        self.survey(&sums)
    }

    #[inline(always)]
    fn survey(&self, earlier_sums: &[V; 9]) -> Survey {
        let zero = self.cells[0].filled(0);
        let (mut unchanged, mut largest_sum, mut smallest_mask) = (zero, zero, !zero);
        for (index, &earlier) in earlier_sums.iter().enumerate() {
            let cells = self.box_cells(index);
            unchanged -= (sum(cells) ^ earlier).ones_if_zero();
            largest_sum = largest_sum.max(sum(cells));
            for mask in cells {
                smallest_mask = smallest_mask.min(mask);
            }
        }
        let alive =
            self.placeable_everywhere().lanes_equal(ANY_DIGIT) & !smallest_mask.lanes_equal(0);
        // Nine masks, none empty, that cover nine digits and add up to no more are nine singles.
        let solved = alive & largest_sum.lanes_equal(ANY_DIGIT);
        let quiet = unchanged.simd_ge(QUIET_BOXES).to_bitmask();
        Survey { dead: !alive, solved, stalled: alive & !solved & quiet }
    }

    /// The digits that have a place in every row, column and box.
    #[inline(always)]
    fn placeable_everywhere(&self) -> V {
        let mut placeable = self.cells[0].filled(ANY_DIGIT);
        for i in 0..3 {
            let (band, stack) = (&self.triads[3 * i..], &self.triads[i..]);
            for k in 0..3 {
                placeable &= band[0].rows[k] | band[1].rows[k] | band[2].rows[k];
                placeable &= stack[0].columns[k] | stack[3].columns[k] | stack[6].columns[k];
                placeable &= band[k].rows[0] | band[k].rows[1] | band[k].rows[2];
            }
        }
        placeable
    }

    #[inline(always)]
    fn box_cells(&self, index: usize) -> [V; 9] {
        let c = &self.cells[corner(index)..][..21];
        [c[0], c[1], c[2], c[9], c[10], c[11], c[18], c[19], c[20]]
    }

    /// Narrows one box by its band and its stack, then by its own singles.
    #[inline(always)]
    fn revise(&mut self, index: usize) {
        let Neighbours { band, stack } = NEIGHBOURS[index];
        let rows = allowed(self.triads[band[0]].rows, self.triads[band[1]].rows);
        let columns = allowed(self.triads[stack[0]].columns, self.triads[stack[1]].columns);
        let mut cells = self.box_cells(index);
        for i in 0..9 {
            cells[i] &= rows[i / 3] & columns[i % 3];
        }
        remove_naked_singles(&mut cells);
        fix_hidden_singles(&mut cells);
        self.triads[index] = Triads::of(cells);
        let home = &mut self.cells[corner(index)..][..21];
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
        *cell = hidden.simd_eq(0).select(*cell, hidden);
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

/// The top left cell of a box.
#[inline(always)]
fn corner(index: usize) -> usize {
    index / 3 * 27 + index % 3 * 3
}

/// The other two boxes of a box's band, and of its stack.
#[derive(Clone, Copy)]
struct Neighbours {
    band: [usize; 2],
    stack: [usize; 2],
}

const NEIGHBOURS: [Neighbours; 9] = {
    let mut table = [Neighbours { band: [0; 2], stack: [0; 2] }; 9];
    let mut index = 0;
    while index < 9 {
        let first = index / 3 * 3;
        table[index] = Neighbours {
            band: [first + (index + 1) % 3, first + (index + 2) % 3],
            stack: [(index + 3) % 9, (index + 6) % 9],
        };
        index += 1;
    }
    table
};
