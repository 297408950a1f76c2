//! The measures beside the rating, against their definitions.

use gridmill::logic::{Rating, Step};
use gridmill::{Board, Generator, Status, Transform};

use super::{NEEDS_NESTING, board, rated};
use crate::support::{minlex, oracle};

/// For each cell, a bit for each digit that it may hold.
type Masks = [u16; 81];

fn masks(text: &str) -> Masks {
    let mask = |byte: u8| if byte == b'.' { 0x1ff } else { 1 << (byte - b'1') };
    std::array::from_fn(|cell| mask(text.as_bytes()[cell]))
}

/// Naked and hidden singles, or `None` for a contradiction.
fn singles(mut masks: Masks) -> Option<Masks> {
    loop {
        let before = masks;
        for (kind, n) in (0..3).flat_map(|kind| (0..9).map(move |n| (kind, n))) {
            let unit: [usize; 9] = std::array::from_fn(|at| {
                [9 * n + at, 9 * at + n, n / 3 * 27 + n % 3 * 3 + at / 3 * 9 + at % 3][kind]
            });
            for digit in (0..9).map(|digit| 1 << digit) {
                let mut places = unit.into_iter().filter(|&cell| masks[cell] & digit != 0);
                let (first, is_only) = (places.next()?, places.next().is_none());
                if is_only {
                    masks[first] = digit;
                } else if let Some(holder) = unit.into_iter().find(|&cell| masks[cell] == digit) {
                    unit.iter()
                        .filter(|&&cell| cell != holder)
                        .for_each(|&cell| masks[cell] &= !digit);
                }
            }
        }
        if masks == before {
            return (!masks.contains(&0)).then_some(masks);
        }
    }
}

fn with(mut masks: Masks, cell: usize, mask: u16) -> Masks {
    masks[cell] = mask;
    masks
}

fn trial_and_error(start: Masks, depth: usize) -> Option<Masks> {
    let mut left = singles(start)?;
    loop {
        let before = left;
        for (cell, digit) in (0..729).map(|number| (number / 9, 1 << (number % 9))) {
            let is_open = left[cell] & digit != 0 && left[cell] != digit;
            if depth > 0 && is_open && trial_and_error(with(left, cell, digit), depth - 1).is_none()
            {
                left = singles(with(left, cell, left[cell] ^ digit))?;
            }
        }
        if left == before {
            return Some(left);
        }
    }
}

/// Whether giving at most `size` more cells from `first` on lets singles reach the solution.
fn has_backdoor(start: Masks, solution: &Masks, size: usize, first: usize) -> bool {
    let left = singles(start).unwrap();
    let mut open = (first..81).filter(|&cell| size > 0 && left[cell] != solution[cell]);
    left == *solution
        || open.any(|cell| has_backdoor(with(left, cell, solution[cell]), solution, size - 1, cell))
}

#[test]
fn depth_and_backdoor_are_those_of_their_definitions() {
    let mut seen = Vec::new();
    for puzzle in rated().into_iter().map(|(puzzle, _)| puzzle).step_by(2).chain([NEEDS_NESTING]) {
        let (start, solution) = (masks(puzzle), masks(&oracle::solutions(puzzle, 1)[0]));
        let depth = (0..).find(|&depth| trial_and_error(start, depth) == Some(solution)).unwrap();
        let backdoor = (0..).find(|&size| has_backdoor(start, &solution, size, 0)).unwrap();
        assert_eq!(board(puzzle).trial_depth(), Ok(depth), "{puzzle}");
        assert_eq!(board(puzzle).backdoor_size(), Ok(backdoor), "{puzzle}");
        seen.push((depth, backdoor));
    }
    assert!([(0, 0), (1, 1), (2, 2)].iter().all(|pair| seen.contains(pair)), "{seen:?}");
}

#[test]
fn published_records_have_their_depth_and_backdoor() {
    // The Easter Monster was the first puzzle known to need three cells, and Loki depth 3.
    let monster =
        "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
    let loki = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..";
    assert_eq!((board(monster).trial_depth(), board(monster).backdoor_size()), (Ok(2), Ok(3)));
    assert_eq!(board(loki).trial_depth(), Ok(3));
}

#[test]
fn automorphisms_are_those_that_brute_force_finds() {
    // The grid with the most that there can be, and boards that keep some of them.
    let grid = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
    assert_eq!(board(grid).automorphism_count(), Ok(648));
    let without = |is_blank: fn(usize, char) -> bool| -> String {
        grid.char_indices()
            .map(|(cell, clue)| if is_blank(cell, clue) { '.' } else { clue })
            .collect()
    };
    for puzzle in [
        without(|_, clue| clue == '5'),
        without(|cell, _| cell < 9),
        without(|cell, _| cell / 9 == 4 || cell % 9 == 4),
        Generator::new(3).grid(0).to_string(),
    ] {
        let disguised = Transform::seeded(1, 2, 3).apply(&board(&puzzle));
        assert_eq!(disguised.automorphism_count(), Ok(minlex::ties(&puzzle)), "{puzzle}");
    }
}

#[test]
fn a_board_without_one_solution_has_no_measures() {
    for measure in [Board::trial_depth, Board::backdoor_size, Board::automorphism_count] {
        assert_eq!(measure(&Board::EMPTY), Err(Status::Multiple));
        assert_eq!(measure(&board("11")), Err(Status::Unsolvable));
    }
}

#[test]
fn pearl_and_diamond_are_read_from_the_first_steps() {
    let mut hard_starts = 0;
    for (puzzle, _) in rated() {
        // With the first singles filled in, a puzzle starts with something harder.
        let puzzle = *board(puzzle).explain("2.5".parse().unwrap()).sheet.board();
        let (grade, steps) = (puzzle.rate().unwrap(), puzzle.explain(Rating::NESTED).steps);
        let opening = steps.split_inclusive(|step| !step.placements().is_empty()).next();
        let pearl = opening.into_iter().flatten().map(Step::rating).max();
        assert_eq!(grade.pearl, pearl.unwrap_or(Rating::ZERO));
        assert_eq!(grade.diamond, steps.first().map_or(Rating::ZERO, Step::rating));
        hard_starts += usize::from(grade.diamond < grade.pearl);
    }
    assert!(hard_starts > 10);
}
