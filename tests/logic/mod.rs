//! Steps, ratings, and the commands that show them.

mod commands;
mod grids;
mod hints;
mod measures;
mod nested;
mod replay;
mod search;

use std::collections::BTreeSet;

use crate::support::{oracle, puzzles};
use gridmill::logic::{
    DeadEnd, Difficulty, Ending, Explanation, Rating, Step, Technique, Worksheet,
};
use gridmill::{Board, Generator, Location, Status};
use proptest::prelude::*;
use replay::{Replay, mark};

/// Arto Inkala's "AI Escargot", which is published with a rating of 10.5.
const NEEDS_NESTING: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

/// Puzzles, each with the rating that Sudoku Explainer gives it.
fn rated() -> Vec<(&'static str, Rating)> {
    let lines = include_str!("rated.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| (&line[..81], line[82..].parse().unwrap())).collect()
}

fn board(text: &str) -> Board {
    format!("{text:.<81}").parse().unwrap()
}

fn rating(text: &str) -> Rating {
    text.parse().unwrap()
}

/// Replays an explanation against the oracle, and gives its steps.
fn check_explanation(puzzle: &str, max_rating: Rating) -> Vec<Step> {
    let steps = check_steps(puzzle, board(puzzle).explain(max_rating));
    assert!(steps.iter().all(|step| step.rating() <= max_rating));
    steps
}

fn check_steps(puzzle: &str, explanation: Explanation) -> Vec<Step> {
    let solutions = oracle::solutions(puzzle, 50);
    let mut replay = Replay::new(puzzle);
    for step in &explanation.steps {
        replay.take(step, &solutions);
    }
    let sheet = &explanation.sheet;
    assert_eq!(sheet.board().to_string(), replay.board());
    let left = Location::all()
        .flat_map(|at| sheet.candidates(at).iter().map(move |digit| (at.index(), digit.get())));
    assert_eq!(left.collect::<BTreeSet<_>>(), replay.marks);
    let ending = match &solutions[..] {
        [] => Ending::NoSolution,
        [solution] if *solution == replay.board() => Ending::Solved,
        _ => Ending::TooHard,
    };
    assert_eq!(explanation.ending, ending);
    explanation.steps
}

#[test]
fn ratings_equal_those_of_sudoku_explainer() {
    let (mut hard, mut hard_and_equal) = (0, 0);
    for (puzzle, expected) in rated() {
        let found = board(puzzle).rate().unwrap().rating;
        if expected <= rating("7.5") {
            assert_eq!(found, expected, "{puzzle}");
        } else {
            // Here Sudoku Explainer's own rating changes when the puzzle is turned.
            (hard, hard_and_equal) = (hard + 1, hard_and_equal + usize::from(found == expected));
            assert!((found.to_f64() - expected.to_f64()).abs() < 0.55, "{puzzle}");
        }
    }
    assert!(hard >= 20 && hard_and_equal * 4 >= hard * 3, "{hard_and_equal} of {hard}");
}

#[test]
fn every_technique_is_sound_and_the_grade_sums_up_the_explanation() {
    let mut seen = BTreeSet::new();
    for puzzle in rated().into_iter().map(|(puzzle, _)| puzzle) {
        let steps = check_explanation(puzzle, Rating::NESTED);
        let used: BTreeSet<Technique> = steps.iter().map(Step::technique).collect();
        let hardest = steps.iter().rev().max_by_key(|step| step.rating()).unwrap();
        let grade = board(puzzle).rate().unwrap();
        assert_eq!((grade.rating, grade.hardest), (hardest.rating(), Some(hardest.technique())));
        assert_eq!(grade.steps, steps.len());
        assert!(grade.techniques().eq(used.iter().copied()));
        seen.extend(used);
    }
    seen.extend(check_explanation(NEEDS_NESTING, Rating::NESTED).iter().map(Step::technique));
    // All but nested chains, and direct claiming, which direct pointing always comes before.
    assert_eq!(seen.len(), Technique::NestedChains as usize - 1, "{seen:?}");
}

proptest! {
    #![proptest_config(puzzles::seeded(150))]

    #[test]
    fn no_step_loses_the_solution_of_a_random_minimal_puzzle(seed: u64) {
        let puzzle = Generator::new(seed).puzzle(0).unwrap().puzzle.to_string();
        prop_assert!(!check_explanation(&puzzle, Rating::NESTED).is_empty());
    }

    #[test]
    fn no_step_loses_any_solution_of_any_board(puzzle in puzzles::puzzle(), most in 0..90u8) {
        let max_rating = if most < 10 { Rating::NESTED } else { rating(&format!("{}", f64::from(most) / 10.0)) };
        check_explanation(&puzzle, max_rating);
    }

    #[test]
    fn equivalent_puzzles_get_one_grade(
        (puzzle, disguised) in prop::sample::select(rated().split_off(40))
            .prop_flat_map(|(puzzle, _)| (Just(puzzle), puzzles::disguise(puzzle)))
    ) {
        prop_assert_eq!(board(puzzle).rate(), board(&disguised).rate());
    }

    #[test]
    fn the_lists_of_simple_steps_are_complete(puzzle in puzzles::puzzle()) {
        let marks = Replay::new(&puzzle).marks;
        let units: Vec<Vec<usize>> = (0..27)
            .map(|unit| (0..81).filter(|c| [c / 9, 9 + c % 9, 18 + c / 27 * 3 + c % 9 / 3].contains(&unit)).collect())
            .collect();
        let places = |unit: &[usize], digit| -> Vec<usize> {
            unit.iter().copied().filter(|&cell| marks.contains(&(cell, digit))).collect()
        };
        let (mut hidden, mut locked) = (BTreeSet::new(), Vec::new());
        for (unit, digit) in units.iter().flat_map(|unit| (1..=9).map(move |digit| (unit, digit))) {
            let own = places(unit, digit);
            hidden.extend(own.iter().map(|&cell| (cell, digit)).filter(|_| own.len() == 1));
            for other in units.iter().filter(|other| own.len() > 1 && own.iter().all(|cell| other.contains(cell))) {
                let victims = places(other, digit).into_iter().filter(|cell| !own.contains(cell));
                locked.push(victims.map(|cell| (cell, digit)).collect::<Vec<_>>());
            }
        }
        let naked = marks.iter().copied().filter(|a| marks.iter().filter(|b| a.0 == b.0).count() == 1);
        locked.retain(|victims| !victims.is_empty());

        let board = board(&puzzle);
        let placed = |steps: Vec<Step>| sorted(steps.iter().map(|step| mark(&step.placements()[0])));
        prop_assert_eq!(placed(board.naked_singles()), sorted(naked));
        prop_assert_eq!(placed(board.hidden_singles()), sorted(hidden));
        let victims = |step: &Step| step.eliminations().iter().map(mark).collect::<Vec<_>>();
        prop_assert_eq!(sorted(board.locked_candidates().iter().map(victims)), sorted(locked));
    }
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

#[test]
fn a_rectangle_that_can_really_be_swapped_is_left_alone() {
    // One clue short of unique, these are full of the patterns that uniqueness would rule out.
    for (puzzle, _) in
        rated().into_iter().filter(|(_, r)| (rating("4.5")..=rating("5.9")).contains(r))
    {
        for (cell, _) in puzzle.match_indices(|clue| clue != '.').take(3) {
            let loose = format!("{}.{}", &puzzle[..cell], &puzzle[cell + 1..]);
            check_explanation(&loose, rating("6.2"));
        }
    }
}

#[test]
fn boards_at_the_ends_of_the_scale() {
    let nested = board(NEEDS_NESTING).rate().unwrap();
    assert_eq!((nested.rating, nested.hardest), (Rating::NESTED, Some(Technique::NestedChains)));
    let full = board(puzzles::UNIQUE_SOLUTION).rate().unwrap();
    assert_eq!((full.rating, full.hardest, full.steps), (Rating::ZERO, None, 0));
    assert_eq!(board(&puzzles::UNIQUE_SOLUTION[..80]).rate().unwrap().rating, rating("1.0"));
    assert_eq!(board("11").rate(), Err(Status::Unsolvable));
    assert_eq!(Board::EMPTY.rate(), Err(Status::Multiple));
    assert_eq!(Board::EMPTY.explain(Rating::NESTED).steps, []);
}

#[test]
fn the_words_of_an_exclusion_rule_out_every_way_to_keep_the_digit() {
    let mut exclusions = 0;
    for (puzzle, _) in rated().into_iter().filter(|(_, r)| ["6.2", "7.5"].map(rating).contains(r)) {
        let mut sheet = Worksheet::new(&board(puzzle));
        for step in board(puzzle).explain(Rating::NESTED).steps {
            let text = step.to_string();
            if text.starts_with("These ways to fill") {
                let head = text.split(" would empty").next().unwrap();
                let victim = step.eliminations()[0];
                let mut ways = vec![vec![(victim.location, victim.digit)]];
                for cell in step
                    .cells()
                    .filter(|&cell| cell != victim.location && head.contains(&cell.to_string()))
                {
                    let longer = |way: &Vec<_>| {
                        sheet
                            .candidates(cell)
                            .iter()
                            .map(|digit| [&way[..], &[(cell, digit)]].concat())
                            .collect::<Vec<_>>()
                    };
                    ways = ways.iter().flat_map(longer).collect();
                }
                for way in ways {
                    let clashes =
                        way.iter().any(|a| way.iter().any(|b| a.1 == b.1 && a.0.sees(b.0)));
                    let tells = |line: &str| {
                        way.iter().all(|(cell, digit)| line.contains(&format!("{cell} is {digit}")))
                    };
                    assert!(clashes || text.lines().skip(1).any(tells), "{way:?} in {text}");
                }
                exclusions += 1;
            }
            sheet.apply(&step);
        }
    }
    assert!(exclusions >= 2);
}

#[test]
fn a_dead_end_is_named() {
    let dead_end = |text: &str| {
        board(text).explain(Rating::ZERO).sheet.dead_end().as_ref().map(DeadEnd::to_string)
    };
    assert_eq!(dead_end("1.1").unwrap(), "r1c1 and r1c3 both hold 1");
    assert_eq!(dead_end("12345678.........9").unwrap(), "r1c9 has no candidate left");
    assert_eq!(dead_end("123456...........9").unwrap(), "9 has no place left in row 1");
    assert_eq!(dead_end(puzzles::UNIQUE), None);
    let hidden = board(puzzles::HIDDEN_CONTRADICTION).explain(Rating::NESTED);
    assert_eq!(hidden.ending, Ending::NoSolution);
}

#[test]
fn a_step_from_another_board_changes_only_what_it_can() {
    let steps = board(puzzles::UNIQUE).explain(Rating::NESTED).steps;
    let full = Generator::new(1).grid(0);
    let mut sheet = Worksheet::new(&full);
    steps.iter().for_each(|step| sheet.apply(step));
    assert_eq!(*sheet.board(), full);
}

#[test]
fn ratings_parse_and_the_bands_meet() {
    for text in ["", "x", "-1", "7.25", "12.1", "NaN", "inf", "7.2+"] {
        assert!(text.parse::<Rating>().is_err(), "{text}");
    }
    assert_eq!([rating("7"), rating("7.00")], [rating("7.0"); 2]);
    for tenths in 10..=120 {
        let rating = rating(&format!("{}.{}", tenths / 10, tenths % 10));
        assert_eq!(rating.to_string().parse(), Ok(rating));
        assert_eq!(
            Difficulty::ALL.iter().filter(|band| band.ratings().contains(&rating)).count(),
            1
        );
    }
}
