//! Solves the puzzle given as an argument, and says what is wrong with it if it is not unique.

use std::error::Error;

use gridmill::Board;

const SAMPLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle: Board = std::env::args().nth(1).as_deref().unwrap_or(SAMPLE).parse()?;
    println!("{puzzle:#}\n");
    puzzle.conflicts().for_each(|clash| println!("{clash}"));
    match puzzle.solutions().take(2).collect::<Vec<_>>()[..] {
        [] => println!("There is no solution."),
        [solution] => println!("{solution:#}"),
        [first, second, ..] => {
            let open =
                puzzle.empty_locations().filter(|&location| first[location] != second[location]);
            println!("There are several solutions. Two differ in {:?}.", open.collect::<Vec<_>>());
        }
    }
    Ok(())
}
