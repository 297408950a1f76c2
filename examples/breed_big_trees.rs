//! Prints puzzles that take a long search, as in `datasets/big-trees.txt`.
//!
//! Each starts as a random minimal puzzle, and moves one clue at a time for as long as that makes
//! the search no shorter. These puzzles are hard for a solver, and not always for people.

use gridmill::rand_core::{Rng, SeedableRng};
use gridmill::{Board, Digit, Engine, Generator, Location, Solver, Status, Transform};
use rand_xoshiro::Xoshiro256PlusPlus;

const PUZZLES: u64 = 60;
const MOVES: usize = 150;

/// The guesses in the easiest of a few disguises, so that no accident of orientation counts.
fn effort(puzzle: &Board) -> u64 {
    let solver = Solver::new().engine(Engine::Scalar);
    let disguises = (0..2).map(|copy| Transform::seeded(0, 0, copy).apply(puzzle));
    disguises.chain([*puzzle]).map(|disguise| solver.solve(&disguise).guesses).min().unwrap_or(0)
}

/// The unique puzzles that have another clue in place of the one at `taken`.
fn neighbours(puzzle: &Board, taken: Location) -> Vec<Board> {
    let mut base = *puzzle;
    base.set(taken, None);
    let with = |location: Location, digit: Digit| {
        let mut board = base;
        board.set(location, Some(digit));
        board
    };
    let places = base.empty_locations();
    let all: Vec<Board> = places
        .flat_map(|at| base.candidates(at).iter().map(move |digit| with(at, digit)))
        .collect();
    let outcomes = Solver::new().solve_batch(&all);
    let unique = all.into_iter().zip(outcomes).filter(|(_, found)| found.status == Status::Unique);
    unique.map(|(board, _)| board).collect()
}

fn main() -> Result<(), gridmill::GenerateError> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for made in Generator::new(6).puzzles(0..PUZZLES)? {
        let mut puzzle = made.puzzle;
        for _ in 0..MOVES {
            let clues: Vec<Location> = puzzle.filled_locations().collect();
            let taken = clues[random.next_u32() as usize % clues.len()];
            puzzle = neighbours(&puzzle, taken).into_iter().max_by_key(effort).unwrap_or(puzzle);
        }
        println!("{puzzle}");
    }
    Ok(())
}
