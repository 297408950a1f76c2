//! Finds the clues that a unique puzzle could do without.

use super::{Feed, MAX_SLOTS, Solver, Start, Verdict};
use crate::board::{Board, Candidates, Location};

impl Solver {
    /// For each of some unique puzzles, its first clue that follows from the others.
    pub(crate) fn redundant_clues(&self, puzzles: &[Board]) -> Vec<Option<Location>> {
        let clues = puzzles.iter().enumerate().flat_map(|(index, puzzle)| {
            puzzle.filled_locations().map(move |location| (index, location))
        });
        let mut feed = ClueTests {
            puzzles,
            clues,
            state: Candidates([0; 81]),
            running: [None; MAX_SLOTS],
            redundant: vec![None; puzzles.len()],
        };
        self.run(1, &mut feed);
        feed.redundant
    }
}

/// A clue is needed exactly when the puzzle has a solution with another digit in that cell.
struct ClueTests<'a, I> {
    puzzles: &'a [Board],
    clues: I,
    state: Candidates,
    running: [Option<(usize, Location)>; MAX_SLOTS],
    redundant: Vec<Option<Location>>,
}

impl<I: Iterator<Item = (usize, Location)>> Feed for ClueTests<'_, I> {
    fn start(&mut self, slot: usize) -> Option<Start<'_>> {
        let (index, location) = self.clues.find(|&(index, _)| self.redundant[index].is_none())?;
        self.running[slot] = Some((index, location));
        self.state = Candidates::from(&self.puzzles[index]);
        self.state.invert(location.index());
        Some(Start::Candidates(&self.state))
    }

    fn finish(&mut self, slot: usize, verdict: &Verdict) {
        if let (Some((index, location)), 0) = (self.running[slot], verdict.count) {
            // Tests finish out of order, but every earlier clue's test has started.
            self.redundant[index] =
                Some(self.redundant[index].map_or(location, |other| other.min(location)));
        }
    }
}
