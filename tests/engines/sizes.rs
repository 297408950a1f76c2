//! Grids of every shape, on every engine and backend.

use std::collections::BTreeSet;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicUsize, Ordering};

use gridmill::{
    Backend, Board, Engine, Generator, Goal, Grid, Minimizer, Outcome, Shape, Solver, Status,
    Stoppable, Stopped,
};

use crate::support::any_size::{Boxes, Random};
use crate::support::puzzles::{HIDDEN_CONTRADICTION, UNIQUE};
use crate::{emulated_backend, solvers};

const LIMIT: usize = 150;

fn shape(size: usize) -> Shape {
    Shape::of_size(size).unwrap()
}

fn limit(solutions: usize) -> NonZeroU64 {
    NonZeroU64::new(solutions as u64).unwrap()
}

fn thinned(shape: Shape, percent: usize, random: &mut Random) -> Grid {
    Grid::from_cells(shape, &Boxes::of(shape).thinned_grid(percent, random)).unwrap()
}

fn is_solution(puzzle: &Grid, solution: &Grid) -> bool {
    solution.shape() == puzzle.shape()
        && Boxes::of(puzzle.shape()).is_solution(puzzle.cells(), solution.cells())
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Grids of all shapes in turn, each with up to `LIMIT` of its solutions. Every third has a random
/// clue added, which may or may not clash.
fn samples() -> Vec<(Grid, Vec<Vec<u8>>)> {
    let (mut random, mut samples) = (Random(1), Vec::new());
    for round in 0..if emulated_backend().is_some() { 6 } else { 40 } {
        for shape in Shape::all().filter(|shape| round < 400 / shape.size()) {
            let size = shape.size();
            let least = if size <= 6 { 15 } else { 36 + size };
            let mut grid = thinned(shape, least + random.below(25), &mut random);
            if round % 3 == 0 {
                let digit = 1 + random.below(size) as u8;
                grid.set(random.below(size), random.below(size), digit).unwrap();
            }
            let solutions = Boxes::of(shape).solutions(grid.cells(), LIMIT);
            samples.push((grid, solutions));
        }
    }
    samples
}

fn check(puzzle: &Grid, solutions: usize, goal: Goal, outcome: &Outcome<Grid>) {
    let expected = match (solutions, goal) {
        (0, _) => Status::Unsolvable,
        (_, Goal::First) => Status::Solved,
        (1, _) => Status::Unique,
        _ => Status::Multiple,
    };
    assert_eq!(outcome.status, expected, "{puzzle:?}");
    let is_right = outcome.solution.as_ref().map(|solution| is_solution(puzzle, solution));
    assert_eq!(is_right, (solutions > 0).then_some(true), "{puzzle:?}");
}

#[test]
fn every_shape_agrees_with_the_backtracker() {
    let (grids, solutions): (Vec<Grid>, Vec<_>) = samples().into_iter().unzip();
    let counts: Vec<u64> = solutions.iter().map(|found| found.len() as u64).collect();
    assert!([0, 1, 2, LIMIT as u64].iter().all(|count| counts.contains(count)));
    let proving = solvers().into_iter().map(|solver| (solver, Goal::Uniqueness));
    for (solver, goal) in proving.chain([(Solver::new(), Goal::First)]) {
        let outcomes = on_threads(2, || solver.goal(goal).solve_batch(&grids));
        assert_eq!(outcomes.len(), grids.len());
        for ((grid, &count), outcome) in grids.iter().zip(&counts).zip(&outcomes) {
            check(grid, count as usize, goal, outcome);
        }
    }
    let on_the_best = Solver::new().solve_batch(&grids);
    for solver in Backend::supported().map(|backend| Solver::new().backend(backend)) {
        assert_eq!(solver.count_batch(&grids, limit(LIMIT)), counts);
        assert_eq!(on_threads(1, || solver.solve_batch(&grids)), on_the_best);
    }
    for (grid, expected) in grids.iter().zip(solutions).filter(|(_, all)| all.len() < LIMIT) {
        let mut listed: Vec<_> = grid.solutions().map(|each| each.cells().to_vec()).collect();
        listed.sort();
        assert_eq!(listed, Vec::from_iter(BTreeSet::from_iter(expected)), "{grid:?}");
    }
}

#[test]
fn a_9x9_grid_gives_what_its_board_gives() {
    let boards = [UNIQUE.parse().unwrap(), HIDDEN_CONTRADICTION.parse().unwrap(), Board::EMPTY];
    let grids = boards.map(Grid::from);
    let together =
        Solver::new().solve_batch(&boards).into_iter().zip(Solver::new().solve_batch(&grids));
    let alone = (Solver::new().solve(&boards[2]), Solver::new().solve_grid(&grids[2]));
    for (of_board, of_grid) in together.chain([alone]) {
        assert_eq!((of_board.status, of_board.guesses), (of_grid.status, of_grid.guesses));
        assert_eq!(of_board.solution.map(Grid::from), of_grid.solution);
    }
}

/// There are 288 grids of 4x4, and 28,200,960 of 6x6, equally many for each first row.
#[test]
fn the_known_totals_come_out() {
    let six = |shape: &str| format!("{shape}:{:.<36}", "123456").parse().unwrap();
    let grids = [Grid::empty(shape(4)), six("2x3"), six("3x2")];
    let counts = Solver::new().count_batch(&grids, NonZeroU64::MAX);
    assert_eq!(counts, [288, 28_200_960 / 720, 28_200_960 / 720]);
    assert_eq!(grids[0].solutions().collect::<BTreeSet<_>>().len(), 288);
}

/// The lanes thrash on these, so the learner has to finish them.
#[test]
fn sparse_large_grids_are_solved_counted_and_listed() {
    if emulated_backend().is_some() {
        return;
    }
    let mut random = Random(2);
    let shapes = [shape(25), shape(25), shape(16), Shape::new(8, 2).unwrap()];
    for (shape, percent) in shapes.into_iter().zip([0, 38, 30, 30]) {
        let grid = thinned(shape, percent, &mut random);
        for engine in [Engine::Auto, Engine::Speculate] {
            let outcome = on_threads(3, || Solver::new().engine(engine).solve_grid(&grid));
            check(&grid, 2, Goal::Uniqueness, &outcome);
        }
        let listed: BTreeSet<Grid> = grid.solutions().take(20).collect();
        assert!(listed.len() == 20 && listed.iter().all(|each| is_solution(&grid, each)));
        assert_eq!(Solver::new().count_batch(&[grid], limit(300)), [300]);
    }
}

/// Generated puzzles with some clues taken away. The counts are those of CaDiCaL, which was run
/// again with each solution forbidden until there was none.
#[test]
fn counts_are_exact_where_the_lanes_thrash() {
    if emulated_backend().is_some() {
        return;
    }
    for line in include_str!("thrashing.tsv").lines() {
        let (grid, count) = line.split_once('\t').unwrap();
        let (grid, count): (Grid, usize) = (grid.parse().unwrap(), count.parse().unwrap());
        for engine in [Engine::Auto, Engine::Scalar, Engine::Speculate] {
            let outcome = on_threads(3, || Solver::new().engine(engine).solve_grid(&grid));
            check(&grid, count, Goal::Uniqueness, &outcome);
        }
        let listed: Vec<Grid> = grid.solutions().collect();
        assert!(listed.iter().all(|each| is_solution(&grid, each)));
        assert_eq!((listed.len(), BTreeSet::from_iter(&listed).len()), (count, count));
        assert_eq!(Solver::new().count_batch(&[grid], NonZeroU64::MAX), [count as u64]);
    }
}

/// Nine digits have eight places in the first row. The last three boxes of the band hold them in
/// other rows, and so do two columns of the first two boxes.
#[test]
fn a_hidden_pigeonhole_is_refuted() {
    let mut grid = Grid::empty(shape(25));
    for index in 0..9 {
        let digit = index as u8 + 1;
        for stack in 2..5 {
            grid.set(1 + (index + stack) % 4, 5 * stack + index % 5, digit).unwrap();
        }
        grid.set(5 + index, 0, digit).unwrap();
        grid.set(15 + index, 5, digit).unwrap();
    }
    assert_eq!(grid.conflicts().next(), None);
    let outcome = Solver::new().solve_grid(&grid);
    assert_eq!(outcome.status, Status::Unsolvable);
    assert!(outcome.guesses < 30_000, "{}", outcome.guesses);
}

#[test]
fn long_searches_can_be_stopped() {
    let after = |looks: usize| {
        let so_far = AtomicUsize::new(0);
        move || so_far.fetch_add(1, Ordering::Relaxed) >= looks
    };
    let hard: Grid = include_str!("thrashing.tsv").split('\t').next().unwrap().parse().unwrap();
    let hard = [hard];
    for engine in [Engine::Auto, Engine::Scalar, Engine::Speculate] {
        assert_eq!(Solver::new().engine(engine).until(after(3)).solve_batch(&hard), Err(Stopped));
    }
    let empty = [Grid::empty(shape(16))];
    assert_eq!(Solver::new().until(after(5)).count_batch(&empty, NonZeroU64::MAX), Err(Stopped));

    let mut solutions = hard[0].solutions();
    assert_eq!(Vec::from_iter(solutions.until(after(1))), [Err(Stopped)]);
    assert!(emulated_backend().is_some() || is_solution(&hard[0], &solutions.next().unwrap()));

    let minimal = Generator::new(1).shape(shape(25));
    assert_eq!(minimal.until(after(5)).grid_puzzles(0..1), Err(Stopped.into()));
    assert_eq!(Generator::new(1).until(after(5)).puzzles(0..u64::MAX), Err(Stopped.into()));
    assert_eq!(Minimizer::new(1).until(after(3)).minimize_batch(&hard), Err(Stopped));
}
