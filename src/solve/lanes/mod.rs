//! The lane kernel: one puzzle in each lane of a vector.
//!
//! Vector `i` holds cell `i` of every puzzle, so a cell's peers are simply other vectors, and
//! deduction needs no branch. There are twice as many searches as lanes, each in a numbered slot. A
//! round copies the current states of some of them into the lanes, deduces on all at once, and
//! copies them back. What a search does depends on its own puzzle alone, so results are the same
//! for any number of lanes.
//!
//! It is generic over the vector, the [`layout`] of the boxes, and the type that holds a puzzle.

mod branch;
mod extras;

mod layout;
mod locked;
mod rounds;
mod searches;
mod singles;
mod state;
mod swap;
mod sweep;
mod transpose;
pub(super) mod trials;

use fearless_simd::{Fallback, Simd, u16x8, u32x4};

use super::backend::{Backend, Token};
use super::ruled;
use super::search::{Feed, Purpose};
use super::vector::Vector;
use crate::board::{Board, Genre, Grid, Ruling, Shape, Sudoku};
use crate::stop::{NEVER, Stopped, unstopped};
use extras::Extras;
use layout::{BoxLayout, Nine};
pub(super) use rounds::Work;
use searches::Rescue;
use state::Loadable;

/// Runs every search of a feed that takes the unfinished states back.
pub(super) fn run_unaided<B: OnLanes>(
    backend: Backend,
    genre: Genre,
    purpose: Purpose,
    feed: &mut dyn Feed<B>,
) {
    let rescue: Rescue<'_, B> = &|_, _| unreachable!("the feed takes the states");
    unstopped(B::dispatch(backend, Work { genre, purpose, feed, rescue, stop: NEVER }));
}

impl<B: Sudoku> Work<'_, B> {
    /// Each use with other types is one more copy of the kernel.
    fn run_on<V: Vector>(self, simd: V::Isa, layout: impl BoxLayout) -> Result<(), Stopped>
    where
        B: Loadable<V::Element>,
    {
        let extras = Extras::of(self.genre);
        simd.vectorize(
            #[inline(always)]
            || rounds::run::<V, _, B>(simd, layout, extras.as_ref(), self),
        )
    }
}

/// A kind of puzzle, with the copies of the kernel that are compiled for it.
pub(crate) trait OnLanes: Sudoku {
    fn dispatch(backend: Backend, work: Work<'_, Self>) -> Result<(), Stopped>;
}

impl OnLanes for Board {
    fn dispatch(backend: Backend, work: Work<'_, Self>) -> Result<(), Stopped> {
        match backend.0 {
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(simd) => work.run_on::<fearless_simd::u16x32<_>>(simd, Nine),
            #[cfg(target_arch = "x86_64")]
            Token::Avx2(simd) => work.run_on::<fearless_simd::u16x16<_>>(simd, Nine),
            #[cfg(target_arch = "x86_64")]
            Token::Sse4_2(simd) => work.run_on::<u16x8<_>>(simd, Nine),
            #[cfg(target_arch = "aarch64")]
            Token::Neon(simd) => work.run_on::<u16x8<_>>(simd, Nine),
            Token::Portable(simd) => work.run_on::<u16x8<_>>(simd, Nine),
        }
    }
}

/// To keep the build short, AVX-512 takes the code of AVX2 except at 9x9, and SSE4.2 the portable code.
impl OnLanes for Grid {
    fn dispatch(backend: Backend, work: Work<'_, Self>) -> Result<(), Stopped> {
        let shape = work.genre.shape;
        if work.genre.ruling == Ruling::Own {
            return ruled::run(backend, work.purpose, work.feed, work.stop);
        }
        match backend.0 {
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(simd) if shape == Nine::SHAPE => {
                work.run_on::<fearless_simd::u16x32<_>>(simd, Nine)
            }
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(_) | Token::Avx2(_) => {
                use fearless_simd::{u16x16, u32x8};
                let avx2 = fearless_simd::Level::new().as_avx2().expect("both backends have AVX2");
                dispatch_shape::<u16x16<_>, u32x8<_>>((avx2, avx2), shape, work)
            }
            #[cfg(target_arch = "aarch64")]
            Token::Neon(simd) => dispatch_shape::<u16x8<_>, u32x4<_>>((simd, simd), shape, work),
            _ => work.run_on::<u32x4<_>>(Fallback::new(), shape),
        }
    }
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn dispatch_shape<Narrow: Vector, Wide: Vector>(
    (narrow, wide): (Narrow::Isa, Wide::Isa),
    shape: Shape,
    work: Work<'_, Grid>,
) -> Result<(), Stopped> {
    use layout::{Four, Sixteen, TallSix, WideSix};
    match shape {
        Four::SHAPE => work.run_on::<Narrow>(narrow, Four),
        WideSix::SHAPE => work.run_on::<Narrow>(narrow, WideSix),
        TallSix::SHAPE => work.run_on::<Narrow>(narrow, TallSix),
        Nine::SHAPE => work.run_on::<Narrow>(narrow, Nine),
        Sixteen::SHAPE => work.run_on::<Narrow>(narrow, Sixteen),
        _ => work.run_on::<Wide>(wide, shape),
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use fearless_simd::{Level, u16x16, u16x32};

    use super::*;
    use crate::solve::search::{Each, Start, Verdict};

    fn verdicts<V: Vector<Element = u16>>(
        simd: V::Isa,
        boards: &[Board],
        limit: u64,
    ) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::default(); boards.len()];
        let starts = boards.iter().map(Start::Clues).enumerate();
        let mut feed = Each::new(starts, |index, verdict: &Verdict| verdicts[index] = *verdict);
        let rescue: Rescue<'_, Board> = &|_, _| Ok(());
        let work = Work {
            genre: Genre::default(),
            purpose: Purpose::Solve { limit },
            feed: &mut feed,
            rescue,
            stop: NEVER,
        };
        work.run_on::<V>(simd, Nine).unwrap();
        verdicts
    }

    /// Runs the 32-lane shape of AVX-512 on pairs of AVX2 vectors, for the CPUs that lack it. On
    /// the portable backend it would take many minutes to compile.
    #[test]
    fn verdicts_do_not_depend_on_the_lane_count() {
        let Some(avx2) = Level::new().as_avx2() else { return };
        let mut boards = Vec::from_iter(crate::board::samples::with_few_clues());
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
