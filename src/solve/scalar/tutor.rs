//! Lets a [`Learner`] help a walk that thrashes.
//!
//! Neither search is always the better one. The learner finds a hidden contradiction at once, but
//! where there is nothing to learn, the walk is thirty times as fast. So they take turns, and each
//! continues where it paused. The turns take about equal time at first, and the walk's grow longer
//! while the learner has no result.

use std::collections::VecDeque;
use std::task::Poll;

use super::node::{Expansion, Node, Order};
use crate::board::Board;
use crate::solve::learn::Learner;
use crate::solve::search::Start;

/// The lengths of turns, in dead ends: the learner's, the walk's shortest, and the walk's longest.
const LEARNER_TURN: u64 = 16;
const WALK_TURN: u32 = 512;
const LONGEST_WALK_TURN: u32 = 4 * WALK_TURN;

/// A learner is best at proving that there is no solution. One that has found this many solutions
/// is replaced by a new one, on fewer nodes.
const MOST_SOLUTIONS: u32 = 16;

/// Leading the walk to a learner's solution adds waiting nodes. It is not done once this many wait.
const MOST_WAITING: usize = 256;

#[derive(Clone)]
pub(super) struct Tutor {
    takeover: Option<Box<Takeover>>,
    /// How many of the newest waiting nodes the next learner takes on.
    span: usize,
    /// The dead ends that are left of the walk's turn.
    turn: u32,
}

/// A learner at work on the union of some nodes.
#[derive(Clone)]
struct Takeover {
    learner: Learner,
    scope: Node,
    solutions: u32,
    /// The length of the walk's next turn.
    walk_turn: u32,
}

impl Tutor {
    pub(super) const NEW: Self = Self { takeover: None, span: usize::MAX, turn: 0 };

    /// Call this at each dead end of a walk that thrashes. If it is the learner's turn, it may drop
    /// waiting nodes that have no solution, or put a solved node at the back, to be visited next.
    /// No solution is lost or repeated. Returns the number of guesses made.
    #[cold]
    pub(super) fn help(&mut self, waiting: &mut VecDeque<Node>) -> u64 {
        if self.turn > 0 {
            self.turn -= 1;
            return 0;
        }
        let Some(mut takeover) = self.takeover_of(waiting) else { return 0 };
        let mut guesses = 0;
        match takeover.learner.next_within(LEARNER_TURN, &mut guesses) {
            Poll::Pending => {
                self.turn = takeover.walk_turn;
                takeover.walk_turn = LONGEST_WALK_TURN.min(self.turn + WALK_TURN / 2);
                self.takeover = Some(takeover);
            }
            // Every solution in the scope has been visited.
            Poll::Ready(None) => {
                waiting.retain(|node| !takeover.scope.contains(node));
                self.span = self.span.saturating_mul(2);
            }
            Poll::Ready(Some(solution)) => {
                takeover.solutions += 1;
                if takeover.solutions < MOST_SOLUTIONS && waiting.len() < MOST_WAITING {
                    reach(&solution.to_board().expect("the scope is 9x9"), waiting);
                    self.takeover = Some(takeover);
                } else {
                    self.span = self.span.min(waiting.len()).div_ceil(2);
                    self.turn = WALK_TURN;
                }
            }
        }
        guesses
    }

    /// The takeover that is under way, or a new one if the walk has left its scope.
    fn takeover_of(&mut self, waiting: &VecDeque<Node>) -> Option<Box<Takeover>> {
        let newest = waiting.back()?;
        self.takeover.take().filter(|takeover| takeover.scope.contains(newest)).or_else(|| {
            let scope = waiting.iter().rev().take(self.span).copied().reduce(Node::union)?;
            let learner = Learner::new(scope.candidates().into());
            Some(Box::new(Takeover { learner, scope, solutions: 0, walk_turn: WALK_TURN }))
        })
    }
}

/// Splits the node that has this solution, if one is still waiting, until it is solved.
fn reach(solution: &Board, waiting: &mut VecDeque<Node>) {
    let solved = Node::new(Start::Clues(solution));
    let place = waiting.iter().position(|node| node.contains(&solved));
    let Some(mut node) = place.and_then(|place| waiting.remove(place)) else { return };
    while let Expansion::Guess(nearer) = node.expand(&Order::Towards(*solution)) {
        waiting.push_back(std::mem::replace(&mut node, nearer));
    }
    waiting.push_back(node);
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::samples;
    use crate::solve::Solver;

    /// The learner gets a turn at every dead end, and the count comes from the lane kernel.
    #[test]
    fn no_solution_is_lost_or_repeated() {
        let mut most = 0;
        for (index, mut puzzle) in samples::typical().take(60).enumerate() {
            for _ in 0..index % 3 {
                puzzle.set(puzzle.filled_locations().next().unwrap(), None);
            }
            let (start, expected) = (Start::Clues(&puzzle), Solver::count_on_lanes(&puzzle));

            let (mut waiting, mut tutor) = (VecDeque::from([Node::new(start)]), Tutor::NEW);
            let mut found = HashSet::new();
            while let Some(mut node) = waiting.pop_back() {
                match node.expand(&Order::Lowest) {
                    Expansion::Guess(tried) => waiting.extend([node, tried]),
                    Expansion::Solved => {
                        assert!(node.board().solves(&puzzle) && found.insert(node.board()));
                    }
                    Expansion::DeadEnd => {
                        tutor.turn = 0;
                        tutor.help(&mut waiting);
                    }
                }
            }
            assert_eq!(found.len() as u64, expected, "{puzzle}");
            most = most.max(expected);
        }
        assert!(most > 10 * u64::from(MOST_SOLUTIONS));
    }
}
