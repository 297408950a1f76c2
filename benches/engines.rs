//! Each engine and backend in memory, on one thread. `scripts/` times whole processes against peers.
//!
//! Set `GRIDMILL_BENCH_DATA` to a folder of puzzle lists to use those in place of `datasets`.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::{env, fs};

use criterion::{Criterion, Throughput, criterion_group};
use gridmill::{Backend, Board, Engine, Generator, Solver, Symmetry};

/// Enough that the branch predictor cannot learn them, and that lanes are seldom idle.
const BATCH: usize = 2000;

fn puzzle_sets() -> Vec<(String, Vec<Board>)> {
    let default = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("datasets");
    let folder = env::var_os("GRIDMILL_BENCH_DATA").map_or(default, PathBuf::from);
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    let load = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let boards =
            text.lines().filter_map(|line| line.parse().ok()).cycle().take(BATCH).collect();
        (path.file_stem().unwrap().to_string_lossy().into_owned(), boards)
    };
    paths.into_iter().map(load).collect()
}

fn solve(criterion: &mut Criterion) {
    let lanes =
        Backend::supported().map(|backend| (backend.name(), Solver::new().backend(backend)));
    let others = [("scalar", Engine::Scalar), ("dlx", Engine::Dlx), ("color", Engine::Color)];
    let others = others.map(|(name, engine)| (name, Solver::new().engine(engine)));
    let solvers: Vec<_> = lanes.chain(others).collect();
    for (set, puzzles) in puzzle_sets() {
        let mut group = criterion.benchmark_group(format!("solve/{set}"));
        group.throughput(Throughput::Elements(puzzles.len() as u64));
        for (name, solver) in &solvers {
            for (outcome, puzzle) in solver.solve_batch(&puzzles).iter().zip(&puzzles) {
                assert_eq!(outcome.status, solver.solve(puzzle).status);
                assert!(outcome.solution.is_none_or(|solution| solution.solves(puzzle)));
            }
            group.bench_function(*name, |bencher| bencher.iter(|| solver.solve_batch(&puzzles)));
        }
    }
}

fn count(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("count");
    let made = Generator::new(1).puzzles(0..BATCH as u64 / 10).unwrap();
    // Without its first two clues, a minimal puzzle has many solutions.
    let loosen = |puzzle: Board| puzzle.to_string().replacen(|c| c != '.', ".", 2).parse().unwrap();
    let puzzles: Vec<Board> = made.iter().map(|made| loosen(made.puzzle)).collect();
    for limit in [10, 1000] {
        let count = || Solver::new().count_batch(&puzzles, NonZeroU64::new(limit).unwrap());
        let expected: Vec<_> = puzzles.iter().map(|puzzle| puzzle.count_solutions(limit)).collect();
        assert_eq!(count(), expected);
        group.throughput(Throughput::Elements(expected.iter().sum()));
        group.bench_function(format!("up to {limit}"), |bencher| bencher.iter(count));
    }
}

fn generate(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("generate");
    group.throughput(Throughput::Elements(BATCH as u64));
    let minimal = Generator::new(1);
    let generators = [
        ("grids", minimal.clone().cuts(0, 0, 0)),
        ("rotate180", minimal.clone().symmetry(Symmetry::Rotate180)),
        ("minimal", minimal),
    ];
    for (name, generator) in generators {
        let make = || generator.puzzles(0..BATCH as u64).unwrap();
        assert!(make().iter().all(|made| made.puzzle.has_unique_solution()));
        group.bench_function(name, |bencher| bencher.iter(make));
    }
}

criterion_group!(benches, solve, count, generate);

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    benches();
    Criterion::default().configure_from_args().final_summary();
}
