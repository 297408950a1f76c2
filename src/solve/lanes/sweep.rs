//! Deduction without a branch. A *sweep* revises each box once, in all lanes at the same time.

use fearless_simd::prelude::*;

use super::extras::Extras;
use super::layout::{Array, BoxLayout, BoxPlace};
use super::locked::LineSets;
use super::singles::{in_two_or_more, remove_naked_singles};
use crate::board::Shape;
use crate::solve::vector::Vector;

/// How far a round deduces.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    pub(super) sweeps: usize,
    /// A lane guesses once the last sweep leaves the triads of this many boxes unchanged. Waiting
    /// for all of them would spend a round on proving that nothing more follows.
    pub(super) quiet_boxes: usize,
}

/// The candidates of each row and each column of one box. At 9x9 each has three cells, and at every
/// size it is called a triad.
///
/// ```text
///     a b c   rows[0] = a | b | c
///     d e f
///     g h i   columns[0] = a | d | g
/// ```
#[derive(Clone, Copy)]
struct Triads<V: Copy, L: BoxLayout> {
    rows: L::Side<V>,
    columns: L::Side<V>,
}

impl<V: Vector, L: BoxLayout> Triads<V, L> {
    #[inline(always)]
    fn empty(zero: V) -> Self {
        Self { rows: L::Side::of(zero), columns: L::Side::of(zero) }
    }

    #[inline(always)]
    fn of(shape: Shape, cells: &L::Unit<V>) -> Self {
        let mut triads = Self::empty(cells[0].filled(0));
        for row in 0..shape.box_rows() {
            for column in 0..shape.box_columns() {
                triads.rows[row] |= cells[row * shape.box_columns() + column];
                triads.columns[column] |= cells[row * shape.box_columns() + column];
            }
        }
        triads
    }

    /// Masks only lose bits, so the sum changes when a triad does.
    #[inline(always)]
    fn sum(&self, shape: Shape) -> V {
        let mut sum = self.rows[0].filled(0);
        for row in 0..shape.box_rows() {
            sum += self.rows[row];
        }
        for column in 0..shape.box_columns() {
            sum += self.columns[column];
        }
        // Wider lanes wrap at the same point, so that a search takes one course on every backend.
        if sums_wrap(shape) { sum & sum.filled(0xffff) } else { sum }
    }
}

/// Where a round left the lanes, a bit for each. A lane in none of the sets goes on deducing.
pub(super) struct Standings {
    pub(super) dead: u64,
    pub(super) solved: u64,
    /// Deduction has all but stopped: time to guess.
    pub(super) stalled: u64,
}

/// The states of all lanes, transposed: vector `i` holds cell `i` of every puzzle.
pub(super) struct Grids<V: Copy, L: BoxLayout> {
    layout: L,
    pub(super) cells: L::Cells<V>,
    /// For each box.
    triads: L::Unit<Triads<V, L>>,
    line_sets: LineSets<V>,
    /// Room for the work on extra rules.
    spare: Vec<V>,
}

impl<V: Vector, L: BoxLayout> Grids<V, L> {
    #[inline(always)]
    pub(super) fn new(simd: V::Isa, layout: L) -> Self {
        let (zero, shape) = (V::zero(simd), layout.shape());
        Self {
            layout,
            cells: L::Cells::of(zero),
            triads: L::Unit::of(Triads::empty(zero)),
            spare: Vec::new(),
            line_sets: LineSets::new(zero, shape.bands().max(shape.stacks())),
        }
    }

