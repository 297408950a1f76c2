//! The search as an engine that serves a [`Feed`].

use std::cell::Cell;

use fearless_simd::{Fallback, Simd};

use super::search::{Likely, Searcher};
use crate::board::Grid;
use crate::solve::backend::{Backend, Token};
use crate::solve::search::{Each, Feed, Purpose, Start, Subtree, Verdict};
use crate::stop::{self, Stop, Stopped};

thread_local! {
    /// The next searches often have the same rules.
    static LAST: Cell<Option<Box<Searcher>>> = const { Cell::new(None) };
}

/// Runs every search of `feed`, one after another.
pub(in crate::solve) fn run(
    backend: Backend,
    purpose: Purpose,
    feed: &mut dyn Feed<Grid>,
    stop: Stop<'_>,
) -> Result<(), Stopped> {
    let (mut last, mut is_first) = (LAST.take(), purpose != Purpose::Count);
    while let Some(start) = feed.start(0) {
        let (shape, rules) = match start {
            Start::Clues(grid) => (grid.shape(), grid.rules()),
            Start::Candidates(candidates) => (candidates.shape, candidates.rules.as_ref()),
        };
        let same = last.take().filter(|it| it.shape == shape && it.rules.as_ref() == rules);
        let searcher = last.insert(same.unwrap_or_else(|| Searcher::new(shape, rules).into()));
        // What a puzzle's search does must not depend on the puzzles before it. A count is the same
        // in any order, so its turns keep what they have learnt.
        if std::mem::take(&mut is_first) || matches!(start, Start::Clues(_)) {
            searcher.forget();
        }
        searcher.begin(start);
        let limit = if let Purpose::Solve { limit } = purpose { limit } else { feed.quota(0) };
        let mut verdict = Verdict::none(shape);
        while !take_turn(backend, searcher, limit, &|cell| feed.likely_digit(0, cell), &mut verdict)
            && feed.unfinished(0).is_none()
        {
            stop::check(stop)?;
        }
        if let Some(unfinished) = feed.unfinished(0) {
            unfinished.extend(searcher.subtrees());
        }
        feed.finish(0, &verdict);
    }
    LAST.set(last);
    Ok(())
}

/// Adds the solutions of `trees` to `verdict`, up to `limit`.
pub(in crate::solve) fn finish(
    backend: Backend,
    trees: &[Subtree<Grid>],
    limit: u64,
    verdict: &mut Verdict<Grid>,
    stop: Stop<'_>,
) -> Result<(), Stopped> {
    for tree in trees {
        let Some(limit) = limit.checked_sub(verdict.count).filter(|&left| left > 0) else { break };
        let add = |_, part: &Verdict<Grid>| {
            if verdict.count == 0 {
                verdict.solution.clone_from(&part.solution);
            }
            (verdict.count, verdict.guesses) =
                (verdict.count + part.count, verdict.guesses + part.guesses);
        };
        run(
            backend,
            Purpose::Solve { limit },
            &mut Each::new([(0, Start::Candidates(&tree.root))].into_iter(), add),
            stop,
        )?;
    }
    Ok(())
}

/// To keep the build short, AVX-512 takes the code of AVX2, and SSE4.2 the portable code.
fn take_turn(
    backend: Backend,
    searcher: &mut Searcher,
    limit: u64,
    likely: Likely<'_>,
    verdict: &mut Verdict<Grid>,
) -> bool {
    macro_rules! on {
        ($simd:expr) => {{
            let simd = $simd;
            simd.vectorize(
                #[inline(always)]
                || searcher.take_turn(simd, limit, likely, verdict),
            )
        }};
    }
    match backend.0 {
        #[cfg(target_arch = "x86_64")]
        Token::Avx512(_) | Token::Avx2(_) => {
            on!(fearless_simd::Level::new().as_avx2().expect("both backends have AVX2"))
        }
        #[cfg(target_arch = "aarch64")]
        Token::Neon(simd) => on!(simd),
        _ => on!(Fallback::new()),
    }
}
