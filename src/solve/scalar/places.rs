//! One puzzle's state as a bitboard for each digit, and deduction on it.

use super::band;
use super::cells::Cells;
use crate::board::Board;
use crate::solve::search::Start;

/// Where each digit may go. Digits count from 0 here.
#[derive(Clone, Copy)]
pub(super) struct Places {
    pub(super) places: [Cells; 9],
    /// Each band of `places` as it was last revised. Only those that differ need work.
    revised: [Cells; 9],
}

impl Places {
    #[inline(always)]
    pub(super) fn with_places(places: [Cells; 9]) -> Self {
        Self { places, revised: [Cells::NONE; 9] }
    }

    #[inline(always)]
    pub(super) fn new(start: Start<'_>) -> Self {
        let mut grid = Self::with_places([Cells::ALL; 9]);
        match start {
            Start::Clues(board) => grid.place_clues(board),
            Start::Candidates(candidates) => {
                for (cell, mask) in candidates.0.iter().enumerate() {
                    for digit in (0..9).filter(|digit| mask >> digit & 1 == 0) {
                        grid.eliminate(cell, digit);
                    }
                }
            }
        }
        grid
    }

    #[inline(always)]
    fn place_clues(&mut self, board: &Board) {
        let mut clues = Cells::NONE;
        for (band, values) in clues.0.iter_mut().zip(board.0.as_chunks::<27>().0) {
            *band = values.iter().rev().fold(0, |bits, &value| bits << 1 | u32::from(value != 0));
        }
        let mut own = [!clues; 9];
        for cell in clues.iter() {
            let digit = usize::from(board.0[cell] - 1);
            own[digit] = own[digit] | Cells::only(cell);
            self.places[digit] = self.places[digit] & !Cells::peers(cell);
        }
        for (places, own) in self.places.iter_mut().zip(own) {
            *places = *places & own;
        }
    }

    #[inline(always)]
    pub(super) fn place(&mut self, cell: usize, digit: usize) {
        let kept = self.places[digit] & !Cells::peers(cell);
        for places in &mut self.places {
            *places = *places & !Cells::only(cell);
        }
        self.places[digit] = kept;
    }

    #[inline(always)]
    pub(super) fn eliminate(&mut self, cell: usize, digit: usize) {
        self.places[digit] = self.places[digit] & !Cells::only(cell);
    }

    /// Applies singles and locked candidates until nothing changes. False on a contradiction.
    ///
    /// Work is done in passes over a set of stale bands. Testing each band in turn would do less
    /// arithmetic, and lose more than that to mispredicted branches.
    #[inline(always)]
    pub(super) fn deduce(&mut self) -> bool {
        let mut placed = [Cells::NONE; 9];
        loop {
            if !self.apply_singles(&placed) {
                return false;
            }
            let mut stale = self.stale_bands();
            if stale == 0 {
                return true;
            }
            while stale != 0 {
                let bit = stale.trailing_zeros() as usize;
                stale &= stale - 1;
                let (digit, band) = (bit / 4, bit % 4);
                let bands = &mut self.places[digit].0;
                let revision = band::revise(bands[band]);
                if revision.places == 0 {
                    return false;
                }
                for other in &mut bands[..3] {
                    *other &= !revision.claimed_columns;
                }
                bands[band] = revision.places;
                self.revised[digit].0[band] = revision.places;
                placed[digit].0[band] = revision.placed;
            }
        }
    }

    /// Clears the other digits from `placed` cells, and a naked single's digit from the rest of
    /// its row; revising the band does the box and the column. False if a cell is left empty.
    #[inline(always)]
    fn apply_singles(&mut self, placed: &[Cells; 9]) -> bool {
        let taken = placed.iter().fold(Cells::NONE, |taken, &cells| taken | cells);
        for (places, &own) in self.places.iter_mut().zip(placed) {
            *places = *places & (own | !taken);
        }
        let [any, several] = self.cells_with_at_least();
        for places in &mut self.places {
            // `rows_of` is wrong for two singles of one digit in a row, but such a grid has no
            // solution anyway.
            let singles = *places & !several;
            *places = *places & (singles | !Cells(singles.0.map(band::rows_of)));
        }
        any == Cells::ALL
    }

    /// Bit `4 * digit + band` for each band that changed since it was revised.
    #[inline(always)]
    fn stale_bands(&self) -> u64 {
        let mut stale = 0;
        for (digit, (now, then)) in self.places.iter().zip(&self.revised).enumerate() {
            for band in 0..4 {
                stale |= u64::from(now.0[band] != then.0[band]) << (4 * digit + band);
            }
        }
        stale
    }

    /// Of the cells with the fewest candidates, the one with the most open peers. `None` if the
    /// grid is solved.
    #[inline(always)]
    pub(super) fn cell_to_guess(&self) -> Option<usize> {
        let [_, open, three_or_more, four_or_more] = self.cells_with_at_least();
        let fewest = [open & !three_or_more, open & !four_or_more, open]
            .into_iter()
            .find(|cells| !cells.is_empty())?;
        fewest.iter().max_by_key(|&cell| (Cells::distant_peers(cell) & open).len())
    }

    /// The cells with at least one candidate, at least two, and so on up to `N`.
    #[inline(always)]
    fn cells_with_at_least<const N: usize>(&self) -> [Cells; N] {
        let mut tiers = [Cells::NONE; N];
        for &places in &self.places {
            for tier in (1..N).rev() {
                tiers[tier] = tiers[tier] | tiers[tier - 1] & places;
            }
            tiers[0] = tiers[0] | places;
        }
        tiers
    }

    /// A cell's candidates, bit `digit` for each.
    #[inline(always)]
    pub(super) fn candidates(&self, cell: usize) -> u32 {
        let (band, bit) = (cell / 27, cell % 27);
        self.places.iter().rev().fold(0, |mask, places| mask << 1 | places.0[band] >> bit & 1)
    }

    /// The digits of a solved grid.
    #[inline(always)]
    pub(super) fn to_board(self) -> Board {
        let mut board = Board::EMPTY;
        for (value, places) in (1..).zip(self.places) {
            for (cells, mut bits) in board.0.as_chunks_mut::<27>().0.iter_mut().zip(places.0) {
                for _ in 0..3 {
                    cells[bits.trailing_zeros() as usize] = value;
                    bits &= bits - 1;
                }
            }
        }
        board
    }
}
