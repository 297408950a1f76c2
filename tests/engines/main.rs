//! Every engine and backend against a plain backtracker.

mod sizes;
#[path = "../support/mod.rs"]
mod support;
mod variants;

use gridmill::{Backend, Board, Engine, Goal, Outcome, Solver, Status};
use proptest::prelude::*;
use support::oracle;
use support::puzzles::{self, HIDDEN_CONTRADICTION, TRAPS};

fn solvers() -> Vec<Solver> {
    let lanes = Backend::supported().map(|backend| Solver::new().backend(backend));
    let others = [Engine::Scalar, Engine::Speculate, Engine::Dlx, Engine::Color]
        .map(|engine| Solver::new().engine(engine));
    // Emulation is slow, and is there for the backends. The other engines have no vector code.
    let others = others.into_iter().filter(|_| emulated_backend().is_none());
    lanes.chain(others.clone()).chain(others.map(|solver| solver.random_order(7))).collect()
}

/// The best backend of the CPU that `scripts/test_backends.sh` emulates.
fn emulated_backend() -> Option<String> {
    std::env::var("GRIDMILL_EMULATED_BACKEND").ok()
}

fn boards(puzzles: &[String]) -> Vec<Board> {
    puzzles.iter().map(|puzzle| puzzle.parse().unwrap()).collect()
}

/// One thread, so that a batch is not divided before it reaches the lanes; four for speculation.
fn solve_together(solver: Solver, boards: &[Board]) -> Vec<Outcome> {
    let threads = if solver == solver.engine(Engine::Speculate) { 4 } else { 1 };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| solver.solve_batch(boards))
}

fn check(puzzle: &str, solutions: usize, goal: Goal, outcome: &Outcome) {
    let expected = match (solutions, goal) {
        (0, _) => Status::Unsolvable,
        (_, Goal::First) => Status::Solved,
        (1, _) => Status::Unique,
        _ => Status::Multiple,
    };
    assert_eq!(outcome.status, expected, "{puzzle}");
    assert_eq!(outcome.solution.is_some(), solutions > 0, "{puzzle}");
    if let Some(solution) = outcome.solution {
        assert!(oracle::is_solution(puzzle, &solution.to_string()), "{puzzle}: {solution}");
    }
}

fn check_everywhere(puzzles: &[String], counts: &[usize]) {
    let boards = boards(puzzles);
    for goal in [Goal::Uniqueness, Goal::First] {
        for solver in solvers() {
            let outcomes = solve_together(solver.goal(goal), &boards);
            assert_eq!(outcomes.len(), puzzles.len());
            for (index, outcome) in outcomes.iter().enumerate() {
                check(&puzzles[index], counts[index], goal, outcome);
            }
        }
        for (index, board) in boards.iter().enumerate() {
            check(&puzzles[index], counts[index], goal, &Solver::new().goal(goal).solve(board));
        }
    }
}

fn check_against_oracle(puzzles: &[String]) {
    let counts: Vec<_> = puzzles.iter().map(|puzzle| oracle::solutions(puzzle, 2).len()).collect();
    check_everywhere(puzzles, &counts);
}

proptest! {
    #![proptest_config(puzzles::seeded(24))]

    #[test]
    fn engines_agree_with_the_oracle(batch in prop::collection::vec(puzzles::puzzle(), 0..80)) {
        check_against_oracle(&batch);
    }

    #[test]
    fn an_outcome_depends_on_neither_backend_nor_company(batch in prop::collection::vec(puzzles::puzzle(), 40)) {
        let boards = boards(&batch);
        let alone: Vec<_> = boards.iter().flat_map(|board| Solver::new().solve_batch(&[*board])).collect();
        for backend in Backend::supported() {
            prop_assert_eq!(&solve_together(Solver::new().backend(backend), &boards), &alone);
        }
        for solver in [Engine::Dlx, Engine::Color].map(|engine| Solver::new().engine(engine)) {
            let alone: Vec<_> = boards.iter().map(|board| solver.solve(board)).collect();
            prop_assert_eq!(solve_together(solver, &boards), alone);
        }
    }

    #[test]
    fn a_hidden_contradiction_is_found_in_any_disguise(puzzle in puzzles::disguise(HIDDEN_CONTRADICTION)) {
        check_everywhere(&[puzzle], &[0]);
    }

    #[test]
    fn sparse_traps_are_escaped_in_any_disguise(batch in TRAPS.map(puzzles::disguise)) {
        check_everywhere(&batch, &[2; 3]);
    }
}

#[test]
fn sparse_traps_are_escaped() {
    check_everywhere(&TRAPS.map(String::from), &[2; 3]);
}

#[test]
fn a_random_order_depends_on_its_seed_alone() {
    let first =
        |seed| Solver::new().goal(Goal::First).random_order(seed).solve(&Board::EMPTY).solution;
    assert_eq!(first(1), first(1));
    assert_eq!((0..50).map(first).collect::<std::collections::HashSet<_>>().len(), 50);
}

#[test]
fn the_general_solvers_take_a_random_order_too() {
    for engine in [Engine::Dlx, Engine::Color] {
        let solver = Solver::new().engine(engine).goal(Goal::First);
        let first = |seed| solver.random_order(seed).solve(&Board::EMPTY).solution;
        assert_eq!(first(1), first(1));
        assert_ne!(first(1), first(2));
    }
}

#[test]
fn batches_around_each_lane_count() {
    let puzzles = &puzzles::sample("few-clues.txt")[..33];
    let counts: Vec<_> = puzzles.iter().map(|puzzle| oracle::solutions(puzzle, 2).len()).collect();
    for size in [0, 1, 7, 8, 9, 15, 16, 17, 31, 32, 33] {
        check_everywhere(&puzzles[..size], &counts);
    }
}

#[test]
fn empty_full_and_clashing_boards() {
    let full = puzzles::UNIQUE_SOLUTION;
    let mut cases =
        vec![".".repeat(81), "1".repeat(81), full.into(), format!("{}{}", &full[1..], &full[..1])];
    for second in [1, 8, 9, 10, 20, 72] {
        cases.push(
            (0..81).map(|cell| if cell == 0 || cell == second { '9' } else { '.' }).collect(),
        );
    }
    check_against_oracle(&cases);
}

#[test]
fn a_backend_runs_or_is_refused_by_name() {
    use std::io::Write;
    for name in ["avx512", "avx2", "sse4.2", "neon", "portable"] {
        match name.parse::<Backend>() {
            Ok(backend) => assert_eq!(backend.name(), name),
            Err(error) => {
                assert!(error.to_string().starts_with(&format!("this CPU cannot run {name}")));
                // Not `eprintln!`, which the test runner would hide.
                writeln!(std::io::stderr(), "backend not exercised on this CPU: {name}").unwrap();
            }
        }
    }
    assert!("mmx".parse::<Backend>().unwrap_err().to_string().contains("no backend"));
    if let Some(expected) = emulated_backend() {
        assert_eq!(Backend::best().name(), expected);
    }
}
