//! A puzzle's neighbours: the puzzles with one solution that differ from it in a clue or two.

use super::completions::{Completions, completions};
use crate::board::{ANY_DIGIT, Board, Candidates, CellSet, Genre, IndexSet};
use crate::generate::random::Stream;
use crate::shuffle::below;
use crate::solve::{Solver, Start, Verdict};
use crate::stop::{NEVER, unstopped};

/// A puzzle with one solution, and those of its clues that may be redundant.
pub(super) struct Draft {
    pub(super) puzzle: Board,
    pub(super) suspects: CellSet,
}

/// A puzzle with one of its clues taken away.
struct Gap {
    cell: usize,
    board: Board,
    completions: Completions,
}

/// The puzzles that have another clue in place of one of a minimal `puzzle`'s, and some that have
/// two in place of one: those that follow from so many random `additions`. Each is made minimal.
pub(super) fn exchanges(
    solver: Solver,
    puzzle: &Board,
    additions: usize,
    rng: &mut Stream,
) -> Vec<Board> {
    let cells = CellSet::filled_in(&puzzle.0);
    let boards: Vec<Board> = cells.map(|cell| without(puzzle, cell)).collect();
    let gaps: Vec<Gap> = (cells.zip(&boards).zip(completions(solver, &boards)))
        .map(|((cell, &board), completions)| Gap { cell, board, completions })
        .collect();
    let mut drafts = one_for_one(&gaps);
    drafts.retain(|draft| draft.puzzle != *puzzle);
    drafts.extend(two_for_one(solver, &gaps, additions, rng));
    minimize(solver, drafts, rng)
}

fn one_for_one(gaps: &[Gap]) -> Vec<Draft> {
    let fill = |gap: &Gap, clue: usize| {
        // If the new clue cannot stand in for an old one, it cannot stand in for two.
        let is_suspect = |old: &&Gap| old.cell != gap.cell && !old.completions.ambiguous.has(clue);
        let suspects = gaps.iter().filter(is_suspect).map(|old| old.cell).collect();
        Draft { puzzle: with(&gap.board, clue), suspects }
    };
    gaps.iter()
        .flat_map(|gap| gap.completions.unique.numbers().map(move |clue| fill(gap, clue)))
        .collect()
}

fn two_for_one(solver: Solver, gaps: &[Gap], additions: usize, rng: &mut Stream) -> Vec<Draft> {
    let add_at_random = |_| {
        let gap = &gaps[below(rng, gaps.len())];
        let clues: Vec<usize> = partial_clues(gap).collect();
        Some((gap, with(&gap.board, *clues.get(below(rng, clues.len()))?)))
    };
    let (gaps, boards): (Vec<&Gap>, Vec<Board>) = (0..additions).filter_map(add_at_random).unzip();
    let mut drafts = Vec::new();
    for ((gap, board), completions) in gaps.iter().zip(&boards).zip(completions(solver, &boards)) {
        let suspects = CellSet::filled_in(&gap.board.0);
        let clues = partial_clues(gap).filter(|&clue| completions.unique.has(clue));
        drafts.extend(clues.map(|clue| Draft { puzzle: with(board, clue), suspects }));
    }
    drafts
}

/// The candidates that rule out some of a gap's solutions, and leave several.
fn partial_clues(gap: &Gap) -> impl Iterator<Item = usize> {
    let Completions { unique, ambiguous } = &gap.completions;
    let has_rival = |cell: usize| !(unique.0[cell] | ambiguous.0[cell]).is_power_of_two();
    ambiguous.numbers().filter(move |clue| has_rival(clue / 9))
}

/// The puzzles that have other digits in one or two of the cells of `puzzle`'s clues.
pub(super) fn on_same_cells(solver: Solver, puzzle: &Board) -> Vec<Board> {
    let changes = |board: Board, cell: usize| {
        let own = 1u16 << puzzle.0[cell];
        let taken = CellSet::peers_of(cell).fold(own, |taken, peer| taken | 1 << board.0[peer]);
        let digits = (1..=9).filter(move |digit| taken >> digit & 1 == 0);
        digits.map(move |digit: usize| with(&board, 9 * cell + digit - 1))
    };
    let (mut boards, mut cells) = (Vec::new(), CellSet::filled_in(&puzzle.0));
    while let Some(first) = cells.next() {
        boards.extend(changes(*puzzle, first));
        for second in cells {
            let changed = changes(without(puzzle, second), first);
            boards.extend(changed.flat_map(|board| changes(board, second)));
        }
    }
    only_unique(solver, boards)
}

/// Those of the boards that have one solution.
pub(super) fn only_unique(solver: Solver, mut boards: Vec<Board>) -> Vec<Board> {
    let mut verdicts = verdicts(solver, 2, boards.iter().map(Start::Clues));
    boards.retain(|_| verdicts.next().is_some_and(|verdict| verdict.count == 1));
    boards
}

/// Tests all suspects at once, removes one redundant clue from each puzzle, and starts over.
pub(super) fn minimize(solver: Solver, mut drafts: Vec<Draft>, rng: &mut Stream) -> Vec<Board> {
    // A clue is redundant if no solution has another digit in its cell.
    let denial = |puzzle: &Board, cell: usize| {
        let mut state = Candidates::from(puzzle);
        state.0[cell] ^= ANY_DIGIT;
        state
    };
    while drafts.iter().any(|draft| !draft.suspects.is_empty()) {
        let denials: Vec<Candidates> = (drafts.iter())
            .flat_map(|draft| draft.suspects.map(|cell| denial(&draft.puzzle, cell)))
            .collect();
        let mut counts =
            verdicts(solver, 1, denials.iter().map(Start::Candidates)).map(|it| it.count);
        for Draft { puzzle, suspects } in &mut drafts {
            *suspects = suspects.filter(|_| counts.next() == Some(0)).collect();
            if let Some(cell) = suspects.clone().nth(below(rng, suspects.len())) {
                (*puzzle, *suspects) = (without(puzzle, cell), *suspects - CellSet::only(cell));
            }
        }
    }
    drafts.into_iter().map(|draft| draft.puzzle).collect()
}

/// What each state has, up to `limit` solutions.
pub(super) fn verdicts<'a>(
    solver: Solver,
    limit: u64,
    starts: impl ExactSizeIterator<Item = Start<'a>>,
) -> std::vec::IntoIter<Verdict> {
    unstopped(solver.verdicts(Genre::CLASSIC, limit, starts, NEVER)).into_iter()
}

fn without(board: &Board, cell: usize) -> Board {
    let mut board = *board;
    board.0[cell] = 0;
    board
}

/// The board with the candidate of this [number](Candidates::numbers) as a clue.
fn with(board: &Board, candidate: usize) -> Board {
    let mut board = *board;
    board.0[candidate / 9] = (candidate % 9) as u8 + 1;
    board
}
