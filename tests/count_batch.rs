//! Counting the solutions of many puzzles through the library.

use std::num::NonZeroU64;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::support::{oracle, puzzles};
use gridmill::{Backend, Board, Solver, Stoppable, Stopped};

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn count(solver: Solver, boards: &[Board], limit: u64) -> Vec<u64> {
    solver.count_batch(boards, NonZeroU64::new(limit).unwrap())
}

#[test]
fn counts_are_the_oracles_at_every_limit_and_on_every_backend() {
    let loosen =
        |(puzzle, removed): (&String, usize)| puzzle.replacen(|c: char| c != '.', ".", removed % 3);
    let mut list: Vec<_> = puzzles::sample("typical.txt").iter().zip(0..40).map(loosen).collect();
    list.push("1".repeat(81));
    let exact: Vec<_> = list.iter().map(|text| oracle::solutions(text, usize::MAX).len()).collect();
    assert!(exact.iter().any(|&count| count > 1000));
    let boards: Vec<Board> = list.iter().map(|text| text.parse().unwrap()).collect();
    for backend in Backend::supported() {
        for limit in [1, 2, 10, 127, 128, 129, 1000, u64::MAX] {
            let expected: Vec<_> = exact.iter().map(|&count| limit.min(count as u64)).collect();
            assert_eq!(count(Solver::new().backend(backend), &boards, limit), expected);
        }
    }
    assert!(count(Solver::new(), &[], 5).is_empty());
}

#[test]
fn big_trees_are_counted_exactly_at_any_thread_count() {
    // The counts are tdoku's.
    let trees = [
        (
            "...2....6.5......9..4...1...9......4.....6...1...7...5..3...2..5......6.4..6....1",
            587_264,
        ),
        ("8..2....6.5......9..4...1...9..5...4.....6...1...7...5..3...2..5....7.6.4..6....1", 4715),
        (
            "...2....6.5......9..4...1...9..5...4.....6...1...7...5..3...2..5......6.4..6....1",
            132_271,
        ),
        (puzzles::HIDDEN_CONTRADICTION, 0),
    ];
    let boards = trees.map(|(text, _)| text.parse().unwrap());
    for (threads, limit) in [(1, u64::MAX), (3, u64::MAX), (16, 587_265), (4, 300_000)] {
        let counts = on_threads(threads, || count(Solver::new(), &boards, limit));
        assert_eq!(counts, trees.map(|(_, count)| limit.min(count)), "{threads} threads");
    }
}

#[test]
fn counting_escapes_sparse_traps() {
    let traps = puzzles::TRAPS.map(|text| text.parse().unwrap());
    for limit in [2, 200, 50_000] {
        assert_eq!(count(Solver::new(), &traps, limit), traps.map(|_| limit));
    }
}

#[test]
fn an_endless_count_stops_when_told_once() {
    for (threads, calls_before) in [(1, 0), (1, 30), (3, 30)] {
        let calls = AtomicUsize::new(0);
        let stop = || calls.fetch_add(1, Ordering::Relaxed) == calls_before;
        let count = || Solver::new().until(stop).count_batch(&[Board::EMPTY; 40], NonZeroU64::MAX);
        assert_eq!(on_threads(threads, count), Err(Stopped));
    }
}
