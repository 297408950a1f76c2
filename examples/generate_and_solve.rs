//! Makes symmetric puzzles from a seed on all cores, and solves them again as a batch.

use gridmill::{Board, GenerateError, Generator, Solver, Symmetry};

fn main() -> Result<(), GenerateError> {
    let made = Generator::new(1).symmetry(Symmetry::Rotate180).clues(24..=28).puzzles(0..10_000)?;
    let puzzles: Vec<Board> = made.iter().map(|made| made.puzzle).collect();
    let outcomes = Solver::new().solve_batch(&puzzles);
    if let Some((puzzle, outcome)) =
        puzzles.iter().zip(&outcomes).max_by_key(|(_, outcome)| outcome.guesses)
    {
        println!(
            "Of {} puzzles, this took the most guesses, {}:\n\n{puzzle:#}",
            puzzles.len(),
            outcome.guesses
        );
    }
    Ok(())
}
