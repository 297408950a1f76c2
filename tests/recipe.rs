//! The manual's recipes give what they promise.
#![cfg(all(feature = "cli", unix))]

use std::collections::HashSet;

use crate::support::command::Sandbox;
use crate::support::{oracle, puzzles};
use gridmill::Board;

/// Runs the scripts of a page.
fn follow(page: &str) -> Sandbox {
    let script: String =
        page.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    let sandbox = Sandbox::new();
    sandbox.shell(&format!("set -e\n{script}")).expect(0, &[]);
    sandbox
}

#[test]
fn the_book_has_rising_levels_between_a_section_for_children_and_one_of_killers() {
    let sandbox = follow(include_str!("../docs/book.md"));
    let (mut forms, mut hardest_so_far) = (HashSet::new(), 0.0);
    for level in ["easy", "medium", "hard"] {
        let lines = sandbox.run(&format!("convert {level}.csv")).stdout;
        let ratings = lines.lines().map(|puzzle| {
            let board: Board = puzzle.parse().unwrap();
            assert!(puzzles::has_symmetry(puzzle, "rotate180") && forms.insert(board.canonical()));
            assert_eq!(oracle::solutions(puzzle, 2).len(), 1);
            board.rate().unwrap().rating.to_f64()
        });
        let ratings: Vec<f64> = ratings.collect();
        assert!(ratings.iter().all(|&rating| rating > hardest_so_far));
        hardest_so_far = ratings.into_iter().fold(0.0, f64::max);
    }
    assert_eq!(forms.len(), 120);
    let book = String::from_utf8_lossy(&sandbox.read("book.pdf")).into_owned();
    // The counts are those of the pages and of the bookmarks.
    for part in ["/Count 96", "/Title (Easy)", "/Title (Medium)", "/Title (Hard)", "/Count 7"] {
        assert!(book.contains(part), "{part}");
    }
}

#[test]
fn the_training_set_is_free_of_leaks_and_scored() {
    let sandbox = follow(include_str!("../docs/training-set.md"));
    let [(train, copies), (test, puzzles)] = ["train", "test"].map(|part| {
        let table = sandbox
            .run(&format!("convert {part}.parquet --columns puzzle,solution,rating,band"))
            .stdout;
        let rows: Vec<Vec<&str>> =
            table.lines().skip(1).map(|row| row.split(',').collect()).collect();
        assert_eq!(HashSet::<&str>::from_iter(rows.iter().map(|row| row[3])).len(), 5);
        for row in rows.iter().step_by(29) {
            assert!(oracle::is_solution(row[0], row[1]));
            assert_eq!(row[0].parse::<Board>().unwrap().rate().unwrap().rating.to_string(), row[2]);
        }
        let solutions = rows.iter().map(|row| row[1].parse::<Board>().unwrap().canonical());
        (solutions.collect::<HashSet<_>>(), rows.len())
    });
    assert!(train.is_disjoint(&test) && copies / 10 + puzzles == 300);
    sandbox.run("dedup test.parquet --against train.parquet").expect(0, &["\n0 leaked"]);
    let scores = sandbox.json("scores.json");
    assert!(
        scores["groups"]["easy"]["accuracy"] == 1.0 && scores["groups"]["hard"]["correct"] == 0
    );
}

#[test]
fn traces_are_the_same_on_every_run() {
    let [first, second] =
        [(); 2].map(|()| follow(include_str!("../docs/traces.md")).text("traces.jsonl"));
    assert!(first == second && first.lines().count() == 20);
}
