//! Transforms and the canonical form, against a brute force over all 3,359,232 layouts.

mod sizes;

use std::array;
use std::collections::HashMap;

use crate::support::puzzles::{self, UNIQUE, UNIQUE_SOLUTION};
use crate::support::{minlex, oracle};
use gridmill::{Board, Digit, Location, Transform};
use proptest::prelude::*;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// A board with the digit `value(row, column)` in each cell, or a blank for 0.
fn drawn(value: impl Fn(usize, usize) -> usize) -> String {
    (0..81).map(|cell| value(cell / 9, cell % 9).to_string().replace('0', ".")).collect()
}

#[track_caller]
fn check_form(text: &str) {
    let expected = minlex::form(text);
    for copy in 0..8 {
        let disguised = Transform::seeded(1, 0, copy).apply(&board(text));
        assert_eq!(disguised.canonical().to_string(), expected, "{disguised}");
        let transform = disguised.canonical_transform();
        let mut labels: Vec<Digit> = Digit::all().map(|digit| transform.digit(digit)).collect();
        labels.sort();
        assert!(labels.into_iter().eq(Digit::all()));
    }
}

#[test]
fn boards_with_many_symmetries_have_their_form() {
    let shifted = |row: usize, column: usize| (row * 3 + row / 3 + column) % 9 + 1;
    let boards = [
        drawn(|_, _| 0),
        drawn(|_, _| 5),
        drawn(|row, _| row + 1),
        drawn(|row, column| if row < 8 { row + 1 } else { column + 1 }),
        drawn(|row, column| usize::from(row == column)),
        drawn(|row, column| if row == column { row + 1 } else { 0 }),
        drawn(|row, column| if row == 4 { column + 1 } else { 0 }),
        drawn(|row, column| (row + column) % 9 + 1),
        drawn(|row, column| (row + column) % 2),
        drawn(shifted),
        drawn(|row, column| if row / 3 == column / 3 { shifted(row, column) } else { 0 }),
        drawn(|row, column| if row == column { 0 } else { shifted(row, column) }),
    ];
    boards.iter().for_each(|text| check_form(text));
}

proptest! {
    #![proptest_config(puzzles::seeded(8))]

    #[test]
    fn puzzles_and_grids_have_their_form(puzzle in puzzles::puzzle(), grid in puzzles::grid()) {
        check_form(&puzzle);
        check_form(&grid);
    }

    #[test]
    fn scattered_digits_have_their_form(
        digits in prop::collection::vec((0..81usize, 1..=9usize), 1..14),
        noise in prop::collection::vec(0..4usize, 81),
    ) {
        let digits: HashMap<usize, usize> = digits.into_iter().collect();
        check_form(&drawn(|row, column| digits.get(&(row * 9 + column)).copied().unwrap_or(0)));
        check_form(&drawn(|row, column| noise[row * 9 + column]));
    }

    #[test]
    fn a_disguise_keeps_the_form(disguised in puzzles::disguise(UNIQUE)) {
        prop_assert_eq!(board(&disguised).canonical(), board(UNIQUE).canonical());
    }
}

#[test]
fn a_transform_keeps_the_rules_and_says_where_things_go() {
    let (puzzle, solution) = (board(UNIQUE), board(UNIQUE_SOLUTION));
    assert_eq!(Transform::default().apply(&puzzle), puzzle);
    for copy in 0..50 {
        let transform = Transform::seeded(2, 3, copy);
        let image = transform.apply(&puzzle);
        let solutions = oracle::solutions(&image.to_string(), 2);
        assert_eq!(solutions, [transform.apply(&solution).to_string()]);
        assert_eq!(transform.inverse().apply(&image), puzzle);
        for location in Location::all() {
            let moved = image.get(transform.location(location));
            assert_eq!(moved, puzzle.get(location).map(|digit| transform.digit(digit)));
        }
    }
}

#[test]
fn random_transforms_are_uniform() {
    // Two cells of one row and box have 81 × 4 images, and two digits 9 × 8.
    let cells: [Location; 2] = array::from_fn(|column| Location::new(7, 3 + column).unwrap());
    let digits = [1, 9].map(|value| Digit::new(value).unwrap());
    let (mut places, mut labels) = (HashMap::new(), HashMap::new());
    for number in 0..40_000 {
        let transform = Transform::seeded(number % 20, number / 20 % 50, number / 1000);
        *places.entry(cells.map(|cell| transform.location(cell))).or_insert(0.0) += 1.0;
        *labels.entry(digits.map(|digit| transform.digit(digit))).or_insert(0.0) += 1.0;
    }
    for (counts, images) in
        [(places.into_values().collect::<Vec<f64>>(), 324), (labels.into_values().collect(), 72)]
    {
        assert_eq!(counts.len(), images);
        let (expected, freedom) = (40_000.0 / images as f64, images as f64 - 1.0);
        let chi_square: f64 =
            counts.iter().map(|count| (count - expected).powi(2) / expected).sum();
        assert!((chi_square - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(), "{chi_square}");
    }
}