    /// Runs the sweeps of one round, and says where that leaves each lane.
    #[inline(always)]
    pub(super) fn deduce(&mut self, depth: Depth, extras: Option<&Extras>) -> Standings {
        let shape = self.layout.shape();
        // Square boxes of the first diagonal are revised before any other box reads their triads.
        for diagonal in usize::from(shape.bands() == shape.stacks())..diagonals(shape) {
            for step in 0..diagonal_len(shape) {
                let place = on_diagonal(shape, diagonal, step);
                self.triads[place.index(shape)] = Triads::of(shape, &self.box_cells(place));
            }
        }
        let mut sums = L::Unit::of(self.cells[0]);
        for left in (0..depth.sweeps).rev() {
            if left == 0 {
                for index in 0..shape.size() {
                    sums[index] = self.triads[index].sum(shape);
                }
            }
            if let Some(extras) = extras {
                self.spare.resize(shape.cell_count(), self.cells[0]);
                extras.apply(
                    self.layout,
                    &mut self.cells.as_mut()[..shape.cell_count()],
                    &mut self.spare,
                    left == 1,
                );
            }
            // Naked singles are a third of a sweep's work, and the last finds nearly as much without.
            self.sweep(left > 0);
        }
        let mut survey = self.survey(&sums, depth.quiet_boxes);
        if let Some(extras) = extras
            && survey.solved != 0
        {
            let broken = survey.solved & extras.broken(&self.cells.as_ref()[..shape.cell_count()]);
            (survey.solved, survey.dead) = (survey.solved ^ broken, survey.dead | broken);
        }
        survey
    }

    #[inline(always)]
    fn box_cells(&self, place: BoxPlace) -> L::Unit<V> {
        place.cells(self.layout, &self.cells)
    }

    /// Revises the boxes, diagonal by diagonal. Boxes of a diagonal share few lines or none, so their
    /// revisions overlap in the CPU, and each diagonal sees all that the last one found.
    #[inline(always)]
    fn sweep(&mut self, with_naked: bool) {
        let shape = self.layout.shape();
        for diagonal in 0..diagonals(shape) {
            // For a small box, finding its neighbours in a loop would be a tenth of the work.
            if L::IS_SMALL {
                self.revise(on_diagonal(shape, diagonal, 0), with_naked);
                self.revise(on_diagonal(shape, diagonal, 1), with_naked);
                if diagonal_len(shape) == 3 {
                    self.revise(on_diagonal(shape, diagonal, 2), with_naked);
                }
            } else {
                for step in 0..diagonal_len(shape) {
                    self.revise(on_diagonal(shape, diagonal, step), with_naked);
                }
            }
        }
    }

    #[inline(always)]
    fn survey(&self, earlier_sums: &L::Unit<V>, quiet_boxes: usize) -> Standings {
        let (shape, zero) = (self.layout.shape(), self.cells[0].filled(0));
        let (mut unchanged, mut largest_sum, mut smallest) = (zero, zero, [!zero; 3]);
        for band in 0..shape.bands() {
            for stack in 0..shape.stacks() {
                let place = BoxPlace { band, stack };
                let cells = self.box_cells(place);
                let sum = self.triads[place.index(shape)].sum(shape);
                unchanged -= (sum ^ earlier_sums[place.index(shape)]).ones_if_zero();
                largest_sum = largest_sum.max(sum);
                for i in 0..shape.size() {
                    // One minimum would be a long chain of steps that wait for each other.
                    smallest[i % 3] = smallest[i % 3].min(cells[i]);
                }
            }
        }
        let (any_digit, smallest_mask) =
            (shape.any_digit(), smallest[0].min(smallest[1]).min(smallest[2]));
        let alive =
            self.placeable_everywhere().lanes_equal(any_digit) & !smallest_mask.lanes_equal(0);
        // If a box has every digit, and its triads add up to just twice the mask of all digits, then
        // each digit is in one row and one column of it. With no empty mask, each cell has one.
        let twice = if sums_wrap(shape) { (2 * any_digit) & 0xffff } else { 2 * any_digit };
        let mut solved = alive & largest_sum.lanes_equal(twice);
        if sums_wrap(shape) && solved != 0 {
            solved &= self.all_single();
        }
        let quiet = unchanged.simd_ge(zero.filled(quiet_boxes as u32)).to_bitmask();
        Standings { dead: !alive, solved, stalled: alive & !solved & quiet }
    }

