//! The search as an engine that serves a [`Feed`].

use super::search::Searcher;
use crate::board::Grid;
use crate::solve::backend::Backend;
use crate::solve::search::{Each, Feed, Purpose, Start, Subtree, Verdict};
use crate::stop::{self, Stop, Stopped};

/// Runs every search of `feed`, one after another.
pub(in crate::solve) fn run(
    backend: Backend,
    purpose: Purpose,
    feed: &mut dyn Feed<Grid>,
    stop: Stop<'_>,
) -> Result<(), Stopped> {
    let mut is_first = purpose != Purpose::Count;
    while let Some(start) = feed.start(0) {
        // What a puzzle's search does must not depend on the puzzles before it. A count is the same
        // in any order, so its turns keep what they have learnt.
        let forgets = std::mem::take(&mut is_first) || matches!(start, Start::Clues(_));
        let mut searcher = Searcher::reused(start, forgets);
        let mut verdict = Verdict::none(searcher.shape);
        let limit = purpose.limit().unwrap_or_else(|| feed.quota(0));
        if purpose == Purpose::Deduce {
            searcher.advance(backend, 1, limit, &|_| 0, &mut verdict);
            searcher.undo_guess();
        } else {
            while !searcher.take_turn(
                backend,
                limit,
                &|cell| feed.likely_digit(0, cell),
                &mut verdict,
            ) && feed.unfinished(0).is_none()
            {
                stop::check(stop)?;
            }
        }
        if let Some(unfinished) = feed.unfinished(0) {
            unfinished.extend(searcher.subtrees());
        }
        searcher.keep_for_reuse();
        feed.finish(0, &verdict);
    }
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
        let Some(left) = limit.checked_sub(verdict.count).filter(|&left| left > 0) else { break };
        let add = |_, part: &Verdict<Grid>| verdict.add(part, limit);
        run(
            backend,
            Purpose::Solve { limit: left },
            &mut Each::new([(0, Start::Candidates(&tree.root))].into_iter(), add),
            stop,
        )?;
    }
    Ok(())
}
