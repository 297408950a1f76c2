//! Which puzzles count as the same, and an exact set of those that have been seen.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::stand_in::stand_in;
use crate::board::{Grid, Shape};
use crate::error::Refusal;
use crate::solve::{Outcome, Status};

/// When two puzzles count as the same.
///
/// A variant is equivalent only to one with the same givens and the same rules. Its relatives are the
/// puzzles that have its solution.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
#[non_exhaustive]
pub enum Equivalence {
    /// They have the same digits in the same cells.
    Exact,
    /// A [`Transform`](crate::Transform) turns one into the other.
    #[default]
    Puzzle,
    /// A transform turns the solution of one into that of the other. Puzzles that lack a unique
    /// solution are compared as puzzles.
    Solution,
    /// They are linked through *relatives*: puzzles that are equivalent, or have equivalent
    /// solutions, or become equivalent when each loses one clue, or have one value in the column
    /// `walk` of one input. At 4x4 and 6x6 only equivalent puzzles are relatives. At the sizes that
    /// have no canonical form, only equal boards are equivalent.
    Family,
}

impl Equivalence {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Puzzle => "puzzle",
            Self::Solution => "solution",
            Self::Family => "family",
        }
    }

    /// Whether a puzzle's outcome has a part in it.
    pub(crate) fn needs_solution(self) -> bool {
        matches!(self, Self::Solution | Self::Family)
    }

    /// The grid that stands for a puzzle's class, if its size has such classes. A solved grid is
    /// never the form of a puzzle without a unique solution, so the two kinds of class stay apart.
    #[inline]
    pub(crate) fn representative(self, puzzle: &Grid, outcome: &Outcome<Grid>) -> Grid {
        let grid = match (self, outcome.status, &outcome.solution) {
            (Self::Solution, Status::Unique, Some(solution)) => solution,
            _ if puzzle.has_rules() => return stand_in(puzzle),
            (Self::Exact, ..) => return puzzle.clone(),
            _ => puzzle,
        };
        grid.canonical().unwrap_or_else(|| grid.clone())
    }
}

/// A grid's shape, and its cells packed. Those of a 9x9 one take 34 bytes.
pub(crate) type Key<'a> = (Shape, &'a [u8]);

/// Keys, one after another.
#[derive(Default)]
pub(crate) struct Keys {
    bytes: Vec<u8>,
    count: usize,
    /// For each run of keys with one shape: the number of its first, where that starts, and the shape.
    runs: Vec<(usize, usize, Shape)>,
}

impl Keys {
    #[inline]
    pub(crate) fn push(&mut self, grid: &Grid) {
        self.begin(grid.shape());
        match grid.as_board() {
            Some(board) => self.bytes.extend_from_slice(&pack_board(&board.0)),
            // Three cells fit in 15 bits.
            None => self.bytes.extend(grid.cells().chunks(3).flat_map(|cells| {
                cells.iter().fold(0, |bits, &cell| bits << 5 | u16::from(cell)).to_le_bytes()
            })),
        }
    }

    #[inline]
    fn begin(&mut self, shape: Shape) {
        if self.runs.last().is_none_or(|run| run.2 != shape) {
            self.runs.push((self.count, self.bytes.len(), shape));
        }
        self.count += 1;
    }

    #[inline]
    fn get(&self, number: usize) -> Key<'_> {
        let (first, start, shape) = self.runs[self.runs.partition_point(|run| run.0 <= number) - 1];
        let width = if shape == Shape::CLASSIC { 34 } else { 2 * shape.cell_count().div_ceil(3) };
        (shape, &self.bytes[start + (number - first) * width..][..width])
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Key<'_>> {
        (0..self.count).map(|number| self.get(number))
    }
}

/// Each three cells are a decimal number in ten bits. The low bytes of the 27 numbers come first,
/// then their high two bits, four to a byte.
#[inline]
fn pack_board(cells: &[u8; 81]) -> [u8; 34] {
    let mut bytes = [0; 34];
    for (index, cells) in cells.as_chunks::<3>().0.iter().enumerate() {
        let number = cells.iter().fold(0, |number, &cell| number * 10 + u16::from(cell));
        let [low, high] = number.to_le_bytes();
        bytes[index] = low;
        bytes[27 + index / 4] |= high << (index % 4 * 2);
    }
    bytes
}

