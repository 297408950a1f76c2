//! Which puzzles count as the same, and an exact set of those that have been seen.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::board::Board;
use crate::error::Refusal;
use crate::solve::{Outcome, Status};

/// When two puzzles count as the same.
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
}

impl Equivalence {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Puzzle => "puzzle",
            Self::Solution => "solution",
        }
    }

    /// Whether [`representative`](Self::representative) looks at a puzzle's outcome.
    pub(crate) fn needs_solution(self) -> bool {
        self == Self::Solution
    }

    /// The board that stands for a puzzle's class. A solved grid is never the form of a puzzle without a unique solution, so the two
    /// kinds of class stay apart.
    #[inline]
    pub(crate) fn representative(self, puzzle: &Board, outcome: &Outcome) -> Board {
        match (self, outcome.status, &outcome.solution) {
            (Self::Exact, ..) => *puzzle,
            (Self::Solution, Status::Unique, Some(solution)) => solution.canonical(),
            _ => puzzle.canonical(),
        }
    }
}

/// A whole board in 270 bits: each three cells are a decimal number in ten bits. The low bytes of
/// the 27 numbers come first, then their high two bits, four to a byte.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key([u8; 34]);

impl From<Board> for Key {
    #[inline]
    fn from(board: Board) -> Self {
        let mut bytes = [0; 34];
        for (index, cells) in board.0.as_chunks::<3>().0.iter().enumerate() {
            let number = cells.iter().fold(0, |number, &cell| number * 10 + u16::from(cell));
            let [low, high] = number.to_le_bytes();
            bytes[index] = low;
            bytes[27 + index / 4] |= high << (index % 4 * 2);
        }
        Self(bytes)
    }
}

/// Keys are stored in blocks of this many, so that growing never copies them.
const BLOCK: usize = 1 << 14;

/// Keys, numbered in order of arrival.
///
/// A key takes 34 bytes, and its number 6 to 12 in the table. With the keys in the table itself,
/// each would take 120 while that doubles.
#[derive(Default)]
pub(crate) struct Classes {
    blocks: Vec<Vec<Key>>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Classes {
    pub(crate) fn len(&self) -> usize {
        self.numbers.len()
    }

    /// Adds a key, or else gives the number that it already has.
    pub(crate) fn insert(&mut self, key: Key) -> Result<Option<usize>, Refusal> {
        let hash = self.hasher.hash_one(key);
        if let Some(&number) =
            self.numbers.find(hash, |&number| *stored(&self.blocks, number) == key)
        {
            return Ok(Some(number as usize));
        }
        let count = self.len();
        let number = self.make_room().ok_or(Refusal::NoRoom { puzzles: count })?;
        self.blocks[count / BLOCK].push(key);
        self.numbers.insert_unique(hash, number, hash_by_number(&self.blocks, &self.hasher));
        Ok(None)
    }

    /// The number for one more key, if there is memory for it.
    fn make_room(&mut self) -> Option<u32> {
        let Self { blocks, numbers, hasher } = self;
        let count = numbers.len();
        if count == blocks.len() * BLOCK {
            let mut block = Vec::new();
            block.try_reserve_exact(BLOCK).ok()?;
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

fn stored(blocks: &[Vec<Key>], number: u32) -> &Key {
    &blocks[number as usize / BLOCK][number as usize % BLOCK]
}

fn hash_by_number(blocks: &[Vec<Key>], hasher: &DefaultHashBuilder) -> impl Fn(&u32) -> u64 {
    |&number| hasher.hash_one(stored(blocks, number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_that_differ_in_any_three_cells_are_told_apart_and_found_again() {
        let boards = (0..27).flat_map(|group| {
            (1..1000).map(move |number: u16| {
                let mut board = Board::EMPTY;
                board.0.as_chunks_mut().0[group] =
                    [100, 10, 1].map(|unit| (number / unit % 10) as u8);
                board
            })
        });
        let mut classes = Classes::default();
        for board in boards.clone() {
            assert_eq!(classes.insert(board.into()).unwrap(), None);
        }
        assert!(classes.len() > BLOCK);
        for (number, board) in boards.enumerate() {
            assert_eq!(classes.insert(board.into()).unwrap(), Some(number));
        }
    }
}