    /// The lanes in which no cell has two candidates.
    #[inline(always)]
    fn all_single(&self) -> u64 {
        let mut others = self.cells[0].filled(0);
        for cell in 0..self.layout.shape().cell_count() {
            others |= self.cells[cell].without_lowest_bit();
        }
        others.lanes_equal(0)
    }

    /// The digits that have a place in every row, column and box. The last diagonal of a sweep
    /// tells, since each of its boxes has kept a digit only if the rest of its band and its stack
    /// can place it.
    #[inline(always)]
    fn placeable_everywhere(&self) -> V {
        let shape = self.layout.shape();
        let mut placeable = self.cells[0].filled(shape.any_digit());
        for step in 0..diagonal_len(shape) {
            let place = on_diagonal(shape, diagonals(shape) - 1, step);
            let rows = &self.triads[place.index(shape)].rows;
            let mut in_box = rows[0];
            for row in 1..shape.box_rows() {
                in_box |= rows[row];
            }
            placeable &= in_box;
        }
        placeable
    }

    /// Narrows a box: by the boxes beside it, by those above and below it, and then by its own
    /// singles.
    #[inline(always)]
    fn revise(&mut self, place: BoxPlace, with_naked: bool) {
        let (shape, triads) = (self.layout.shape(), &self.triads);
        let (height, width) = (shape.box_rows(), shape.box_columns());
        let rows = self.line_sets.allowed::<L>(
            height,
            #[inline(always)]
            |n| {
                let stack = wrap(place.stack + n, shape.stacks());
                &triads[BoxPlace { stack, ..place }.index(shape)].rows
            },
        );
        let columns = self.line_sets.allowed::<L>(
            width,
            #[inline(always)]
            |n| {
                let band = wrap(place.band + n, shape.bands());
                &triads[BoxPlace { band, ..place }.index(shape)].columns
            },
        );
        let mut cells = self.box_cells(place);
        for row in 0..height {
            for column in 0..width {
                cells[row * width + column] &= rows[row] & columns[column];
            }
        }
        if with_naked {
            remove_naked_singles(&mut cells.as_mut()[..shape.size()]);
        }
        fix_hidden_singles::<V, L>(shape, &mut cells);
        self.triads[place.index(shape)] = Triads::of(shape, &cells);
        let home = &mut self.cells.as_mut()[place.span(shape)];
        for row in 0..height {
            for column in 0..width {
                home[row * shape.size() + column] = cells[row * width + column];
            }
        }
    }
}

#[inline(always)]
fn diagonals(shape: Shape) -> usize {
    shape.bands().min(shape.stacks())
}

/// A diagonal wraps round until it has met every band and every stack.
#[inline(always)]
fn diagonal_len(shape: Shape) -> usize {
    shape.bands().max(shape.stacks())
}

#[inline(always)]
fn on_diagonal(shape: Shape, diagonal: usize, step: usize) -> BoxPlace {
    let wrapped =
        wrap(diagonal + usize::from(step as u8 % diagonals(shape) as u8), diagonals(shape));
    if shape.bands() >= shape.stacks() {
        BoxPlace { band: step, stack: wrapped }
    } else {
        BoxPlace { band: wrapped, stack: step }
    }
}

/// The remainder of an index that is below twice the `len`, without a division.
#[inline(always)]
fn wrap(index: usize, len: usize) -> usize {
    if index < len { index } else { index - len }
}

#[inline(always)]
fn fix_hidden_singles<V: Vector, L: BoxLayout>(shape: Shape, cells: &mut L::Unit<V>) {
    let Triads::<V, L> { rows, columns } = Triads::of(shape, cells);
    let repeated = in_two_or_more(&rows.as_ref()[..shape.box_rows()])
        | in_two_or_more(&columns.as_ref()[..shape.box_columns()]);
    for i in 0..shape.size() {
        let hidden = cells[i] & !repeated;
        cells[i] &= !repeated.zero_unless(hidden, shape.size());
    }
}

/// Sixteen digits fill a 16-bit lane. A change that a sum then misses only brings a guess forward.
#[inline(always)]
fn sums_wrap(shape: Shape) -> bool {
    shape.size() == 16
}
