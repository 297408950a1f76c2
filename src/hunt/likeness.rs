//! Keeps the finds from given starts apart. A find keeps many clues of its start, so starts that
//! repeat or are alike would give finds that give each other away.

use std::collections::VecDeque;

use crate::board::Board;

/// So many finds are kept, which bounds the memory and the time of a comparison.
const MOST_KEPT: usize = 1 << 16;

/// The latest of some finds.
#[derive(Clone, Default, Debug)]
#[cfg_attr(feature = "batch", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Shunned(VecDeque<Board>);

impl Shunned {
    pub(super) fn add(&mut self, find: Board) {
        if self.0.len() == MOST_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(find);
    }

    /// Those that a walk from `start` is likely to come close to. Strangers share about one clue.
    pub(super) fn near(&self, start: &Board) -> Self {
        let is_near = |find: &Board| 4 * shared_clues(find, start) > find.clue_count();
        Self(self.0.iter().copied().filter(is_near).collect())
    }

    /// The [`excess`] of a puzzle over the find that is most like it.
    pub(super) fn excess(&self, puzzle: &Board) -> usize {
        self.0.iter().map(|find| excess(puzzle, find)).max().unwrap_or(0)
    }
}

/// How many more than half of its clues a puzzle shares with another. If any, it is *like* that one.
pub(super) fn excess(puzzle: &Board, other: &Board) -> usize {
    shared_clues(puzzle, other).saturating_sub(puzzle.clue_count() / 2)
}

fn shared_clues(one: &Board, other: &Board) -> usize {
    let shared = one.0.iter().zip(&other.0).map(|(one, other)| (*one > 0) & (one == other));
    shared.map(u8::from).sum::<u8>().into()
}
