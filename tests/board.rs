//! The `Board` API against a plain backtracker and published facts.

mod grid;

use std::collections::HashSet;

use crate::support::oracle;
use crate::support::puzzles::{self, UNIQUE, UNIQUE_SOLUTION};
use gridmill::rand_core::SeedableRng;
use gridmill::{Board, Digit, DigitSet, Location, ParseBoardError, Solver};
use proptest::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn with_cell(puzzle: &str, cell: usize, content: char) -> String {
    format!("{}{content}{}", &puzzle[..cell], &puzzle[cell + 1..])
}

#[test]
fn locations_know_their_units_and_peers() {
    let at = |row, column| Location::new(row, column).unwrap();
    assert_eq!(
        (Location::new(9, 0), Location::new(0, 9), Location::from_index(81)),
        (None, None, None)
    );
    assert_eq!(Location::from_index(80), Some(at(8, 8)));
    assert!(Location::all().map(Location::index).eq(0..81));
    assert_eq!([at(0, 2), at(0, 3), at(3, 2), at(8, 8)].map(Location::box_index), [0, 1, 3, 8]);
    assert!(at(4, 0).sees(at(4, 8)) && at(0, 4).sees(at(8, 4)) && at(3, 3).sees(at(5, 5)));
    assert!(!at(4, 4).sees(at(4, 4)) && !at(2, 2).sees(at(3, 3)));
    let peers: Vec<usize> = at(0, 0).peers().map(Location::index).collect();
    assert_eq!(peers, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 18, 19, 20, 27, 36, 45, 54, 63, 72]);
    assert!(
        Location::all().all(|location| location
            .peers()
            .eq(Location::all().filter(|other| other.sees(location))))
    );
}

#[test]
fn cells_are_read_and_written() {
    let (mut puzzle, corner) = (board(UNIQUE), Location::new(8, 8).unwrap());
    assert_eq!((puzzle.get(corner), puzzle[corner]), (Digit::new(9), Digit::new(9)));
    puzzle.set(corner, None);
    assert_eq!((puzzle[corner], puzzle.to_string()), (None, with_cell(UNIQUE, 80, '.')));
    assert_eq!(
        (puzzle.filled_locations().count(), puzzle.empty_locations().count(), puzzle.clue_count()),
        (29, 52, 29)
    );
    assert_eq!((Digit::new(0), Digit::new(10)), (None, None));
}

#[test]
fn parse_errors_say_where_and_what() {
    let error = |text: &str| text.parse::<Board>().unwrap_err();
    assert!(matches!(error(&UNIQUE[1..]), ParseBoardError::Length { found: 80, .. }));
    assert_eq!(
        error(&with_cell(UNIQUE, 10, 'é')).to_string(),
        "r2c2 holds 'é', which is neither a digit nor this puzzle's blank"
    );
    assert_eq!(error(&format!("{} 5", &UNIQUE[1..])), ParseBoardError::Grouping);
    assert!(matches!(
        error(&"-".repeat(81)),
        ParseBoardError::Length { .. } | ParseBoardError::Character { .. }
    ));
}

#[test]
fn the_smallest_grid_is_the_published_one() {
    let smallest =
        "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
    assert_eq!(Board::EMPTY.fill_sequential(), Some(board(smallest)));
    assert_eq!(board(&"1".repeat(81)).fill_sequential(), None);
}

#[test]
fn the_cheap_check_knows_each_of_its_reasons() {
    let without = |is_blank: &dyn Fn(usize, char) -> bool| -> String {
        UNIQUE_SOLUTION
            .char_indices()
            .map(|(cell, digit)| if is_blank(cell, digit) { '.' } else { digit })
            .collect()
    };
    for puzzle in [
        without(&|_, digit| digit > '7'),
        without(&|cell, _| [3, 5].contains(&(cell / 9))),
        without(&|cell, _| cell % 9 > 6),
    ] {
        assert!(
            board(&puzzle).cannot_be_unique() && oracle::solutions(&puzzle, 2).len() == 2,
            "{puzzle}"
        );
    }
    for puzzle in [
        without(&|_, digit| digit > '8'),
        without(&|cell, _| [2, 3].contains(&(cell / 9))),
        UNIQUE.into(),
    ] {
        assert!(!board(&puzzle).cannot_be_unique(), "{puzzle}");
    }
}

#[test]
fn iterating_escapes_sparse_traps() {
    assert_eq!(board(puzzles::HIDDEN_CONTRADICTION).solutions().next(), None);
    for puzzle in puzzles::TRAPS {
        let found: HashSet<Board> = board(puzzle).solutions().take(500).collect();
        assert_eq!(found.len(), 500);
        assert!(found.iter().all(|solution| oracle::is_solution(puzzle, &solution.to_string())));
        assert!(oracle::is_solution(puzzle, &board(puzzle).fill_sequential().unwrap().to_string()));
    }
}

#[test]
fn random_fills_reach_every_solution() {
    let puzzle = with_cell(&with_cell(UNIQUE, 22, '.'), 25, '.');
    let all: HashSet<String> = oracle::solutions(&puzzle, 1000).into_iter().collect();
    assert!((2..20).contains(&all.len()), "{}", all.len());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    assert_eq!(
        (0..400)
            .map(|_| board(&puzzle).fill_random(&mut rng).unwrap().to_string())
            .collect::<HashSet<_>>(),
        all
    );
}

