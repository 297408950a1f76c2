//! Boards that hide a contradiction, on which a plain search would run for hours.
//!
//! Each is unsolvable by the argument in its comment. Work is bounded in guesses, not in time.
#![cfg(feature = "cli")]

use std::array;

use crate::support::command::Sandbox;
use crate::support::oracle;
use crate::support::puzzles::HIDDEN_CONTRADICTION;
use gridmill::{Board, Digit, Location, Transform};

/// Far more than any engine needs, and far fewer than a search that thrashes makes. Most
/// are made on all the lanes at once, at a tenth of the usual cost.
const MOST_GUESSES: u64 = 200_000;

const ENGINES: [&str; 5] = ["auto", "scalar", "speculate", "dlx", "color"];

/// Whether a row and a column, from 0, may hold a digit, from 1.
type Marks = fn(usize, usize, usize) -> bool;

const UNSOLVABLE: [Marks; 7] = [
    // Five cells of a box have four digits.
    |row, column, digit| !(row < 3 && column < 3 && (row + column) % 2 == 0 && digit > 4),
    // Five digits have four places in a row.
    |row, column, digit| !(row == 4 && column % 2 == 0 && digit <= 5),
    // In five rows, the ones have four columns.
    |row, column, digit| !(digit == 1 && row % 2 == 0 && column % 2 == 0),
    // Three cells of a row have two digits, among many other cells with two.
    |row, column, digit| match (row, column) {
        (8, 0 | 4 | 8) => digit > 7,
        (..6, _) => [0, 1].map(|step| (row * 3 + row / 3 + column + step) % 9 + 1).contains(&digit),
        _ => true,
    },
    // The 16 corner cells hold the same digits as the ring around the middle box. But nine of the
    // first have a digit up to 4, and nine of the others have not.
    |row, column, digit| {
        let is_ring = |line| (2..7).contains(&line);
        let is_middle = |line| (3..6).contains(&line);
        match (is_ring(row), is_ring(column)) {
            (false, false) if (row + column) % 2 == 0 || (row, column) == (0, 1) => digit <= 4,
            (true, true) if is_middle(row) && is_middle(column) => true,
            (true, true) if (row + column) % 2 == 0 || (row, column) == (2, 3) => digit > 4,
            _ => true,
        }
    },
    // Four rows and five columns cross in as many of the digits up to 4 as the other lines do. But
    // the first crossings have at least twelve, and the others at most eleven.
    |row, column, digit| match (row % 2, column % 2) {
        (1, 0) if (row / 2 + column / 2) % 5 < 3 => digit <= 4,
        (0, 1) if (row / 2 + column / 2) % 5 < 2 || (row, column) == (0, 7) => digit > 4,
        _ => true,
    },
    // A diagonal of each of four boxes has three digits, and one of the four runs the other way.
    |row, column, digit| {
        let is_turned = row >= 3 && column >= 3;
        let diagonal = if is_turned { 2 - row % 3 } else { row % 3 };
        !(row < 6 && column < 6 && column % 3 == diagonal && digit > 3)
    },
];

/// The 729 characters of some pencilmarks, in disguise.
fn disguised(allows: impl Fn(usize, usize, usize) -> bool, copy: u64) -> String {
    let transform = Transform::seeded(1, 0, copy);
    let digits: [Digit; 9] = array::from_fn(|index| Digit::new(index as u8 + 1).unwrap());
    let marks = |location| {
        let source: Location = transform.location(location);
        digits.map(|digit| {
            let is_allowed =
                allows(source.row(), source.column(), transform.digit(digit).get().into());
            if is_allowed { char::from(b'0' + digit.get()) } else { '.' }
        })
    };
    Location::all().flat_map(marks).collect()
}

fn unsolvable_boards() -> Vec<String> {
    let clues: Board = HIDDEN_CONTRADICTION.parse().unwrap();
    let copies = |copy| {
        let clues = Transform::seeded(1, 0, copy).apply(&clues).to_string();
        UNSOLVABLE.map(|marks| disguised(marks, copy)).into_iter().chain([clues])
    };
    (0..4).flat_map(copies).collect()
}

/// The rows of a command's CSV, without the header.
fn rows(command: &str, boards: &[String]) -> Vec<Vec<String>> {
    let command = format!("{command} -q -j4 --format csv");
    let output = Sandbox::new().feed(&command, boards.join("\n")).expect(0, &[]).stdout;
    let rows: Vec<Vec<_>> =
        output.lines().skip(1).map(|row| row.split(',').map(String::from).collect()).collect();
    assert_eq!(rows.len(), boards.len(), "{command}");
    rows
}

fn every_solve() -> impl Iterator<Item = String> {
    ENGINES.into_iter().flat_map(|engine| {
        ["", " --first", " --random-order 5"].map(|flags| {
            format!("solve --engine {engine}{flags} --columns status,guesses,solution")
        })
    })
}

#[test]
fn every_engine_finds_a_hidden_contradiction() {
    let boards = unsolvable_boards();
    for command in every_solve() {
        for (row, board) in rows(&command, &boards).iter().zip(&boards) {
            assert_eq!(row[0], "unsolvable", "{command}: {board}");
            assert!(row[1].parse::<u64>().unwrap() < MOST_GUESSES, "{command}: {row:?} {board}");
        }
    }
}

/// Each contradiction has a way out, which a search closes with an early guess and does not notice.
#[test]
fn every_engine_finds_the_way_out() {
    let loosen = |copy: u64| {
        let (marks, cell) = [(0, (0, 0)), (1, (4, 0)), (2, (0, 0)), (6, (0, 0))][copy as usize % 4];
        let allows = |r, c, digit| (r, c) == cell || UNSOLVABLE[marks](r, c, digit);
        disguised(allows, copy)
    };
    let boards: Vec<String> = (0..24).map(loosen).collect();
    for command in every_solve() {
        for (row, board) in rows(&command, &boards).iter().zip(&boards) {
            assert!(oracle::is_solution(&".".repeat(81), &row[2]), "{command}: {board}");
            let is_allowed = |(cell, digit)| board[9 * cell..][..9].contains::<char>(digit);
            assert!(row[2].char_indices().all(is_allowed), "{command}: {board}");
            assert!(row[1].parse::<u64>().unwrap() < MOST_GUESSES, "{command}: {row:?} {board}");
        }
    }
    assert!(rows("count --limit 500 --columns count", &boards).iter().all(|row| row == &["500"]));
}

#[test]
fn counting_listing_and_comparing_find_it_too() {
    let boards = unsolvable_boards();
    assert!(rows("count --columns count", &boards).iter().all(|row| row == &["0"]));
    let sandbox = Sandbox::with("boards.txt", boards.join("\n"));
    assert_eq!(sandbox.run("count -q --list boards.txt").expect(0, &[]).stdout, "");
    // It fails if two strategies disagree.
    sandbox.run("compare -q -j4 --repeats 1 boards.txt").expect(0, &[]);
}
