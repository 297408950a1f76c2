//! The manual's recipes give what they promise.
#![cfg(all(feature = "cli", unix))]

mod support;

use std::collections::HashSet;

use gridmill::Board;
use support::command::Sandbox;
use support::{oracle, puzzles};

/// Runs the first script of a page.
fn follow(page: &str) -> Sandbox {
    let script = page.split("```sh\n").nth(1).unwrap().split("```").next().unwrap();
    let sandbox = Sandbox::new();
    sandbox.shell(&format!("set -e\n{script}")).expect(0, &[]);
    sandbox
}

#[test]
fn the_book_has_200_symmetric_puzzles_in_five_rising_levels() {
    let sandbox = follow(include_str!("../docs/book.md"));
    let (mut forms, mut hardest_so_far) = (HashSet::new(), 0.0);
    for level in 1..=5 {
        let table = sandbox.text(&format!("level{level}.csv"));
        let ratings = table.lines().skip(1).map(|row| {
            let (puzzle, board) = (&row[..81], row[..81].parse::<Board>().unwrap());
            assert!(puzzles::has_symmetry(puzzle, "rotate180") && forms.insert(board.canonical()));
            assert_eq!(oracle::solutions(puzzle, 2).len(), 1);
            board.rate().unwrap().rating.to_f64()
        });
        let ratings: Vec<f64> = ratings.collect();
        assert!(ratings.iter().all(|&rating| rating > hardest_so_far));
        hardest_so_far = ratings.into_iter().fold(0.0, f64::max);
    }
    assert_eq!(forms.len(), 200);
    assert!(String::from_utf8_lossy(&sandbox.read("book.pdf")).contains("/Count 67"));
}

#[test]
fn the_training_set_is_rated_solved_augmented_and_free_of_leaks() {
    let sandbox = follow(include_str!("../docs/training-set.md"));
    assert_eq!(sandbox.json("audit.json")["leaked"], 0);

    let [train, test] = [("train.csv", 10), ("test.csv", 1)].map(|(name, copies)| {
        let mut table = csv::Reader::from_path(sandbox.path(name)).unwrap();
        assert_eq!(table.headers().unwrap(), vec!["source", "question", "answer", "rating"]);
        let rows: Vec<[String; 4]> = table.deserialize().map(Result::unwrap).collect();
        for [source, question, answer, rating] in rows.iter().step_by(29) {
            assert!(source == "gridmill" && oracle::is_solution(question, answer));
            assert_eq!(
                question.parse::<Board>().unwrap().rate().unwrap().rating.to_string(),
                *rating
            );
        }
        let forms: HashSet<Board> =
            rows.iter().map(|row| row[1].parse::<Board>().unwrap().canonical()).collect();
        assert_eq!(rows.len(), copies * forms.len());
        forms
    });
    assert_eq!(train.len() + test.len(), 1000);
    assert!((70..130).contains(&test.len()) && train.is_disjoint(&test));
}