#[test]
fn an_iterator_of_puzzles_is_solved_like_a_slice() {
    let puzzles: Vec<Board> =
        puzzles::long_list(40_000).lines().filter_map(|line| line.parse().ok()).collect();
    assert!(
        Solver::new().solve_iter(puzzles.iter().copied()).eq(Solver::new().solve_batch(&puzzles))
    );
    assert_eq!(Solver::new().solve_iter([]).count(), 0);
}

#[cfg(feature = "serde")]
#[test]
fn serde_forms_are_plain_and_checked() {
    use serde_json::{from_value, json, to_value};
    let (puzzle, location) = (board(UNIQUE), Location::new(0, 2).unwrap());
    let value = (
        Solver::new().solve(&puzzle),
        location,
        puzzle.candidates(location),
        gridmill::Symmetry::Rotate180,
    );
    let form = json!([{"status": "unique", "solution": UNIQUE_SOLUTION, "guesses": value.0.guesses}, 2, [1, 2, 4], "rotate180"]);
    assert_eq!(to_value(value).unwrap(), form);
    assert_eq!(value, from_value(form).unwrap());
    assert!(
        from_value::<Board>(json!("53")).is_err()
            && from_value::<Digit>(json!(10)).is_err()
            && from_value::<Location>(json!(81)).is_err()
    );
}

proptest! {
    #![proptest_config(puzzles::seeded(200))]

    #[test]
    fn text_round_trips(puzzle in puzzles::puzzle()) {
        let parsed = board(&puzzle);
        prop_assert_eq!(&parsed.to_string(), &puzzle);
        for text in [format!("{parsed:#}"), puzzle.replace('.', "0"), format!(" {puzzle}\r\n")] {
            prop_assert_eq!(board(&text), parsed);
        }
    }

    #[test]
    fn solutions_are_the_oracles(puzzle in puzzles::puzzle()) {
        let mut expected = oracle::solutions(&puzzle, 3000);
        prop_assume!(expected.len() < 3000);
        expected.sort();
        let parsed = board(&puzzle);
        let mut found: Vec<String> = parsed.solutions().map(|solution| solution.to_string()).collect();
        found.sort();
        prop_assert_eq!(&found, &expected);
        for limit in [0, 1, 5, u64::MAX] {
            prop_assert_eq!(parsed.count_solutions(limit), limit.min(expected.len() as u64));
        }
        prop_assert_eq!(parsed.has_unique_solution(), expected.len() == 1);
        prop_assert_eq!(parsed.fill_sequential(), expected.first().map(|solution| board(solution)));
        prop_assert!(!parsed.cannot_be_unique() || expected.len() != 1);
    }

    #[test]
    fn candidates_and_conflicts_follow_the_rules(puzzle in puzzles::puzzle()) {
        let (parsed, cells) = (board(&puzzle), puzzle.as_bytes());
        let sees = |a: usize, b: usize| a != b && (a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3));
        let pairs = (0..81).flat_map(|a| (a..81).map(move |b| (a, b)));
        let clashes: Vec<_> = pairs.filter(|&(a, b)| sees(a, b) && cells[a] != b'.' && cells[a] == cells[b]).collect();
        prop_assert_eq!(parsed.conflicts().map(|clash| (clash.first.index(), clash.second.index())).collect::<Vec<_>>(), &clashes[..]);
        prop_assert_eq!(parsed.is_solved(), clashes.is_empty() && !puzzle.contains('.'));
        for (cell, found) in parsed.all_candidates().into_iter().enumerate() {
            let fits = |digit: &Digit| cells[cell] == b'.' && !(0..81).any(|peer| sees(cell, peer) && cells[peer] == b'0' + digit.get());
            prop_assert_eq!(found, Digit::all().filter(fits).collect::<DigitSet>());
        }
    }
}

proptest! {
    #![proptest_config(puzzles::seeded(10))]

    #[test]
    fn cuts_take_their_shape_and_keep_the_board_unique(grid in puzzles::grid(), seed in any::<u64>()) {
        let (mut rng, mut puzzle) = (Xoshiro256PlusPlus::seed_from_u64(seed), board(&grid));
        for step in 0.. {
            let before = puzzle;
            let was_cut = match step {
                0..12 => puzzle.cut_quad(&mut rng),
                12..24 => puzzle.cut_pair(&mut rng),
                _ if puzzle.is_minimal() => break,
                _ => puzzle.cut_single(&mut rng),
            };
            let gone: Vec<Location> = Location::all().filter(|&location| before[location] != puzzle[location]).collect();
            prop_assert_eq!(was_cut, !gone.is_empty());
            let folded: HashSet<_> = gone.iter().map(|at| (at.row().abs_diff(4), at.column().abs_diff(4))).collect();
            prop_assert!(folded.len() <= 1 && gone.len() <= [4, 2, 1][(step / 12).min(2)]);
            prop_assert!(step >= 12 || puzzles::has_symmetry(&puzzle.to_string(), "quad"));
            prop_assert_eq!(oracle::solutions(&puzzle.to_string(), 2), [grid.clone()]);
        }
        prop_assert!(oracle::is_irreducible(&puzzle.to_string(), |cell| vec![cell]));
    }
}
