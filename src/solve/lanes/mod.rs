//! The lane kernel: one puzzle in each lane of a vector.
//!
//! With a puzzle to a lane, geometry is addressing and deduction has no branch. A round transposes
//! each lane's current state in, deduces on all at once, transposes out, and then lets each lane
//! guess, backtrack or take a new puzzle. A lane's course depends on its own puzzle alone, so
//! results are the same at any lane count.

mod branch;
mod lane;
mod state;
mod sweep;
mod transpose;
mod vector;

use fearless_simd::{Simd, u16x8};

use super::backend::{Backend, Token};
use super::search::Feed;
use lane::Lane;
use sweep::Grids;
use vector::Vector;

/// Sweeps in a round. With two, easy puzzles need a second round. With four, those that need many
/// guesses pay for sweeps that find nothing.
const SWEEPS: usize = 3;

/// Runs every search of `feed`, each until it has `limit` solutions or has seen them all.
pub(super) fn run(backend: Backend, limit: u64, feed: &mut dyn Feed) {
    dispatch(backend, SWEEPS, limit, feed);
}

/// Like [`run`], tuned for searches that are mostly near a solution, where little is left to deduce.
pub(super) fn count(backend: Backend, feed: &mut dyn Feed) {
    dispatch(backend, 2, u64::MAX, feed);
}

fn dispatch(backend: Backend, sweeps: usize, limit: u64, feed: &mut dyn Feed) {
    match backend.0 {
        #[cfg(target_arch = "x86_64")]
        Token::Avx512(simd) => run_on::<fearless_simd::u16x32<_>>(simd, sweeps, limit, feed),
        #[cfg(target_arch = "x86_64")]
        Token::Avx2(simd) => run_on::<fearless_simd::u16x16<_>>(simd, sweeps, limit, feed),
        #[cfg(target_arch = "x86_64")]
        Token::Sse4_2(simd) => run_on::<u16x8<_>>(simd, sweeps, limit, feed),
        #[cfg(target_arch = "aarch64")]
        Token::Neon(simd) => run_on::<u16x8<_>>(simd, sweeps, limit, feed),
        Token::Portable(simd) => run_on::<u16x8<_>>(simd, sweeps, limit, feed),
    }
}

fn run_on<V: Vector>(simd: V::Isa, sweeps: usize, limit: u64, feed: &mut dyn Feed) {
    simd.vectorize(
        #[inline(always)]
        || rounds::<V>(simd, sweeps, limit, feed),
    );
}

/// Sets of lanes are bitmasks, and each kind of step has a loop of its own over its set.
/// One loop that asked each lane what it needs would mispredict for most of them.
#[inline(always)]
fn rounds<V: Vector>(simd: V::Isa, sweeps: usize, limit: u64, feed: &mut dyn Feed) {
    let mut lanes: Vec<Lane> = (0..V::LEN).map(|_| Lane::new()).collect();
    let mut grids = Grids::<V>::new(simd);
    let mut busy = 0u64;
    let all = (1u64 << V::LEN) - 1;
    let mut finished = all;
    loop {
        for index in members(if finished == 0 { 0 } else { all & !busy }) {
            if let Some(start) = feed.start(index) {
                lanes[index].begin(simd, start);
                lanes[index].limit = limit.min(feed.quota(index));
                busy |= 1 << index;
            }
        }
        if busy == 0 {
            return;
        }

        transpose::load(&lanes, &mut grids.cells);
        let survey = grids.deduce(sweeps);
        transpose::store(&grids.cells, &mut lanes);

        if survey.stalled & busy != 0 {
            let cells = branch::choose(&grids.cells);
            for index in members(survey.stalled & busy) {
                let cell = cells[index].into();
                lanes[index].guess(cell, feed.hunch(index, cell));
            }
        }
        finished = 0;
        for index in members(survey.solved & busy) {
            finished |= u64::from(lanes[index].leave_solution(simd)) << index;
        }
        for index in members(survey.dead & busy) {
            finished |= u64::from(lanes[index].leave_dead_end()) << index;
        }
        for index in members(finished) {
            let verdict = lanes[index].conclude(index, feed);
            feed.finish(index, verdict);
        }
        busy &= !finished;
    }
}

#[inline(always)]
fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        index
    })
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Fallback, u16x16, u16x32};

    use super::*;
    use crate::board::Board;
    use crate::solve::{Each, Start, Verdict};

    fn verdicts<V: Vector>(simd: V::Isa, boards: &[Board], limit: u64) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::default(); boards.len()];
        let starts = boards.iter().map(Start::Clues).enumerate();
        let mut feed = Each::new(starts, |index, verdict: &Verdict| verdicts[index] = *verdict);
        run_on::<V>(simd, SWEEPS, limit, &mut feed);
        verdicts
    }

    /// Also runs the 32-lane shape of AVX-512 on CPUs that lack it.
    #[test]
    fn verdicts_do_not_depend_on_the_lane_count() {
        let sample = include_str!("../../../datasets/few-clues.txt");
        let mut boards: Vec<Board> = sample.lines().filter_map(|line| line.parse().ok()).collect();
        assert!(boards.len() > 64);
        for (index, board) in boards.iter_mut().enumerate() {
            board.0[..index % 20].fill(0);
        }
        for limit in [1, 2, 50] {
            let narrow = verdicts::<u16x8<_>>(Fallback::new(), &boards, limit);
            assert!(narrow.iter().any(|verdict| verdict.count == limit));
            assert_eq!(verdicts::<u16x16<_>>(Fallback::new(), &boards, limit), narrow);
            assert_eq!(verdicts::<u16x32<_>>(Fallback::new(), &boards, limit), narrow);
        }
    }
}
