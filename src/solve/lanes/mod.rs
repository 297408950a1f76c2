//! The lane kernel: one puzzle in each lane of a vector.
//!
//! With a puzzle to a lane, geometry is addressing and deduction has no branch. There are twice as
//! many searches as lanes, each in a slot. A round transposes the current states of some of them
//! in, deduces on all at once, and transposes out. A search's course depends on its own puzzle
//! alone, so results are the same at any lane count.

mod branch;
mod rounds;
mod searches;
mod state;
mod swap;
mod sweep;
mod transpose;
pub(super) mod trials;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use fearless_simd::{Simd, u16x8};

use super::backend::{Backend, Token};
use super::search::Feed;
use rounds::Purpose;
use vector::Vector;

/// Runs every search of `feed`, each until it has `limit` solutions or has seen them all.
pub(super) fn run(backend: Backend, limit: u64, feed: &mut dyn Feed) {
    dispatch(backend, Purpose::Solve { limit }, feed);
}

/// Runs every search of `feed` until it has its quota of solutions or more, or has seen them all.
/// The feed must take the unfinished states.
pub(super) fn count(backend: Backend, feed: &mut dyn Feed) {
    dispatch(backend, Purpose::Count, feed);
}

fn dispatch(backend: Backend, purpose: Purpose, feed: &mut dyn Feed) {
    match backend.0 {
        #[cfg(target_arch = "x86_64")]
        Token::Avx512(simd) => run_on::<fearless_simd::u16x32<_>>(simd, purpose, feed),
        #[cfg(target_arch = "x86_64")]
        Token::Avx2(simd) => run_on::<fearless_simd::u16x16<_>>(simd, purpose, feed),
        #[cfg(target_arch = "x86_64")]
        Token::Sse4_2(simd) => run_on::<u16x8<_>>(simd, purpose, feed),
        #[cfg(target_arch = "aarch64")]
        Token::Neon(simd) => run_on::<u16x8<_>>(simd, purpose, feed),
        Token::Portable(simd) => run_on::<u16x8<_>>(simd, purpose, feed),
    }
}

fn run_on<V: Vector>(simd: V::Isa, purpose: Purpose, feed: &mut dyn Feed) {
    simd.vectorize(
        #[inline(always)]
        || rounds::run::<V>(simd, purpose, feed),
    );
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use fearless_simd::{Level, u16x16, u16x32};

    use super::*;
    use crate::board::Board;
    use crate::solve::{Each, Start, Verdict};

    fn verdicts<V: Vector>(simd: V::Isa, boards: &[Board], limit: u64) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::default(); boards.len()];
        let starts = boards.iter().map(Start::Clues).enumerate();
        let mut feed = Each::new(starts, |index, verdict: &Verdict| verdicts[index] = *verdict);
        run_on::<V>(simd, Purpose::Solve { limit }, &mut feed);
        verdicts
    }

    /// Runs the 32-lane shape of AVX-512 on pairs of AVX2 vectors, for the CPUs that lack it. On
    /// the portable backend it would take many minutes to compile.
    #[test]
    fn verdicts_do_not_depend_on_the_lane_count() {
        let Some(avx2) = Level::new().as_avx2() else { return };
        let sample = include_str!("../../../datasets/few-clues.txt");
        let mut boards: Vec<Board> = sample.lines().filter_map(|line| line.parse().ok()).collect();
        assert!(boards.len() > 64);
        for (index, board) in boards.iter_mut().enumerate() {
            board.0[..index % 20].fill(0);
        }
        for limit in [1, 2, 50] {
            let narrow = verdicts::<u16x16<_>>(avx2, &boards, limit);
            assert!(narrow.iter().any(|verdict| verdict.count == limit));
            assert_eq!(verdicts::<u16x32<_>>(avx2, &boards, limit), narrow);
        }
    }
}
