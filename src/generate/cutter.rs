//! Cuts one grid down to a puzzle, asking for one search at a time. A *cut* removes a group of
//! clues, and is undone if the puzzle then has a second solution.
//!
//! A puzzle stays unique without a clue exactly when it has no solution with another digit in
//! that cell. That is a search for a first solution, which is cheaper than counting to two.

use super::Generated;
use super::geometry::Geometry;
use super::random::Stream;
use super::script::Script;
use crate::board::{IndexSet, Masks, Sudoku};
use crate::logic::Singles;
use crate::solve::with_wide_registers;

/// With more clues, a cut so seldom makes a puzzle hard that a test would cost more than it saves.
const MOST_CLUES_TO_WATCH: usize = 34;

type Candidates<G> = <<G as Geometry>::Puzzle as Sudoku>::Candidates;

pub(super) struct Cutter<G: Geometry> {
    /// A variant's has only units that it is sure to have.
    geometry: G,
    /// With the puzzle's rules.
    solution: G::Puzzle,
    script: Script<G>,
    /// For each digit, its cells in the solution.
    cells_of: G::List<G::Cells, 9>,
    /// For each digit, the cells of the rows, of the columns and of the boxes that have it as a clue.
    covered: G::List<[G::Cells; 3], 9>,
    /// For each unit, the digits of its clues.
    clues_in: G::List<u32, 27>,
    /// The current clues. Those of `group` that have been removed so far are not among them.
    clues: G::Cells,
    /// Clues that have been found necessary, or part of a group that is.
    kept: G::Cells,
    /// The cut being tried, and its cells that have yet to go.
    group: G::Cells,
    remaining: G::Cells,
    /// The puzzle as masks, with the digit of the cell under test forbidden.
    state: Candidates<G>,
    tested: usize,
    /// Whether a cut is also undone if hidden singles would no longer solve the puzzle.
    is_gentle: bool,
    /// The clues that the script passes over.
    settled: G::Cells,
}

impl<G: Geometry> Cutter<G> {
    #[inline(always)]
    pub(super) fn new(geometry: G, solution: G::Puzzle, script: Script<G>) -> Self {
        let (shape, none, all) = (geometry.shape(), G::Cells::default(), geometry.all_cells());
        let mut cells_of = G::list(none, shape.size());
        for (cell, &digit) in solution.cells().iter().enumerate() {
            let cells = &mut cells_of[usize::from(digit - 1)];
            *cells = *cells | IndexSet::only(cell);
        }
        Self {
            geometry,
            state: (&solution).into(),
            solution,
            script,
            cells_of,
            covered: G::list([all; 3], shape.size()),
            clues_in: G::list(shape.any_digit(), 3 * shape.size()),
            clues: all,
            kept: none,
            group: none,
            remaining: none,
            tested: 0,
            is_gentle: false,
            settled: none,
        }
    }

    /// Gentle cuts aim at a puzzle that hidden singles solve. They are for classic 9x9 puzzles, and orbits with no stop.
    pub(super) fn set_gentle(&mut self, is_gentle: bool) {
        self.is_gentle = is_gentle;
    }

    /// Goes back to the middle of a finished script, to try the later cuts in another order.
    pub(super) fn recut(&mut self, rng: &mut Stream) {
        let end = self.script.reshuffle_end(rng);
        (end - self.clues).for_each(|cell| self.toggle(cell));
        (self.kept, self.settled) = (self.kept - end, G::Cells::default());
    }

    /// Starts from a puzzle that has one solution, not from the full grid.
    pub(super) fn from_puzzle(
        geometry: G,
        start: &Generated<G::Puzzle>,
        script: Script<G>,
    ) -> Self {
        let mut cutter =
            Self::new(geometry, start.solution.clone().with_rules_of(&start.puzzle), script);
        (geometry.all_cells() - IndexSet::filled_in(start.puzzle.cells()))
            .for_each(|cell| cutter.toggle(cell));
        cutter
    }

    /// Cuts until a search is needed. False if the puzzle is finished.
    pub(super) fn advance(&mut self) -> bool {
        with_wide_registers(
            #[inline(always)]
            || self.cut(),
        )
    }

    #[inline(always)]
    fn cut(&mut self) -> bool {
        loop {
            let Some(cell) = self.remaining.next() else {
                let Some(group) = self.next_group() else { return false };
                (self.group, self.remaining) = (group, group);
                continue;
            };
            self.toggle(cell);
            // Singles settle half of all cuts.
            let is_hidden = self.is_hidden_single(cell);
            if is_hidden | (self.other_candidates(cell) == 0) {
                if self.is_gentle && !is_hidden {
                    self.keep_easy(cell);
                }
                continue;
            }
            if self.solution.genre().is_variant() || !self.can_swap(cell) {
                self.state.set(cell, self.any_digit() ^ 1 << self.digit_in(cell));
                self.tested = cell;
                return true;
            }
            self.keep_group();
        }
    }

    /// What to search, after [`advance`](Self::advance) asked for it.
    pub(super) fn state(&self) -> &Candidates<G> {
        &self.state
    }

    /// The mask of the digit that the search should try first in a cell. Another solution usually
    /// differs from the known one in a few cells only.
    pub(super) fn likely_digit(&self, cell: usize) -> u32 {
        1 << self.digit_in(cell)
    }

    /// Takes the search's answer. If it found a solution, the whole cut is undone.
    pub(super) fn hear(&mut self, has_solution: bool) {
        self.state.set(self.tested, self.any_digit());
        if has_solution {
            self.keep_group();
        } else if self.is_gentle {
            self.keep_easy(self.tested);
        }
    }