/// The cells that [`Keys::push`] has packed.
fn unpack((shape, key): Key<'_>) -> Grid {
    let mut grid = Grid::empty(shape);
    if shape == Shape::CLASSIC {
        for (index, cells) in grid.cells_mut().as_chunks_mut().0.iter_mut().enumerate() {
            let number =
                u16::from_le_bytes([key[index], key[27 + index / 4] >> (index % 4 * 2) & 3]);
            *cells = [number / 100, number / 10 % 10, number % 10].map(|it| it as u8);
        }
    } else {
        for (index, cells) in grid.cells_mut().chunks_mut(3).enumerate() {
            let bits = u16::from_le_bytes([key[2 * index], key[2 * index + 1]]);
            cells
                .iter_mut()
                .rev()
                .zip([0, 5, 10])
                .for_each(|(cell, at)| *cell = (bits >> at) as u8 & 31);
        }
    }
    grid
}

/// Keys are stored in blocks of this many, so that growing never copies them.
const BLOCK: usize = 1 << 14;

/// Different keys, numbered in order of arrival.
///
/// A 9x9 key takes 34 bytes, and its number takes 6 to 12 in the hash table. If the table held the
/// keys themselves, each would take 120 bytes while the table doubles in size.
#[derive(Default)]
pub(crate) struct Classes {
    blocks: Vec<Keys>,
    count: usize,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Classes {
    pub(crate) fn len(&self) -> usize {
        self.count
    }

    /// The grid of the key with this number.
    pub(super) fn get(&self, number: usize) -> Grid {
        unpack(stored(&self.blocks, number as u32))
    }

    /// Frees the memory that serves only to insert.
    pub(super) fn close(&mut self) {
        self.numbers = HashTable::new();
    }

    /// Adds a key, or else gives the number that it already has.
    pub(crate) fn insert(&mut self, key: Key<'_>) -> Result<Option<usize>, Refusal> {
        let hash = self.hasher.hash_one(key.1);
        if let Some(&number) =
            self.numbers.find(hash, |&number| stored(&self.blocks, number) == key)
        {
            return Ok(Some(number as usize));
        }
        let count = self.len();
        let number = self.make_room(key.1.len()).ok_or(Refusal::NoRoom { puzzles: count })?;
        let block = &mut self.blocks[count / BLOCK];
        block.begin(key.0);
        block.bytes.extend_from_slice(key.1);
        self.count += 1;
        self.numbers.insert_unique(hash, number, hash_by_number(&self.blocks, &self.hasher));
        Ok(None)
    }

    /// The number for one more key, if there is memory for it.
    fn make_room(&mut self, width: usize) -> Option<u32> {
        let Self { blocks, numbers, hasher, .. } = self;
        let count = numbers.len();
        if count == blocks.len() * BLOCK {
            let mut block = Keys::default();
            block.bytes.try_reserve_exact(BLOCK * width).ok()?;
            blocks.push(block);
        }
        if count == numbers.capacity() {
            // Growing in place would hold two tables, and visit the keys in random order.
            *numbers = HashTable::new();
            let hash = hash_by_number(blocks, hasher);
            numbers.try_reserve((2 * count).max(1), &hash).ok()?;
            for number in 0..count as u32 {
                numbers.insert_unique(hash(&number), number, &hash);
            }
        }
        u32::try_from(count).ok()
    }
}

#[inline]
fn stored(blocks: &[Keys], number: u32) -> Key<'_> {
    blocks[number as usize / BLOCK].get(number as usize % BLOCK)
}

fn hash_by_number(blocks: &[Keys], hasher: &DefaultHashBuilder) -> impl Fn(&u32) -> u64 {
    move |&number| hasher.hash_one(stored(blocks, number).1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_that_differ_in_any_three_cells_are_told_apart_and_found_again() {
        for shape in [4, 9, 25].map(|size| Shape::of_size(size).unwrap()) {
            let (mut keys, base) = (Keys::default(), shape.size() + 1);
            for group in 0..(shape.cell_count() / 3).min(30_000 / base.pow(3) + 1) {
                for number in 1..base.pow(3) {
                    let mut grid = Grid::empty(shape);
                    grid.cells_mut().as_chunks_mut().0[group] =
                        [base * base, base, 1].map(|unit| (number / unit % base) as u8);
                    keys.push(&grid);
                }
            }
            let mut classes = Classes::default();
            assert!(keys.iter().all(|key| classes.insert(key).unwrap().is_none()));
            assert!(classes.len() > BLOCK || shape.size() == 4);
            assert!(
                keys.iter()
                    .enumerate()
                    .all(|(number, key)| classes.insert(key).unwrap() == Some(number))
            );
        }
    }
}
