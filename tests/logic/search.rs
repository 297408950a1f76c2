//! The trace of a plain search.

use gridmill::logic::{Ending, Technique};
use gridmill::{Grid, Shape};
use serde_json::Value;

use super::grids::generator;
use crate::support::command::Sandbox;
use crate::support::puzzles;

#[test]
fn a_search_backs_out_of_exactly_its_wrong_guesses() {
    let mut backtracks = 0;
    for (size, variant, count) in [
        (6, "classic", 500),
        (9, "classic", 200),
        (6, "killer", 100),
        (6, "thermo", 100),
        (6, "non-consecutive", 50),
        (7, "jigsaw", 50),
    ] {
        for made in generator(size, variant).grid_puzzles(0..count).unwrap() {
            let trace = made.puzzle.explain_search();
            // The board before each open guess, and whether that guess is right.
            let (mut board, mut guesses) = (made.puzzle.clone(), Vec::new());
            for (index, step) in trace.steps.iter().enumerate() {
                let holds = |it: &gridmill::logic::Candidate<_>| {
                    made.solution.at(it.location) == Some(it.digit)
                };
                match step.technique() {
                    Technique::Guess => guesses.push((board.clone(), holds(&step.placements()[0]))),
                    Technique::Contradiction => {
                        assert!(guesses.iter().any(|(_, is_right)| !is_right))
                    }
                    Technique::Backtrack => {
                        assert_eq!(trace.steps[index - 1].technique(), Technique::Contradiction);
                        step.erasures().for_each(|at| board.set(at.row(), at.column(), 0).unwrap());
                        assert_eq!(board, guesses.pop().unwrap().0);
                        backtracks += 1;
                    }
                    _ => {}
                }
                if guesses.iter().all(|(_, is_right)| *is_right) {
                    assert!(
                        step.placements().iter().all(holds)
                            && !step.eliminations().iter().any(holds)
                    );
                }
                for placed in step.placements() {
                    assert_eq!(board.at(placed.location), None);
                    board
                        .set(placed.location.row(), placed.location.column(), placed.digit)
                        .unwrap();
                }
            }
            assert_eq!((trace.ending, board.cells()), (Ending::Solved, made.solution.cells()));
        }
    }
    assert!(backtracks > 200, "{backtracks}");
}

#[test]
fn a_search_ends_at_the_first_solution_or_at_its_limit() {
    assert!(Grid::empty(Shape::CLASSIC).explain_search().sheet.board().is_solved());
    let hopeless: Grid = puzzles::HIDDEN_CONTRADICTION.parse().unwrap();
    assert_eq!(hopeless.explain_search().ending, Ending::NoSolution);
    let generator = generator(9, "non-consecutive");
    let made = (0..10).flat_map(|index| generator.grid_puzzles(index..index + 1).unwrap());
    let long = made.map(|it| it.puzzle.explain_search()).find(|it| it.ending == Ending::TooHard);
    assert_eq!(long.unwrap().steps.len(), Grid::LONGEST_SEARCH);
}

#[test]
fn the_boards_of_a_search_follow_its_backtracks() {
    let run = format!(
        "explain {} --search --columns steps,boards,rating --format jsonl",
        super::NEEDS_NESTING
    );
    let row: Value = serde_json::from_str(&Sandbox::new().run(&run).expect(0, &[]).stdout).unwrap();
    let (steps, boards) = (row["steps"].as_array().unwrap(), row["boards"].as_array().unwrap());
    let back = steps.iter().position(|step| step["technique"] == "backtrack").unwrap();
    let guess = steps[..back].iter().rposition(|step| step["technique"] == "guess").unwrap();
    assert_eq!(
        (&boards[back], &steps[back]["eliminations"]),
        (&boards[guess - 1], &steps[guess]["placements"])
    );
    assert!(row["rating"].is_null());
    Sandbox::new().run("explain --search --nested").expect(2, &["cannot be used with"]);
}