    /// After a gentle pass, the clues that have stayed only to keep the puzzle easy are tried again.
    /// Most are needed by then, so the puzzle is minimal and still easy.
    #[inline(always)]
    fn next_group(&mut self) -> Option<G::Cells> {
        if self.is_gentle && self.script.rewind_if_over() {
            (self.is_gentle, self.settled) = (false, self.kept);
        }
        Some(self.script.next_group(self.geometry.shape(), self.clues)? - self.settled)
    }

    /// For a cell whose clue is not needed, and is no hidden single.
    #[inline(never)]
    fn keep_easy(&mut self, cell: usize) {
        let clues = self.clues.map(|clue| (clue, self.solution.cells()[clue]));
        if self.clues.len() <= MOST_CLUES_TO_WATCH && !Singles::new(clues).reach(cell) {
            self.undo_cut();
        }
    }

    #[inline(always)]
    fn keep_group(&mut self) {
        self.kept = self.kept | self.group;
        self.undo_cut();
    }

    #[inline(always)]
    fn undo_cut(&mut self) {
        for cell in self.group - self.clues {
            self.toggle(cell);
        }
        self.remaining = G::Cells::default();
    }

    /// The clues whose cut has failed. Where each is tried once, the puzzle will keep them.
    pub(super) fn kept(&self) -> usize {
        self.kept.len()
    }

    /// False if the script was to stop at a number of clues, and more are left.
    pub(super) fn has_reached_its_stop(&self) -> bool {
        self.script.stop().is_none_or(|clues| clues == self.clues.len())
    }

    pub(super) fn made(&self) -> Generated<G::Puzzle> {
        let empty = G::Puzzle::empty(self.solution.shape());
        let (solution, mut puzzle) =
            (self.solution.clone().with_rules_of(&empty), empty.with_rules_of(&self.solution));
        for cell in self.clues {
            puzzle.cells_mut()[cell] = self.solution.cells()[cell];
        }
        Generated { puzzle, solution }
    }

    fn any_digit(&self) -> u32 {
        self.geometry.shape().any_digit()
    }

    /// The solution's digit in a cell, from 0.
    fn digit_in(&self, cell: usize) -> usize {
        usize::from(self.solution.cells()[cell] - 1)
    }

    /// The mask of an empty cell's candidates, other than its digit in the solution.
    #[inline(always)]
    fn other_candidates(&self, cell: usize) -> u32 {
        let units = self.geometry.around(cell).numbers.iter();
        let taken =
            units.fold(1 << self.digit_in(cell), |all, &unit| all | self.clues_in[unit.into()]);
        self.any_digit() & !taken
    }

    /// The cells that share a unit with a clue of a digit.
    #[inline(always)]
    fn covered_by(&self, digit: usize) -> G::Cells {
        let [rows, columns, boxes] = self.covered[digit];
        rows | columns | boxes
    }

    /// Whether the clues leave an empty cell's digit no other place in one of its units. No loop here
    /// depends on the clues, so that the answer is the only branch to mispredict.
    #[inline(always)]
    fn is_hidden_single(&self, cell: usize) -> bool {
        let around = self.geometry.around(cell);
        let ruled_out = self.clues | self.covered_by(self.digit_in(cell)) | around.own;
        around.units.iter().fold(false, |is_last, &unit| is_last | (unit - ruled_out).is_empty())
    }

    /// Whether an empty cell can swap digits with some others for a second solution, which settles
    /// a quarter of the remaining cuts. If a cell is in the swap, so are its peers that hold either
    /// of the two digits.
    #[inline(always)]
    fn can_swap(&self, cell: usize) -> bool {
        let mut others = self.swap_partners(cell);
        while others != 0 {
            let other = others.trailing_zeros() as usize;
            others &= others - 1;
            let mut unvisited = G::Cells::only(cell);
            let mut outside =
                (self.cells_of[self.digit_in(cell)] | self.cells_of[other]) - unvisited;
            while (unvisited & self.clues).is_empty() {
                let Some(next) = unvisited.next() else { return true };
                let drawn_in = self.geometry.around(next).peers & outside;
                (unvisited, outside) = (unvisited | drawn_in, outside - drawn_in);
            }
        }
        false
    }

    /// The mask of the digits that pass the first step of [`can_swap`](Self::can_swap): the cell
    /// could take one, and its peers that hold it could take the cell's. This test has no branch.
    #[inline(always)]
    fn swap_partners(&self, cell: usize) -> u32 {
        let barred = self.covered_by(self.digit_in(cell)) & self.geometry.around(cell).peers;
        let is_barred = |digit: usize| self.cells_of[digit].meets(barred);
        (0..self.geometry.shape().size()).fold(self.other_candidates(cell), |mask, digit| {
            mask & !(u32::from(is_barred(digit)) << digit)
        })
    }

    /// Takes a clue away, or gives it back.
    #[inline(always)]
    fn toggle(&mut self, cell: usize) {
        let (digit, around) = (self.digit_in(cell), self.geometry.around(cell));
        self.clues = self.clues ^ around.own;
        self.state.set(cell, self.state.get(cell) ^ self.any_digit() ^ 1 << digit);
        around.numbers.iter().for_each(|&unit| self.clues_in[unit.into()] ^= 1 << digit);
        for (covered, &unit) in self.covered[digit].iter_mut().zip(&around.units) {
            *covered = *covered ^ unit;
        }
    }
}
