//! Solves a variant on each line of standard input: an f-puzzles object, a link, a Solo game ID, or
//! cells after names such as `x:`. Writes the status, the solution and the number of guesses.

use std::error::Error;
use std::io;

use gridmill::{Grid, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let mut puzzles = Vec::new();
    for (number, line) in (1..).zip(io::stdin().lines()) {
        puzzles.push(line?.parse::<Grid>().map_err(|error| format!("line {number}: {error}"))?);
    }
    for outcome in Solver::new().solve_batch(&puzzles) {
        let solution = outcome.solution.map(|grid| grid.to_string()).unwrap_or_default();
        println!("{}\t{solution}\t{}", outcome.status, outcome.guesses);
    }
    Ok(())
}
