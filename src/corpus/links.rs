//! Finds the puzzles that become equivalent when each loses one clue.
//!
//! A canonical form for each clue of each puzzle would be slow. So each such board gets a cheap hash
//! that no transform changes. A first pass finds the hashes that occur twice, and a second collects
//! their boards. Only those that share a hash are put in canonical form.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::classes::Classes;
use super::invariant::Hasher;
use crate::board::Shape;

/// The memory for each pass, for each puzzle and at least. If the boards of the second need more,
/// it is made several times, and each round keeps another part of them.
const BYTES_PER_PUZZLE: usize = 40;
const FEWEST_BYTES: usize = 8 << 20;

/// The puzzles that are hashed between two looks at whether to stop.
const BLOCK: usize = 1 << 15;

/// A Bloom filter: a set that may seem to hold a hash that it does not. All the bits of a hash are
/// in one word, so of two threads that add the same hash, one sees the other's.
struct Filter(Vec<AtomicU64>);

impl Filter {
    fn new(bytes: usize) -> Self {
        Self((0..(bytes / 8).next_multiple_of(64)).map(|_| AtomicU64::new(0)).collect())
    }

    /// Merges neighbouring words while that leaves so many. A small filter stays in the cache.
    fn shrink(&mut self, words: usize) {
        while self.0.len().is_multiple_of(2) && self.0.len() / 2 >= words {
            let merge = |pair: &[AtomicU64]| {
                pair.iter().fold(0, |all, it| all | it.load(Ordering::Relaxed))
            };
            self.0 = self.0.chunks(2).map(merge).map(AtomicU64::new).collect();
        }
    }

    #[inline]
    fn place(&self, hash: u64) -> (&AtomicU64, u64) {
        let word = (u128::from(hash) * self.0.len() as u128) >> 64;
        (&self.0[word as usize], (0..4).fold(0, |bits, at| bits | 1 << (hash >> (6 * at) & 63)))
    }

    #[inline]
    fn holds(&self, hash: u64) -> bool {
        let (word, bits) = self.place(hash);
        word.load(Ordering::Relaxed) & bits == bits
    }

    /// False if it seemed to be there already.
    #[inline]
    fn add(&self, hash: u64) -> bool {
        let (word, bits) = self.place(hash);
        word.fetch_or(bits, Ordering::Relaxed) & bits != bits
    }
}

/// A puzzle less one clue.
#[derive(Clone, Copy)]
struct Reduced {
    /// Two words, so that this takes 12 bytes. The cell is in the lowest bits.
    hash_and_cell: [u32; 2],
    puzzle: u32,
}

const CELL_BITS: u32 = 10;

impl Reduced {
    fn new(hash: u64, cell: usize, puzzle: usize) -> Self {
        let both = hash << CELL_BITS | cell as u64;
        Self { hash_and_cell: [both as u32, (both >> 32) as u32], puzzle: puzzle as u32 }
    }

    fn both(&self) -> u64 {
        u64::from(self.hash_and_cell[0]) | u64::from(self.hash_and_cell[1]) << 32
    }

    fn hash(&self) -> u64 {
        self.both() >> CELL_BITS
    }

    fn cell(&self) -> usize {
        self.both() as usize % (1 << CELL_BITS)
    }
}

/// The search among some different puzzles, on the threads of the current rayon pool.
pub(super) struct LinkFinder<'a> {
    pub(super) puzzles: &'a Classes,
    /// The puzzles of other shapes are passed over.
    pub(super) takes: fn(Shape) -> bool,
    /// If each has one solution, a clue that the others plainly force links only puzzles with that in
    /// common, and is passed over. That spares the boards that are too full to be hashed apart.
    pub(super) are_unique: bool,
}

impl LinkFinder<'_> {
    /// Gives `link` enough pairs of puzzles to join all that are related. `None` if stopped.
    pub(super) fn run(
        &self,
        stop: &(dyn Fn() -> bool + Sync),
        mut link: impl FnMut(usize, usize),
    ) -> Option<()> {
        let room = FEWEST_BYTES.max(BYTES_PER_PUZZLE * self.puzzles.len());
        let (seen, mut repeated) = (Filter::new(room), Filter::new(room / 5));
        let mut repeats = 0;
        let note = |_, hashes: &[(usize, u64)], repeats: &mut usize| {
            // Plain loads wait for memory side by side, and atomic changes one after another.
            std::hint::black_box(hashes.iter().filter(|(_, hash)| seen.holds(*hash)).count());
            for &(_, hash) in hashes.iter().filter(|(_, hash)| !seen.add(*hash)) {
                *repeats += 1 + usize::from(repeated.add(hash));
            }
        };
        self.pass(stop, note, |more| repeats += more)?;
        drop(seen);
        repeated.shrink(repeats / 8);

        let rounds = (repeats * size_of::<Reduced>()).div_ceil(room) as u64;
        for round in 0..rounds {
            let keep = |puzzle, hashes: &[(usize, u64)], kept: &mut Vec<Reduced>| {
                let wanted = hashes
                    .iter()
                    .filter(|(_, hash)| repeated.holds(*hash) && hash % rounds == round);
                kept.extend(wanted.map(|&(cell, hash)| Reduced::new(hash, cell, puzzle)));
            };
            let mut boards = Vec::new();
            self.pass(stop, keep, |kept| boards.extend(kept))?;
            boards.par_sort_unstable_by_key(Reduced::both);
            let alike = boards.par_chunk_by(|one, next| one.hash() == next.hash());
            let alike = alike.filter(|boards| boards.len() > 1 && !stop());
            let pairs: Vec<_> = alike.flat_map_iter(|boards| self.equivalent(boards)).collect();
            pairs.into_iter().for_each(|[one, other]| link(one as usize, other as usize));
        }
        (!stop()).then_some(())
    }

    /// Shows `visit` each puzzle's number, and the hash without each of its clues. What it gathers
    /// on each thread goes to `collect`.
    fn pass<T: Default + Send>(
        &self,
        stop: &(dyn Fn() -> bool + Sync),
        visit: impl Fn(usize, &[(usize, u64)], &mut T) + Sync,
        mut collect: impl FnMut(T),
    ) -> Option<()> {
        let hash = |(mut hasher, mut gathered): (Option<Hasher>, T), puzzle: usize| {
            let grid = self.puzzles.get(puzzle);
            if (self.takes)(grid.shape()) {
                hasher.take_if(|hasher| hasher.shape != grid.shape());
                let hasher = hasher.get_or_insert_with(|| Hasher::new(grid.shape()));
                visit(puzzle, hasher.hashes(&grid, self.are_unique), &mut gathered);
            }
            (hasher, gathered)
        };
        for first in (0..self.puzzles.len()).step_by(BLOCK) {
            (!stop()).then_some(())?;
            let block = (first..self.puzzles.len().min(first + BLOCK)).into_par_iter();
            let parts: Vec<_> = block.fold(|| (None, T::default()), hash).collect();
            parts.into_iter().for_each(|(_, gathered)| collect(gathered));
        }
        Some(())
    }

    fn equivalent(&self, boards: &[Reduced]) -> Vec<[u32; 2]> {
        let form = |board: &Reduced| {
            let mut grid = self.puzzles.get(board.puzzle as usize);
            grid.cells_mut()[board.cell()] = 0;
            (grid.canonical().unwrap_or(grid), board.puzzle)
        };
        let mut forms: Vec<_> = boards.iter().map(form).collect();
        forms.sort_unstable();
        let equal = forms.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        equal.map(|pair| [pair[0].1, pair[1].1]).collect()
    }
}
