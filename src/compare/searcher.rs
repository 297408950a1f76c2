//! The one search that each kind of puzzle is compared on, alone or on several threads.

use std::time::Duration;

use super::replay::Policy;
use crate::board::{Board, Grid, Shape};
use crate::format::Searched;
use crate::solve::{
    CURRENT_POOL, Crew, Effort, NO_CREW, Race, Start, Team, Tree, Verdict, Visit, naive, plain,
    share,
};

/// Searches one puzzle after another.
pub(super) type Searcher<B> = Box<dyn FnMut(Start<'_, B>, &Tree) -> Effort<B> + Send>;

/// Tells of a puzzle's tree, given the nodes that one thread has needed for it, and how many more are wanted.
/// False if what it has told is not the tree of that search.
type Describe<B> = fn(Start<'_, B>, &Tree, [u64; 2], &mut (dyn FnMut(Visit) + Send)) -> bool;

pub(super) struct Search<B: Searched> {
    /// With its threads started. On one thread it is the sequential search.
    pub(super) speculating: fn(usize) -> Searcher<B>,
    /// The obvious way to use the threads of the current rayon pool, if there is one.
    pub(super) naive: Option<fn(usize) -> Searcher<B>>,
    pub(super) has_random_order: bool,
    /// Whether speculation takes its threads from the current rayon pool.
    pub(super) needs_pool: bool,
    /// `None` if it has no lasting tree.
    pub(super) trees: Option<Trees<B>>,
}

pub(super) struct Trees<B: Searched> {
    pub(super) describe: Describe<B>,
    pub(super) policy: Policy,
    /// Times some steals, on the current rayon pool.
    pub(super) time_steals: fn(Start<'_, B>) -> Vec<Duration>,
}

pub(super) const BOARDS: Search<Board> = Search {
    speculating: |threads| {
        let mut team = Team::new(threads);
        team.start_helpers();
        Box::new(move |start, tree| team.search(start, tree))
    },
    naive: Some(|_| Box::new(naive::search)),
    has_random_order: true,
    needs_pool: false,
    trees: Some(Trees {
        describe: plain::describe,
        policy: Policy::StealOldest,
        time_steals: |_| plain::time_steals(),
    }),
};

pub(super) const OTHER_SIZES: Search<Grid> = Search {
    speculating: |threads| racing(Race::new(threads)),
    naive: Some(|threads| racing(Race::new(threads).without_sharing())),
    has_random_order: true,
    needs_pool: false,
    trees: None,
};

/// Its guesses follow from the dead ends before them, so it has no random order, and no task for each branch.
pub(super) const VARIANTS: Search<Grid> = Search {
    speculating: |threads| {
        Box::new(move |start, tree| {
            in_strands(start, tree, if threads > 1 { CURRENT_POOL } else { NO_CREW }, &mut drop)
        })
    },
    naive: None,
    has_random_order: false,
    needs_pool: true,
    trees: Some(Trees {
        describe: |start, tree, _, visited| {
            in_strands(start, tree, CURRENT_POOL, visited);
            true
        },
        policy: Policy::TakeEarliest,
        time_steals: share::time_joining,
    }),
};

fn racing(mut race: Race) -> Searcher<Grid> {
    race.start_helpers();
    Box::new(move |start, tree| race.search(start, tree, &|| tree.is_cancelled()))
}

fn in_strands(
    start: Start<'_, Grid>,
    tree: &Tree,
    crew: Crew<'_>,
    visited: &mut (dyn FnMut(Visit) + Send),
) -> Effort<Grid> {
    let stop = || tree.is_cancelled();
    let effort = share::search(tree.backend, start, tree.limit, crew, &stop, visited);
    effort.unwrap_or_else(|_| Effort {
        verdict: Verdict::none(Shape::CLASSIC),
        nodes: 0,
        steals: 0,
    })
}
