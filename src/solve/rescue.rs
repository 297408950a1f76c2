//! What takes over the states that a search on the lanes leaves when it thrashes.
//!
//! All the states of one search are handed over at once, so that one proof can serve for all.

use super::learn::Learner;
use super::scalar;
use super::search::{Start, Stop, Stopped, Subtree, Verdict};
use crate::board::{Board, Grid, GridCandidates, Masks, Sudoku};

pub(crate) trait Rescuable: Sudoku {
    /// Adds the solutions of `trees` to `verdict`, up to `limit`.
    fn finish(
        trees: &[Subtree<Self>],
        limit: u64,
        verdict: &mut Verdict<Self>,
        stop: Stop<'_>,
    ) -> Result<(), Stopped>;

    /// Changes `trees`, but not their solutions, so that searching them again makes progress.
    fn revive(trees: &mut Vec<Subtree<Self>>, stop: Stop<'_>) -> Result<(), Stopped>;
}

/// No board takes the scalar engine long enough to need a stop.
impl Rescuable for Board {
    #[cold]
    fn finish(
        trees: &[Subtree],
        limit: u64,
        verdict: &mut Verdict,
        _: Stop<'_>,
    ) -> Result<(), Stopped> {
        let roots = trees.iter().map(|tree| Start::Candidates(&tree.root));
        *verdict = scalar::rescue(roots, limit, *verdict);
        Ok(())
    }

    /// Drops the trees that have no solution.
    #[cold]
    fn revive(trees: &mut Vec<Subtree>, stop: Stop<'_>) -> Result<(), Stopped> {
        let mut unknown = std::mem::take(trees);
        loop {
            let mut verdict = Verdict::default();
            Self::finish(&unknown, 1, &mut verdict, stop)?;
            if verdict.count == 0 {
                return Ok(());
            }
            trees.extend(unknown.extract_if(.., |tree| tree.root.allow(&verdict.solution.0)));
        }
    }
}

impl Rescuable for Grid {
    #[cold]
    fn finish(
        trees: &[Subtree<Self>],
        limit: u64,
        verdict: &mut Verdict<Self>,
        stop: Stop<'_>,
    ) -> Result<(), Stopped> {
        let roots = trees.iter().map(|tree| tree.root.clone());
        let Some(scope) = roots.reduce(GridCandidates::union) else { return Ok(()) };
        let mut learner = Learner::new(scope);
        while verdict.count < limit
            && let Some(solution) = learner.next_until(stop, &mut verdict.guesses)?
        {
            // The union also has room for the solutions that the search found before it gave up.
            if trees.iter().any(|tree| tree.root.allow(solution.cells())) {
                verdict.add_solution(|| solution);
            }
        }
        Ok(())
    }

    /// Drops all trees if none has a solution. Otherwise it splits one, so that the last is a
    /// solution and those before it are its near neighbours. Proofs for the other trees could take
    /// minutes, and a count that reaches its limit never needs them.
    #[cold]
    fn revive(trees: &mut Vec<Subtree<Self>>, stop: Stop<'_>) -> Result<(), Stopped> {
        let Some(first) = trees.first() else { return Ok(()) };
        let mut verdict = Verdict::none(first.root.shape);
        Self::finish(trees, 1, &mut verdict, stop)?;
        let digits = verdict.solution.cells();
        let Some(place) =
            trees.iter().position(|tree| verdict.count > 0 && tree.root.allow(digits))
        else {
            trees.clear();
            return Ok(());
        };
        let mut nearer = trees.remove(place);
        for (cell, digit) in digits.iter().enumerate() {
            let mask = 1 << (digit - 1);
            if nearer.root.masks[cell] != mask {
                let mut other = nearer.clone();
                other.root.masks[cell] ^= mask;
                trees.push(other);
                nearer.root.masks[cell] = mask;
            }
        }
        trees.push(nearer);
        Ok(())
    }
}
