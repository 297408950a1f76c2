//! What takes over the states that a search leaves when it thrashes.
//!
//! All the states of one search are handed over at once, so that one proof can serve for all.

use super::Backend;
use super::lanes::{OnLanes, Work};
use super::learn::Learner;
use super::ruled;
use super::scalar::{self, Node, Order, Walk};
use super::search::{Feed, Purpose, Start, Subtree, Verdict};
use super::wave::Spread;
use crate::board::{Board, Genre, Grid, GridCandidates, Masks, Ruling};
use crate::stop::{Stop, Stopped};

/// A learner exposes most hidden contradictions within a turn or two of the walk. So the turns on
/// the lanes start about as long as the walk's, and double while neither has an answer.
const WALK_STEPS: u32 = 1500;
const FEWEST_WAVES: u32 = 3;
const MOST_WAVES: u32 = 24;

/// Runs every search of `feed`, each until it has `limit` solutions or has seen them all.
pub(super) fn run_lanes<B: Rescuable>(
    backend: Backend,
    genre: Genre,
    limit: u64,
    feed: &mut dyn Feed<B>,
    stop: Stop<'_>,
) -> Result<(), Stopped> {
    let rescue = |trees: &[Subtree<B>], verdict: &mut Verdict<B>| {
        B::finish(backend, trees, limit, verdict, stop)
    };
    B::dispatch(
        backend,
        Work { genre, purpose: Purpose::Solve { limit }, feed, rescue: &rescue, stop },
    )
}

/// Counts solutions up to `limit`.
pub(super) fn run_scalar(backend: Backend, start: Start<'_>, limit: u64) -> Verdict {
    match scalar::solve(start, limit) {
        (verdict, unsearched) if unsearched.is_empty() => verdict,
        (verdict, unsearched) => finish_nodes(backend, unsearched, limit, verdict),
    }
}

/// Solves from the beginning, for a search that thrashes and cannot hand over its unsearched
/// states. `guesses` is the number that it had made.
pub(super) fn start_over(backend: Backend, start: Start<'_>, limit: u64, guesses: u64) -> Verdict {
    finish_nodes(backend, vec![Node::new(start)], limit, Verdict { guesses, ..Verdict::default() })
}

/// Adds the solutions of `nodes` to `verdict`, the last node's first. A walk, which a learner helps,
/// and a search on the lanes take turns at the whole task, and the first to finish gives the answer.
#[cold]
pub(super) fn finish_nodes(
    backend: Backend,
    nodes: Vec<Node>,
    limit: u64,
    mut verdict: Verdict,
) -> Verdict {
    let roots = nodes.iter().map(Node::candidates);
    let mut spread = Spread::new(backend, roots, Verdict { guesses: 0, ..verdict });
    let mut walk = Walk::new();
    walk.begin(nodes, Order::Lowest, true);
    let mut waves = FEWEST_WAVES;
    loop {
        for _ in 0..WALK_STEPS {
            match (verdict.count < limit).then(|| walk.step()).flatten() {
                Some(step) => step.add_to(&mut verdict),
                None => {
                    return Verdict {
                        guesses: verdict.guesses + spread.verdict.guesses,
                        ..verdict
                    };
                }
            }
        }
        if (0..waves).any(|_| spread.advance(limit)) {
            return Verdict { guesses: verdict.guesses + spread.verdict.guesses, ..spread.verdict };
        }
        waves = MOST_WAVES.min(2 * waves);
    }
}

pub(crate) trait Rescuable: OnLanes {
    /// Adds the solutions of `trees` to `verdict`, up to `limit`.
    fn finish(
        backend: Backend,
        trees: &[Subtree<Self>],
        limit: u64,
        verdict: &mut Verdict<Self>,
        stop: Stop<'_>,
    ) -> Result<(), Stopped>;

    /// Changes `trees`, but not their solutions, so that searching them again makes progress.
    fn revive(
        backend: Backend,
        trees: &mut Vec<Subtree<Self>>,
        stop: Stop<'_>,
    ) -> Result<(), Stopped>;
}

/// No board takes long enough to need a stop.
impl Rescuable for Board {
    #[cold]
    fn finish(
        backend: Backend,
        trees: &[Subtree],
        limit: u64,
        verdict: &mut Verdict,
        _: Stop<'_>,
    ) -> Result<(), Stopped> {
        let nodes = trees.iter().rev().map(|tree| Node::new(Start::Candidates(&tree.root)));
        *verdict = finish_nodes(backend, nodes.collect(), limit, *verdict);
        Ok(())
    }

    /// Drops the trees that have no solution.
    #[cold]
    fn revive(backend: Backend, trees: &mut Vec<Subtree>, stop: Stop<'_>) -> Result<(), Stopped> {
        let mut unknown = std::mem::take(trees);
        loop {
            let mut verdict = Verdict::default();
            Self::finish(backend, &unknown, 1, &mut verdict, stop)?;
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
        backend: Backend,
        trees: &[Subtree<Self>],
        limit: u64,
        verdict: &mut Verdict<Self>,
        stop: Stop<'_>,
    ) -> Result<(), Stopped> {
        // The learner knows no rules.
        if trees.first().is_some_and(|tree| tree.root.rules.is_some()) {
            return ruled::finish(backend, trees, limit, verdict, stop);
        }
        let roots = trees.iter().map(|tree| tree.root.clone());
        let Some(scope) = roots.reduce(GridCandidates::union) else { return Ok(()) };
        let mut learner = Learner::new(scope);
        while verdict.count < limit
            && let Some(solution) = learner.next_solution(stop, &mut verdict.guesses)?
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
    fn revive(
        backend: Backend,
        trees: &mut Vec<Subtree<Self>>,
        stop: Stop<'_>,
    ) -> Result<(), Stopped> {
        // The search of a variant with rules of its own makes progress in each turn.
        let Some(first) = trees.first().filter(|tree| tree.root.genre().ruling != Ruling::Own)
        else {
            return Ok(());
        };
        let mut verdict = Verdict::none(first.root.shape);
        Self::finish(backend, trees, 1, &mut verdict, stop)?;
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
