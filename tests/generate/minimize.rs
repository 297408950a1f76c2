//! `minimize`.

use gridmill::{Backend, Board, Minimizer};

use super::{clues, generate};
use crate::support::command::Sandbox;
use crate::support::{oracle, puzzles};

fn minimize(options: &str, input: &str) -> String {
    Sandbox::new().feed(&format!("minimize {options}"), input).expect(0, &[]).stdout
}

/// Each line holds the file of the input, the options of `minimize`, its first puzzle and
/// the CRC-32 of all. These must never change.
#[test]
fn seeds_stand_for_the_same_puzzles_as_ever() {
    for line in include_str!("../stored/minimize.tsv").lines() {
        let [input, options, first, crc] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let minimal =
            minimize(&format!("{options} {}/tests/stored/{input}", env!("CARGO_MANIFEST_DIR")), "");
        assert_eq!(&minimal[..81], first, "{line}");
        assert_eq!(format!("{:08x}", crc32fast::hash(minimal.as_bytes())), crc, "{line}");
    }
}

#[test]
fn clues_go_until_none_can() {
    for (made_with, symmetry) in [("none", "none"), ("rotate180", "rotate180"), ("none", "quad")] {
        let given = generate(&format!("-n 5 --seed 1 --stop-at 30.. --symmetry {made_with}"));
        let minimal = minimize(&format!("--symmetry {symmetry}"), &given);
        assert_eq!(minimal.lines().count(), 5);
        for (given, minimal) in given.lines().zip(minimal.lines()) {
            assert!(
                minimal.chars().zip(given.chars()).all(|(left, clue)| left == '.' || left == clue)
            );
            assert_eq!(oracle::solutions(minimal, 2), oracle::solutions(given, 2));
            assert!(oracle::is_irreducible(minimal, |cell| puzzles::orbit(cell, symmetry)));
            assert!(puzzles::has_symmetry(minimal, made_with));
        }
    }
}

#[test]
fn a_result_depends_on_the_seed_and_its_own_puzzle_alone() {
    let given = generate("-n 300 --seed 2 --stop-at 40");
    let whole = minimize("--seed 7 -j1", &given);
    for backend in Backend::supported() {
        assert!(minimize(&format!("--seed 7 -j3 --backend {backend}"), &given) == whole);
    }
    assert!(minimize("--seed 7", &given[82 * 235..]) == whole[82 * 235..]);
    assert!(minimize("--seed 8", &given) != whole);
    assert!(minimize("--seed 8", &whole) == whole);

    let boards: Vec<Board> = given.lines().take(20).map(|line| line.parse().unwrap()).collect();
    let minimizer = Minimizer::new(7);
    for ((board, made), line) in
        boards.iter().zip(minimizer.minimize_batch(&boards)).zip(whole.lines())
    {
        assert_eq!(made.unwrap().puzzle.to_string(), line);
        assert_eq!(minimizer.minimize(board), made);
    }
}

#[test]
fn a_record_that_is_not_unique_is_kept_with_its_status() {
    let (empty, clash) = (".".repeat(81), format!("{:.<81}", "11"));
    let input = format!("{empty}\n{}\n{clash}\n{}\n", &puzzles::UNIQUE[..80], puzzles::UNIQUE);
    let sandbox = Sandbox::with("in.txt", input);
    let lines = sandbox.run("minimize in.txt --stats s.json").expect(1, &["in.txt:2"]).stdout;
    let [first, second, third, last] = lines.lines().collect::<Vec<_>>()[..] else {
        panic!("{lines}")
    };
    assert_eq!(
        [first, second, third],
        [&format!("{empty} multiple"), "invalid", &format!("{clash} unsolvable")]
    );

    let removed = clues(puzzles::UNIQUE) - clues(last);
    assert!(removed > 0 && sandbox.json("s.json")["clues_removed"] == removed);
    let csv = sandbox.run("minimize in.txt --format csv").stdout;
    assert!(csv.starts_with("line,puzzle,solution,status,clues,removed,detail\n"));
    let solution = puzzles::UNIQUE_SOLUTION;
    assert!(csv.ends_with(&format!("4,{last},{solution},unique,{},{removed},\n", clues(last))));
}

#[test]
fn a_carried_level_is_named_as_the_inputs() {
    let table = format!("puzzle,Level,rating,id\n{},easy,1.2,7", puzzles::UNIQUE);
    let csv = minimize("--keep-columns --format csv", &table);
    assert!(csv.lines().next().unwrap().ends_with(",input_Level,input_rating,id"), "{csv}");
}
